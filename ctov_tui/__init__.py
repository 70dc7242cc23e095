"""The Cost of Victory for terminals."""

__version__ = "0.1.0"
