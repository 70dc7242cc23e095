"""The pools to suggest in a Reaction phase, which are planned together (ruling 8).

Reaching cover counts as well as the Morale to pay. Where each Buddy helps only once, the helpers
are shared out among all who have yet to react. The plan is made afresh for each of them.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.best_pool import Opening, Terms, best_from, best_pool, openings
from ctov_tui.fireteam.checks.odds import Odds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.model.pool import CheckSetup, Pool
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.records import evolve

COVER_IS_WORTH = 2
"""In Morale. It is more than one die saves, so that even the Gunner runs for cover."""


class _Reactor(NamedTuple):
    """A Soldier who has yet to react."""

    openings: tuple[Opening, ...]
    would_pay: int | None
    """The highest Cost that they could pay to reach cover. None if there is none to reach."""


class _Plan(NamedTuple):
    """For one Soldier or several. Lower is better, field by field."""

    unhelped: int
    net_price: float
    bullets: int
    helpers: int


def suggested_pool(
    state: Campaign, setup: CheckSetup, seats: Iterable[str] | None = None
) -> Pool | None:
    """For any check. `seats` is as for `best_pool`."""
    if not setup.queue or not state.soldier(setup.lead).present:
        return best_pool(state, setup, seats)
    sharing = pools.helps_once(state, setup)
    queue = [each for each in map(state.soldier, setup.queue) if each.present]
    reactors = [
        _Reactor(tuple(openings(state, setup, [each], seats)), _would_pay(state, each))
        for each in (queue if sharing else queue[:1])
    ]
    return _first_pool(tuple(reactors), Terms.of(state, setup))


def reaches_cover(state: Campaign, setup: CheckSetup, pool: Pool) -> bool:
    """Whether success with this pool would put its lead in cover."""
    dives = bool(setup.queue) and pool.skill is Skill.HEROICS
    return dives and _would_pay(state, state.soldier(pool.lead)) is not None


def with_cover_at_risk(state: Campaign, setup: CheckSetup, pool: Pool) -> CheckSetup:
    """So that whoever weighs the Cost knows all that a defeat would lose."""
    if not reaches_cover(state, setup, pool):
        return setup
    exposed = f"{state.soldier(pool.lead).name} stays in the open"
    return evolve(setup, at_risk="; ".join(filter(None, (exposed, setup.at_risk))))


def net_price(state: Campaign, setup: CheckSetup, pool: Pool) -> float:
    """The Morale that success takes on average, less what it gains."""
    dives = reaches_cover(state, setup, pool)
    would_pay = state.soldier(pool.lead).morale if dives else None
    return _net_price(pools.pool_odds(state, setup, pool), would_pay)


def _would_pay(state: Campaign, soldier: Soldier) -> int | None:
    if state.fight and battlefield(state).can_reach_cover(soldier):
        return min(soldier.morale, Risk.HIGH.dice)
    return None


def _net_price(odds: Odds, would_pay: int | None) -> float:
    if would_pay is None:
        return odds.mean_price
    succeeds = sum(odds.ways[: max(odds.first_paid_cost, would_pay + 1)]) / sum(odds.ways)
    return odds.mean_price - COVER_IS_WORTH * succeeds


@lru_cache(maxsize=2048)
def _first_pool(reactors: tuple[_Reactor, ...], terms: Terms) -> Pool:
    """The first Soldier's part in the best plan for them all."""
    helpers = {buddy.id for each in reactors for buddy in each.openings[0].buddies}
    # One more than an even share is as many as anyone is given, which keeps a big team quick.
    most = len(helpers) // len(reactors) + 1
    best: dict[frozenset[str], tuple[_Plan, Pool | None]] = {frozenset(): (_Plan(0, 0, 0, 0), None)}
    for reactor in reactors:
        before, best = best, {}
        for crew, own, pool in _choices(reactor, terms, most, alone=len(reactors) == 1):
            for taken, (plan, first) in before.items():
                if taken.isdisjoint(crew):
                    both, together = taken | crew, _together(plan, own)
                    if both not in best or together < best[both][0]:
                        best[both] = (together, first or pool)
    _, first = min(best.values(), key=lambda each: each[0])
    assert first is not None
    return first


def _together(one: _Plan, other: _Plan) -> _Plan:
    # Rounded, so that the order of adding cannot break a tie.
    price = round(one.net_price + other.net_price, 9)
    return _Plan(
        one.unhelped + other.unhelped,
        price,
        one.bullets + other.bullets,
        one.helpers + other.helpers,
    )


@lru_cache(maxsize=2048)
def _choices(
    reactor: _Reactor, terms: Terms, most: int, *, alone: bool
) -> tuple[tuple[frozenset[str], _Plan, Pool], ...]:
    """The best pool from each crew that this Soldier could be given, with whom it takes up."""
    buddies = reactor.openings[0].buddies
    crews = [crew for size in range(most + 1) for crew in combinations(buddies, size)]
    choices = []
    for crew in [buddies] if alone else crews:
        offered = [each._replace(buddies=crew) for each in reactor.openings]
        plan, pool = min(_weighed(offered, reactor.would_pay, terms), key=lambda each: each[0][1:])
        choices.append((frozenset(pool.members[1:]), plan, pool))
    return tuple(choices)


def _weighed(
    offered: list[Opening], would_pay: int | None, terms: Terms
) -> Iterator[tuple[_Plan, Pool]]:
    for opening in offered:
        found = best_from(opening, terms)
        _, bullets, helpers = found.rank
        price = _net_price(found.odds, would_pay if opening.skill is Skill.HEROICS else None)
        yield _Plan(not helpers, price, bullets, helpers), found.pool
