"""Split text into cells that a terminal can be sent, as wide as Rich measured them."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from rich.cells import cell_len

from ctov_tui.wire.widths import correct_rich, is_spacing_mark, without_letter_joiners

# On import, so that nothing is laid out with one set of widths and then sent with another.
correct_rich()

_JOINER = "\u200d"
_MOST_MARKS = 3
_FLAG_LETTER_A = 0x1F1E6
_LOOKALIKES = {
    glyph: plain
    for plain, glyphs in {
        "-": "─━┄┅┈┉╌╍╴╶╸╺╼╾\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u00ad",
        "=": "═≡",
        "|": "│┃┆┇┊┋╎╏║╵╷╹╻╽╿¦",
        "'": "\u2018\u2019\u201a\u2032\u00b4",
        '"': "“”„″«»",
        ".": "·…░",
        "*": "•●◆★°",
        "#": "■▪",
        ">": "→▶▸►»\u203a\u276f",
        "<": "←◀◂◄«\u2039",
        "^": "↑▲",
        "v": "↓▼",
        "x": "\u00d7✗",
        "o": "○□øœ",
        "O": "ØŒ",
        "a": "æ",
        "A": "Æ",
        "d": "đð",
        "D": "ĐÐ",
        "i": "\u0131",
        "l": "ł",
        "L": "Ł",
        "s": "ß",
    }.items()
    for glyph in glyphs
}


def split_cells(text: str, encoding: str) -> list[str]:
    """One string per column, free of control characters; "" follows a wide character."""
    if text.isascii() and text.isprintable():
        return list(text)
    return [
        cell
        for cluster in _clusters(without_letter_joiners(text))
        for cell in _fit(cluster, encoding)
    ]


def has_doubtful_width(glyph: str, wide: bool) -> bool:
    """Whether terminals are known to disagree: about emoji, and about combining marks."""
    if len(glyph) > 1 or glyph >= "\U0001f000" or (wide and glyph < "\u2e80"):
        return True
    return glyph >= "\u0900" and is_spacing_mark(glyph)


def leading_marks(text: str) -> str:
    """The marks of no width that begin `text`. They belong on the character before it."""
    return "".join(takewhile(lambda mark: unicodedata.category(mark) == "Mn", text))


def _clusters(text: str) -> Iterator[str]:
    start = 0
    for index in range(1, len(text)):
        if not cell_len(text[index]) or text[index - 1] == _JOINER:
            continue
        # A letter and its vowel sign are sent as one wide glyph, for the terminal to join.
        if not (is_spacing_mark(text[index]) and _is_narrow_letter(text[start:index])):
            yield text[start:index]
            start = index
    yield text[start:]


def _is_narrow_letter(cluster: str) -> bool:
    return cluster[0].isalpha() and cell_len(cluster) == 1


def _fit(cluster: str, encoding: str) -> tuple[str, ...]:
    # Hundreds of marks on one letter would fill the cache with long keys.
    fit = _fit_cached if len(cluster) < 8 else _fit_cached.__wrapped__
    return fit(cluster, encoding)


@lru_cache(maxsize=4096)
def _fit_cached(cluster: str, encoding: str) -> tuple[str, ...]:
    width = cell_len(cluster)
    if width == 0:
        return ()
    glyph = _simplify(cluster)
    try:
        glyph.encode(encoding)
    except UnicodeEncodeError:
        glyph = _lookalike(glyph[0])
    own_width = cell_len(glyph)
    if not 0 < own_width <= min(width, 2):
        glyph, own_width = "?", 1
    return (glyph, *[""] * (own_width - 1), *[" "] * (width - own_width))


def _simplify(cluster: str) -> str:
    """Keep the base and its marks. Joined emoji, tones and selectors have no agreed width."""
    base = cluster[0]
    category = unicodedata.category(base)
    if category == "Zs":
        return " "
    if category in ("Cc", "Cf", "Cs", "Zl", "Zp"):
        return _lookalike(base)
    if 0 <= (letter := ord(base) - _FLAG_LETTER_A) < 26:
        return chr(ord("A") + letter)
    kept = "".join(mark for mark in cluster[1:] if _belongs_on_letter(mark))
    return unicodedata.normalize("NFC", base + kept[:_MOST_MARKS])


def _belongs_on_letter(mark: str) -> bool:
    if "\u1160" <= mark <= "\u11ff":  # The vowels and finals of decomposed Hangul.
        return True
    is_selector = "VARIATION SELECTOR" in unicodedata.name(mark, "")
    return unicodedata.category(mark) in ("Mn", "Mc") and not is_selector


def _lookalike(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    if "\u2500" <= character <= "\u257f":
        return "+"
    if "\u2580" <= character <= "\u259f":
        return "#"
    bare = unicodedata.normalize("NFKD", character)[0]
    return bare if "!" <= bare <= "~" else "?"
