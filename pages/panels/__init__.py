"""The tabs of the other pages."""
