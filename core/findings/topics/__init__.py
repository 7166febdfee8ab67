"""Where the effort went."""
