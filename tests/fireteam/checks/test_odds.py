"""Every fast calculation against a plain one."""

import random
from collections import Counter
from functools import cache
from itertools import combinations, permutations, product

import pytest

from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.best_pool import best_pool
from ctov_tui.fireteam.checks.dice import resolve
from ctov_tui.fireteam.checks.odds import odds, reroll_odds
from ctov_tui.fireteam.model.enums import Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.pool import CheckSetup, Help, Pool
from ctov_tui.fireteam.rulings import Pairing
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import TEAM, Game

D6 = range(1, 7)


@cache
def plain_victories(mine, theirs, pips, pairing):
    """Both hands are sorted, highest first."""
    if pips:
        places = range(len(mine)) if pips > 0 else [0]
        step = 1 if pips > 0 else -1
        hands = ((*mine[:n], max(1, mine[n] + step), *mine[n + 1 :]) for n in places)
        return max(plain_victories(falling(h), theirs, pips - step, pairing) for h in hands)
    orders = permutations(theirs) if pairing is Pairing.BEST else [theirs]
    return max(sum(map(int.__ge__, mine, order)) for order in orders)


def falling(dice):
    return tuple(sorted(dice, reverse=True))


def hands(dice):
    return Counter(map(falling, product(D6, repeat=dice))).items()


@pytest.mark.parametrize("pairing", Pairing)
@pytest.mark.parametrize("pips", [-2, 0, 1, 2])
@pytest.mark.parametrize(("dice", "against"), [(3, 1), (4, 2), (3, 3), (2, 4)])
def test_odds_and_resolve_against_enumeration(dice, against, pips, pairing):
    ways = [0] * (against + 1)
    for (mine, these), (theirs, those) in product(hands(dice), hands(against)):
        won = plain_victories(mine, theirs, pips, pairing)
        assert resolve(mine, theirs, pips, pairing).victories == won
        ways[against - won] += these * those
    assert list(odds(dice, against, pips, pairing).ways) == ways


@pytest.mark.parametrize(
    ("dice", "best", "ranked"),
    [
        (1, [0, 0, 0, 87.4, 12.6], [0, 0, 0, 29.3, 70.7]),
        (3, [0, 54.4, 32.2, 11.7, 1.6], [0, 24.0, 24.6, 26.3, 25.1]),
        (4, [34.5, 36.6, 21.7, 6.4, 0.8], [34.5, 22.7, 18.9, 15.1, 8.7]),
        (6, [60.4, 26.2, 10.8, 2.4, 0.2], [60.4, 19.3, 11.4, 6.4, 2.5]),
    ],
)
def test_reference_odds(dice, best, ranked):
    for pairing, expected in zip(Pairing, (best, ranked), strict=True):
        assert [round(100 * float(p), 1) for p in odds(dice, 4, 0, pairing).cost] == expected


@pytest.mark.parametrize(
    ("who", "gunner", "percent"),
    [("gunner", "sum", 9.3), ("leader", "sum", 41.7), ("gunner", "lower-die", 57.9)],
)
def test_ruling_22_how_often_each_fires_first(who, gunner, percent):
    game = Game(gunner=gunner, ties="enemy").fight().do("one", who=who)
    first = []
    for theirs, *mine in product(D6, repeat=sum(game.dice)):
        roll = Roll(game.prompt().id, ((theirs,), tuple(mine)))
        state = game.engine.apply(game.state, COMMANDER, roll).state
        first.append(not game.engine.view(state, COMMANDER).shots.result.incoming)
    assert round(100 * sum(first) / len(first), 1) == percent


@pytest.mark.parametrize(("stance", "kills"), [("trade", 2.01), ("duck", 1.31)])
def test_balancing_encounters_a_lone_m4(stance, kills):
    game = Game(team=["leader"]).set("leader", gear=[]).fight(count=16).do("stance", leader=stance)
    engine, known = game.engine, {}

    def down(state):
        return sum(not each.up for each in state.fight.enemies)

    def expected(state):
        soldier, prompt = state.team[0], engine.prompts(state, COMMANDER)[0]
        if not soldier.ammo or prompt.kind == "injury":
            return 0
        key = (soldier.ammo, soldier.damage, sum(e.damage for e in state.fight.standing))
        if key not in known:
            aimed = engine.apply(state, COMMANDER, Command("roll", prompt.id)).state
            id = engine.pending_roll(aimed).id
            rolls = (Roll(id, ((a,), (b,))) for a, b in product(D6, D6))
            after = [engine.apply(aimed, COMMANDER, roll).state for roll in rolls]
            known[key] = sum(down(each) - down(state) + expected(each) for each in after) / 36
        return known[key]

    assert round(expected(game.state), 2) == kills


def every_pool(state, setup):
    for lead, skill in product(TEAM, setup.fits):
        others = [id for id in TEAM if id != lead]
        for lent in product([None, *setup.fits], repeat=3):
            helpers = tuple(Help(id, each) for id, each in zip(others, lent, strict=True) if each)
            bare = Pool(lead, skill, helpers)
            if pools.made_legal(state, setup, bare) == bare:
                uses = tuple(pools.usable_gear(state, setup, bare))
                for gear in (g for size in range(4) for g in combinations(uses, size)):
                    if len({use.item for use in gear}) == len(gear):
                        yield Pool(lead, skill, helpers, gear)


@pytest.mark.parametrize("seed", range(30))
def test_best_pool_against_brute_force(seed):
    rng, game = random.Random(seed), Game()
    for id in TEAM:
        gear = rng.sample(["binoculars", "flashlight", "field-gear"], rng.randint(0, 1))
        game.set(id, gear=gear, ammo=rng.choice([0, 1, 9]), shaken=rng.randint(0, 1))
    skills = [
        Skill(s) for s in ["marksmanship", "security", "first-aid", "fieldcraft", "communications"]
    ]
    setup = CheckSetup(
        title="",
        fits=dict.fromkeys(rng.sample(skills, rng.randint(2, 4)), ""),
        risk=rng.choice(list(Risk)),
        stake=rng.choice(list(Stake)),
        setting=rng.choice(list(Setting)),
    )
    state, best = game.state, best_pool(game.state, setup)
    least = min(pools.pool_odds(state, setup, each).mean_price for each in every_pool(state, setup))
    assert pools.made_legal(state, setup, best) == best
    assert pools.pool_odds(state, setup, best).mean_price == least


def test_no_die_is_better_to_reroll_than_the_lowest():
    rng = random.Random(1)
    for _ in range(400):
        theirs = tuple(sorted(rng.choices(D6, k=rng.randint(1, 4)), reverse=True))
        mine = tuple(sorted(rng.choices(D6, k=rng.randint(1, len(theirs) + 2)), reverse=True))
        against = (theirs, rng.randint(-4, 3), rng.choice(list(Pairing)))
        each = [reroll_odds(mine[:n] + mine[n + 1 :], 1, *against) for n in range(len(mine))]
        costs = [sum(cost * ways for cost, ways in enumerate(e.ways)) for e in each]
        assert costs[-1] == min(costs)
