"""Decodes bytes from a terminal into keys and pastes. The caller supplies the time."""

import codecs
import re
from typing import NamedTuple

from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.keys import name_control, name_sequence

ESCAPE_WAIT = 0.4
LONGEST_ESCAPE_WAIT = 2.0
TAIL_WAIT = 5.0
"""How long the rest of a sequence may take to come. The rest of a paste may take any time."""
LONGEST_PASTE = 65_536

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_CTRL_C, _CTRL_P, _CTRL_Q = "\x03", "\x10", "\x11"
_STATUS_REPLIES = ("[0n", "[3n")
_LONGEST_SEQUENCE = 256
_SHORTEST_GUESSED_PASTE = 256
_GUESSED_PASTE_PAUSE = 0.1
_TYPING_GAP = 0.1
"""Input slower than this many seconds a character is taken to be typed by hand."""
_MOST_KEYS_SWALLOWED = 32

# What follows ESC. The strings (OSC, DCS, APC) must open as real reports do, so that Escape
# followed by a typed "P" or "]" is not taken for one.
_STRING_START = r"(?:\][0-9]{1,4};|P(?:[01][$+]r|[>!]\|)|_G)[^\x00-\x1f]*"
_WHOLE = re.compile(
    r"\[\[[A-E]|\[[0-9]+\$|\[(?!\[)[ -?]*[@-~]|O[0-9;]*[@-~]"
    rf"|{_STRING_START}(?:\x07|\x1b\\)"
)
_BEGUN = re.compile(rf"\[\[|\[[ -?]*|O[0-9;]*|{_STRING_START}\x1b?")
_PERHAPS_BEGUN = re.compile(r"|\][0-9]{0,4}|P(?:[01][$+]?|[>!])?|_")
_CONTROLS_IN_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# A byte that is not UTF-8 most likely comes from a Latin-1 keyboard.
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


class Press(NamedTuple):
    """A key press. `name` is None for a printable character."""

    name: str | None
    character: str | None


class Pasted(NamedTuple):
    text: str


class PasteStalled(NamedTuple):
    """A paste has begun and not ended, so no key acts until it does or Ctrl+C is typed."""


Input = Press | Pasted | PasteStalled


