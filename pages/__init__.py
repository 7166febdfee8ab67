"""A thin script per page."""
