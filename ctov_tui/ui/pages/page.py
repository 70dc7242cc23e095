"""What every screen is."""

from typing import TYPE_CHECKING

from attrs import define

from ctov_tui.ui.text import BLANK, Ink, Line, line, rule

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

Hints = list[tuple[str, str]]


@define
class Picture:
    lines: list[Line]
    cursor: tuple[int, int] | None = None


class Page:
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell

    @property
    def rule(self) -> str:
        """The topic that the rules key opens."""
        return "keys"

    @property
    def typing(self) -> bool:
        """Printable keys are text here, not commands."""
        return False

    def draw(self, width: int, height: int) -> Picture:
        """All but the footer."""
        raise NotImplementedError

    def hints(self) -> Hints:
        """For the footer, the least needed first."""
        return [("Esc", "Back"), *self.shell.standard_hints()]

    def press(self, key: str) -> bool:
        """False leaves the key to the shell. A printable key is its character."""
        return False

    def paste(self, text: str) -> None:
        self.shell.notify("Pasted text is ignored here: no text field is open.")

    def closed(self) -> None:
        """It has been taken off the stack."""

    def room_for_band(self, width: int, height: int) -> int:
        """How many rows a small screen may take at the bottom of this one."""
        return 0

    def over_band(self, width: int, height: int, band: Picture) -> Picture:
        return band


def titled(title: str, width: int, height: int, body: list[Line], note: str = "") -> Picture:
    lines = [line((f" {title}", Ink.TITLE)), *body[: height - 2]]
    return Picture([*lines, *[BLANK] * (height - 1 - len(lines)), rule(width, note=note)])


def step(key: str, page: int) -> int:
    """How far a key moves through a list; 0 if it does not."""
    far = 10**6
    moves = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -far, "end": far}
    return moves.get(key, 0)
