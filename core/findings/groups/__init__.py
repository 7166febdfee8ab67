"""What groups there are, and whether they are real."""
