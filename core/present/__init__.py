"""Findings as a report, as text for a terminal, and as files to keep."""
