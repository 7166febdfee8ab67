"""The people of an event log as items."""
