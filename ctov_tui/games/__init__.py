"""Each game set up on a table, with its files."""
