"""What sets groups apart, and who does not fit."""
