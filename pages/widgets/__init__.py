"""Pieces of the dashboard that pages share."""
