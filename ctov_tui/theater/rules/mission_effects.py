"""What a mission can do to a running theater. This is our own addition to the game.

Each function returns the changed theater, or raises `Refusal`. Changes wait for a lull: between
turns, or at a side's movement before it has moved a block. Those that last "for a turn" end with
the next production.
"""

from attrs import evolve, frozen

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.model.tables import FULL_STEPS
from ctov_tui.theater.transition import TheaterTransition, present

FRONT_DEPTH = 3


@frozen
class Place:
    hex: str
    name: str
    value: int
    holder: Side | None


def in_a_lull(state: Theater) -> bool:
    moving = any(block.moved for block in state.forces[state.active].blocks)
    return state.phase is Phase.INITIATIVE or (state.phase is Phase.MOVEMENT and not moving)


def _open(state: Theater, hex: str) -> TheaterTransition:
    if not in_a_lull(state):
        raise Refusal("The war can only be changed between turns, or before a side moves.")
    if hex not in state.map.hexes:
        raise Refusal(f'"{hex}" is not a hex of this map.')
    return TheaterTransition(state)


def _close(game: TheaterTransition) -> Theater:
    game.show(*SIDES)
    # An answer given to the old position must not fit the new one.
    for side in SIDES:
        game.put_force(side, evolve(game.force(side), answers=game.state.forces[side].answers + 1))
    return game.state


def reveal(state: Theater, side: Side, hex: str, radius: int = 1) -> Theater:
    """`side` sees the enemy's blocks around `hex` face up, for a turn."""
    game = _open(state, hex)
    around = (each for each in state.map.hexes if distance(hex, each) <= radius)
    game.put_force(
        side.enemy,
        evolve(
            game.force(side.enemy),
            watched=tuple(sorted({*state.forces[side.enemy].watched, *around})),
        ),
    )
    return _close(game)


def stop_production(state: Theater, city: str) -> Theater:
    game = _open(state, city)
    if city not in state.map.cities:
        raise Refusal(f"{state.map.place(city)} is not a city.")
    game.state = evolve(game.state, stopped=tuple(sorted({*state.stopped, city})))
    return _close(game)


def cut_route(state: Theater, side: Side, hex: str) -> Theater:
    """No route of `side` passes `hex`, for a turn."""
    game = _open(state, hex)
    game.put_force(
        side, evolve(game.force(side), cuts=tuple(sorted({*state.forces[side].cuts, hex})))
    )
    return _close(game)


def change_steps(state: Theater, side: Side, hex: str, steps: int) -> Theater:
    """Add steps to the weakest of a side's blocks there, or take them from the strongest.

    Steps that no block can take, or give, are ignored.
    """
    game = _open(state, hex)
    for _ in range(abs(steps)):
        blocks = sorted(present(game.state, side, hex), key=lambda block: block.steps)
        if not blocks or (steps > 0 and blocks[0].steps == FULL_STEPS):
            break
        block, change = (blocks[0], 1) if steps > 0 else (blocks[-1], -1)
        game.put_block(evolve(game.current(block), steps=block.steps + change))
    return _close(game)


def front(state: Theater, side: Side) -> list[Place]:
    """The settlements where the two sides are closest, as `side` knows them, the hottest first."""

    def gap(hex: str, to: Side) -> int:
        held = (each for each, holder in state.control.items() if holder is to)
        return min((distance(hex, each) for each in (*state.forces[to].shown, *held)), default=0)

    depths = {hex: max(gap(hex, each) for each in SIDES) for hex in state.map.settlements}
    deepest = max(FRONT_DEPTH, min(depths.values()))
    # However deep it lies, the enemy's nearest city is where the front is fed from.
    cities = [hex for hex in state.map.cities if state.control.get(hex) is side.enemy]
    base = min(cities, key=depths.__getitem__, default="")
    return [
        Place(
            hex,
            state.map.settlements[hex].name,
            state.map.settlements[hex].value,
            state.control.get(hex),
        )
        for hex in sorted(depths, key=depths.__getitem__)
        if depths[hex] <= deepest or hex == base
    ]
