"""The legend: the map's signs and keys, then the scenario's units and the terrain."""

from collections.abc import Iterator, Sequence

from ctov_tui.content.reference import topics
from ctov_tui.kernel.pages import Section
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.pages.rules import paragraphs
from ctov_tui.ui.text import BLANK, Ink, Line, prose


def sections(tables: Sequence[Section], keymap: Keymap) -> Iterator[tuple[str, Sequence[str]]]:
    for id in ("war-map", "war-keys"):
        yield topics()[id].title, paragraphs(topics()[id], keymap)
    for section in tables:
        yield section.title, [f"- {i.heading}: {'; '.join(i.lines)}" for i in section.items]


def lines(tables: Sequence[Section], keymap: Keymap, width: int) -> list[Line]:
    rows: list[Line] = []
    for title, texts in sections(tables, keymap):
        rows += [BLANK, *prose(title, width, Ink.HEADING)]
        rows += [row for text in texts for row in prose(text, width, hang=2 * (text[0] == "-"))]
    return rows
