"""Blocks of War: map, movement, battle, supply, production and views."""
