"""The Cost of Victory as a running game: its saves, files, generator, exports and balance lab."""
