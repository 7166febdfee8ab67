"""The people of an event log: its events as arrays, their habits, and the people as items."""
