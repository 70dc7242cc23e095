"""Several seats at one table."""

import pytest

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.storage.access import Access
from ctov_tui.table.session import Attendance, Session
from ctov_tui.ui.wording import narration
from tests.playing import (
    act,
    answer,
    demo_at,
    demo_with_no_map_at,
    in_the_field,
    kind,
    said,
    seat_players,
)
from tests.screens import Screen


@pytest.fixture
def party(home):
    table, commander = in_the_field(home)
    return table, commander, *seat_players(table, "Ana", "Ben")


def call_check(table, commander, faces=None):
    """Ana's Soldier leads."""
    act(commander, "check", skill="security", lead=table.state.team[1].id)
    if faces:
        act(commander, "table-dice")


def test_offers_of_help_that_cross_both_count_and_a_late_one_is_refused(home):
    table, commander = in_the_field(home)
    ana, ben, cy = seat_players(table, "Ana", "Ben", "Cy")
    call_check(table, commander)
    bens, cys = (each.seat_view().prompts[0] for each in (ben, cy))
    assert commander.seat_view().attendance.awaited == ("Ana", "Ben", "Cy")
    ben.submit(Command("offer", bens.id))
    cy.submit(Command("offer", cys.id))
    assert len(table.state.stack[-1].pool.helpers) == 3
    answer(ana, "roll")
    with pytest.raises(Refusal, match="moved on"):
        ben.submit(Command("pass", bens.id))


def test_one_answer_sent_twice_counts_once(party):
    table, commander, ana, ben = party
    call_check(table, commander)
    answer(ben, "pass")
    roll = Command("roll", ana.seat_view().prompts[0].id)
    commander.submit(roll)
    drawn = table.bookkeeping.drawn
    with pytest.raises(Refusal, match="moved on"):
        ana.submit(roll)
    assert table.bookkeeping.drawn == drawn


def test_nobody_spends_anothers_morale(party):
    table, commander, ana, ben = party
    call_check(table, commander, faces=True)
    answer(ben, "offer")
    answer(ana, "roll")
    dice = sum(each.count for each in ana.seat_view().prompts[0].dice)
    answer(ana, "faces", faces="6" * 4 + "1" * (dice - 4))
    _, gunner, medic, _ = (each.id for each in table.state.team)
    split = {f"morale-{id}": "0" for id in table.state.stack[-1].pool.members}
    split |= {f"morale-{gunner}": "2", f"morale-{medic}": "2"}
    answer(ana, "share", **split)
    assert kind(ben) == "share"
    with pytest.raises(Refusal):
        ana.submit(Command("agree", ben.seat_view().prompts[0].id))
    answer(ben, "refuse")
    assert [each.morale for each in table.state.team] == [12, 8, 8, 8]
    answer(ana, "share", **split)
    answer(ben, "agree")
    assert [each.morale for each in table.state.team] == [12, 6, 6, 8]


def test_the_commander_approves_a_skill_that_is_not_listed(party):
    table, commander, ana, ben = party
    call_check(table, commander)
    answer(ben, f"help-{table.state.team[2].id}", value="first-aid")
    answer(ana, "roll")
    assert (kind(commander), kind(ana)) == ("approve", None)
    answer(commander, "approve")
    assert ana.seat_view().view.rolled


def test_a_player_asks_for_a_check(party):
    table, commander, ana, _ = party
    act(ana, "check", title="pick the lock", skill="engineering")
    assert kind(commander) == "request"
    answer(commander, "grant")
    assert ana.seat_view().prompts[0].title.startswith("pick the lock")
    assert table.state.requests == ()


def test_a_players_undo_stops_at_a_roll_and_at_another_seat(party):
    table, commander, ana, ben = party
    call_check(table, commander)
    answer(ben, "offer")
    with pytest.raises(Refusal, match="Undo stops"):
        act(ana, "table-undo")
    act(ben, "table-undo")
    answer(ben, "pass")
    answer(ana, "roll")
    with pytest.raises(Refusal, match="Undo stops"):
        act(ana, "table-undo")


