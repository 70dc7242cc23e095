"""The missions that the front asks for, from what the team's own side knows of it."""

from functools import partial
from random import Random

from attrs import evolve

from ctov_tui.fireteam.campaign.war_room import FrontMission
from ctov_tui.fireteam.model.enums import MissionType, Size, Standing
from ctov_tui.fireteam.model.mission import Location, Mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.games.war_room.effects import STAKES
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Theater
from ctov_tui.theater.rules.mission_effects import Place, front

PROPOSED = 3
_M = MissionType
_OURS = (_M.ESCORT, _M.CIVILIAN_PROTECTION, _M.COUNTERINSURGENCY, _M.SEARCH_AND_RESCUE)
_THEIRS = (
    _M.RECONNAISSANCE,
    _M.INTERDICTION,
    _M.SEARCH_AND_DESTROY,
    _M.SPECIAL_RECONNAISSANCE,
    _M.GUERRILLA_WARFARE_SUPPORT,
    _M.ASSASSINATION,
    _M.EXTRACTION,
)
_NEUTRAL = (_M.RECONNAISSANCE, _M.SEARCH_AND_RESCUE)


def proposals(state: Theater, side: Side, missions_played: int) -> list[FrontMission]:
    """At different places and of different types, changing with each turn and each mission."""
    wanted = [(place, kind) for place in front(state, side) for kind in _kinds(state, place, side)]

    def lot(pair: tuple[Place, MissionType]) -> int:
        return Random(f"{pair[1]}/{pair[0].hex}/{state.turn}/{missions_played}").getrandbits(32)

    chosen: list[FrontMission] = []
    for place, kind in sorted(wanted, key=lot):
        if all(each.hex != place.hex and each.type is not kind for each in chosen):
            seed = lot((place, kind))
            make = partial(_mission, place, kind, seed, place.holder is side)
            chosen.append(FrontMission(place.hex, place.name, kind, STAKES[kind].summary, make))
    return chosen[:PROPOSED]


def _kinds(state: Theater, place: Place, side: Side) -> tuple[MissionType, ...]:
    if place.holder is side.enemy:
        return (*_THEIRS, *([_M.SABOTAGE] if place.hex in state.map.cities else []))
    return _OURS if place.holder is side else _NEUTRAL


def _mission(place: Place, kind: MissionType, seed: int, friendly: bool) -> Mission:
    mission = generate(kind, "Zovena", seed)
    where = Location(
        name=place.name,
        size=Size.CITY if place.value else Size.SITE,
        briefed=Standing.INDIFFERENT if friendly else Standing.DISTRUSTING,
        text=f"On the theater's map at {place.hex}. Success here: {STAKES[kind].summary}.",
    )
    others = tuple(each for each in mission.locations if each.name != place.name)
    known = mission.location(place.name)
    briefing = f"Near {place.name}. {mission.briefing}"
    return evolve(mission, briefing=briefing, locations=(known or where, *others))
