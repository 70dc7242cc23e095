"""A form's draft belongs to its subject, and no other seat changes it under the typist."""

from ctov_tui.kernel.seats import Role
from ctov_tui.table.session import Session
from tests.playing import act, answer, demo_at, in_the_field, seat_players
from tests.screens import Screen


def test_an_abandoned_edit_never_lands_on_someone_else(home):
    table, commander = in_the_field(home)
    for name in ("Baker", "Miller", "Priest"):
        act(commander, "hub-people", which="(new)", name=name)
    screen = Screen(home, table).press("h", "right").go_to("Miller").press("enter", " the Second")
    screen.press("escape")
    baker = table.state.mission.people[0]
    act(commander, "hub-people", which=baker.id, remove="yes")
    assert "Miller" in screen.selected
    screen.go_to("Priest").press("enter", "!", "enter")
    assert [each.name for each in table.state.mission.people] == ["Miller", "Priest!"]
    assert "Priest!" in screen.selected
    assert "Miller the Second" in screen.press("up", "enter").selected


def test_a_draft_about_a_soldier_who_has_gone_is_not_applied_to_the_next(home):
    table, commander = in_the_field(home)
    first, second = table.state.team[:2]
    screen = Screen(home, table).command("numbers").go_to("Ammunition").press("3", "escape")
    act(commander, "retire", who=first.id, replace="no")
    screen.command("numbers").press("enter")
    assert table.state.soldier(second.id).ammo == second.ammo


def test_an_edit_shows_what_it_showed_and_does_not_put_back_anothers_change(home):
    table, commander = in_the_field(home)
    leader = table.state.team[0].id
    screen = Screen(home, table).command("numbers").go_to("Ammunition").press("1")
    act(commander, "numbers", who=leader, morale="5")
    assert "Morale < 12 >" in screen.press("0").prose
    assert '"Morale" changed to 5 while this form was open' in screen.press("enter").prose
    assert "Morale < 5 >" in screen.prose and table.state.soldier(leader).ammo == 15
    screen.press("enter")
    assert (table.state.soldier(leader).morale, table.state.soldier(leader).ammo) == (5, 10)


def test_two_players_who_make_soldiers_at_once_each_get_the_sheet_they_saw(home):
    table, _ = demo_at(home, "muster")
    seats = (Session(table, table.access.invite(Role.SOLDIER, name)[0].seat) for name in "AB")
    ana, ben = (Screen(home, session=each).press("m") for each in seats)
    ana.press("Alva", "ctrl+r")
    shown = ben.press("Berg", "ctrl+r").rows
    ana.press("enter")
    assert ben.rows == shown
    ben.press("enter")
    assert [table.state.soldier(id).mos.id for id in ("alva", "berg")] == ["linguist", "linguist"]


def test_pressing_undo_again_and_again_undoes_only_what_is_named(home):
    table, _ = demo_at(home, "choice")
    screen = Screen(home, table).press("uuu")
    assert "open already" in screen.text
    assert "Take back" not in screen.press("enter").text


def test_a_confirmation_whose_meaning_has_changed_is_shown_again(home):
    table, commander = demo_at(home, "scene")
    answer(commander, "go")
    screen = Screen(home, table).press("u")
    answer(commander, "way-1")
    before = table.state
    assert "something different" in screen.press("enter").prose and table.state is before


def test_in_a_window_that_is_too_small_a_typed_letter_does_not_quit(home):
    screen = Screen(home, in_the_field(home)[0]).press("n", "A ").resize(79, 24).press("q")
    assert not screen.finished and "Ctrl+C" in screen.prose
    assert "SAFETY PAUSE" in screen.press("ctrl+p").text


def test_the_log_goes_on_above_an_open_form(home):
    table, commander = in_the_field(home)
    screen = Screen(home, session=seat_players(table, "Ana")[0]).press("y", "As I was say")
    act(commander, "narrate", text="A door slams.")
    assert screen.text.index("A door slams.") < screen.text.index("As I was say")
