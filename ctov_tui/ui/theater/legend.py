"""The legend: the map's signs and keys, then the scenario's units and the terrain."""

from collections.abc import Iterator, Sequence

from ctov_tui.content.reference import topics
from ctov_tui.kernel.pages import Section
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.text import BLANK, Ink, Line, pad, prose, width_of
from ctov_tui.ui.wording.reference import paragraphs

TOPICS = ("war-map", "war-keys")


def sections(
    tables: Sequence[Section], keymap: Keymap, topic_ids: Sequence[str] = TOPICS
) -> Iterator[tuple[str, Sequence[str]]]:
    for id in topic_ids:
        yield topics()[id].title, paragraphs(topics()[id], keymap)
    for section in tables:
        yield section.title, [f"- {i.heading}: {'; '.join(i.lines)}" for i in section.items]


def lines(
    tables: Sequence[Section], keymap: Keymap, width: int, topic_ids: Sequence[str] = TOPICS
) -> list[Line]:
    rows: list[Line] = []
    for title, texts in sections(tables, keymap, topic_ids):
        rows += [BLANK, *prose(title, width, Ink.HEADING)]
        terms = {text: text[2:].partition(": ") for text in texts if text.startswith("- ")}
        column = max((width_of(term) for term, colon, _ in terms.values() if colon), default=0)
        for text in texts:
            term, colon, meaning = terms.get(text, ("", "", ""))
            if colon:
                rows += prose(f"{pad(term, column)}  {meaning}", width, indent=2, hang=column + 2)
            else:
                rows += prose(text, width, hang=2 if text in terms else 0)
    return rows
