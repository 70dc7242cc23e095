"""The Textual App. It wires a terminal to a `Sitting` and its screens."""

import time
from collections.abc import Callable
from typing import Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.message import Message

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ui import commands
from ctov_tui.ui.keymap import WHILE_TYPING, Keymap
from ctov_tui.ui.navigation import Navigator
from ctov_tui.ui.screens.base import SHEET_WIDTH, SIDE_WIDTH, CtovScreen
from ctov_tui.ui.sitting import Sitting
from ctov_tui.ui.text import PASTE_REFUSED, PASTE_STALLED
from ctov_tui.ui.textual_theme import as_textual_theme
from ctov_tui.wire.app import LeanApp
from ctov_tui.wire.layouts import latin_key
from ctov_tui.wire.textual_hooks import LinkSilence, key_name


class CtovApp(LeanApp):
    TITLE = "The Cost of Victory"
    CSS_PATH = "ctov.tcss"
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"anywhere('{id}')", priority=True) for key, id in WHILE_TYPING.items()),
        Binding("ctrl+l", "repaint", priority=True),
        Binding("ctrl+z", "suspend", priority=True),
    ]

    def __init__(
        self,
        sitting: Sitting,
        pace: Callable[[], float] = float,
        clock: Callable[[], float] = time.monotonic,
        **wire: Any,
    ) -> None:
        """`pace` says how long to wait after a key, so that one seat cannot crowd out the rest."""
        super().__init__(**wire)
        self.sitting = sitting
        self.navigator = Navigator(self, sitting)
        self.clock = clock
        self.stopped = False
        """It was ended on purpose, and not by a fault or a dropped link."""
        self._pace = pace
        self._table_changed = False
        self.inks = sitting.preferences.theme
        """The theme in use, which our own panels take their styles from."""
        # Set without its watcher, which would parse the stylesheet a second time.
        self.set_reactive(App.theme, self._register_inks())
        self.stylesheet.set_variables(self.get_css_variables())

    @property
    def keymap(self) -> Keymap:
        return self.sitting.preferences.keymap

    @property
    def text_cursor(self) -> tuple[int, int] | None:
        return self.screen.text_cursor if isinstance(self.screen, CtovScreen) else None

    def _register_inks(self) -> str:
        # A theme's file may be edited and chosen again, and Textual restyles only for a new name.
        name = f"ctov-{len(self.available_themes)}"
        self.register_theme(as_textual_theme(self.inks, name))
        return name

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return {"side-width": str(SIDE_WIDTH), "sheet-width": str(SHEET_WIDTH)}

    def _bind_keys(self) -> None:
        self._bound_keys = self.keymap
        self.set_keymap({id: key_name(key) for id, key in self.keymap.changed().items()})

    def on_mount(self) -> None:
        self._bind_keys()
        self.sitting.on_change = self._on_table_change
        self.navigator.follow()
        self.navigator.note_turn()

    def on_resize(self) -> None:
        self.call_later(self.navigator.follow)

    def _on_table_change(self) -> None:
        """This runs within another seat's action, so the work waits for this App's own turn."""
        if not self._table_changed:
            self._table_changed = True
            self.call_later(self._follow_other_seat)

    def _follow_other_seat(self) -> None:
        self._table_changed = False
        if not self.stopped:
            self.navigator.follow_other_seat()

    def queue_input(self, message: Message) -> None:
        message.time = self.clock()
        super().queue_input(message)

    def begin_input(self, message: Message) -> None:
        self.sitting.notice = self.sitting.welcome = ""
        if isinstance(message, events.Key):
            behind = self.input.peek()
            next_key = behind.key if isinstance(behind, events.Key) else ""
            self.navigator.double_tap.note(message.key, message.time, next_key)
        super().begin_input(message)

    def end_input(self) -> float:
        if self.sitting.seated:
            self.sitting.seated.heard()
        if self.sitting.preferences.theme is not self.inks:
            self.inks = self.sitting.preferences.theme
            self.theme = self._register_inks()
        if self.keymap is not self._bound_keys:
            self._bind_keys()
        if self.sitting.lobby and self.sitting.lobby.occupied:
            self.stop()
        self.navigator.follow()
        self.navigator.note_turn()
        self.request_paint()
        return self._pace()

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        with self.navigator.explaining_refusals():
            return await super().run_action(*arguments, **options)
        return True

    def takes_typing(self, character: str) -> bool:
        return self.navigator.screens[-1].takes_typing(character)

    def handle_unused_key(self, event: events.Key) -> None:
        """Try the same key without Caps Lock or on a Latin layout, or else say that it is idle."""
        character = event.character if event.is_printable else None
        if id := self.keymap.commands.get(event.key):
            # Textual drops a binding in a text field by its default key, not by the user's.
            self.call_later(self.run_action, f"screen.command('{id}')")
        elif character and (usual := latin_key(character) or character.lower()) != character:
            again = events.Key(key_name(usual[0]), usual[0])
            again.time = event.time
            self.input.put_first(again)
        elif character and not character.isspace():
            more = self.keymap.shown("commands")
            self.sitting.notify(f'The key "{character}" does nothing here. {more} lists commands.')

    def on_paste(self) -> None:
        self.sitting.notify("Pasted text is ignored here: no text field is open.")

    def on_paste_waiting(self) -> None:
        self.sitting.notify(PASTE_STALLED)

    def on_paste_refused(self) -> None:
        self.sitting.notify(PASTE_REFUSED)

    def on_link_silence(self, silence: LinkSilence) -> None:
        if silence.seconds is not None:
            self.sitting.notify(
                f"Your link was silent for {silence.seconds:.0f} seconds. "
                "Any keys that you pressed meanwhile have now acted."
            )
        if self.sitting.seated and not self.stopped:
            self.sitting.seated.set_silent(silence.seconds is None)

    def action_anywhere(self, id: str) -> None:
        if id == "quit":
            self.stop()
        else:
            self.screen.call_next(self.screen.run_action, f"command('{id}')")

    def run_command(self, id: str) -> None:
        commands.run(self, id)

    def run_chosen(self, deed: Callable[[], None]) -> None:
        """Do what was chosen from the palette."""
        with self.navigator.explaining_refusals():
            deed()

    def action_repaint(self) -> None:
        self.repaint()

    def action_suspend(self) -> None:
        if self.sitting.lobby and self.sitting.seated and self.sitting.seated.hosted:
            raise Refusal("Ctrl+Z would freeze every player. Quit instead: hosting goes on.")
        self.suspend_to_shell()

    def stop(self) -> None:
        """End, whether or not it has begun, showing nothing more."""
        self.stopped = True
        self.exit()
