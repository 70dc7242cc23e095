"""Typing as terminals really send it: by the word, ahead of the screen, and on any layout."""

import pytest

from ctov_tui.ui.keymap import Keymap
from tests.playing import act, demo_at, in_the_field, said, seat_players
from tests.screens import Screen


@pytest.fixture
def field(home):
    table, _ = in_the_field(home)
    return table, Screen(home, table)


@pytest.mark.parametrize(
    ("keys", "result"),
    [
        (b"\x1b\x7fdrives", "He then drives"),
        (b"\x1bbdrives ", "He then drives walks"),
        (b"\x1b[1;3Ddrives ", "He then drives walks"),
        (b"\x1bb\x1bd\x1b[Fruns", "He then runs"),
        (b"\x1bb\x1bb\x1bf\x1bf on", "He then walks on"),
        (b"\x1b[99~ on", "He then walks on"),
    ],
)
@pytest.mark.parametrize("opening", ["n", "m"], ids=["in prose", "in a name"])
def test_alt_keys_edit_by_the_word_and_run_no_command(home, opening, keys, result):
    table = in_the_field(home)[0] if opening == "n" else demo_at(home, "muster")[0]
    screen = Screen(home, table).press(opening, "He then walks").send(keys)
    assert result in screen.selected
    assert not table.bookkeeping.typed_dice


def test_keys_typed_ahead_go_in_order_through_every_kind_of_screen(field):
    _, screen = field
    screen.send(b"nOne\r:narrate\rTwo\rh\x1b[Cl\rnThree\rc\r\r")
    told = [text for text in said(screen.session) if text in ("One", "Two", "Three")]
    assert told == ["One", "Two", "Three"] and screen.session.seat_view().view.rolled


def test_a_short_paste_outside_a_field_runs_no_command(field):
    table, screen = field
    before = table.state
    assert "Pasted text is ignored" in screen.send(b"drives quickly\r").text
    assert (table.state, table.bookkeeping.typed_dice, screen.finished) == (before, False, False)


@pytest.mark.parametrize("key", ["H", "р", "η"], ids=["Caps Lock", "Russian", "Greek"])  # noqa: RUF001
def test_a_shortcut_works_on_any_layout(field, key):
    assert "Mission Hub" in field[1].press(key).rows[0]


def test_an_options_key_works_on_any_layout(home):
    screen = Screen(home, demo_at(home, "pool")[0]).press("к")
    assert screen.session.seat_view().view.rolled


def test_a_key_that_does_nothing_says_so(field):
    assert 'The key "%" does nothing here. : lists commands.' in field[1].press("%").text


def test_a_pause_key_that_is_not_a_character_works_in_a_text_field(home):
    screen = Screen(home, in_the_field(home)[0], keymap=Keymap({"pause": "f5", "hub": ","}))
    assert "SAFETY PAUSE" in screen.press("n", "Wait").key("f5").text
    assert "Mission Hub" in screen.press("r", "escape", ",").rows[0]


def test_half_typed_text_outlives_a_resize_and_a_reconnect(home):
    table, _ = in_the_field(home)
    (ana,), drafts = seat_players(table, "Ana"), {}
    screen = Screen(home, session=ana, drafts=drafts).press("y", "See you at the", "alt+b")
    screen.resize(30, 8).resize(120, 40).press("all ")
    assert "See you at all the" in screen.selected
    screen.stop()
    assert "See you at all the" in Screen(home, session=ana, drafts=drafts).press("y").selected


def test_words_are_not_broken_at_the_margin_of_a_text_field(field):
    screen = field[1].press("n").paste("extraordinarily " * 8)
    rows = [row for row in screen.rows if "extraord" in row]
    assert len(rows) == 3 and all(row.endswith("extraordinarily") for row in rows)
    assert screen.image.cursor == (len(rows[-1]) + 1, screen.rows.index(rows[-1]))


@pytest.mark.parametrize("text", ["[bold]x[/]", "a [/ b"])
def test_users_text_stays_text_in_the_stock_lists(home, text):
    table, commander = in_the_field(home)
    act(commander, "make", name=text)
    screen = Screen(home, table).command("numbers").press(" ")
    assert screen.text.count(text) == 3
    assert (
        f"{text} is one"
        in screen.press("escape", "escape").command("Make a Sol").press("enter").text
    )


@pytest.fixture
def rolling(home):
    table, _ = demo_at(home, "pool")
    return table, Screen(home, table).press("d", "r")


@pytest.mark.parametrize(
    "typed", ["11116666", "1 1 1 1 6 6 6 6", "1,1,1,1, 6,6,6,6", "\uff11" * 4 + "\uff16" * 4]
)
def test_faces_are_taken_as_people_type_them(rolling, typed):
    _, screen = rolling
    assert "[6] [6] [6] [6]" in screen.press(typed).text
    assert screen.press("enter").session.seat_view().view.rolled.dice == (6, 6, 6, 6)


def test_4d6_at_a_roll_is_explained_and_runs_no_command(rolling):
    table, screen = rolling
    before = table.state
    assert '"4d6" names dice, not what they show' in screen.press("4d6", "enter").prose
    assert table.state is before and table.bookkeeping.typed_dice
    assert "Faces: 4" in screen.press("backspace", "backspace").text
    assert "Faces: 4 6\n" in screen.press(" 6 55", "alt+backspace").text
    assert "Faces:\n" in screen.press("ctrl+u").text
