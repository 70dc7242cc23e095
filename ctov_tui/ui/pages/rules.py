"""The reference: the rule in play, and a search of the rest."""

from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.content.reference import Topic, search, topics
from ctov_tui.ui.keymap import BINDINGS, Keymap
from ctov_tui.ui.pages.menu import Entry, MenuPage
from ctov_tui.ui.pages.reader import TextPage
from ctov_tui.ui.text import BLANK, Ink, Line, prose

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell


def paragraphs(topic: Topic, keymap: Keymap) -> tuple[str, ...]:
    if topic.id == "war-keys":
        shown = {id: keymap.shown(id) for id in BINDINGS}
        return tuple(text.format_map(shown) for text in topic.text)
    if topic.id != "keys":
        return topic.text
    keys = (f"- {keymap.shown(id):<3}{binding.label}" for id, binding in BINDINGS.items())
    return (*topic.text, *keys)


def _lines(topic: Topic, keymap: Keymap, width: int) -> list[Line]:
    lines: list[Line] = []
    for text in paragraphs(topic, keymap):
        listed = text.startswith("- ")
        lines += ([BLANK] if not listed else []) + prose(text, width, hang=2 * listed)
    for text in topic.rulings:
        lines += [BLANK, *prose(text, width, Ink.FAINT)]
    return lines


class TopicPage(TextPage):
    def __init__(self, shell: "Shell", id: str) -> None:
        topic = topics()[id]
        super().__init__(
            shell, f"{topic.group}: {topic.title}", partial(_lines, topic, shell.keymap)
        )


def search_page(shell: "Shell") -> MenuPage:
    def read(id: str) -> None:
        shell.open(TopicPage(shell, id))

    def find(query: str) -> list[Entry]:
        return [Entry(each.title, partial(read, each.id), each.group) for each in search(query)]

    return MenuPage(shell, "Rules and setting", find, stays=True)
