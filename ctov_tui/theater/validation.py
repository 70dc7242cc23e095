"""Whether a theater, perhaps edited by hand, is a legal position that can be played on."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import BattleStage, Phase, Theater
from ctov_tui.theater.model.tables import Arm, Terrain
from ctov_tui.theater.rules.turn import settle
from ctov_tui.theater.scenario_errors import off_map, scenario_errors
from ctov_tui.theater.transition import TheaterTransition, position, present

_FIGHTING = (Phase.MOVEMENT, Phase.RESPONSE, Phase.BATTLES)
_SHARED = (Phase.INITIATIVE, Phase.BATTLES, Phase.OVER)


def validate(state: Theater) -> list[Problem]:
    return list(_gaps(state)) or scenario_errors(state) or illegalities(state)


def _gaps(state: Theater) -> Iterator[Problem]:
    by_side: dict[str, Mapping[Side, object]] = {
        "forces": state.forces,
        "musters": state.musters,
        "terms.names": state.terms.names,
    }
    wanted = [f"{key}.{side}" for key, has in by_side.items() for side in SIDES if side not in has]
    wanted += [f"tables.terrain.{kind}" for kind in Terrain if kind not in state.tables.terrain]
    if not state.terms.units:
        wanted.append("terms.units")
    yield from (Problem(place, "is missing. Add it.") for place in wanted)


def illegalities(state: Theater) -> list[Problem]:
    """Of the parts that change in play."""
    problems = list(_strays(state)) or [each for side in SIDES for each in _limits(state, side)]
    return problems or list(_progress(state))


def _strays(state: Theater) -> Iterator[Problem]:
    map, units = state.map, state.tables.units
    for hex in state.control.keys() - map.settlements.keys():
        yield Problem(
            f"control.{hex}", f"is not a settlement. {did_you_mean(hex, map.settlements)}"
        )
    yield from off_map(map, "drops", *state.drops)
    yield from off_map(map, "battle.hex", *[state.battle.hex] if state.battle else [])
    for side, force in state.forces.items():
        yield from off_map(map, f"forces.{side}", *force.shown, *(s.hex for s in force.exposed))
        for sighting in force.exposed:
            if sighting.unit not in units:
                yield Problem(f"forces.{side}.exposed", f'"{sighting.unit}" is not a unit.')
        ids = Counter(block.id for block in force.blocks)
        for number, block in enumerate(force.blocks, 1):
            place = f'forces.{side}.blocks[{number} "{block.id}"]'
            yield from off_map(map, place, block.hex)
            if block.unit not in units:
                yield Problem(
                    place, f'"{block.unit}" is no unit. {did_you_mean(block.unit, units)}'
                )
            if block.side is not side or ids[block.id] > 1:
                yield Problem(place, f'needs an id of its own and side = "{side}".')


def _limits(state: Theater, side: Side) -> Iterator[Problem]:
    known, place = position(state, side), f"forces.{side}.blocks"
    for unit in {block.unit for block in known.blocks}:
        if known.in_pool(unit) < 0:
            yield Problem(place, f"has more {unit} blocks than the pool holds. Remove some.")
    for hex in known.stacks:
        fighting = state.phase in _FIGHTING and bool(present(state, side.enemy, hex))
        fighting = fighting or (state.battle is not None and state.battle.hex == hex)
        if not fighting and present(state, side.enemy, hex):
            yield Problem(place, f"share {hex} with the enemy outside a battle. Move them.")
        for arm in (Arm.AIR, Arm.NAVAL, Arm.ARMY):
            limit = known.stacking_limit(hex, arm)
            waived = fighting and limit and arm is not Arm.AIR
            if len(known.stack(hex, arm)) > limit and not waived:
                yield Problem(place, f"{hex} holds at most {limit} {arm} blocks. Move some.")


def _progress(state: Theater) -> Iterator[Problem]:
    if battle := state.battle:
        firing = {b.id for b in present(state, battle.firing, battle.hex)} if battle.firing else ()
        sound = (
            state.phase is Phase.BATTLES
            and (battle.stage is BattleStage.ROUNDS) == (battle.winner is None)
            and bool(battle.shots) == bool(battle.firing)
            and all(shot.block in firing for shot in battle.shots)
        )
        if not sound:
            yield Problem("battle", "does not fit the blocks or the phase. Restore a backup.")
            return
    if state.phase in _SHARED and state.waiting:
        yield Problem("waiting", f"must be empty in the {state.phase} phase.")
        return
    game = TheaterTransition(state)
    if state.phase is Phase.BATTLES:
        game.show(*SIDES)
        if game.state is not state:
            yield Problem("forces", "has a `shown` that differs from the blocks. Match them.")
            return
    settle(game)
    if game.state is not state:
        yield Problem("phase", "leaves nobody anything to decide. Restore a backup.")
