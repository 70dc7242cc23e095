from ctov_tui.games.war_room.dispatch import answer_one
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.table.turn import Turn


def play_one(table):
    """The computer answers the theater's next question, for whichever side it is put to."""
    turn = Turn(table)
    answer_one(turn)
    turn.play_automatic_steps()
    turn.finish(COMMANDER)
