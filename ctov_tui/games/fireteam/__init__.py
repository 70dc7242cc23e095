"""The Cost of Victory on a table."""
