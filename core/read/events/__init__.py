"""From a table to an event log."""
