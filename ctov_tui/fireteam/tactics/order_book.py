"""Who has been given orders this round, so that forms and suggestions go on to the others."""

from collections.abc import Sequence

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


def mark_ordered(game: Transition, *soldiers: str) -> None:
    ordered = dict.fromkeys((*game.board.ordered, *soldiers))
    game.board = evolve(game.board, ordered=tuple(ordered))


def unordered(state: Campaign, soldiers: Sequence[Soldier]) -> list[Soldier]:
    """A player who is ready has chosen for all their Soldiers, even those who are to stay put."""
    ordered = Grid(state).board.ordered
    return [each for each in soldiers if each.id not in ordered and each.seat not in state.ready]


def unordered_first(state: Campaign, soldiers: Sequence[Soldier]) -> str:
    return (unordered(state, soldiers) or soldiers)[0].id
