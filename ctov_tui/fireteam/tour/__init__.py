"""A tour of duty: seven missions against one enemy, and what they do to the team. It is ours."""
