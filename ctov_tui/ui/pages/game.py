"""What the shell asks of a game's main screen."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from ctov_tui.ui.pages.asking import AskingPage
from ctov_tui.ui.pages.page import Page


class GamePage(AskingPage):
    labels: ClassVar[Mapping[str, str]] = {}
    """This game's names for commands, where they are not the keymap's."""
    keys_topic = "keys"

    @property
    def outdated(self) -> bool:
        """Someone else is now looking, so neither it nor anything over it may stay."""
        return False

    def reading(self, name: str) -> Page:
        """What the "hub" or "team" key opens."""
        raise NotImplementedError

    def commands(self) -> list[tuple[str, str, Callable[[], None]]]:
        """Its own entries for the list of commands: a label, a key and the deed."""
        return []

    def mark_read(self) -> None:
        """This seat is about to act."""

    def acted(self) -> None:
        """This seat has acted."""

    def disturbed(self) -> None:
        """Somebody else has acted."""
