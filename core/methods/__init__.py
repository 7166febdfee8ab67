"""Arrays in, arrays out: trees, clustering, evidence and what sets groups apart."""
