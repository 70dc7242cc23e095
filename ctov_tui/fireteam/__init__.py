"""The rules of The Cost of Victory."""
