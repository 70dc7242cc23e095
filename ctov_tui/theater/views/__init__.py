"""What each side may see."""
