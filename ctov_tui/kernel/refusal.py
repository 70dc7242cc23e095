"""The exceptions whose messages are meant for the user."""


class UserError(Exception):
    """An expected failure. It is shown as a message, and no error report is written."""


class Refusal(UserError):
    """A command was not applied, and nothing changed. The message is shown to the player."""
