"""Battles, and their odds."""
