"""Commit messages and task titles as items."""
