"""Promotions: spending Promotion Points on a boost to a skill or a stat, or on an ability."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign, names
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.mission import MAX_POINTS
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.sheet import skill_rating
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import count

USUAL_PRICE = 10


def _buyers(state: Campaign) -> list[Soldier]:
    """Who may buy. A Commander can lower the price, but in solo play it is fixed."""
    return [each for each in state.team if not state.solo or each.points >= USUAL_PRICE]


def boost_offers(state: Campaign) -> Iterator[Offer]:
    if _buyers(state):
        label = "Buy a boost" if state.solo else "Sell a boost"
        detail = f"{USUAL_PRICE} points; you buy for the Buddies too" if state.solo else ""
        yield Offer("boost", label, None, detail, "b", partial(_ask_boost, state))


def _ask_boost(state: Campaign, questions: Questions) -> Effect:
    buyers = _buyers(state)
    # A player's own Soldier comes before one that the computer plays.
    default = min(buyers, key=lambda each: each.seat == BUDDIES.id)
    soldier = state.soldier(questions.pick("who", "For", names(buyers), default.id))
    kinds = {
        "skill": "+1 in a skill",
        "morale": "+1 Morale",
        "threshold": "+1 Damage Threshold",
        "ability": "a named ability",
    }
    kind = questions.pick("kind", "Boost", kinds)
    boosts, bought = soldier.boosts, kinds[kind]
    if kind == "skill":
        skills = {each: f"{each.label}, now {skill_rating(soldier, each)}" for each in Skill}
        skill = questions.pick("skill", "Skill", skills, soldier.mos.specialty)
        boosts, bought = evolve(boosts, skills=(*boosts.skills, skill)), f"+1 {skill.label}"
    elif kind == "ability":
        bought = questions.text(
            "ability", "Ability", required=True, hint="The Commander rules on what it does."
        )
        boosts = evolve(boosts, abilities=(*boosts.abilities, bought))
    elif kind == "morale":
        boosts = evolve(boosts, morale=boosts.morale + 1)
    else:
        boosts = evolve(boosts, threshold=boosts.threshold + 1)
    price = USUAL_PRICE
    if not state.solo:
        hint = "The book sets no prices; you do."
        price = questions.number("price", "Price", USUAL_PRICE, 0, MAX_POINTS, hint=hint)
    questions.note(f"{soldier.name} has {count(soldier.points, 'point')}; it costs {price}.")
    if price > soldier.points:
        questions.problem(f"{soldier.name} has only {soldier.points}. Save up for it.")

    def sell(game: Transition) -> None:
        game.put_soldier(evolve(soldier, boosts=boosts, points=soldier.points - price))
        text = f"{soldier.name} buys {bought} for {count(price, 'point')}."
        game.log("BoostBought", text, Tone.GOOD)

    return sell
