"""The public Python interface. Import these names from `ctov_tui` itself."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ctov_tui.fireteam.checks.dice import require_legal
from ctov_tui.fireteam.checks.dice import resolve as resolve_roll
from ctov_tui.fireteam.checks.odds import odds as exact_odds
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.rulings import Pairing


class Judgment(NamedTuple):
    victories: int
    cost: int
    outcome: str


def odds(
    dice: int, risk: str = "high", *, bonus: int = 0, pairing: str = "best"
) -> dict[int, Fraction]:
    """The exact chance of each Cost, before rerolls. Raises `ValueError` for an illegal pool."""
    against = Risk(risk.lower()).dice
    require_legal(dice, against)
    return dict(enumerate(exact_odds(dice, against, bonus, Pairing(pairing.lower())).cost))


def resolve(
    soldier: Sequence[int], commander: Sequence[int], *, bonus: int = 0, pairing: str = "best"
) -> Judgment:
    """Judge a roll, placing `bonus` pips as well as they can be. Raises `ValueError`."""
    require_legal(len(soldier), len(commander))
    if not {*soldier, *commander} <= set(range(1, 7)):
        raise ValueError("A die shows 1 to 6.")
    result = resolve_roll(soldier, commander, bonus, Pairing(pairing.lower()))
    return Judgment(result.victories, result.cost, result.outcome.value)
