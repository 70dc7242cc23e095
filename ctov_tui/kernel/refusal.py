"""The exception for a command that cannot be carried out."""


class Refusal(Exception):
    """A command was not applied, and nothing changed. The message is shown to the player."""
