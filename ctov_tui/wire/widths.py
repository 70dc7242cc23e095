"""Corrects two widths in Rich, which Textual uses for all layout.

Rich gives no column to a spacing vowel sign, as in Hindi or Tamil, nor to the letter after a
zero-width joiner. Terminals that follow the C library give each a column, so the next character
would be drawn over it. Rich has no setting for this, so three of its names are replaced.
"""

import re
import unicodedata
from functools import cache

from rich import _unicode_data, cells

# After a letter of the scripts from Arabic to Sinhala, a joiner only chooses the letters' shapes.
_JOINER_BETWEEN_LETTERS = re.compile("(?<=[\u0600-\u0dff])\u200d")
_NON_JOINER = "\u200c"
_rich_cell_len, _rich_split_graphemes = cells._cell_len, cells.split_graphemes


def is_spacing_mark(character: str) -> bool:
    return unicodedata.category(character) == "Mc"


def without_letter_joiners(text: str) -> str:
    """Each is replaced by a character of no width, so that positions in the text stay the same."""
    return _JOINER_BETWEEN_LETTERS.sub(_NON_JOINER, text) if "\u200d" in text else text


def correct_rich() -> None:
    cells.load_cell_table = _cell_table  # type: ignore[attr-defined]
    cells._cell_len = _cell_len
    cells.split_graphemes = _split_graphemes
    cells.get_character_cell_size.cache_clear()
    cells.cached_cell_len.cache_clear()


@cache
def _cell_table(unicode_version: str = "auto") -> cells.CellTable:
    """Rich's table without the spacing marks. What it does not list is one column wide."""
    table = _unicode_data.load(unicode_version)
    widths = []
    for first, last, width in table.widths:
        start = first
        if width == 0:
            for code in range(first, last + 1):
                if is_spacing_mark(chr(code)):
                    widths.append((start, code - 1, 0))
                    start = code + 1
        widths.append((start, last, width))
    return table._replace(widths=[span for span in widths if span[0] <= span[1]])


def _cell_len(text: str, unicode_version: str) -> int:
    return _rich_cell_len(without_letter_joiners(text), unicode_version)


def _split_graphemes(text: str, unicode_version: str = "auto") -> tuple[list[cells.CellSpan], int]:
    return _rich_split_graphemes(without_letter_joiners(text), unicode_version)
