"""The rules reference and the setting, as searchable topics."""

from functools import cache
from pathlib import Path

import tomli
from attrs import frozen

FILES = (
    "rules.toml",
    "battle_map.toml",
    "setting.toml",
    "program.toml",
    "aids.toml",
    "theater/rules.toml",
    "theater/screen.toml",
)


@frozen
class Topic:
    id: str
    title: str
    group: str
    text: tuple[str, ...]
    """Paragraphs. For a rule, a summary of what the book says."""
    rulings: tuple[str, ...]
    """Paragraphs about this program's own rulings, each labelled as such."""
    keywords: str

    @property
    def searchable(self) -> str:
        return " ".join((self.title, self.keywords, *self.text, *self.rulings)).casefold()


@cache
def topics() -> dict[str, Topic]:
    found = {}
    for name in FILES:
        data = tomli.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))
        rulings = data.get("rulings", {})
        for id, topic in data["topics"].items():
            ours = [
                f"Our ruling {n}: {_paragraphs(rulings[str(n)])[0]}"
                for n in topic.get("rulings", ())
            ]
            ours += [f"Ours too: {each}" for each in _paragraphs(topic.get("ours", ""))]
            text = _paragraphs(topic.get("text", ""))
            found[id] = Topic(
                id, topic["title"], data["group"], text, tuple(ours), topic.get("keywords", "")
            )
    return found


def search(query: str) -> list[Topic]:
    """The topics that contain every word. Matches in the title come first, then in keywords."""
    words = query.casefold().split()
    matches = [topic for topic in topics().values() if all(w in topic.searchable for w in words)]
    return sorted(
        matches,
        key=lambda topic: (
            -sum(word in topic.title.casefold() for word in words),
            -sum(word in topic.keywords.casefold() for word in words),
            " ".join(words) not in topic.searchable,
        ),
    )


def _paragraphs(text: str) -> tuple[str, ...]:
    """Split at blank lines, and before each line that starts with "- "."""
    blocks = text.replace("\n- ", "\n\n- ").split("\n\n")
    return tuple(" ".join(block.split()) for block in blocks if block.strip())
