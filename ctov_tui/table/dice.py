"""The table's dice: a seeded stream, or faces that someone has typed."""

from hashlib import blake2b
from itertools import islice

from attrs import evolve

from ctov_tui.kernel.prompts import Prompt, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import count
from ctov_tui.storage.saves.schema import Bookkeeping

ROLL_IT = "."
"""Typed in place of a face, to leave that die to the program."""


def die(seed: str, stream: str, index: int) -> int:
    """Die number `index` of a stream. It needs no earlier die, so a save stores only a count."""
    digest = blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % 6 + 1


def roll(bookkeeping: Bookkeeping, prompt: Prompt, typed: str = "") -> tuple[Roll, Bookkeeping]:
    """Answer a roll prompt with the `typed` faces, drawing any that are not given.

    Secret rolls use a separate stream, so that they do not change the dice that players will get.
    """
    needed = sum(dice.count for dice in prompt.dice)
    faces = "".join(typed.replace(",", " ").split()) or ROLL_IT * needed
    if set(faces) - set("123456" + ROLL_IT):
        raise Refusal("A die shows 1 to 6.")
    if len(faces) != needed:
        raise Refusal(f"This roll takes {count(needed, 'die', 'dice')}; you typed {len(faces)}.")
    rolled = faces.count(ROLL_IT)
    if prompt.secret:
        stream, first = "drawn_in_secret", bookkeeping.drawn_in_secret
        bookkeeping = evolve(bookkeeping, drawn_in_secret=first + rolled)
    else:
        stream, first = "drawn", bookkeeping.drawn
        bookkeeping = evolve(bookkeeping, drawn=first + rolled)
    indexes = iter(range(first, first + rolled))
    values = (
        die(bookkeeping.seed, stream, next(indexes)) if face == ROLL_IT else int(face)
        for face in faces
    )
    groups = tuple(tuple(islice(values, dice.count)) for dice in prompt.dice)
    return Roll(prompt.id, groups), bookkeeping
