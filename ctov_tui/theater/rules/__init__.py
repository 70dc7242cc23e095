"""The game turn, apart from its battles."""
