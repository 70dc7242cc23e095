"""Blocks of War as a running game: its files, its seats and its computer opponent."""