class Decoder:
    """Feed it bytes, and call `expire` when `deadline` passes with nothing new.

    ESC alone is either the Escape key or the start of a sequence that the link has split. A
    terminal that answers status queries settles this in one round trip: the rest of a sequence
    would arrive before the answer. Otherwise only time can tell.
    """

    def __init__(self, abilities: Abilities) -> None:
        codec = "latin-1" if abilities.encoding == "latin-1" else "utf-8"
        self._characters = codecs.getincrementaldecoder(codec)("surrogateescape")
        self._guesses_pastes = not abilities.bracketed_paste
        self._pending = ""
        self._paste: str | None = None
        self._stall_reported = False
        self._cut_paste_start = ""
        self._after_return = False
        self._last_input = 0.0
        self._escape_wait = ESCAPE_WAIT
        self._timed_out_escape: float | None = None
        self._escape_already_sent = False
        self._guessed_paste_until = 0.0
        self._keys_swallowed = 0
        self._terminal_answers = False
        self._awaiting_answer = False

    @property
    def deadline(self) -> float | None:
        if self._paste is not None:
            return None if self._stall_reported else self._last_input + TAIL_WAIT
        if not self._pending:
            half_a_character, _ = self._characters.getstate()
            return self._last_input + TAIL_WAIT if half_a_character else None
        if self._pending == _ESC and self._terminal_answers:
            return self._last_input + LONGEST_ESCAPE_WAIT
        undecided = self._escape_already_sent or _PERHAPS_BEGUN.fullmatch(self._pending, 1)
        return self._last_input + (self._escape_wait if undecided else TAIL_WAIT)

    def take_status_query(self) -> bool:
        """Whether to send the terminal a status query now. If so, it counts as sent."""
        lone_escape = self._pending == _ESC and self._paste is None
        if lone_escape and self._terminal_answers and not self._awaiting_answer:
            self._awaiting_answer = True
            return True
        return False

    def feed(self, data: bytes, now: float) -> list[Input]:
        text = self._characters.decode(data).translate(_STRAY_BYTES)
        gap, self._last_input = now - self._last_input, now
        if not text:
            return []
        if self._is_guessed_paste(text, now):
            self._guessed_paste_until = now + _GUESSED_PASTE_PAUSE
            return [_pasted(text)]
        typed = gap >= _TYPING_GAP * len(text)
        if self._paste is not None and typed and text in (_CTRL_C, _CTRL_P, _CTRL_Q):
            paste, self._paste, self._pending = self._paste, None, ""
            # Ctrl+C was pressed to end the paste, not the program.
            return [_pasted(paste), *self._read(text.replace(_CTRL_C, ""))]
        found = self._yield_to_typing(typed)
        self._expect_tail(text, gap, now)
        self._expect_paste(text)
        found += self._read(text)
        if found or not self._waiting:
            self._keys_swallowed = 0
        return found

    @property
    def _waiting(self) -> bool:
        return bool(self._pending) or self._paste is not None

    def _yield_to_typing(self, typed: bool) -> list[Input]:
        """Stop waiting for the end of a sequence, or report a stalled paste, after many keys.

        If that end was lost, each typed key would otherwise renew the wait for ever.
        """
        if not self._waiting:
            return []
        self._keys_swallowed = max(0, self._keys_swallowed + (1 if typed else -1))
        return self.expire() if self._keys_swallowed > _MOST_KEYS_SWALLOWED else []

    def _expect_paste(self, text: str) -> None:
        """Resume a paste's opening marker that a stall in the link has cut in two."""
        begun, self._cut_paste_start = self._cut_paste_start, ""
        marker = (begun + text)[: len(_PASTE_START)]
        # Escape followed later by a lone "[" is more likely to have been typed.
        if begun and len(marker) > 2 and _PASTE_START.startswith(marker):
            self._pending = begun

    def _expect_tail(self, text: str, gap: float, now: float) -> None:
        """Recognise the rest of a sequence whose ESC has already been taken for the Escape key.

        Also lengthen the wait after ESC, to suit the gaps that this link has shown.
        """
        escape_time, self._timed_out_escape = self._timed_out_escape, None
        if text[0] in "[O" and self._paste is None:
            if escape_time is not None and now - escape_time < TAIL_WAIT:
                self._pending, self._escape_already_sent = _ESC, True
            if self._pending == _ESC and (tail := _WHOLE.match(text)) and name_sequence(tail[0]):
                self._escape_wait = min(LONGEST_ESCAPE_WAIT, max(self._escape_wait, 1.5 * gap))

    def _read(self, text: str) -> list[Input]:
        text, self._pending = self._pending + text, ""
        found: list[Input] = []
        position = 0
        while position < len(text):
            if self._paste is not None:
                position = self._read_paste(text, position, found)
            elif text[position] == _ESC:
                position = self._read_sequence(text, position, found)
            else:
                self._read_character(text[position], found)
                position += 1
        return found

    def expire(self) -> list[Input]:
        """Stop waiting, and decode what has arrived as well as possible."""
        if not self._waiting:
            return self._read(self._characters.decode(b"", final=True).translate(_STRAY_BYTES))
        if self._paste is not None:
            self._stall_reported = True
            return [PasteStalled()]
        pending, self._pending = self._pending, ""
        already_sent, self._escape_already_sent = self._escape_already_sent, False
        if _PASTE_START.startswith(pending):
            self._cut_paste_start = pending
            if len(pending) > 2:
                return []
        if pending == _ESC:
            self._timed_out_escape = self._last_input
            self._terminal_answers = False
        found: list[Input] = []
        if already_sent or _PERHAPS_BEGUN.fullmatch(pending, 1):
            for character in pending[1:] if already_sent else pending:
                self._read_character(character, found)
        return found

    def _read_character(self, character: str, found: list[Input]) -> None:
        after_return, self._after_return = self._after_return, character == "\r"
        if after_return and character in "\n\0":
            return
        if name := name_control(character):
            found.append(Press(name, "\r" if name == "enter" else character))
        elif not "\x80" <= character <= "\x9f":
            found.append(Press(None, character))

    def _read_sequence(self, text: str, escape: int, found: list[Input]) -> int:
        self._after_return = False
        start = escape + 1
        whole = _WHOLE.match(text, start)
        if whole is None and (
            _BEGUN.fullmatch(text, start) or _PERHAPS_BEGUN.fullmatch(text, start)
        ):
            pending = text[escape:]
            # No key's sequence is this long. Keeping its two ends is enough to find where it stops.
            too_long = len(pending) > _LONGEST_SEQUENCE
            self._pending = pending[:16] + pending[-16:] if too_long else pending
            return len(text)
        already_sent, self._escape_already_sent = self._escape_already_sent, False
        if whole is None:
            broken = _BEGUN.match(text, start)
            if broken and not already_sent and broken[0] != "O":
                # An ESC at its end may begin the next sequence, so it is read again.
                return broken.end() - 1 if broken[0].endswith(_ESC) else broken.end()
            if not already_sent:
                found.append(Press("escape", _ESC))
            return start
        name = name_sequence(whole[0])
        if _ESC + whole[0] == _PASTE_START:
            self._paste, self._stall_reported = "", False
        elif whole[0] in _STATUS_REPLIES:
            self._terminal_answers, self._awaiting_answer = True, False
        elif already_sent:
            # Its ESC has already acted as Escape, so the rest of the sequence is dropped. Two
            # characters that are no key's sequence were typed, and are kept.
            if name is None and len(whole[0]) == 2:
                return start
        elif name is not None:
            found.append(Press(name, "\r" if name == "enter" else None))
        return whole.end()

    def _read_paste(self, text: str, start: int, found: list[Input]) -> int:
        assert self._paste is not None
        stop = text.find(_PASTE_END, start)
        if stop >= 0:
            found.append(_pasted(self._paste + text[start:stop]))
            self._paste = None
            return stop + len(_PASTE_END)
        stop = text.rfind(_ESC, start)
        if stop < 0 or not _PASTE_END.startswith(text[stop:]):
            stop = len(text)
        self._paste = (self._paste + text[start:stop])[:LONGEST_PASTE]
        self._pending = text[stop:]
        return len(text)

    def _is_guessed_paste(self, text: str, now: float) -> bool:
        """Without brackets, only a burst of prose too long to have been typed ahead is a paste."""
        if not self._guesses_pastes or self._pending or self._paste is not None:
            return False
        if _CONTROLS_IN_TEXT.search(text):
            return False
        if now < self._guessed_paste_until:
            return True
        words = sum(len(word) > 2 and word.isalpha() for word in text.split(" "))
        return len(text) >= _SHORTEST_GUESSED_PASTE and words >= len(text) // 20


def _pasted(text: str) -> Pasted:
    lines = text[:LONGEST_PASTE].replace("\r\n", "\n").replace("\r", "\n")
    return Pasted(_CONTROLS_IN_TEXT.sub("", lines))
