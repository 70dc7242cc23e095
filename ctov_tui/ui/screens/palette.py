"""Textual's command palette as a band at the foot of the screen, for any list to choose from."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, cast

from attrs import frozen
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.command import CommandInput, CommandList, CommandPalette, Hit, Hits, Provider
from textual.containers import Horizontal, Vertical
from textual.widgets import LoadingIndicator

from ctov_tui.kernel.forms import Choice
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.text import Hints, clip, line, pad, rule, width_of
from ctov_tui.ui.widgets.editors import LineEditor, MarkedList
from ctov_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from ctov_tui.ui.app import CtovApp

MOST_ROWS = 12
QUERY_LENGTH = 32
_MARGINS = 9


@frozen
class Entry:
    label: str
    run: Callable[[], None]
    detail: str = ""
    key: str = ""
    group: str = ""


class EntryProvider(Provider):
    """Lists entries in their own order, narrowed to those that have every word typed."""

    @property
    def ctov(self) -> "CtovApp":
        return cast("CtovApp", self.app)

    def entries(self) -> Iterable[Entry]:
        return ()

    def find(self, query: str) -> list[Entry]:
        words = query.casefold().split()

        def matches(entry: Entry) -> bool:
            text = f"{entry.label} {entry.detail} {entry.group}".casefold()
            return all(word in text for word in words)

        def words_begun(entry: Entry) -> int:
            return sum(f" {word}" in f" {entry.label}".casefold() for word in words)

        return sorted(filter(matches, self.entries()), key=words_begun, reverse=True)

    def discover(self) -> Hits:
        return self.search("")

    async def search(self, query: str) -> Hits:
        # With no hit at all, the palette would wait half a second to say so.
        found = self.find(query[:QUERY_LENGTH]) or [Entry("Nothing matches.", lambda: None)]
        column = max((width_of(each.label) for each in found if each.detail), default=0)
        for entry in found:
            # As `Text`, since a string would be read as markup.
            prompt = Text(_row(entry, column, self.app.size.width))
            yield Hit(1, prompt, partial(self.ctov.run_chosen, entry.run), text="")


def _row(entry: Entry, column: int, width: int) -> str:
    # Details line up, but for one that would be cut short there.
    beside = min(column, width - _MARGINS - width_of(entry.detail)) if entry.detail else 0
    label = pad(entry.label, min(max(beside, width_of(entry.label)), width - _MARGINS + 2))
    return clip(f"{pad(entry.key, 3)}{label}  {entry.detail}".rstrip(), width - 4)


def choices_provider(choices: Sequence[Choice], choose: Callable[[str], None]) -> type[Provider]:
    class ChoiceProvider(EntryProvider):
        def entries(self) -> Iterable[Entry]:
            return (Entry(each.label, partial(choose, each.value), each.remark) for each in choices)

    return ChoiceProvider


class _Query(CommandInput, LineEditor):
    """The keys for the rules and the safety pause work here, if they are not letters."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return super().check_consume_key(key, character) and not self._is_a_command(character)

    def on_key(self, event: events.Key) -> None:
        if self._is_a_command(event.character):
            event.prevent_default()

    def _is_a_command(self, character: str | None) -> bool:
        command = cast("CtovApp", self.app).keymap.commands.get(character or "")
        return command in ("rules", "pause") and not (character or "").isalnum()


class _Results(CommandList, MarkedList):
    pass


class _Idle(LoadingIndicator):
    """The palette needs one. Ours is never shown, so it has no reason to run a timer."""

    def on_mount(self, event: events.Mount) -> None:
        event.prevent_default()


class Palette(CommandPalette, CtovScreen):
    AUTO_FOCUS = "Input"

    def __init__(self, title: str, provider: type[Provider], start: int = 0) -> None:
        """`start` is the index of the entry that is highlighted at first."""
        # The palette would add these classes itself, and restyle its widgets for each.
        super().__init__([provider], classes="-ready")
        self._heading, self._start = title, start
        self._title_rule, self._find = Panel(), Panel(id="find")
        self._query, self._results = _Query(), _Results(classes="--visible")
        self._rows = 0

    def compose(self) -> ComposeResult:
        yield self.key_bar
        with Vertical(id="--container"):
            yield self._title_rule
            with Horizontal(id="--input", classes="--list-visible"):
                yield from (self._find, self._query)
            yield from (self._results, _Idle())

    @property
    def text_cursor(self) -> tuple[int, int]:
        return self._query.text_cursor

    def hints(self) -> Hints:
        return [("Type", "to find"), ("Up/Down", "Move"), ("Enter", "Choose"), *super().hints()]

    def on_option_list_option_highlighted(self) -> None:
        self.navigator.follow()

    def show_body(self, width: int, height: int) -> None:
        results = self._results
        if results.option_count and not self._rows:
            # The height is set once, so that narrowing the list does not move the screen.
            self._rows = results.styles.height = min(MOST_ROWS, results.option_count)
            results.highlighted = self._start
        more = results.scroll_offset.y + self._rows < results.option_count
        self._title_rule.show_lines([rule(width, self._heading, "more below" if more else "")])
        self._find.show_lines([line(" Find:")])
        self.band_rows = 2 + self._rows + len(self.key_bar.lines)
