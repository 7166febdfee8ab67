"""Files to tables, and tables to an event log, outcomes or messages."""
