"""What a mission can do to a running theater. This is our own addition to the game.

Each change returns a new theater, or raises `Refusal`. Changes can only be made `between_moves`.
Those that last "for a turn" end with the next production.
"""

from attrs import evolve, frozen

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.model.tables import FULL_STEPS
from ctov_tui.theater.transition import TheaterTransition, blocks_at

FRONT_DEPTH = 3
"""A settlement within this many hexes of both sides is on the front."""


@frozen
class Place:
    """A settlement on the front."""

    hex: str
    name: str
    value: int
    holder: Side | None


def between_moves(state: Theater) -> bool:
    """Whether it is between turns, or a side is to move and has not moved a block yet."""
    moving = any(block.moved for block in state.forces[state.active].blocks)
    return state.phase is Phase.INITIATIVE or (state.phase is Phase.MOVEMENT and not moving)


def _begin_change(state: Theater, hex: str) -> TheaterTransition:
    if not between_moves(state):
        raise Refusal("The war can only be changed between turns, or before a side moves.")
    if hex not in state.map.hexes:
        raise Refusal(f'"{hex}" is not a hex of this map.')
    return TheaterTransition(state)


def _end_change(game: TheaterTransition) -> Theater:
    game.show_stacks(*SIDES)
    # Renumber the prompts, so that an order chosen before the change is refused as stale.
    for side in SIDES:
        force = game.force(side)
        game.put_force(side, evolve(force, answers=force.answers + 1))
    return game.state


def reveal(state: Theater, side: Side, hex: str, radius: int = 1) -> Theater:
    """`side` sees the enemy's blocks around `hex` face up, for a turn."""
    game = _begin_change(state, hex)
    around = (each for each in state.map.hexes if distance(hex, each) <= radius)
    enemy = game.force(side.enemy)
    face_up = tuple(sorted({*enemy.face_up_hexes, *around}))
    game.put_force(side.enemy, evolve(enemy, face_up_hexes=face_up))
    return _end_change(game)


def stop_production(state: Theater, city: str) -> Theater:
    """The city produces nothing, for a turn."""
    game = _begin_change(state, city)
    if city not in state.map.cities:
        raise Refusal(f"{state.map.place(city)} is not a city.")
    game.state = evolve(game.state, stopped=tuple(sorted({*state.stopped, city})))
    return _end_change(game)


def cut_route(state: Theater, side: Side, hex: str) -> Theater:
    """No route of `side` passes `hex`, for a turn."""
    game = _begin_change(state, hex)
    force = game.force(side)
    game.put_force(side, evolve(force, cuts=tuple(sorted({*force.cuts, hex}))))
    return _end_change(game)


def change_steps(state: Theater, side: Side, hex: str, steps: int) -> Theater:
    """Add steps to the weakest of a side's blocks there, or take them from the strongest.

    It stops early once every block there is at full strength, or none is left.
    """
    game = _begin_change(state, hex)
    for _ in range(abs(steps)):
        blocks = sorted(blocks_at(game.state, side, hex), key=lambda block: block.steps)
        if not blocks:
            break
        weakest, strongest = blocks[0], blocks[-1]
        if steps < 0:
            game.set_steps(strongest, strongest.steps - 1)
        elif weakest.steps < FULL_STEPS:
            game.set_steps(weakest, weakest.steps + 1)
    return _end_change(game)


def front(state: Theater, side: Side) -> list[Place]:
    """The settlements that are near both sides, nearest first, from what both sides can see."""

    def distance_to(other: Side, hex: str) -> int:
        held = (each for each, holder in state.control.items() if holder is other)
        return min((distance(hex, each) for each in (*state.forces[other].shown, *held)), default=0)

    settlements = state.map.settlements
    depths = {hex: max(distance_to(each, hex) for each in SIDES) for hex in settlements}
    deepest = max(FRONT_DEPTH, min(depths.values()))
    # The enemy's nearest city supplies the front, so it counts however far back it is.
    enemy_cities = [hex for hex in state.map.cities if state.control.get(hex) is side.enemy]
    nearest_city = min(enemy_cities, key=depths.__getitem__, default="")
    return [
        Place(hex, settlements[hex].name, settlements[hex].value, state.control.get(hex))
        for hex in sorted(depths, key=depths.__getitem__)
        if depths[hex] <= deepest or hex == nearest_city
    ]
