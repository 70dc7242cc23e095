"""Exact odds of a Risk Assessment."""

from collections import Counter
from fractions import Fraction
from functools import cache, cached_property, lru_cache, reduce
from itertools import accumulate, combinations_with_replacement, pairwise
from math import factorial, prod
from operator import and_, or_

from attrs import frozen

from ctov_tui.fireteam.checks.dice import victories, with_penalty, with_pips
from ctov_tui.fireteam.rulings import Pairing

Hand = tuple[int, ...]


@frozen
class Odds:
    ways: tuple[int, ...]
    """How many equally likely rolls give Cost 0, 1, 2..."""

    @property
    def cost(self) -> tuple[Fraction, ...]:
        return tuple(Fraction(ways, sum(self.ways)) for ways in self.ways)

    def chance_of(self, cost: int) -> float:
        return self.ways[cost] / sum(self.ways)

    @property
    def worst_cost(self) -> int:
        return max(cost for cost, ways in enumerate(self.ways) if ways)

    @property
    def first_paid_cost(self) -> int:
        """The lowest Cost at which Victories are not the greater number."""
        return len(self.ways) // 2

    @cached_property
    def free(self) -> float:
        return sum(self.ways[: self.first_paid_cost]) / sum(self.ways)

    @cached_property
    def mean_price(self) -> float:
        """The Morale that success takes, on average."""
        paid = range(self.first_paid_cost, len(self.ways))
        return sum(cost * self.ways[cost] for cost in paid) / sum(self.ways)


@lru_cache(maxsize=1024)
def odds(dice: int, commander_dice: int, bonus: int = 0, pairing: Pairing = Pairing.BEST) -> Odds:
    """The chance of each Cost, before any reroll.

    Order does not matter and only the highest dice can count, so 6d6 against 4d6 is 126 sorted
    hands, not sixty million rolls. Each hand meets all 1,296 of the Commander's rolls at once:
    a set of those rolls is an integer with one bit for each.
    """
    counted: Counter[Hand] = Counter()
    for hand, weight in _hands(dice):
        counted[tuple(with_penalty(hand, -min(bonus, 0))[:commander_dice])] += weight
    ways = [0] * (commander_dice + 1)
    for hand, weight in counted.items():
        at_least = [rolls.bit_count() for rolls in _beaten(hand, commander_dice, bonus, pairing)]
        for won, (these, better) in enumerate(pairwise([*at_least, 0])):
            ways[commander_dice - won] += weight * (these - better)
    return Odds(tuple(ways))


@lru_cache(maxsize=8192)
def reroll_odds(kept: Hand, rerolled: int, commander: Hand, bonus: int, pairing: Pairing) -> Odds:
    against = sorted(commander, reverse=True)
    ways = [0] * (len(against) + 1)
    for fresh, weight in _hands(rerolled):
        dice = with_pips((*kept, *fresh), against, bonus, pairing)
        ways[len(against) - victories(dice, against, pairing)] += weight
    return _shared_odds(tuple(ways))


_shared_odds = lru_cache(maxsize=1024)(Odds)
"""Many rerolls have the same odds. With one shared object, its chances are worked out once."""


@cache
def _hands(dice: int) -> tuple[tuple[Hand, int], ...]:
    """Every sorted hand, highest die first, with the number of rolls that give it."""
    return tuple(
        (hand, factorial(dice) // prod(map(factorial, Counter(hand).values())))
        for hand in combinations_with_replacement(range(6, 0, -1), dice)
    )


@cache
def _at_most(commander_dice: int) -> list[list[int]]:
    """[rank][face]: the Commander's rolls whose die of that rank shows that face or less."""
    exactly = [[0] * 7 for _ in range(commander_dice)]
    position = 0
    for hand, weight in _hands(commander_dice):
        for rank, face in enumerate(hand):
            exactly[rank][face] |= ((1 << weight) - 1) << position
        position += weight
    return [list(accumulate(faces, or_)) for faces in exactly]


@lru_cache(maxsize=4096)
def _beaten(hand: Hand, commander_dice: int, pips: int, pairing: Pairing) -> tuple[int, ...]:
    """The Commander's rolls against which this hand wins at least 0, 1, 2... Victories."""
    if pips > 0 and hand[-1] < 6:
        raised = {
            tuple(sorted((*hand[:place], face + 1, *hand[place + 1 :]), reverse=True))
            for place, face in enumerate(hand)
            if face < 6
        }
        each = [_beaten(better, commander_dice, pips - 1, pairing) for better in raised]
        return tuple(reduce(or_, rolls) for rolls in zip(*each, strict=True))
    at_most = _at_most(commander_dice)
    beaten = [at_most[0][6]] + [0] * commander_dice
    for place, face in enumerate(hand):
        if pairing is Pairing.BEST:
            lowest = zip(at_most[-place - 1 :], hand, strict=False)
            beaten[place + 1] = reduce(and_, (rank[mine] for rank, mine in lowest))
        else:
            for won in range(place + 1, 0, -1):
                beaten[won] |= beaten[won - 1] & at_most[place][face]
    return tuple(beaten)
