"""Tells a paste without brackets from keys that a slow link has delivered together.

Both are several characters in one packet. Words are typing if the App has somewhere to put them,
and that is known only once it has handled the keys before them. So a packet with words in it goes
to the App as a `Burst`, which the App unpacks when its turn comes.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from textual import events

from ctov_tui.wire.decoder import Input, Pasted
from ctov_tui.wire.keys import Press, character_keys

_SHORTEST_CUT_PASTE = 256
"""A packet of this many characters may be only the first part of a paste."""
_PAUSE_WITHIN_PASTE = 0.1
_LINE = re.compile(r"[^\r]*\r|[^\r]+")
# These two match the result of `_shape`.
_WORDS = re.compile(r"Aaa|[Aa]{2}[,.]? [Aa]{2}|(?P<run>[Aa]{4,})")
_KEYS_BEFORE_WORDS = re.compile(r"\t+|0+(?=[Aa])|a{1,3}(?=Aa)")
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)\b")


@dataclass
class _Verdict:
    """Shared by the packets of one long burst."""

    pasted: bool = False


class Burst(events.Event, bubble=False):
    """Characters that came in one packet, and may have been typed or pasted."""

    def __init__(self, text: str, verdict: _Verdict) -> None:
        super().__init__()
        self.text = text
        self._verdict = verdict

    def unpack(self, takes_typing: Callable[[str], bool]) -> "list[Input | Burst]":
        """A paste, or else the first keys and then a burst of the rest, to be unpacked after them.

        `takes_typing` says whether text that begins with a given character would go to a field.
        """
        count = 0 if self._verdict.pasted else _count_typed(self.text, takes_typing)
        if count == 0:
            self._verdict.pasted = True
            return [Pasted(self.text.replace("\r", "\n"))]
        keys = [key for character in self.text[:count] for key in character_keys(character)]
        rest = self.text[count:]
        return [*keys, Burst(rest, self._verdict)] if rest else [*keys]


class BurstFinder:
    def __init__(self) -> None:
        self._verdict = _Verdict()
        self._continues_until = 0.0

    def group(self, packet: list[Input], now: float) -> list[Input | Burst]:
        """One packet's inputs, as a burst if they could be a paste."""
        characters = [_as_text(received) for received in packet]
        if not packet or not all(characters):
            return [*packet]
        text = "".join(characters)
        if now >= self._continues_until:
            if not _has_words(text):
                return [*packet]
            self._verdict = _Verdict()
        self._continues_until = now + _PAUSE_WITHIN_PASTE if len(text) >= _SHORTEST_CUT_PASTE else 0
        return [Burst(text, self._verdict)]


def _as_text(received: Input) -> str:
    """Empty for what no paste holds, such as an arrow key or Backspace."""
    if isinstance(received, Press) and received.name in (None, "enter", "tab"):
        return received.character or ""
    return ""


def _count_typed(text: str, takes_typing: Callable[[str], bool]) -> int:
    """How many of the first characters are keys, before the App has to be asked again."""
    line = next((line for line in _LINE.finditer(text) if _has_words(line[0])), None)
    if line is None:
        return len(text)
    if line.start() > 0:
        return line.start()
    if takes_typing(text[0]):
        return line.end()
    keys = _KEYS_BEFORE_WORDS.match(_shape(line[0]))
    return keys.end() if keys and not _ORDINAL.match(text) else 0


def _has_words(text: str) -> bool:
    # A run of only one or two different letters is keys that were pressed again and again.
    return any(
        not found["run"] or len(set(text[found.start() : found.end()])) > 2
        for found in _WORDS.finditer(_shape(text))
    )


def _shape(text: str) -> str:
    """The text with "A" for a capital, "a" for any other letter or mark, and "0" for a digit."""
    shapes = {"Lu": "A", "Ll": "a", "Lo": "a", "Lm": "a", "Mn": "a", "Mc": "a", "Nd": "0"}
    return "".join(shapes.get(unicodedata.category(character), character) for character in text)
