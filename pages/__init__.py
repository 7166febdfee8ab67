"""The pages, each listed in app.py, and the widgets that they share."""
