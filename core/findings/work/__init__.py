"""Who does what, what rests on one person, and who hands work to whom."""
