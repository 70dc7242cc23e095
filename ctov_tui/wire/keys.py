"""The names of keys, from the characters and escape sequences that terminals send."""

import re

_BY_LETTER = {
    "A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end",
    "P": "f1", "Q": "f2", "R": "f3", "S": "f4",
}  # fmt: skip
_BY_NUMBER = {
    1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
    11: "f1", 12: "f2", 13: "f3", 14: "f4", 15: "f5", 17: "f6", 18: "f7", 19: "f8", 20: "f9",
    21: "f10", 23: "f11", 24: "f12",
}  # fmt: skip
_RXVT_MODIFIERS = {"~": "", "$": "shift+", "^": "ctrl+", "@": "ctrl+shift+"}
_RXVT_ARROWS = {letter.lower(): _BY_LETTER[letter] for letter in "ABCD"}
_LINUX_FUNCTION_KEYS = {f"[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", 1)}
_VT100_FUNCTION_KEYS = {f"O{letter}": f"f{number}" for number, letter in enumerate("tuvlwx", 5)}

_SEQUENCES = {
    **{lead + letter: name for lead in "[O" for letter, name in _BY_LETTER.items()},
    **{
        f"[{number}{final}": modifiers + name
        for number, name in _BY_NUMBER.items()
        for final, modifiers in _RXVT_MODIFIERS.items()
    },
    **{f"[{letter}": f"shift+{name}" for letter, name in _RXVT_ARROWS.items()},
    **{f"O{letter}": f"ctrl+{name}" for letter, name in _RXVT_ARROWS.items()},
    **_LINUX_FUNCTION_KEYS,
    **_VT100_FUNCTION_KEYS,
    "[Z": "shift+tab",
    "OM": "enter",
}
# Modified F3 is left out: it cannot be told from a cursor position report.
_MODIFIED = re.compile(r"\[(?:1;([2-8])([ABCDHFPQS])|([0-9]{1,2});([2-8])~)")
_CONTROLS = {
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


def name_control(character: str) -> str | None:
    return _CONTROLS.get(character)


def name_sequence(body: str) -> str | None:
    """The key that sends ESC and then `body`, if any does."""
    modified = _MODIFIED.fullmatch(body)
    if modified is None:
        return _SEQUENCES.get(body)
    name = _BY_LETTER[modified[2]] if modified[2] else _BY_NUMBER.get(int(modified[3]))
    if name is None:
        return None
    bits = int(modified[1] or modified[4]) - 1
    held = [word for bit, word in ((2, "alt"), (4, "ctrl"), (1, "shift")) if bits & bit]
    return "+".join([*held, name])
