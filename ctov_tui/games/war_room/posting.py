"""How the front shapes a mission: where it is run, against whom, and with what support."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from attrs import evolve

from ctov_tui.fireteam.missions.adapting import with_each_fight, with_more_enemies
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.front import Posting
from ctov_tui.fireteam.model.mission import EnemyGroup, Mission
from ctov_tui.fireteam.model.scenes import AllyGroup, CombatScene, When
from ctov_tui.games.war_room.effects import STAKES
from ctov_tui.games.war_room.proposals import types_at
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Theater
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules.mission_effects import Place

NEAR = 1
"""Blocks within this many hexes of a mission take a hand in it."""
_ALLY = AllyGroup(name="Local rifleman")
_PATROL = EnemyGroup(
    name="Enemy scout",
    text="From the troops nearby.",
    toughness=2,
    arrives=2,
    hidden=True,
    weapon=Weapon(damage=4),
)
_SPOTTED = "spotted-from-the-air"
_ADJECTIVES = {"Zovena": "Zovenan", "Donovia": "Donovian"}


def post(
    state: Theater, side: Side, places: Sequence[Place], mission: Mission, hex: str
) -> Posting:
    """`places` are those on the front. It uses only what `side` knows."""
    if hex not in state.map.settlements:
        fitting = [each for each in places if mission.type in types_at(each, side)] or places
        hex = Random(f"{mission.name}/{state.turn}").choice(fitting).hex
    blocks = [(each, state.tables.units[each.unit]) for each in state.forces[side].blocks]
    ours = sum(u.arm is Arm.ARMY and distance(b.hex, hex) <= NEAR for b, u in blocks)
    theirs = sum(n for at, n in state.forces[side.enemy].shown.items() if distance(at, hex) <= NEAR)
    watched = any(u.arm is Arm.AIR and distance(b.hex, hex) <= u.move for b, u in blocks)
    helped, opposed = ours > theirs, theirs > ours + 1
    names, holder = state.terms.names, state.control.get(hex)
    said = {
        f"It is near {state.map.place(hex)}, which {names[holder] if holder else 'nobody'} holds,"
        f" and success {STAKES[mission.type].summary}.": True,
        "Our troops there will lend you a rifleman for a fight.": helped,
        "Our aircraft will spot the enemy for you.": watched,
        f"{names[side.enemy]} is there in force, so expect one more enemy in a fight.": opposed,
    }
    words = " ".join(text for text, holds in said.items() if holds)
    return Posting(hex, words, partial(_supported, helped, watched, opposed))


def _supported(helped: bool, watched: bool, opposed: bool, mission: Mission) -> Mission:
    def support(fight: CombatScene) -> CombatScene:
        if not fight.map:
            return fight
        allies = (*fight.allies, _ALLY) if helped else fight.allies
        scouted = When(flag=_SPOTTED) if watched else fight.scouted
        return evolve(fight, allies=allies, scouted=scouted)

    if watched and any(isinstance(each, CombatScene) and each.map for each in mission.scenes):
        mission = evolve(mission, secrets=mission.secrets | {_SPOTTED: (_SPOTTED,)})
    mission = with_each_fight(mission, support)
    return with_more_enemies(mission, _PATROL) if opposed else mission


def renaming(state: Theater, side: Side) -> Callable[[str], str]:
    """Our missions are written for Zovena, whose chief city is Uralinsk, against its neighbours."""
    us, them = state.terms.names[side], state.terms.names[side.enemy]
    foe = _ADJECTIVES.get(them, them)
    cities = (each for each in state.map.settlements.values() if each.home is side)
    names = {
        **dict.fromkeys(("Zovena", "Zaristan"), us),
        **dict.fromkeys(("Donovia", "Ariana"), them),
        **dict.fromkeys(("Donovian", "Arianan"), foe),
        "Zovenan": _ADJECTIVES.get(us, us),
        "Donovians": f"{foe}s" if foe != them else f"{them} troops",
        "Uralinsk": max(cities, key=lambda each: each.value).name,
    }
    pattern = re.compile(rf"\b(?:([Aa])n? )?({'|'.join(names)})\b")

    def renamed(found: re.Match[str]) -> str:
        name = names[found[2]]
        article = f"{found[1]}{'n' * (name[0] in 'AEIOU')} " if found[1] else ""
        return article + name

    return partial(pattern.sub, renamed)
