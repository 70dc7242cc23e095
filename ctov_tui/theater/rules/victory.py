"""Who is ahead, and how the war ends."""

from fractions import Fraction
from math import ceil

from attrs import evolve, frozen

from ctov_tui.kernel.events import Tone
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.transition import TheaterTransition

WINNING_SHARE = Fraction(3, 4)


@frozen
class CityCount:
    held: dict[Side, int]
    """The value of the cities that each side holds."""
    total: int
    needed: int
    """The value that wins outright at the end of a turn."""
    lost: dict[Side, int]
    """The steps that each side has lost in battle."""

    @property
    def tied(self) -> bool:
        return self.held[Side.FIRST] == self.held[Side.SECOND]


def city_count(state: Theater) -> CityCount:
    cities = state.map.cities
    held = {
        side: sum(
            value
            for hex, value in cities.items()
            if state.control.get(hex) is side and hex not in state.forces[side.enemy].shown
        )
        for side in SIDES
    }
    total, lost = sum(cities.values()), {side: state.forces[side].lost for side in SIDES}
    return CityCount(held, total, ceil(WINNING_SHARE * total), lost)


def tally(names: dict[Side, str], numbers: dict[Side, int]) -> str:
    return ", ".join(f"{names[side]} {numbers[side]}" for side in SIDES)


def result(names: dict[Side, str], winner: Side | None) -> str:
    return f"{names[winner]} wins the war" if winner else "The war is drawn"


def decided(state: Theater) -> bool:
    """Whether the war ends with this turn."""
    score = city_count(state)
    return max(score.held.values()) >= score.needed or state.turn >= state.terms.turns


def end_war(game: TheaterTransition) -> None:
    state, score, names = game.state, city_count(game.state), game.state.terms.names
    by_losses = score.tied and state.options.tie_break
    merit = {side: -score.lost[side] if by_losses else score.held[side] for side in SIDES}
    winner = next((side for side in SIDES if merit[side] > merit[side.enemy]), None)
    # Each side may now see all of the other's blocks.
    for side in SIDES:
        force = game.force(side)
        occupied = tuple(sorted({block.hex for block in force.blocks}))
        game.put_force(side, evolve(force, face_up_hexes=occupied))
    game.begin_phase(Phase.OVER)
    game.state = evolve(game.state, winner=winner)
    losses = f" Steps lost: {tally(names, score.lost)}." if by_losses else ""
    text = f"{result(names, winner)}. Cities: {tally(names, score.held)}.{losses}"
    game.log("WarEnded", text, Tone.HEADING)
