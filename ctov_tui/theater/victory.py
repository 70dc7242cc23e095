"""Who is ahead, and how the war ends."""

from attrs import frozen

from ctov_tui.kernel.events import Tone
from ctov_tui.theater.play import Play
from ctov_tui.theater.sides import SIDES, Side
from ctov_tui.theater.state import Phase, Theater


@frozen
class Standing:
    held: dict[Side, int]
    """City value."""
    total: int
    needed: int
    """It wins outright at the end of a turn."""
    lost: dict[Side, int]
    """Steps, in battle."""

    @property
    def level(self) -> bool:
        return self.held[Side.FIRST] == self.held[Side.SECOND]


def standing(state: Theater) -> Standing:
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
    return Standing(held, total, -(-3 * total // 4), lost)


def tally(names: dict[Side, str], numbers: dict[Side, int]) -> str:
    return ", ".join(f"{names[side]} {numbers[side]}" for side in SIDES)


def result(names: dict[Side, str], winner: Side | None) -> str:
    return f"{names[winner]} wins the war" if winner else "The war is drawn"


def decided(state: Theater) -> bool:
    """Whether the war ends with this turn."""
    score = standing(state)
    return max(score.held.values()) >= score.needed or state.turn >= state.terms.turns


def end_war(play: Play) -> None:
    state, score, names = play.state, standing(play.state), play.state.terms.names
    by_losses = score.level and state.options.tie_break
    merit = {side: -score.lost[side] if by_losses else score.held[side] for side in SIDES}
    winner = next((side for side in SIDES if merit[side] > merit[side.enemy]), None)
    for side in SIDES:
        # Nothing is left to hide.
        play.update(side, watched=tuple(sorted({block.hex for block in state.forces[side].blocks})))
    play.enter(Phase.OVER)
    play.set(winner=winner)
    losses = f" Steps lost: {tally(names, score.lost)}." * by_losses
    text = f"{result(names, winner)}. Cities: {tally(names, score.held)}.{losses}"
    play.log("WarEnded", text, Tone.HEADING)
