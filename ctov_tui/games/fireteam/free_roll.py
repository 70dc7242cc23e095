"""A roll of any dice, such as 2d6+1, that decides nothing by the rules."""

import re
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, NamedTuple

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.events import EVERYONE, Event
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.words import name_key
from ctov_tui.table.dice import die
from ctov_tui.table.entries import EntryKind, JournalEntry
from ctov_tui.table.table import PAUSED, Table
from ctov_tui.table.undo import Effect

MOST_DICE = 40
MOST_SIDES = 1000
_TERM = re.compile(r"([+-])(?:([0-9]{0,4})d([0-9]{1,4}|%)|([0-9]{1,4}))")
_EXAMPLE = "Write it like 2d6+1, d20 or 3d6-d4."


class Term(NamedTuple):
    sign: int
    number: int
    sides: int
    """0 for a plain number."""

    def __str__(self) -> str:
        return f"{self.sign * self.number:+}" + (f"d{self.sides}" if self.sides else "")


def read_terms(text: str) -> list[Term]:
    """Raises `Refusal`."""
    typed = name_key(text).replace("\u2212", "-")
    if re.search("[0-9] [0-9]", typed):
        raise Refusal(f"Dice: put + or - between the numbers. {_EXAMPLE}")
    signed = re.sub("^(?![+-])", "+", typed.replace(" ", ""))
    if _TERM.sub("", signed):
        raise Refusal(f'Dice: "{text}" is not a roll. {_EXAMPLE}')
    terms = []
    for sign, number, sides, plain in _TERM.findall(signed):
        faces = 100 if sides == "%" else int(sides or 0)
        if sides and not 2 <= faces <= MOST_SIDES:
            raise Refusal(f"Dice: a die has 2 to {MOST_SIDES} sides, not {faces}.")
        terms.append(Term(int(f"{sign}1"), int(plain or number or 1), faces))
    if not 1 <= (dice := sum(each.number for each in terms if each.sides)) <= MOST_DICE:
        raise Refusal(f"Dice: a roll has 1 to {MOST_DICE} dice, not {dice}. {_EXAMPLE}")
    return terms


def result_words(terms: Sequence[Term], roll: Callable[[int], int]) -> str:
    """As in "2d6+1: (4, 2) + 1 = 7". `roll` gives the face of a die with so many sides."""
    total, parts = 0, []
    for term in terms:
        faces = [roll(term.sides) for _ in range(term.number)] if term.sides else []
        total += term.sign * (sum(faces) if term.sides else term.number)
        shown = f"({', '.join(map(str, faces))})" if term.sides else term.number
        parts.append(f"{'+' if term.sign > 0 else '-'} {shown}")
    notation = "".join(map(str, terms)).removeprefix("+")
    return f"{notation}: {' '.join(parts).removeprefix('+ ')} = {total}"


def ask_free_roll(table: Table[Campaign, Any], seat: Seat, questions: Questions) -> Effect:
    typed = questions.text("dice", "Dice", limit=NAME_LENGTH, hint=f"{_EXAMPLE} Empty is one d6.")
    purpose = " ".join(questions.text("for", "For", limit=2 * NAME_LENGTH).split())
    hint = "Only you see it." if seat.commands else "Only you and the Commander see it."
    secret = questions.yes_no("secret", "In secret", hint=hint)
    try:
        terms = read_terms(typed or "d6")
    except Refusal as refusal:
        questions.problem(str(refusal))
        terms = []

    def roll(_: ReplyHolder) -> None:
        if table.bookkeeping.paused:
            raise Refusal(PAUSED)
        # A stream of its own, so that it changes none of the dice that the game will get.
        seed, stream, index = table.bookkeeping.seed, f"free-{table.bookkeeping.serial}", count()
        result = result_words(terms, lambda sides: die(seed, stream, next(index), sides))
        how = (" in secret" if secret else "") + (f" ({purpose})" if purpose else "")
        audience = tuple(dict.fromkeys((seat.id, COMMANDER.id))) if secret else EVERYONE
        event = Event(
            "RolledFreely", f"{_roller(table.state, seat)} rolls{how} {result}", audience=audience
        )
        table.commit(JournalEntry(EntryKind.STORY, seat.id, "A free roll", (event,), True, secret))

    return roll


def _roller(state: Campaign, seat: Seat) -> str:
    """Exports name no real person, so a player goes by their Soldier."""
    if seat.commands:
        return "The Commander"
    unnamed = "A spectator" if seat.role is Role.SPECTATOR else "A player"
    return next((each.name for each in state.on_the_mission if each.seat == seat.id), unnamed)
