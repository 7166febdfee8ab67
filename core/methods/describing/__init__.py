"""What sets groups apart, and what to call them."""
