"""Which moves a side is told about before its next decision."""

from attrs import evolve

from ctov_tui.table.log import Line
from ctov_tui.theater.model.sides import SEATS
from ctov_tui.ui.theater.news import news
from tests.theater.sandtable import FIRST, SECOND, Sandtable


def moves_told(war, side):
    """The log is reworded first, to show that nothing depends on its words."""
    heard = [event for event in war.events if event.reaches(SEATS[side])]
    log = [Line(1, n, evolve(event, text=event.text.upper())) for n, event in enumerate(heard)]
    return [each.text for each in news(log, 0, war.view(side)) if each.kind == "BlocksMoved"]


def test_a_side_is_told_the_enemys_moves_and_not_its_own():
    blue = ["BLUE'S BLOCKS LEAVE H3.", "BLUE'S BLOCKS ARRIVE AT G3."]
    red = ["RED'S BLOCKS LEAVE H6.", "RED'S BLOCKS ARRIVE AT G7."]
    war = Sandtable("marine 4 H3", "marine 4 H6").move("ma1 G3").do("done")
    assert (moves_told(war, FIRST), moves_told(war, SECOND)) == ([], blue)
    war.move("ma1 G7").do("done")
    assert (moves_told(war, FIRST), moves_told(war, SECOND)) == (red, [])
    assert moves_told(war.next_turn(), FIRST) == red
