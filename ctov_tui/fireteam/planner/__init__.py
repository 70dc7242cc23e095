"""Suggested orders for a round on a map, worked out from what the team knows."""
