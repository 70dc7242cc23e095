"""Keys under Textual's names, from the characters and escape sequences that terminals send."""

import re
import unicodedata
from typing import NamedTuple

from textual.keys import KEY_NAME_REPLACEMENTS

from ctov_tui.wire import key_tables
from ctov_tui.wire.layouts import latin_key

# The modifiers as xterm and kitty number them. Both send the sum plus one.
_SHIFT, _ALT, _CTRL, _SUPER, _HYPER, _META, _CAPS_LOCK, _NUM_LOCK = (1 << bit for bit in range(8))
_MODIFIER_NAMES = {
    _ALT: "alt", _CTRL: "ctrl", _HYPER: "hyper", _META: "meta", _SHIFT: "shift", _SUPER: "super",
}  # fmt: skip
_UNSHIFTED_SYMBOLS = "`1234567890-=[]\\;',./"

# ":1" is kitty's mark for a press and ":2" for a repeat. A release, ":3", matches nothing.
_MODIFIERS = r"(?P<modifiers>[1-9][0-9]{0,2})?(?::[12])?"
_CODE = r"[0-9]{1,7}"
# CSI R is left out: a modified F3 cannot be told from a cursor position report.
_CSI_LETTER = re.compile(rf"\[(?:1;{_MODIFIERS})?(?P<key>[ABCDHFPQS])")
_SS3_LETTER = re.compile(rf"O(?:1;)?{_MODIFIERS}(?P<key>.)")
_CSI_NUMBER = re.compile(rf"\[(?P<key>{_CODE})(?:;{_MODIFIERS})?~")
_XTERM_OTHER_KEY = re.compile(rf"\[27;{_MODIFIERS};(?P<key>{_CODE})~")
_KITTY_KEY = re.compile(
    rf"\[(?P<key>{_CODE})(?::(?P<shifted>{_CODE})?(?::{_CODE})?)?"
    rf"(?:;{_MODIFIERS}(?:;(?P<text>{_CODE}(?::{_CODE})*))?)?u"
)


class Press(NamedTuple):
    """A key press. `name` is None for a printable character."""

    name: str | None
    character: str | None


def character_keys(character: str) -> list[Press]:
    """The key that sends this one character, if any does."""
    if name := key_tables.CONTROLS.get(character):
        return [Press(name, "\r" if name == "enter" else character)]
    return [] if "\x80" <= character <= "\x9f" else [Press(None, character)]


def sequence_keys(body: str) -> list[Press]:
    """The key that sends ESC and then `body`, if any does. Kitty can send several letters."""
    if body in key_tables.FIXED_SEQUENCES:
        return [Press(key_tables.FIXED_SEQUENCES[body], None)]
    if found := _CSI_LETTER.fullmatch(body) or _SS3_LETTER.fullmatch(body):
        if found["key"] in key_tables.KEYPAD:
            return _modified_character(key_tables.KEYPAD[found["key"]], _modifiers(found) & ~_SHIFT)
        return _modified_key(key_tables.BY_LETTER.get(found["key"]), _xterm_modifiers(found))
    if found := _CSI_NUMBER.fullmatch(body):
        return _modified_key(key_tables.BY_NUMBER.get(int(found["key"])), _xterm_modifiers(found))
    if found := _XTERM_OTHER_KEY.fullmatch(body):
        return _modified_character(_character(found["key"]), _xterm_modifiers(found))
    if found := _KITTY_KEY.fullmatch(body):
        return _kitty_keys(found)
    return []


def with_alt(key: Press) -> Press:
    """The key that a terminal sends as ESC and then `key`."""
    if key.name == "tab":  # The Linux console's Shift+Tab. Window managers keep Alt+Tab.
        return Press("shift+tab", None)
    name = key.name or _character_name(key.character or "")
    return Press(name if name.startswith("alt+") else f"alt+{name}", None)


def _modifiers(found: re.Match[str]) -> int:
    return int(found["modifiers"] or 1) - 1


def _xterm_modifiers(found: re.Match[str]) -> int:
    """Kitty's Super is xterm's Meta, which is what iTerm2 calls the Option key."""
    held = _modifiers(found)
    return held & ~_SUPER | _ALT if held & _SUPER else held


def _character(code: str) -> str:
    """Empty if the code is no character, as for kitty's modifier and media keys."""
    if int(code) > 0x10FFFF or unicodedata.category(chr(int(code))) in ("Co", "Cs"):
        return ""
    return chr(int(code))


def _kitty_keys(found: re.Match[str]) -> list[Press]:
    code, held = int(found["key"]), _modifiers(found)
    if found["text"] and not held & (_ALT | _CTRL):
        typed = map(_character, found["text"].split(":"))
        return [Press(None, each) for each in typed if each and each.isprintable()]
    if code in key_tables.KITTY_KEYPAD_MOVES:
        return _modified_key(key_tables.KITTY_KEYPAD_MOVES[code], held)
    character = key_tables.KITTY_KEYPAD.get(code) or _character(found["shifted"] or found["key"])
    if held & _SHIFT and not found["shifted"] and character and character in _UNSHIFTED_SYMBOLS:
        # What Shift makes of this key depends on the layout, which is not known.
        return _modified_key(_character_name(character), held)
    return _modified_character(character, held)


def _modified_key(name: str | None, held: int) -> list[Press]:
    if name is None:
        return []
    modifiers = [word for bit, word in _MODIFIER_NAMES.items() if held & bit]
    return [Press("+".join([*modifiers, name]), None)]


def _modified_character(character: str, held: int) -> list[Press]:
    """Where the terminal's usual mode could send the same key, it gets the same name."""
    if character in ("", "\0") or not character_keys(character):
        return []
    chord = held & ~(_CAPS_LOCK | _NUM_LOCK)
    if chord in (0, _SHIFT) and (character, chord) != ("\t", _SHIFT):
        if bool(chord) != bool(held & _CAPS_LOCK) and len(character.upper()) == 1:
            character = character.upper()
        return character_keys(character)
    character = latin_key(character) or character
    if chord == _CTRL and character.isascii() and "@" <= character.upper() <= "_":
        return character_keys(chr(ord(character.upper()) - ord("@")))
    return _modified_key(
        key_tables.CONTROLS.get(character) or _character_name(character.lower()), held
    )


def _character_name(character: str) -> str:
    if character.isupper():
        return f"shift+{character.lower()}"
    if character.isalnum():
        return character
    name = re.sub("[ -]", "_", unicodedata.name(character, character).lower())
    return KEY_NAME_REPLACEMENTS.get(name, name)
