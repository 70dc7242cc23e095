"""What the navigator asks of a game's main screen."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.table.finding import FIND
from ctov_tui.table.session import AnySession
from ctov_tui.ui.questions import OptionCursor
from ctov_tui.ui.screens.asking import AskingScreen
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.screens.sections import SectionsScreen
from ctov_tui.ui.typed_faces import TypedFaces


class GameScreen(AskingScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("backspace", "erase_face"),
        Binding("ctrl+w,alt+backspace", "erase_word"),
        Binding("ctrl+u", "back"),
    ]
    COMMAND_LABELS: ClassVar[Mapping[str, str]] = {}
    """This game's names for commands, where they are not the keymap's."""
    KEYS_TOPIC: ClassVar[str] = "keys"

    def __init__(self, session: AnySession, cursor: OptionCursor) -> None:
        super().__init__(session, cursor)
        self.session = session

    @property
    def outdated(self) -> bool:
        """Someone else is now looking, so neither it nor anything over it may stay."""
        return False

    @property
    def roll(self) -> Prompt | None:
        """The roll whose real dice are being typed."""
        raise NotImplementedError

    @property
    def faces(self) -> TypedFaces:
        return TypedFaces(self.sitting.drafts, self.roll)

    def submit_faces(self) -> None:
        faces = self.faces
        self.navigator.submit(self.session, faces.command())
        faces.clear()

    def action_erase_face(self) -> None:
        self.faces.erase_face()

    def action_erase_word(self) -> None:
        self.faces.erase_word()

    def action_back(self) -> None:
        self.faces.clear()
        super().action_back()

    def on_paste(self, event: events.Paste) -> None:
        if self.roll:
            event.stop()
            self.faces.paste(event.text)

    def successor(self) -> "GameScreen":
        """The screen that suits the game as it is now, which may be this one."""
        return self

    def discard(self) -> None:
        """The table has been left."""

    def page(self, name: str) -> CtovScreen:
        """The screen for a page of the session's. A game has its own for "hub" and "team"."""
        kind, _, rest = name.partition("/")
        sections = partial(self.session.page, name)
        if kind == FIND:
            return SectionsScreen(
                f"Search: {rest}", sections, "searching", "Nothing has those words."
            )
        log = SectionsScreen("The story so far", sections, "searching", "That has been taken back.")
        log.shows_the_log = True
        return log

    def own_commands(self) -> Mapping[str, Callable[[], None]]:
        """What the keymap's commands that only this game has do, by id."""
        return {}

    def before_command(self, command: Command) -> None:
        """This seat is about to send a command to the game."""

    def after_command(self, command: Command) -> None:
        """This seat's command has been carried out."""

    def action_command(self, id: str) -> None:
        if deed := self.own_commands().get(id):
            deed()
        else:
            super().action_command(id)
