"""Which distance to trust."""
