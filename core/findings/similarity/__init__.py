"""Which modules behave alike, and which is odd."""
