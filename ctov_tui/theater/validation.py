"""Whether a saved theater, perhaps edited by hand, can be played on.

This runs on every load and before every save. It checks shape and references, and none of the
rules' limits: a stack that is too large, say, may have been legal when the game was saved.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean
from ctov_tui.theater.battles.battle import has_question
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import BattleStage, Phase, Theater
from ctov_tui.theater.model.tables import Arm, Terrain
from ctov_tui.theater.scenario_errors import off_map, shape_errors
from ctov_tui.theater.transition import TheaterTransition, battle_hexes, blocks_at, position_of

_FIGHTING = (Phase.MOVEMENT, Phase.RESPONSE, Phase.BATTLES)
_SHARED = (Phase.INITIATIVE, Phase.BATTLES, Phase.OVER)


def validate(state: Theater) -> list[Problem]:
    """The problems found by the first check that finds any. Each relies on those before it."""
    for check in (_missing_parts, shape_errors, _broken_references, _misplaced_blocks, _progress):
        if problems := list(check(state)):
            return problems
    return []


def _missing_parts(state: Theater) -> Iterator[Problem]:
    by_side: dict[str, Mapping[Side, object]] = {
        "forces": state.forces,
        "musters": state.deployments,
        "terms.names": state.terms.names,
    }
    wanted = [f"{key}.{side}" for key, has in by_side.items() for side in SIDES if side not in has]
    wanted += [f"tables.terrain.{kind}" for kind in Terrain if kind not in state.tables.terrain]
    if not state.terms.units:
        wanted.append("terms.units")
    yield from (Problem(place, "is missing. Add it.") for place in wanted)


def _broken_references(state: Theater) -> Iterator[Problem]:
    map, units = state.map, state.tables.units
    for hex in state.control.keys() - map.settlements.keys():
        yield Problem(
            f"control.{hex}", f"is not a settlement. {did_you_mean(hex, map.settlements)}"
        )
    yield from off_map(map, "drops", *state.drops)
    if state.battle:
        yield from off_map(map, "battle.hex", state.battle.hex)
    for side, force in state.forces.items():
        yield from off_map(
            map, f"forces.{side}", *force.shown, *(s.hex for s in force.face_up_blocks)
        )
        for sighting in force.face_up_blocks:
            if sighting.unit not in units:
                yield Problem(f"forces.{side}.face_up_blocks", f'"{sighting.unit}" is not a unit.')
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


def _misplaced_blocks(state: Theater) -> Iterator[Problem]:
    for side in SIDES:
        position, place = position_of(state, side), f"forces.{side}.blocks"
        for hex in position.stacks:
            if state.phase not in _FIGHTING and blocks_at(state, side.enemy, hex):
                yield Problem(place, f"share {hex} with the enemy outside a battle. Move them.")
            for arm in (Arm.NAVAL, Arm.ARMY):
                if position.stack(hex, arm) and not position.stacking_limit(hex, arm):
                    yield Problem(place, f"{hex} cannot hold {arm} blocks. Move them.")


def _progress(state: Theater) -> Iterator[Problem]:
    """Whether the phase, the battle and the blocks agree, and somebody has something to do."""
    if battle := state.battle:
        firing = (
            {b.id for b in blocks_at(state, battle.firing, battle.hex)} if battle.firing else ()
        )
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
    if state.phase is Phase.BATTLES:
        game = TheaterTransition(state)
        game.show_stacks(*SIDES)
        if game.state is not state:
            yield Problem("forces", "has a `shown` that differs from the blocks. Match them.")
            return
    if not _has_question(state):
        yield Problem("phase", "leaves nobody anything to decide. Restore a backup.")


def _has_question(state: Theater) -> bool:
    if state.phase is Phase.BATTLES:
        return has_question(state) if state.battle else bool(battle_hexes(state))
    return state.phase in _SHARED or bool(state.waiting)
