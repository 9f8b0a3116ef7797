"""What players may see, and what they may ask for."""
