"""Modules as items: comparable pairs, and plain and learned distances."""
