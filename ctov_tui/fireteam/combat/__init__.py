"""The Reaction phase and the Fire Fight."""