@pytest.mark.parametrize(
    "action", ["numbers", "fight", "hub-mission", "table-rewind", "table-invite", "table-dice"]
)
def test_a_player_cannot_do_what_is_the_commanders(party, action):
    with pytest.raises(Refusal, match="not possible"):
        act(party[2], action)


def test_a_spectator_sees_the_teams_view_and_decides_nothing(party):
    table, commander, ana, _ = party
    guest = Session(table, table.access.invite(Role.SPECTATOR)[0].seat)
    call_check(table, commander)
    assert (guest.seat_view().view, guest.page("hub")) == (ana.seat_view().view, ana.page("hub"))
    assert guest.seat_view().prompts == ()
    assert {action.id for action in guest.actions()} == {
        "boundary",
        "table-talk",
        "table-note",
        "table-journal",
        "table-roll",
        "table-find",
    }


def test_a_whisper_reaches_one_seat(party):
    _, commander, ana, ben = party
    act(ana, "table-talk", text="psst", to="ben")
    act(ana, "table-talk", text="hello")
    assert said(ana)[-2:] == said(ben)[-2:] == ["<Ana to Ben> psst", "<Ana> hello"]
    assert not any("psst" in text for text in said(commander))


def test_the_advisor_stands_in_until_the_player_is_back(party):
    table, commander, ana, ben = party
    ana.close()
    ben.close()
    call_check(table, commander)
    act(commander, "table-advisor")
    assert set(table.bookkeeping.advised) == {"ana", "ben"}
    assert any(" Cost. " in text for text in said(commander))
    ana = Session(table, ana.seat)
    ana.arrive()
    assert table.bookkeeping.advised == ("ben",)
    assert ana.missed_summary().startswith("You may have missed")


def test_only_the_commander_ends_a_pause_while_there_is_one(party):
    _, commander, ana, ben = party
    ana.pause()
    with pytest.raises(Refusal, match="Commander resumes"):
        ben.resume()
    commander.close()
    ben.resume()
    assert not ana.seat_view().paused


def test_another_seats_action_moves_no_cursor_and_wipes_no_typing(home, party):
    table, commander, ana, ben = party
    call_check(table, commander)
    screen = Screen(home, session=ana).go_to("leads")
    selected = screen.selected
    answer(ben, "offer")
    act(commander, "comradery", total="5")
    assert screen.selected.split()[:4] == selected.split()[:4]
    screen.press("y", "half a sen")
    answer(commander, "roll")
    ben.pause()
    assert "SAFETY PAUSE" in screen.text
    commander.resume()
    screen.press("tence", "enter")
    assert said(ben)[-1] == "<Ana> half a sentence"


def test_an_answer_that_crosses_a_change_of_question_is_refused(home, party):
    table, commander, ana, ben = party
    call_check(table, commander)
    answer(ben, "pass")
    screen = Screen(home, session=commander)
    answer(ana, "roll")
    rolled = table.state
    screen.key("enter")
    assert table.state is rolled
    assert "The question changed" in screen.text
    screen.press("enter", "enter")
    assert table.state is not rolled


def test_the_bell_rings_when_it_becomes_your_turn(home, party):
    table, commander, ana, _ = party
    screen = Screen(home, session=ana)
    act(commander, "narrate", text="Quiet.")
    assert "Waiting for Commander" in screen.text
    assert screen.bells == 0
    call_check(table, commander)
    assert "Roll" in screen.selected
    assert screen.bells == 1


def test_codes_are_long_kept_only_as_hashes_and_forgiving_to_type(tmp_path):
    access = Access(tmp_path)
    invitation, code = access.invite(Role.SOLDIER, "Zoë Q")
    assert invitation.user == "zoe-q"
    assert 30 ** len(code.replace("-", "")) > 2**64
    assert code not in access.path.read_text()
    assert access.path.stat().st_mode & 0o077 == 0
    assert invitation.admits(code.upper().replace("-", " "))
    assert not invitation.admits(code[:-1]) and not invitation.admits("")
    access.revoke("zoe-q")
    assert not access.find("zoe-q").admits("")
    assert access.invite(Role.SOLDIER, "Zoë Q")[0].user == "zoe-q-2"


