"""What the Commander can start or change at any time."""
