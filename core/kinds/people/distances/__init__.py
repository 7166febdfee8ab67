"""Distances between people."""
