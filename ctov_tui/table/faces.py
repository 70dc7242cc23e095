"""Reads the faces of real dice, as people type them."""

import re
import unicodedata

from ctov_tui.kernel import words
from ctov_tui.kernel.refusal import Refusal

LEFT_TO_ROLL = 0
"""Stands for a die that the program is to roll. It is typed as a full stop."""

_FACES = {".": LEFT_TO_ROLL, **{str(face): face for face in range(1, 7)}}
_IDEOGRAPHIC_FULL_STOP = "\u3002"
# With the ideographic and Arabic commas. A hyphen after a space is a minus sign, so is left in.
_SEPARATORS = re.compile(r"[\s,;/\u3001\u060c]+|(?<=[\d.])-")
_DICE_NOTATION = re.compile(r"\d* ?d ?\d+")
_EXAMPLE = "Type the face that each die shows, such as 6 4 2."


def read_faces(text: str, count: int) -> tuple[int, ...]:
    """The faces of `count` dice, or a `Refusal` that says what is wrong with `text`.

    A blank `text` leaves every die to the program.
    """
    typed = _normalized(text)
    marks = _SEPARATORS.sub("", typed)
    if not typed:
        return (LEFT_TO_ROLL,) * count
    if len(marks) == count and all(mark in _FACES for mark in marks):
        return tuple(_FACES[mark] for mark in marks)
    raise Refusal(_fault(typed, marks, count))


def faces_so_far(text: str) -> tuple[int, ...]:
    """The faces in a half-typed entry, up to its first mistake."""
    typed = _normalized(text)
    if _DICE_NOTATION.match(typed):
        return ()
    faces = []
    for mark in _SEPARATORS.sub("", typed):
        if mark not in _FACES:
            break
        faces.append(_FACES[mark])
    return tuple(faces)


def separate_faces(text: str) -> tuple[int, ...] | None:
    """Any number of faces, or None. Run together, they could not be told from a total."""
    marks = _SEPARATORS.sub(" ", _normalized(text)).split()
    if not marks or not set(marks) <= set("123456"):
        return None
    return tuple(map(int, marks))


def is_meant_as_faces(text: str) -> bool:
    """Whether a line is an attempt to answer a roll, right or wrong, and so is not a command."""
    typed = _normalized(text)
    return not typed or typed[0] in "0123456789." or bool(_DICE_NOTATION.match(typed))


def _normalized(text: str) -> str:
    """In lower case, with ASCII digits and full stops, and without invisible characters."""
    folded = words.name_key(text).replace(_IDEOGRAPHIC_FULL_STOP, ".")
    return "".join(str(unicodedata.decimal(character, character)) for character in folded)


def _fault(typed: str, marks: str, count: int) -> str:
    if notation := _DICE_NOTATION.match(typed):
        return f'"{notation[0][:12]}" names dice, not what they show. {_EXAMPLE}'
    if "+" in marks or "-" in marks:
        return f"Do not add or subtract anything. {_EXAMPLE}"
    if stray := re.search(r"[^0-9.]+", marks):
        return f'"{words.printable(stray[0][:12])}" is not a face. {_EXAMPLE}'
    if impossible := re.search("[0789]", marks):
        fault = f"A die shows 1 to 6, not {impossible[0]}."
    else:
        fault = f"This roll takes {words.count(count, 'die', 'dice')}; you typed {len(marks)}."
    if re.fullmatch("[1-9][0-9]?", typed) and 1 < count <= int(typed) <= 6 * count:
        return f"{fault} If {typed} is the total, type each die's face instead."
    if "." in marks and len(marks) > count:
        return f'{fault} Each "." counts as a die for the program to roll.'
    return fault
