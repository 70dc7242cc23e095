"""What a theater is made of."""
