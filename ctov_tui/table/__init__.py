"""A running game: dice, undo, seats and autosave."""
