"""Recipes: the settings of an analysis, saved to repeat it."""
