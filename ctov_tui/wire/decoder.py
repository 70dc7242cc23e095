"""Decodes bytes from a terminal into keys and pastes. The caller supplies the time."""

import codecs
import re
from typing import NamedTuple

from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.key_tables import own_sequences
from ctov_tui.wire.keys import Press, character_keys, sequence_keys, with_alt

ESCAPE_WAIT = 0.4
LONGEST_ESCAPE_WAIT = 2.0
TAIL_WAIT = 5.0
"""How long the rest of a sequence may take to come. The rest of a paste may take any time."""
ALT_GAP = 0.05
"""A key that follows ESC sooner than this was sent with it. At 300 bit/s a byte takes 0.033 s."""
LONGEST_PASTE = 65_536

PASTE_END = "\x1b[201~"

_ESC = "\x1b"
_PASTE_START = "\x1b[200~"
_ESCAPE_KEY = Press("escape", _ESC)
_PASTE_ENDING_KEYS = ("ctrl+c", "ctrl+p", "ctrl+q")
_EDITING_KEYS = ("backspace", "delete", "left", "right", "tab", "b", "f", "d", "B", "F", "D")
"""Text is edited with Alt and these, and Escape would close the form that is being edited."""
_STATUS_REPLIES = ("[0n", "[3n")
_LONGEST_SEQUENCE = 256
_SHORTEST_GUESSED_PASTE = 256
_GUESSED_PASTE_PAUSE = 0.1
_TYPING_GAP = 0.1
"""Input slower than this many seconds a character is taken to be typed by hand."""
_MOST_KEYS_SWALLOWED = 32

