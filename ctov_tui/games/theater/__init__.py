"""Blocks of War on a table."""
