"""What a command records beside the new state."""

from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.transition import TheaterTransition
from tests.theater.sandtable import FIRST, SECOND, Sandtable


def test_an_account_keeps_its_last_60_lines():
    game = TheaterTransition(Sandtable().state)
    for number in range(70):
        game.log("BlocksMoved", str(number))
    game.log("BlockFired", "Not kept")
    assert game.force(SECOND).account == tuple(map(str, range(10, 70)))


def test_showing_stacks_reveals_something_only_if_they_have_changed():
    game = TheaterTransition(Sandtable("marine 4 A1").state)
    game.show_stacks(FIRST)
    assert not game.revealed
    game.set_steps(game.force(FIRST).blocks[0], 0)
    game.show_stacks(FIRST)
    assert game.revealed


def test_a_new_phase_cannot_be_undone():
    game = TheaterTransition(Sandtable().state)
    game.begin_phase(Phase.PRODUCTION)
    assert game.revealed