def test_a_player_with_no_soldier_is_named_and_can_make_one_at_any_time(home):
    table, commander = demo_at(home, "briefing")
    ana = Session(table, table.access.invite(Role.SOLDIER, "Ana")[0].seat)
    ana.arrive()
    act(commander, "comradery")
    assert "No Soldier yet: Ana." in commander.seat_view().prompts[0].lines
    screen = Screen(home, session=ana).press("m", "Alva")
    answer(commander, "go")
    screen.press("rez", "ctrl+r", "enter")
    assert table.state.soldier("alvarez").seat == "ana"


def test_the_help_that_is_suggested_is_the_best_one(party):
    table, commander, ana, ben = party
    act(commander, "check", skill="fieldcraft", lead=table.state.team[1].id)
    answer(ana, "skill", value="fieldcraft")
    answer(commander, f"help-{table.state.team[0].id}", value="-")
    act(commander, "seat", who=table.state.team[0].id, seat="ben")
    prompt = next(
        each for each in ben.seat_view().prompts if table.state.team[0].name in each.title
    )
    ben.submit(Command("offer", prompt.id))
    assert [use.item.id for use in table.state.stack[-1].pool.gear] == ["binoculars"]


def test_the_commander_answering_for_a_player_is_logged(party):
    table, commander, ana, ben = party
    call_check(table, commander)
    answer(ben, "pass")
    answer(commander, "roll")
    assert "The Commander answers for Ana." in said(ana)


def test_the_commanders_enter_does_not_answer_for_a_player_by_accident(home, party):
    table, commander, _, ben = party
    call_check(table, commander)
    answer(ben, "pass")
    screen, before = Screen(home, session=commander), table.state
    assert "Ana is here" in screen.press("enter").text and table.state is before
    assert screen.press("enter").session.seat_view().view.rolled


def test_talk_and_topics_show_on_the_pause_but_the_scene_does_not(home):
    table, commander = in_the_field(home)
    ana, ben = seat_players(table, "Ana", "Ben")
    act(commander, "narrate", text="The scene")
    ana.pause()
    act(ana, "table-talk", text="Can we skip this?")
    act(ana, "table-talk", text="For Ben", to=ben.seat.id)
    act(ben, "boundary", topic="spiders")
    shown = Screen(home, session=commander).text
    assert "<Ana> Can we skip this?" in shown and "spiders" in shown
    assert "For Ben" not in shown and "The scene" not in shown


def test_enter_alone_revokes_nobody(home):
    table, commander = in_the_field(home)
    seat_players(table, "Ana")
    screen = Screen(home, session=commander).command("revoke").press("enter")
    assert "choose an invitation" in screen.text and len(table.seats()) == 1


@pytest.mark.parametrize("width", range(30, 75, 5))
def test_the_tables_line_is_never_cut_short(width):
    names = ("Commander", "Bo Müller", "Anastasia", "Bartholomew")
    assert len(narration.table_line(Attendance(names, names[:1], names), width, True)) <= width


def ready_for_round_one(home):
    table, commander = demo_with_no_map_at(home, "round")
    answer(commander, "stance", **{each.id: "trade" for each in table.state.team})
    screen = Screen(home, session=seat_players(table, "Ana")[0]).press("enter")
    assert "Ready" not in screen.text
    return commander, screen


def test_the_next_round_finds_the_cursor_on_ready_again(home):
    commander, screen = ready_for_round_one(home)
    answer(commander, "roll")
    assert "round 2" in screen.text and "Ready" in screen.selected


def test_enter_leaves_a_form_whose_question_has_gone(home):
    commander, screen = ready_for_round_one(home)
    screen.press("m")
    answer(commander, "roll")
    assert "Ready" in screen.press("enter").selected
