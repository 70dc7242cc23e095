"""What each key sends. A sequence is written without its first character, ESC."""

import re
from collections.abc import Mapping

CONTROLS = {
    "\0": "ctrl+@",
    **{chr(code): f"ctrl+{chr(code + 96)}" for code in range(1, 27)},
    "\b": "backspace",
    "\t": "tab",
    "\n": "enter",
    "\r": "enter",
    "\x1b": "escape",
    "\x1c": "ctrl+backslash",
    "\x1d": "ctrl+right_square_bracket",
    "\x1e": "ctrl+circumflex_accent",
    "\x1f": "ctrl+underscore",
    "\x7f": "backspace",
}
BY_LETTER = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
}  # fmt: skip
BY_NUMBER = {
    1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
    11: "f1", 12: "f2", 13: "f3", 14: "f4", 15: "f5", 17: "f6", 18: "f7", 19: "f8", 20: "f9",
    21: "f10", 23: "f11", 24: "f12",
}  # fmt: skip
KEYPAD = dict(zip("jklmnopqrstuvwxyXMI ", "*+,-./0123456789=\r\t ", strict=True))
"""In application keypad mode: the letter after "ESC O", and what the key otherwise types."""
KITTY_KEYPAD = dict(enumerate("0123456789./*-+\r=,", 57399))
KITTY_KEYPAD_MOVES = {
    57417: "left", 57418: "right", 57419: "up", 57420: "down", 57421: "pageup", 57422: "pagedown",
    57423: "home", 57424: "end", 57425: "insert", 57426: "delete",
}  # fmt: skip


def _function_keys(lead: str, letters: str, first: int) -> dict[str, str]:
    return {lead + letter: f"f{number}" for number, letter in enumerate(letters, first)}


_RXVT_MODIFIERS = {"$": "shift+", "^": "ctrl+", "@": "ctrl+shift+"}
_RXVT = {
    **{
        f"[{number}{final}": modifiers + name
        for number, name in BY_NUMBER.items()
        for final, modifiers in _RXVT_MODIFIERS.items()
    },
    **{f"[{letter.lower()}": f"shift+{BY_LETTER[letter]}" for letter in "ABCD"},
    **{f"O{letter.lower()}": f"ctrl+{BY_LETTER[letter]}" for letter in "ABCD"},
}
_SUN = {
    "[2z": "insert", "[3z": "delete", "[214z": "home", "[220z": "end", "[216z": "pageup",
    "[222z": "pagedown", "[192z": "f11", "[193z": "f12",
    **{f"[{223 + number}z": f"f{number}" for number in range(1, 11)},
}  # fmt: skip
_LINUX_CONSOLE = _function_keys("[[", "ABCDE", 1)
FIXED_SEQUENCES = {**_RXVT, **_SUN, **_LINUX_CONSOLE, "[Z": "shift+tab", "[L": "insert"}
"""Those that have no parameter for the modifiers."""

_SCO = {
    **{f"[{letter}": None for letter in "abcd["},  # Function keys with Shift or Ctrl.
    **_function_keys("[", "MNOPQRSTUVWX", 1),
    "[I": "pageup",
    "[G": "pagedown",
}
_HP = {
    "A": "up", "B": "down", "C": "right", "D": "left", "h": "home", "F": "end", "J": None,
    "P": "delete", "Q": "insert", "S": "pagedown", "T": "pageup",
    **_function_keys("", "pqrstuvw", 1),
}  # fmt: skip
_BY_TERM: dict[str, Mapping[str, str | None]] = {
    r"vt1\d\d(-.*)?": _function_keys("O", "tuvlwx", 5),
    r"putty-vt100": _function_keys("O", "TUVWXYZ[", 5),
    r"(xterm|putty)-sco": _SCO,
    r"xterm-hp": _HP,
}


def own_sequences(term: str) -> Mapping[str, str | None]:
    """This terminal's sequences that mean something else on others. None is a key we ignore."""
    return next((keys for name, keys in _BY_TERM.items() if re.fullmatch(name, term.lower())), {})
