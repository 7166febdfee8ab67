"""From a table to outcomes."""
