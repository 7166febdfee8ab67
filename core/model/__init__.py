"""Plain data: the three inputs, items, settings and findings."""
