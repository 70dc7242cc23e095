"""Telling whether some text touches a topic that the table keeps out of the game.

It goes by English words, so it can miss things. The safety pause is there for those.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

_RELATED = (
    "child children kid boy girl baby infant toddler grandson granddaughter pupil minor teenager",
    "animal pet dog puppy cat horse mule donkey goat sheep cow cattle herd bird goatherd shepherd",
    "torture tortured interrogation interrogator interrogate beaten",
    "hostage kidnap kidnapped kidnapping abduction captive prisoner",
    "gore gory blood bleeding maimed amputation amputate surgery tourniquet",
    "drown drowned drowning flood underwater",
    "burn burned burnt burning flame arson",
    "claustrophobia tunnel cellar cave shaft buried",
    "grief funeral grave mourning widow bereavement",
    "illness disease sick sickness fever cancer hospital",
    "alcohol drunk drinking beer brandy vodka",
    "execution executed hanging hanged",
    "divorce breakup affair",
    "starvation starving famine hunger",
)
"""A topic that has one word of a line rules out them all."""
_TOO_COMMON = frozenset(
    [
        "a",
        "about",
        "against",
        "an",
        "and",
        "any",
        "anything",
        "are",
        "at",
        "be",
        "being",
        "by",
        "for",
        "from",
        "graphic",
        "harm",
        "harming",
        "in",
        "into",
        "involving",
        "is",
        "it",
        "no",
        "not",
        "of",
        "on",
        "or",
        "out",
        "please",
        "scene",
        "that",
        "the",
        "their",
        "them",
        "thing",
        "this",
        "to",
        "violence",
        "with",
    ]
)


def _words(text: str) -> set[str]:
    """Without the "s" of a plural or a possessive."""
    return {word.removesuffix("s") for word in re.findall(r"\w+", text.casefold())} - {""}


@lru_cache(maxsize=64)
def _ruled_out(topics: tuple[str, ...]) -> frozenset[str]:
    common, words = _words(" ".join(_TOO_COMMON)), set[str]()
    for topic in topics:
        words |= _words(topic) - common
    related = [group for group in map(_words, _RELATED) if group & words]
    return frozenset(words.union(*related))


def touches(text: str, topics: Iterable[str]) -> bool:
    ruled_out = _ruled_out(tuple(topics))
    return bool(ruled_out) and not ruled_out.isdisjoint(_words(text))
