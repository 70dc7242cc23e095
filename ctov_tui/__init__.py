"""The Cost of Victory for terminals.

What this module exports is the whole of the Python interface. The packages beneath it may change
in any release.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from fractions import Fraction

__all__ = ["Judgment", "__version__", "odds", "resolve"]
__version__ = "0.1.0"


class Judgment(NamedTuple):
    victories: int
    cost: int
    outcome: str


def odds(
    dice: int, risk: str = "high", *, bonus: int = 0, pairing: str = "best"
) -> "dict[int, Fraction]":
    """The exact chance of each Cost, before rerolls. Raises `ValueError` for an illegal pool."""
    from ctov_tui.fireteam.checks import odds as exact
    from ctov_tui.fireteam.checks.dice import require_legal
    from ctov_tui.fireteam.model.enums import Risk
    from ctov_tui.fireteam.rulings import Pairing

    against = Risk(risk.lower()).dice
    require_legal(dice, against)
    return dict(enumerate(exact.odds(dice, against, bonus, Pairing(pairing.lower())).cost))


def resolve(
    soldier: Sequence[int], commander: Sequence[int], *, bonus: int = 0, pairing: str = "best"
) -> Judgment:
    """Judge a roll, placing `bonus` pips as well as they can be. Raises `ValueError`."""
    from ctov_tui.fireteam.checks import dice
    from ctov_tui.fireteam.rulings import Pairing

    dice.require_legal(len(soldier), len(commander))
    if not {*soldier, *commander} <= set(range(1, 7)):
        raise ValueError("A die shows 1 to 6.")
    result = dice.resolve(soldier, commander, bonus, Pairing(pairing.lower()))
    return Judgment(result.victories, result.cost, result.outcome.value)
