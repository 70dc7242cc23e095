"""Promotions: earning rank, and spending Promotion Points on boosts (ruling 39)."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.journal.keeping import note_service
from ctov_tui.fireteam.model.book import IFAK
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign, names
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.mission import MAX_POINTS
from ctov_tui.fireteam.model.soldier import MOST_EXTRA, RANKS, Soldier
from ctov_tui.fireteam.rulings import Ranks
from ctov_tui.fireteam.soldiers.sheet import skill_rating
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import count, listing

USUAL_PRICE = 10
EARNED_FOR_RANK = (0, 10, 25, 45, 65)
"""Promotion Points earned in all, for each of `RANKS`."""
_KINDS = {
    "skill": "+1 in a skill",
    "morale": "+1 Morale",
    "threshold": "+1 Damage Threshold",
    "slot": "+1 equipment slot",
    "movement": "+1 m of movement",
    "specialty": "two dice in another skill",
    "ability": "a named ability",
}
_HINTS = {
    "skill": "It counts in the checks that they lead with it, and not in an exchange.",
    "morale": "One more point of Cost that they can pay in each mission.",
    "threshold": "One more Damage before a Critical Injury.",
    "slot": "It starts with a first aid kit in it.",
    "movement": "In every round of a fight.",
    "specialty": "It counts whether they lead or help, and not in an exchange.",
    "ability": "The Commander rules on what it does.",
}
_PRICES = {"morale": 5, "slot": 5, "specialty": 20}
_BUDDIES_BUY = ("threshold", "skill", "morale")


def price_of(kind: str) -> int:
    return _PRICES.get(kind, USUAL_PRICE)


def give_points(game: Transition, id: str, points: int) -> None:
    old = game.soldier(id)
    soldier = evolve(old, points=old.points + points, earned=old.earned + points)
    rank = sum(soldier.earned >= needed for needed in EARNED_FOR_RANK) - 1
    if game.state.rulings.ranks is Ranks.PROMOTIONS and rank > old.rank:
        soldier = evolve(soldier, rank=rank, boosts_due=old.boosts_due + rank - old.rank)
        boosts = count(rank - old.rank, "boost")
        game.log("Promoted", f"{old.name} is promoted to {RANKS[rank]}, with {boosts}.", Tone.GOOD)
        note_service(game, id, f"Promoted to {RANKS[rank]}.")
    game.put_soldier(soldier)


def _kinds_for(state: Campaign, soldier: Soldier) -> list[str]:
    """A Commander can lower a price, or rule on an ability. Solo play has neither."""
    boosts = soldier.boosts
    full = {
        "slot": boosts.slots >= MOST_EXTRA,
        "movement": boosts.movement >= MOST_EXTRA,
        "specialty": len(boosts.specialties) >= MOST_EXTRA,
        "ability": state.solo,
    }
    kinds = [kind for kind in _KINDS if not full.get(kind)]
    return [kind for kind in kinds if not state.solo or _cost(soldier, kind) <= soldier.points]


def _cost(soldier: Soldier, kind: str) -> int:
    """A promotion's boost pays for one of the usual price or less."""
    return 0 if soldier.boosts_due and price_of(kind) <= USUAL_PRICE else price_of(kind)


def buyers(state: Campaign) -> list[Soldier]:
    return [each for each in state.team if _kinds_for(state, each)]


def boost_offers(state: Campaign, seat_id: str = "") -> Iterator[Offer]:
    if able := buyers(state):
        label = "Buy a boost" if state.solo else "Sell a boost"
        detail = f"for {listing((each.name for each in able), 'or')}" if state.solo else ""
        yield Offer("boost", label, None, detail, "b", partial(_ask_boost, state, seat_id))


def _ask_boost(state: Campaign, seat_id: str, questions: Questions) -> Effect:
    able = buyers(state)
    # A player's own Soldier comes before one that the computer plays.
    default = min(able, key=lambda each: (each.seat != seat_id, each.seat == BUDDIES.id))
    soldier = state.soldier(questions.pick("who", "For", names(able), default.id))
    kinds = {kind: _KINDS[kind] for kind in _kinds_for(state, soldier)}
    kind = questions.pick("kind", "Boost", kinds, hint=_HINTS)
    skill, ability = None, ""
    if kind in ("skill", "specialty"):
        open_to = [each for each in Skill if kind == "skill" or soldier.dice(each) == 1]
        skills = {each: f"{each.label}, now {skill_rating(soldier, each)}" for each in open_to}
        usual = next(
            (e for e in (soldier.mos.specialty, soldier.bonus_skill) if e in open_to), None
        )
        skill = questions.pick("skill", "Skill", skills, usual)
    elif kind == "ability":
        ability = questions.text("ability", "Ability", required=True, hint=_HINTS[kind])
    price = _cost(soldier, kind)
    if price and not state.solo:
        hint = "The book sets no prices; you do."
        price = questions.number("price", "Price", price, 0, MAX_POINTS, hint=hint)
    if _cost(soldier, kind):
        questions.note(f"{soldier.name} has {count(soldier.points, 'point')}; it costs {price}.")
    else:
        questions.note(f"It comes with {soldier.name}'s promotion.")
    if price > soldier.points:
        questions.problem(f"{soldier.name} has only {soldier.points}. Save up for it.")

    def buy(game: Transition) -> None:
        bought = _boost(game, soldier.id, kind, skill, ability, price)
        text = f"{soldier.name} buys {bought} for {count(price, 'point')}."
        if not _cost(soldier, kind):
            text = f"{soldier.name} gains {bought} with their promotion."
        game.log("BoostBought", text, Tone.GOOD)

    return buy


def _boost(
    game: Transition, id: str, kind: str, skill: Skill | None, ability: str, price: int
) -> str:
    """Returns what they have gained, in words."""
    soldier = game.soldier(id)
    free, boosts, bought = not _cost(soldier, kind), soldier.boosts, ability or _KINDS[kind]
    if skill and kind == "skill":
        boosts, bought = evolve(boosts, skills=(*boosts.skills, skill)), f"+1 {skill.label}"
    elif skill:
        boosts = evolve(boosts, specialties=(*boosts.specialties, skill))
        bought = f"two dice in {skill.label}"
    else:
        boosts = evolve(
            boosts,
            morale=boosts.morale + (kind == "morale"),
            threshold=boosts.threshold + (kind == "threshold"),
            slots=boosts.slots + (kind == "slot"),
            movement=boosts.movement + (kind == "movement"),
            abilities=(*boosts.abilities, ability) if ability else boosts.abilities,
        )
    game.put_soldier(
        evolve(
            soldier,
            boosts=boosts,
            points=soldier.points - price,
            boosts_due=soldier.boosts_due - free,
            loadout=(*soldier.loadout, IFAK) if kind == "slot" else soldier.loadout,
        )
    )
    return bought


def buddies_spend(game: Transition) -> None:
    """They take what a promotion has brought, and spend points that are piling up."""
    for id in [each.id for each in game.state.team if each.seat == BUDDIES.id]:
        gains = []
        while (soldier := game.soldier(id)).boosts_due or soldier.points > price_of("specialty"):
            boosts = soldier.boosts
            bought = len(boosts.skills) + boosts.morale + boosts.threshold
            kind = _BUDDIES_BUY[bought % len(_BUDDIES_BUY)]
            skill = (soldier.mos.specialty or Skill.DISCIPLINE) if kind == "skill" else None
            gains.append(_boost(game, id, kind, skill, "", _cost(soldier, kind)))
        if gains:
            game.log("BoostBought", f"{soldier.name} chooses {listing(gains)}.", Tone.GOOD)
