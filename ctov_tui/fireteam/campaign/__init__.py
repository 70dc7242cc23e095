"""What happens between missions."""
