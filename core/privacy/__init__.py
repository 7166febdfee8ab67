"""Pseudonyms: what to hide, how to find it in text, and what to show in its place."""
