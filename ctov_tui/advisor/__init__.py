"""Picks a sensible answer to any prompt, from what one seat can see."""
