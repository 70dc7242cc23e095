"""Fighting on a map, by keys."""

import pytest
from attrs import evolve

from ctov_tui.kernel.squares import Square
from tests.playing import YARD, act, answer, on_a_map, seat_players
from tests.screens import Screen
from tests.ui.test_plain import Reader

pytestmark = pytest.mark.usefixtures("quick_disk")


def drawn_at(screen, x, y):
    """The map starts under the top line, after a margin."""
    return screen.rows[y + 1].ljust(80)[x + 1]


def post(table, number=0):
    return table.state.fight.post(table.state.team[number].id)


def test_a_player_sees_what_the_team_sees_and_the_commander_sees_all(home):
    table, _ = on_a_map(home)
    ana, commander = Screen(home, session=seat_players(table, "Ana")[0]), Screen(home, table)
    assert [drawn_at(ana, *square) for square in ((1, 1), (17, 1), (25, 3))] == ["T", "a", " "]
    assert drawn_at(commander, 25, 3) == "!"
    assert "To go Hit Sees" in ana.prose and "a Guard 9 1 TU" in ana.prose
    assert "unseen" in commander.text and "unseen" not in ana.text


def test_in_a_crowd_the_enemy_with_a_clear_shot_keeps_a_row(home):
    table, session = on_a_map(home)
    act(session, "fight", arrival="quiet", count="12", name="Late")
    last = table.state.fight.enemies[-1]
    act(session, "place", who=last.id, where="square", square="0,0")
    screen = Screen(home, session=seat_players(table, "Ana")[0])
    assert f" {table.state.fight.public_id(last)} Late " in screen.text and " Also " in screen.text


def test_a_move_is_two_keys_and_says_first_what_it_would_do(home):
    table, _ = on_a_map(home)
    screen = Screen(home, table).press("m")
    assert "Move or flank: Tolliver" in screen.text and "Flanks Guard (a)." in screen.text
    assert "There: cover from Guard (a)." in screen.text and "No check." in screen.text
    screen.press("enter")
    assert drawn_at(screen, *post(table).move.to) == "*" and "moves" in screen.rows[2]
    assert "Move or flank: Ueda" in screen.press("m").text


def test_tab_arrows_and_space_choose_the_square_and_the_soldier(home):
    table, _ = on_a_map(home)
    screen = Screen(home, table).press("m", " ", "shift+tab")
    assert "Ueda stays put" in screen.text
    assert "Nobody can stop on low cover" in screen.press("right").text
    before = table.state
    assert "Move or flank: Ueda" in screen.press("enter").text and table.state is before
    assert "4 m, 1 round, climbs low cover" in screen.press("right").text
    assert "Crosses 2 m in sight of Guard (a)" in screen.text and "Significant risk" in screen.text
    assert drawn_at(screen, 3, 2) == "X" and "NO COVER from Guard (a)" in screen.text
    screen.press("enter")
    assert (post(table, 0).move, post(table, 1).move.to) == (None, Square(3, 2))


def test_the_cursor_stops_at_the_edge_and_escape_forgets_the_square(home):
    screen = Screen(home, on_a_map(home)[0]).press("m")
    first = screen.text
    screen.press(*["home"] * 5, *["up"] * 9)
    assert drawn_at(screen, 0, 0) == "X"
    assert screen.press("escape", "m").text == first


def test_covering_fire_and_smoke_are_aimed_with_the_same_cursor(home):
    table, _ = on_a_map(home)
    screen = Screen(home, table).press("b")
    assert "Covering fire: Ueda" in screen.text and "Pins Guard (a)" in screen.text
    assert "from every enemy" in screen.press("enter", "s").prose
    screen.press("enter")
    assert post(table, 1).covering == Square(17, 1)
    assert drawn_at(screen, *post(table).smoke) == "^"
    assert "%%%%%" in screen.press("r").text


