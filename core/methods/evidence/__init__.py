"""Measures of how good groups are."""
