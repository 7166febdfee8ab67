"""People, modules and texts: each with its items, distances and ways to resample."""
