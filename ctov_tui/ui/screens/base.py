"""What every screen has: the keymap's bindings, a key bar, and a way to come up to date."""

from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.binding import Binding, BindingType

from ctov_tui.kernel.prompts import Command
from ctov_tui.ui.filling import begins_with_text
from ctov_tui.ui.keymap import BINDINGS, GROUPS, Keymap, action_of
from ctov_tui.ui.text import Hints
from ctov_tui.ui.widgets.bars import KeyBar
from ctov_tui.wire.textual_hooks import LeanScreen, key_name

if TYPE_CHECKING:
    from ctov_tui.ui.app import CtovApp
    from ctov_tui.ui.navigation import Navigator
    from ctov_tui.ui.sitting import Sitting

FAR = 10**6
"""More steps than any list has, for Home and End."""
WIDE = 118
"""From this many columns, screens have side panels."""
SIDE_WIDTH = 38
SHEET_WIDTH = 39


class CtovScreen(LeanScreen[None], inherit_bindings=False):
    """Key handlers only change state. After every key, and every change at the table, the
    navigator calls `show`, which gives each panel its lines.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        *(
            Binding(key_name(b.key), f"command('{id}')", b.label, id=id)
            for id, b in BINDINGS.items()
        ),
        Binding("escape", "back", "Back"),
    ]
    is_for_reading: ClassVar[bool] = False
    """The key for another page to read replaces this screen, and does not open over it."""

    shows_the_log = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.key_bar = KeyBar()
        self.band_rows: int | None = None
        """How many rows it takes at the foot of the screen beneath. None if it covers it all."""
        self.covered_rows = 0
        """How many of its own last rows are under a form or a list."""

    @property
    def ctov(self) -> "CtovApp":
        return cast("CtovApp", self.app)

    @property
    def navigator(self) -> "Navigator":
        return self.ctov.navigator

    @property
    def sitting(self) -> "Sitting":
        return self.ctov.sitting

    @property
    def keymap(self) -> Keymap:
        return self.ctov.keymap

    @property
    def rule(self) -> str:
        """The topic that the rules key opens."""
        return "keys"

    @property
    def text_cursor(self) -> tuple[int, int] | None:
        return None

    def takes_typing(self, character: str) -> bool:
        """Whether a text field has the keys, or this character's key would open one."""
        id = self.keymap.commands.get(character)
        if self.text_cursor is not None or id in ("commands", "search", *GROUPS):
            return True
        desks = {action.id: desk for desk, action in self.sitting.offered() if action.has_form}
        target = action_of(id, desks) if id else ""
        return bool(target) and begins_with_text(desks[target], Command(target))

    def hints(self) -> Hints:
        return [("Esc", "Back"), *self.standard_hints()]

    def standard_hints(self, *, typing: bool = False) -> Hints:
        at_a_table = self.sitting.session is not None
        if typing:
            return [("F1", "Rules"), ("^P", "Pause")] if at_a_table else [("F1", "Rules")]
        return self.keymap.hints("rules", "pause") if at_a_table else self.keymap.hints("rules")

    def show(self) -> None:
        width, height = self.app.size
        if self.covered_rows:
            # The screen above has the keys and any notice.
            self.key_bar.show_lines(self.key_bar.lines[:1] or [()])
        else:
            self.key_bar.show(self.hints(), width)
        self.show_body(width, height - len(self.key_bar.lines))

    def show_body(self, width: int, height: int) -> None:
        """Fill the panels, which have `height` rows between them above the key bar."""
        raise NotImplementedError

    def action_command(self, id: str) -> None:
        self.ctov.run_command(id)

    def action_back(self) -> None:
        self.app.pop_screen()
