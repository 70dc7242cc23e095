"""The table's dice: a seeded stream, or faces that someone has typed."""

from collections.abc import Iterator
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
    """Any die of a stream can be found from its number alone, so a save keeps only a count."""
    digest = blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % 6 + 1


def roll(bookkeeping: Bookkeeping, prompt: Prompt, typed: str = "") -> tuple[Roll, Bookkeeping]:
    """Secret rolls have a stream of their own, so that they shift no die that a player sees."""
    needed = sum(dice.count for dice in prompt.dice)
    faces = "".join(typed.replace(",", " ").split()) or ROLL_IT * needed
    if set(faces) - set("123456" + ROLL_IT):
        raise Refusal("A die shows 1 to 6.")
    if len(faces) != needed:
        raise Refusal(f"This roll takes {count(needed, 'die', 'dice')}; you typed {len(faces)}.")
    counter = "drawn_in_secret" if prompt.secret else "drawn"
    first: int = getattr(bookkeeping, counter)
    drawn = iter(range(first, first + needed))
    values: Iterator[int] = (
        die(bookkeeping.seed, counter, next(drawn)) if face == ROLL_IT else int(face)
        for face in faces
    )
    groups = tuple(tuple(islice(values, dice.count)) for dice in prompt.dice)
    spent = first + faces.count(ROLL_IT)
    bookkeeping = (
        evolve(bookkeeping, drawn_in_secret=spent)
        if prompt.secret
        else evolve(bookkeeping, drawn=spent)
    )
    return Roll(prompt.id, groups), bookkeeping
