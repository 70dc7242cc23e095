"""The texts that explain the program."""

from ctov_tui.content.reference import Topic
from ctov_tui.ui.keymap import BINDINGS, Keymap

PAUSE_TEXT = (
    "The game has stopped for everyone. Nobody is told who asked, and nobody owes a reason.",
    "Take a breath, or a break. The table can talk it over, skip the scene, take it back, or "
    "leave the topic out from here on.",
)


def paragraphs(topic: Topic, keymap: Keymap) -> tuple[str, ...]:
    """A topic's text, with the keys as this user has them."""
    if topic.id == "war-keys":
        shown = {id: keymap.shown(id) for id in BINDINGS}
        return tuple(text.format_map(shown) for text in topic.text)
    if topic.id != "keys":
        return topic.text
    keys = (f"- {keymap.shown(id):<3}{binding.label}" for id, binding in BINDINGS.items())
    return (*topic.text, *keys)
