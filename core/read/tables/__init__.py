"""The table that every format is read into."""
