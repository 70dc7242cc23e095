"""The one way in which a command fails."""


class Refusal(Exception):
    """A command was not applied, and nothing changed. The message is in a player's words."""
