"""The table's dice: a seeded stream, or faces that someone has typed."""

from hashlib import blake2b
from itertools import islice

from attrs import evolve

from ctov_tui.kernel.prompts import Dice, Prompt, Roll
from ctov_tui.storage.saves.schema import Bookkeeping
from ctov_tui.table.faces import LEFT_TO_ROLL, read_faces


def die(seed: str, stream: str, index: int, sides: int = 6) -> int:
    """Die number `index` of a stream. It needs no earlier die, so a save stores only a count."""
    digest = blake2b(f"{seed}/{stream}/{index}".encode(), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


def typed_groups(bookkeeping: Bookkeeping, prompt: Prompt) -> tuple[Dice, ...]:
    """Those of a roll's dice that are real, by the table's setting or their owner's own."""
    usual = bookkeeping.typed_dice
    return tuple([each for each in prompt.dice if (usual if each.typed is None else each.typed)])


def groups_to_type(bookkeeping: Bookkeeping, prompt: Prompt) -> tuple[Dice, ...]:
    """After a rewind to one of the program's rolls, the Commander may type in all of it."""
    return typed_groups(bookkeeping, prompt) or prompt.dice


def roll(bookkeeping: Bookkeeping, prompt: Prompt, typed: str = "") -> tuple[Roll, Bookkeeping]:
    """Answer a roll prompt with the `typed` faces, drawing any that are not given.

    Secret rolls use a separate stream, so that they do not change the dice that players will get.
    """
    shown = groups_to_type(bookkeeping, prompt)
    given = iter(read_faces(typed, sum(dice.count for dice in shown)))
    faces = [
        next(given) if dice in shown else LEFT_TO_ROLL
        for dice in prompt.dice
        for _ in range(dice.count)
    ]
    rolled = faces.count(LEFT_TO_ROLL)
    if prompt.secret:
        stream, first = "drawn_in_secret", bookkeeping.drawn_in_secret
        bookkeeping = evolve(bookkeeping, drawn_in_secret=first + rolled)
    else:
        stream, first = "drawn", bookkeeping.drawn
        bookkeeping = evolve(bookkeeping, drawn=first + rolled)
    indexes = iter(range(first, first + rolled))
    values = (
        die(bookkeeping.seed, stream, next(indexes)) if face == LEFT_TO_ROLL else face
        for face in faces
    )
    groups = tuple(tuple(islice(values, dice.count)) for dice in prompt.dice)
    return Roll(prompt.id, groups), bookkeeping