# What follows ESC. A string (OSC, DCS, APC) is waited for only if it opens as real reports do, so
# that Escape followed by a typed "P" or "]" is not taken for one.
_STRING_START = r"(?:\][0-9]{1,4};|P(?:[01][$+]r|[>!]\|)|_G)[^\x00-\x1f]*"
# The oldest kind of mouse report ends in three raw bytes. NUL is a position out of range.
_MOUSE_BYTE = r"[^\x01-\x1f]"
_WHOLE = re.compile(
    rf"\[M{_MOUSE_BYTE}{{3}}|\[\[[A-E]|\[[0-9]+\$|\[(?![\[M])[ -?]*[@-~]|O[0-9;]*[ @-~]"
    rf"|{_STRING_START}\x07|[]P_^X][^\x00-\x1f]*\x1b\\"
)
_BEGUN = re.compile(rf"\[M{_MOUSE_BYTE}{{,2}}|\[\[|\[[ -?]*|O[0-9;]*|{_STRING_START}\x1b?")
_PERHAPS_BEGUN = re.compile(r"|\][0-9]{0,4}|P(?:[01][$+]?|[>!])?|_")
# ESC and one key, which may be held down.
_ALT_KEY_ALONE = re.compile(r"(\x1b(?:[^\x00-\x1f]|\r|\x1b[\[O][0-9;]*[$@-~]))\1*")
_EIGHT_BIT_CONTROLS = {"\x9b": "\x1b[", "\x8f": "\x1bO"}
_MOUSE_REPORT_OR_EIGHT_BIT = re.compile(rf"(\x1b\[|\x9b)(M{_MOUSE_BYTE}{{,3}})|([\x8f\x9b])")
_CONTROLS_IN_TEXT = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
# A byte that is not UTF-8 most likely comes from a Latin-1 keyboard.
_STRAY_BYTES = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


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

    Alt and a key are sent as ESC and that key, just as Escape and then the key are. So an ESC that
    begins no sequence is held until the next key is known; `_add_keys` chooses between the two.
    """

    def __init__(self, abilities: Abilities) -> None:
        codec = "latin-1" if abilities.encoding == "latin-1" else "utf-8"
        self._characters = codecs.getincrementaldecoder(codec)("surrogateescape")
        self._guesses_pastes = not abilities.bracketed_paste
        self._own_sequences = own_sequences(abilities.term)
        self._multiplexed = abilities.multiplexed
        self._escape_held = False
        self._alt_key_alone = False
        self._alt_gap = ALT_GAP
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
        self._status_replies = 0
        self._paste_refused = False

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

    def take_status_replies(self) -> int:
        """How many have come since the last call."""
        replies, self._status_replies = self._status_replies, 0
        return replies

    def refuse_paste(self) -> None:
        """Drop the paste that is arriving, and expect nothing more of it but its end."""
        self._characters.reset()
        self._pending, self._paste_refused = "", self._paste is not None

    def _end_paste(self, rest: str) -> list[Input]:
        paste, refused = self._paste, self._paste_refused
        self._paste, self._paste_refused = None, False
        return [] if refused else [_pasted(f"{paste}{rest}")]

    def feed(self, data: bytes, now: float) -> list[Input]:
        text = self._characters.decode(data).translate(_STRAY_BYTES)
        gap, self._last_input = now - self._last_input, now
        if not text:
            return []
        if self._is_guessed_paste(text, now):
            self._guessed_paste_until = now + _GUESSED_PASTE_PAUSE
            return [_pasted(text)]
        typed = gap >= _TYPING_GAP * len(text)
        if self._paste is not None and typed and (key := _paste_ending_key(text)):
            self._pending = ""
            # Ctrl+C was pressed to end the paste, not the program.
            return [*self._end_paste(""), *([] if key.name == "ctrl+c" else [key])]
        found = self._yield_to_typing(typed)
        self._settle_escape(text, gap, found)
        # tmux and screen hold Escape back, and then send it in one packet with the next key.
        self._alt_key_alone = not self._multiplexed and bool(_ALT_KEY_ALONE.fullmatch(text))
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

    def _settle_escape(self, text: str, gap: float, found: list[Input]) -> None:
        """Take a waiting ESC for Escape if the next key came too late to have been sent with it.

        Backspace is never too late, since there is no reason to type it straight after Escape.
        """
        waiting = self._pending == _ESC and self._paste is None
        if waiting and gap > self._alt_gap and text[0] not in "[O]P_\b\x7f":
            self._pending = ""
            self._release_escape(found)
            found.append(_ESCAPE_KEY)

    def _expect_paste(self, text: str) -> None:
        """Resume a paste's opening marker that a stall in the link has cut in two."""
        begun, self._cut_paste_start = self._cut_paste_start, ""
        marker = (begun + text)[: len(_PASTE_START)]
        # Escape followed later by a lone "[" is more likely to have been typed.
        if begun and len(marker) > 2 and _PASTE_START.startswith(marker):
            self._pending = begun

    def _expect_tail(self, text: str, gap: float, now: float) -> None:
        """Recognise the rest of a sequence whose ESC has already been taken for the Escape key.

        Also lengthen the waits after ESC, to suit the gaps that this link has shown.
        """
        escape_time, self._timed_out_escape = self._timed_out_escape, None
        if text[0] in "[O" and self._paste is None:
            if escape_time is not None and now - escape_time < TAIL_WAIT:
                self._pending, self._escape_already_sent = _ESC, True
            if self._pending == _ESC and (tail := _WHOLE.match(text)) and _is_named(tail[0]):
                wait = min(LONGEST_ESCAPE_WAIT, 1.5 * gap)
                self._escape_wait = max(self._escape_wait, wait)
                self._alt_gap = max(self._alt_gap, wait)

    def _read(self, text: str) -> list[Input]:
        text, self._pending = _seven_bit(self._pending + text), ""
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
        found: list[Input] = []
        self._release_escape(found)
        if _PASTE_START.startswith(pending):
            self._cut_paste_start = pending
            if len(pending) > 2:
                return found
        if pending == _ESC:
            self._timed_out_escape = self._last_input
            self._terminal_answers = False
        if already_sent or _PERHAPS_BEGUN.fullmatch(pending, 1):
            self._escape_held = not already_sent
            for character in pending[1:]:
                self._read_character(character, found)
            self._release_escape(found)
        return found

    def _release_escape(self, found: list[Input]) -> None:
        if self._escape_held:
            self._escape_held = False
            found.append(_ESCAPE_KEY)

    def _add_keys(self, keys: list[Press], found: list[Input]) -> None:
        """Add what one character or sequence stands for, after or together with a held ESC."""
        if self._escape_held and len(keys) == 1:
            key = keys[0]
            if self._alt_key_alone or (key.name or key.character) in _EDITING_KEYS:
                self._escape_held, keys = False, [with_alt(key)]
        self._release_escape(found)
        found += keys

    def _read_character(self, character: str, found: list[Input]) -> None:
        after_return, self._after_return = self._after_return, character == "\r"
        if not (after_return and character in "\n\0"):
            self._add_keys(character_keys(character), found)

    def _read_sequence(self, text: str, escape: int, found: list[Input]) -> int:
        self._after_return = False
        start = escape + 1
        for body in (text[start : start + 2], text[start : start + 1]):
            if body in self._own_sequences:
                name = None if self._escape_already_sent else self._own_sequences[body]
                self._escape_already_sent = False
                self._add_keys([Press(name, None)] if name else [], found)
                return start + len(body)
        if whole := _WHOLE.match(text, start):
            return self._read_whole_sequence(whole, found)
        if _BEGUN.fullmatch(text, start) or _PERHAPS_BEGUN.fullmatch(text, start):
            pending = text[escape:]
            # No key's sequence is this long. Keeping its two ends is enough to find where it stops.
            too_long = len(pending) > _LONGEST_SEQUENCE
            self._pending = pending[:16] + pending[-16:] if too_long else pending
            return len(text)
        already_sent, self._escape_already_sent = self._escape_already_sent, False
        self._release_escape(found)
        broken = _BEGUN.match(text, start)
        if broken and not already_sent and broken[0] != "O":
            # An ESC at its end may begin the next sequence, so it is read again.
            return broken.end() - 1 if broken[0].endswith(_ESC) else broken.end()
        self._escape_held = not already_sent
        return start

    def _read_whole_sequence(self, whole: re.Match[str], found: list[Input]) -> int:
        already_sent, self._escape_already_sent = self._escape_already_sent, False
        body = whole[0]
        if _ESC + body == _PASTE_START:
            self._paste, self._stall_reported = "", False
        elif body in _STATUS_REPLIES:
            self._terminal_answers, self._awaiting_answer = True, False
            self._status_replies += 1
        elif already_sent and len(body) == 2 and not _is_named(body):
            return whole.start()  # Two characters such as "Ok" were typed, and are kept.
        # If its ESC has already acted as Escape, the rest of the sequence is dropped.
        self._add_keys([] if already_sent else sequence_keys(body), found)
        return whole.end()

    def _read_paste(self, text: str, start: int, found: list[Input]) -> int:
        assert self._paste is not None
        stop = text.find(PASTE_END, start)
        if stop >= 0:
            found += self._end_paste(text[start:stop])
            return stop + len(PASTE_END)
        stop = text.rfind(_ESC, start)
        if stop < 0 or not PASTE_END.startswith(text[stop:]):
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


def _is_named(body: str) -> bool:
    """Whether the sequence is that of a key such as an arrow, which types no character."""
    return any(key.name for key in sequence_keys(body))


def _paste_ending_key(text: str) -> Press | None:
    keys = character_keys(text) if len(text) == 1 else []
    if text.startswith(_ESC):
        keys = sequence_keys(text[1:])
    return next((key for key in keys if key.name in _PASTE_ENDING_KEYS), None)


def _seven_bit(text: str) -> str:
    """Spell CSI and SS3 with ESC, except among the raw bytes of a mouse report."""
    return _MOUSE_REPORT_OR_EIGHT_BIT.sub(
        lambda found: _EIGHT_BIT_CONTROLS[found[3]] if found[3] else f"{_ESC}[{found[2]}", text
    )


def _pasted(text: str) -> Pasted:
    lines = text[:LONGEST_PASTE].replace("\r\n", "\n").replace("\r", "\n")
    return Pasted(_CONTROLS_IN_TEXT.sub("", lines))
