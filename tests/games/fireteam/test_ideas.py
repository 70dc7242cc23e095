"""The Commander's suggestions for improvising."""

import pytest

from tests.playing import act, demo_at, in_the_field, said, seat_players
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


def test_an_idea_is_the_commanders_until_it_is_used_and_draws_no_dice(home):
    table, session = demo_at(home, "choice")
    (ana,) = seat_players(table, "Ana")
    bookkeeping, heard = table.bookkeeping, said(ana)
    screen = Screen(home, session=session).press("i", "right", "down")
    first = screen.text
    assert screen.press("right").text.replace("< 2 >", "< 1 >") != first
    shown = screen.press("down", "p").prose
    screen.press("enter")
    person = table.state.mission.people[-1]
    assert person.hidden and person.demeanor in shown and person.notes in shown
    assert said(ana) == heard
    act(session, "table-idea", kind="disasters", use="tell")
    assert len(said(ana)) == len(heard) + 1
    assert (table.bookkeeping.drawn, table.bookkeeping.drawn_in_secret) == (
        bookkeeping.drawn,
        bookkeeping.drawn_in_secret,
    )


def test_every_complication_can_go_on_the_hub(home):
    table, session = in_the_field(home)
    for _ in range(12):
        act(session, "table-idea", kind="complications", use="shown")
    assert len({hazard.text for hazard in table.state.mission.hazards}) == 12
