"""What the server keeps for each visitor."""
