"""Resolving rolls: from faces to Victories and Cost."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from attrs import frozen

from ctov_tui.fireteam.model.enums import GameEnum, Risk
from ctov_tui.fireteam.rulings import Pairing

CAP_OVER_COMMANDER = 2


class Outcome(GameEnum):
    ABOVE_AND_BEYOND = "above-and-beyond"
    VICTORY = "victory"
    SCATHING = "scathing-victory"
    MINOR = "minor-victory"
    DIRE = "dire"


@frozen
class Pair:
    commander: int
    soldier: int | None
    """After pips. None where the Commander's die is unopposed."""

    @property
    def won(self) -> bool:
        return self.soldier is not None and self.soldier >= self.commander


_pair = lru_cache(maxsize=256)(Pair)
"""There are few different pairs, and finding one is quicker than making it."""


@frozen
class Resolution:
    pairs: tuple[Pair, ...]
    dropped: tuple[int, ...]
    victories: int

    @property
    def cost(self) -> int:
        return len(self.pairs) - self.victories

    @property
    def free(self) -> bool:
        return self.victories > self.cost

    @property
    def outcome(self) -> Outcome:
        if self.free:
            return Outcome.ABOVE_AND_BEYOND if self.victories == 4 else Outcome.VICTORY
        return {4: Outcome.DIRE, 3: Outcome.MINOR}.get(self.cost, Outcome.SCATHING)


def require_legal(soldier: int, commander: int) -> None:
    """For numbers of dice that come from outside the engine. Raises `ValueError`."""
    if not 1 <= commander <= Risk.HIGH.dice:
        raise ValueError(f"The Commander rolls 1 to {Risk.HIGH.dice} dice, not {commander}.")
    cap = commander + CAP_OVER_COMMANDER
    if not 1 <= soldier <= cap:
        risk = Risk.of(commander).label
        raise ValueError(
            f"At {risk} risk a pool is at least 1 and at most {cap} dice, not {soldier}."
        )


def resolve(
    soldier: Sequence[int],
    commander: Sequence[int],
    bonus: int = 0,
    pairing: Pairing = Pairing.BEST,
) -> Resolution:
    """Judge a roll, with `bonus` pips (a penalty, if negative) placed as well as they can be.

    Take 6 4 2 against 5 3 2 1. Best pairing sets 6, 4 and 2 against 3, 2 and 1 and leaves the 5
    unopposed: three Victories. Ranked sets them against 5, 3 and 2, and wins the same three. With
    4 3 2 instead, best still wins three, while ranked loses the 4 to the 5.
    """
    return _resolve(tuple(soldier), tuple(commander), bonus, pairing)


@lru_cache(maxsize=8192)
def _resolve(
    soldier: tuple[int, ...], commander: tuple[int, ...], bonus: int, pairing: Pairing
) -> Resolution:
    against = sorted(commander, reverse=True)
    dice = with_pips(soldier, against, bonus, pairing)
    won = victories(dice, against, pairing)
    if pairing is Pairing.BEST:
        # The highest dice beat the Commander's lowest; what is left faces the rest.
        rest = len(against) - won
        losers = dice[won : len(against)]
        facing = [*losers, *[None] * (rest - len(losers)), *dice[:won]]
    else:
        facing = [*dice[: len(against)], *[None] * (len(against) - len(dice))]
    pairs = tuple(map(_pair, against, facing))
    return Resolution(pairs, tuple(dice[len(against) :]), won)


def victories(dice: Sequence[int], against: Sequence[int], pairing: Pairing) -> int:
    """Both sides are sorted, highest first."""
    if pairing is Pairing.RANKED:
        return sum(mine >= theirs for mine, theirs in zip(dice, against, strict=False))
    won, size = 0, len(dice)
    for theirs in against:
        if won < size and dice[won] >= theirs:
            won += 1
    return won


def with_pips(
    soldier: Sequence[int], against: Sequence[int], bonus: int, pairing: Pairing
) -> list[int]:
    """The Soldier's dice after modifiers, highest first. Pips that win nothing stay unplaced."""
    dice = sorted(soldier, reverse=True)
    if bonus <= 0:
        return with_penalty(dice, -bonus) if bonus else dice
    for wanted in range(min(len(dice), len(against)), 0, -1):
        raised = min(
            (_raised(dice, needs) for needs in _ways_to_win(wanted, len(dice), against, pairing)),
            key=sum,
        )
        if sum(raised) - sum(dice) <= bonus:
            return raised
    return dice


def with_penalty(dice: Sequence[int], pips: int) -> list[int]:
    lowered = sorted(dice, reverse=True)
    for _ in range(min(pips, sum(lowered) - len(lowered))):
        lowered[0] -= 1
        lowered.sort(reverse=True)
    return lowered


def _ways_to_win(
    wanted: int, size: int, against: Sequence[int], pairing: Pairing
) -> list[Sequence[int]]:
    """Each way lists the least that the highest dice must show, in order."""
    if pairing is Pairing.BEST:
        return [against[-wanted:]]
    # To win at a rank, every higher rank must show as much, or the dice would sort differently.
    return [
        [against[min(rank for rank in ranks if rank >= place)] for place in range(ranks[-1] + 1)]
        for ranks in combinations(range(min(size, len(against))), wanted)
    ]


def _raised(dice: list[int], needs: Sequence[int]) -> list[int]:
    return [*map(max, dice, needs), *dice[len(needs) :]]
