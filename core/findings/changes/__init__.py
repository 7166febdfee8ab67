"""Who changed role and when, and what is different since a date."""