def test_two_players_give_orders_at_once(home):
    table, _ = on_a_map(home)
    ana, ben = (Screen(home, session=each) for each in seat_players(table, "Ana", "Ben"))
    ana.press("m", "shift+tab", "left")
    ben.press("m", "shift+tab", "left", "enter")
    ana.press("enter")
    assert [post(table, number).move.to for number in (1, 2)] == [Square(0, 2), Square(0, 3)]


def test_a_square_that_another_player_has_just_taken_is_refused(home):
    table, _ = on_a_map(home)
    ana, ben = (Screen(home, session=each) for each in seat_players(table, "Ana", "Ben"))
    ana.press("m", "shift+tab", "left")
    ben.press("m", "shift+tab", "left", "up", "enter")
    assert "Walsh is going there" in ana.press("enter").text and post(table, 1).move is None


def test_the_end_of_the_fight_does_not_strand_a_player_on_the_map(home):
    table, commander = on_a_map(home)
    screen = Screen(home, session=seat_players(table, "Ana")[0]).press("m")
    answer(commander, "withdraw", how="ruled")
    assert "The fight is over" in screen.press("left", "tab").text
    assert type(screen.press("enter").app.screen).__name__ == "StoryScreen"


def test_a_large_map_scrolls_with_the_cursor(home):
    rows = [row + "." * 59 + "~" for row in YARD.rows] + ["." * 90] * 20
    screen = Screen(home, on_a_map(home, evolve(YARD, grid="\n".join(rows)))[0]).press("m")
    assert "~" not in screen.rows[1]
    screen.press(*["end"] * 18, *["up"] * 9)
    assert screen.rows[2][44] == "~" and screen.rows[1][44] == "X"


def test_the_map_keeps_its_place_under_a_check(home):
    rows = [*YARD.rows, *["." * 30] * 4, "~" * 30]
    screen = Screen(home, on_a_map(home, evolve(YARD, grid="\n".join(rows)))[0])
    screen.press("m", "shift+tab", "right", "right", "enter", "r")
    assert "moves under fire" in screen.text and drawn_at(screen, 0, 11) == "~"


def test_the_commander_paints_several_squares_and_moves_an_enemy(home):
    table, _ = on_a_map(home)
    screen = Screen(home, table).command("Paint the ground")
    screen.press("enter", "down", "enter", "escape")
    assert [row[15] for row in table.state.fight.board.map.rows[3:5]] == ["=", "="]
    screen.command("Move anyone").press("pageup", "pageup", *["home"] * 3, "up", "enter")
    assert drawn_at(screen, 10, 2) == "b" and "Enemy in sight: Guard (b)" in screen.text


def test_a_mission_s_map_is_prepared_with_the_cursor(home):
    table, commander = on_a_map(home)
    answer(commander, "withdraw", how="ruled")
    screen = Screen(home, table).command("Draw on a map").press("enter")
    screen.press(" ", "ally", "enter", "left", "enter", "escape")
    (drawn,) = table.state.mission.maps
    assert drawn.rows[3][15] == "=" and len(drawn.allies) == 1


def test_the_list_beside_the_map_names_each_med_evac_duty(home):
    table, commander = on_a_map(home)
    act(commander, "wound", who="ueda", what="bleed")
    screen = Screen(home, table)
    assert "BLEEDING OUT" in screen.rows[3] and "has not been called" in screen.text
    assert screen.rows[4].endswith("First Aid") and screen.rows[5].endswith("radio")


def test_the_plain_mode_names_its_destinations_and_plays_the_same_move(home):
    table, commander = on_a_map(home)
    reader = Reader(session=commander)
    assert (
        "Guard (a): 16 m east of Tolliver, 9 Damage to go, hits for 1, sees Tolliver" in reader.text
    )
    listed = reader.type("m", "")
    assert "\n1. low cover, " in listed and "flanks Guard (a)" in listed
    assert "Flanks Guard (a)." in reader.type("1")
    reader.type("")
    assert post(table).move.to
    assert "is not a square of this map" in reader.type("m", "", "another", "99,2")
