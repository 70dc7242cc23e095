"""The missions that the front asks for, from what the team's own side knows of it."""

from collections.abc import Sequence
from functools import partial
from random import Random

from attrs import evolve

from ctov_tui.fireteam.model.enums import MissionType, Size, Standing
from ctov_tui.fireteam.model.front import FrontMission
from ctov_tui.fireteam.model.mission import Location, Mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.games.war_room.effects import STAKES
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Theater
from ctov_tui.theater.rules.mission_effects import Place, front

PROPOSED = 3
_AT_OWN_PLACES = (
    MissionType.ESCORT,
    MissionType.CIVILIAN_PROTECTION,
    MissionType.COUNTERINSURGENCY,
    MissionType.SEARCH_AND_RESCUE,
)
_AT_ENEMY_TOWNS = (
    MissionType.RECONNAISSANCE,
    MissionType.INTERDICTION,
    MissionType.SEARCH_AND_DESTROY,
    MissionType.SPECIAL_RECONNAISSANCE,
    MissionType.GUERRILLA_WARFARE_SUPPORT,
    MissionType.ASSASSINATION,
    MissionType.EXTRACTION,
)
_AT_ENEMY_CITIES = (*_AT_ENEMY_TOWNS, MissionType.SABOTAGE)
_AT_NEUTRAL_PLACES = (MissionType.RECONNAISSANCE, MissionType.SEARCH_AND_RESCUE)


def proposals(state: Theater, side: Side, missions_played: int) -> list[FrontMission]:
    """Missions at different places and of different types. Each turn or mission brings new ones."""
    wanted = [(place, kind) for place in front(state, side) for kind in types_at(place, side)]

    def seed_of(pair: tuple[Place, MissionType]) -> int:
        return Random(f"{pair[1]}/{pair[0].hex}/{state.turn}/{missions_played}").getrandbits(32)

    chosen: list[FrontMission] = []
    for place, kind in sorted(wanted, key=seed_of):
        if all(each.hex != place.hex and each.type is not kind for each in chosen):
            seed = seed_of((place, kind))
            make = partial(_mission, place, kind, seed, place.holder is side)
            chosen.append(FrontMission(place.hex, place.name, kind, STAKES[kind].summary, make))
    return chosen[:PROPOSED]


def types_at(place: Place, side: Side) -> tuple[MissionType, ...]:
    if place.holder is side.enemy:
        return _AT_ENEMY_CITIES if place.value else _AT_ENEMY_TOWNS
    return _AT_OWN_PLACES if place.holder is side else _AT_NEUTRAL_PLACES


def _mission(
    place: Place, kind: MissionType, seed: int, friendly: bool, avoid: Sequence[str] = ()
) -> Mission:
    # The theater's own countries are put in when the mission is taken.
    mission = generate(kind, "Zovena", seed, avoid=avoid)
    where = Location(
        name=place.name,
        size=Size.CITY if place.value else Size.SITE,
        briefed=Standing.INDIFFERENT if friendly else Standing.DISTRUSTING,
        text=f"On the theater's map at {place.hex}.",
    )
    others = tuple(each for each in mission.locations if each.name != place.name)
    known = mission.location(place.name)
    return evolve(mission, locations=(known or where, *others))
