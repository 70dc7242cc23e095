"""Trying something that a scene did not list, when there is no Commander to rule on it.

The player says what they try, with which skill, and what they hope for. The oracle sets the risk.
The check then answers yes, yes at a price, or no and worse. This is our own addition.
"""

from collections.abc import Mapping
from typing import NamedTuple

from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.missions.branches import follow
from ctov_tui.fireteam.missions.lots import lot
from ctov_tui.fireteam.model.book import IFAK
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.model.frame import Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.scenes import Branch, Scene, SceneChoice
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.records import evolve

GOT_THE_DROP = "(got the drop)"
"""A flag: the next fight is scouted and foreseen."""


class Hope(NamedTuple):
    label: str
    skills: tuple[Skill, ...]
    """Those that suit it. Empty is any."""
    gain: Branch


def _hopes(state: Campaign, ways: Mapping[str, SceneChoice]) -> dict[str, Hope]:
    """Each can be tried once in a mission."""
    assert state.mission is not None
    hopes = {
        id: Hope(f'"{way.label}", without its price', (), free)
        for id, way in ways.items()
        if (free := without_its_price(way)) != way and not way.spend
    }
    hopes["edge"] = Hope(
        "the upper hand in any fight to come",
        (Skill.SECURITY, Skill.FIELDCRAFT, Skill.COMMUNICATIONS),
        Branch(
            set=(GOT_THE_DROP,),
            text="In the next fight you will know where they are, and fire first.",
        ),
    )
    if state.mission.clock and state.progress.delay:
        skills = (Skill.FIELDCRAFT, Skill.MECHANICS, Skill.HEROICS)
        hopes["time"] = Hope("to win back some time", skills, Branch(delay=-1))
    skills = (Skill.DIPLOMACY, Skill.ENGINEERING, Skill.FIRST_AID)
    hopes["kit"] = Hope("to come by a first aid kit", skills, Branch(give=(IFAK,)))
    skills = (Skill.DISCIPLINE, Skill.SIGNALING, Skill.FIRST_AID)
    hopes["heart"] = Hope("to put heart into the team", skills, Branch(rest=2))
    return {id: hope for id, hope in hopes.items() if _kind(id) not in state.progress.tried}


def _kind(id: str) -> str:
    return id.partition("-")[0]


def without_its_price(way: SceneChoice) -> SceneChoice:
    """Its words go too, since they may tell of that price."""
    free = evolve(way, delay=min(0, way.delay), strain=0, bullets=0)
    return way if free == way else evolve(free, text="")


def has_hopes(state: Campaign, ways: Mapping[str, SceneChoice]) -> bool:
    return bool(_hopes(state, ways))


def ask_attempt(
    state: Campaign, scene: Scene, ways: Mapping[str, SceneChoice], questions: Questions
) -> tuple[str, CheckSetup]:
    """The id of what is hoped for, and the check that decides it."""
    hopes = _hopes(state, ways)
    hint = f"A few words, up to {NAME_LENGTH} letters."
    words = questions.text("what", "You try to", limit=NAME_LENGTH, required=True, hint=hint)
    id = questions.pick("hope", "Hoping for", {id: each.label for id, each in hopes.items()})
    suited = hopes[id].skills
    skills = {s: s.label + (", which suits it" if s in suited else "") for s in Skill}
    skill = questions.pick("skill", "With", skills, next(iter(suited), Skill.FIELDCRAFT))
    # The words do not count, so that typing others cannot shop for a lower risk.
    luck = lot(state, "oracle", scene.id, _kind(id)) % 2
    hard = luck or state.progress.tried or (suited and skill not in suited)
    risk = Risk.HIGH if hard else Risk.SIGNIFICANT
    price = _price(state)
    said = f"1 {state.mission.clock}" if price.delay and state.mission else "1 Morale each"
    questions.note(
        f"The oracle says: {risk.label} risk. Paying a Cost or failing also costs {said}."
    )
    # Two more skills may help one that suits, and one may help any other.
    fits = list(natural_fits(skill).items())[: 3 if skill in suited else 2]
    loss = f"it costs {said}"
    setup = CheckSetup(
        title=words[:1].upper() + words[1:],
        risk=risk,
        fits=dict(fits),
        leads=(skill,),
        at_risk=loss,
        if_paid=loss,
    )
    return id, setup


def _price(state: Campaign) -> Branch:
    return Branch(delay=1) if state.mission and state.mission.clock else Branch(strain=1)


def settle(
    game: Transition, id: str, ways: Mapping[str, SceneChoice], result: Result
) -> Branch | None:
    """Apply the result. If it takes the team down one of the scene's ways, return that instead."""
    hope = _hopes(game.state, ways).get(id)
    game.progress = evolve(game.progress, tried=(*game.progress.tried, _kind(id)))
    if not result.success:
        answer = "No, and it has cost you."
    else:
        answer = "Yes, but not for nothing." if result.paid else "Yes. It works."
    game.log("OracleAnswered", f"The oracle: {answer}")
    if result.paid or not result.success:
        follow(game, _price(game.state))
    if hope is None or not result.success:
        return None
    if id in ways:
        return hope.gain
    follow(game, hope.gain)
    return None
