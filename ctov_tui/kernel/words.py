"""Helpers for English text, and for comparing names as people type them."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache

_MOST_CHOICES_LISTED = 24
_VISIBLE_CONTROLS = {
    **{code: "^" + chr(code ^ 0x40) for code in (*range(0x20), 0x7F)},
    **dict.fromkeys(range(0x80, 0xA0), "?"),
    # Direction overrides would reorder the text around them; surrogates cannot be encoded.
    **dict.fromkeys((0x2028, 0x2029, *range(0x202A, 0x202F), *range(0x2066, 0x206A)), "?"),
    **dict.fromkeys(range(0xD800, 0xE000), "?"),
    ord("\t"): " ",
}
_INVISIBLE = re.compile(
    "[\xad\u034f\u061c\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]"
)
"""Soft hyphens, joiners, direction marks and variation selectors."""


def printable(text: str) -> str:
    """The text with its control characters made visible, so that it is safe to print."""
    return text if text.isprintable() else text.translate(_VISIBLE_CONTROLS)


def count(number: int, one: str, many: str = "") -> str:
    """Such as "1 die" or "3 dice". The plural is `one` plus "s" unless `many` is given."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def the(name: str) -> str:
    """With "the" in front, unless the name has an article of its own."""
    has_article = name.casefold().startswith(("the ", "a ", "an "))
    return name[0].lower() + name[1:] if has_article else f"the {name}"


def dice_count(number: int) -> str:
    return count(number, "die", "dice")


def measured(number: int, unit: str) -> str:
    """As `count`, for a unit typed in the singular or the plural: "hour", "hours", "watch"."""
    one = re.sub(r"(?<=ch|sh|ss)es$|(?<=[^\Wsiu])s$", "", unit)
    return count(number, one, one + "es" if re.search(r"(ch|sh|[sx])$", one) else "")


_UNIT_OF_TIME = re.compile("second|minute|hour|day|night|week|watch", re.IGNORECASE)


def counts_time(unit: str) -> bool:
    """False for a clock that counts something else, such as alarms. With no unit, it is time."""
    return not unit or bool(_UNIT_OF_TIME.search(unit))


def listing(words: Iterable[str], joiner: str = "and") -> str:
    """Such as "a, b and c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def faces(dice: Iterable[int]) -> str:
    return " ".join(map(str, dice))


def percent(chance: float, places: int = 0) -> str:
    """A rounded percentage. It shows 0% or 100% only if the chance is exactly that."""
    step = 0.01 / 10**places
    if 0 < chance < step / 2:
        return f"<{step:.{places}%}"
    if 1 - step / 2 <= chance < 1:
        return f">{1 - step:.{places}%}"
    return f"{chance:.{places}%}"


def name_key(name: str) -> str:
    """A name for comparing: without differences of case, spacing or Unicode encoding."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_INVISIBLE.sub("", folded).split())


def matcher(query: str) -> Callable[[str], bool]:
    """A test for texts that have every word of `query`, in any letter case or Unicode encoding."""

    def folded(text: str) -> str:
        return unicodedata.normalize("NFKC", text).casefold()

    words = folded(query).split()

    def matches(text: str) -> bool:
        return all(map(folded(text).__contains__, words))

    return matches


def sentence(text: str) -> str:
    """With a full stop, unless it ends as a sentence already."""
    return text if text.endswith((".", "!", "?")) else f"{text}."


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


@lru_cache(maxsize=2048)
def slug(name: str) -> str:
    """Lower-case words of any script, vowel signs included, joined by single hyphens."""
    kept = (c if c.isalnum() or unicodedata.category(c)[0] == "M" else " " for c in name_key(name))
    return "-".join("".join(kept).split())


def alike(one: str, other: str) -> bool:
    """Whether two keys or ids are the same, apart from case, spacing and punctuation."""
    return one == other or slug(one) == slug(other) != ""


def unused(wanted: str, taken: Iterable[str], separator: str = "-") -> str:
    """`wanted`, or else the first of `wanted-2`, `wanted-3`... that is free."""
    used, candidate, number = set(taken), wanted, 1
    while candidate in used:
        number += 1
        candidate = f"{wanted}{separator}{number}"
    return candidate


def closest(typed: str, known: Iterable[str]) -> str | None:
    """The known word that `typed` is most likely a misspelling of, if any is close."""
    spelled = {each.casefold(): each for each in known}
    matches = get_close_matches(typed[:80].casefold(), spelled, n=1)
    return spelled[matches[0]] if matches else None


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """A suggestion to end an error message with, or the choices if none is close."""
    choices = list({each.casefold(): each for each in known}.values())
    if (meant := closest(typed, choices)) is not None:
        return f'Did you mean "{meant}"?'
    if not choices:
        return "There are none."
    ending = ", ..." if len(choices) > _MOST_CHOICES_LISTED else "."
    return f"Choose from: {', '.join(choices[:_MOST_CHOICES_LISTED])}{ending}"


def abridged(text: str, length: int) -> str:
    """Cut between words if there is a space near the end. `textwrap.shorten` needs one."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length * 3 // 4, length + 1)
    return text[: space if space > 0 else length] + "..."
