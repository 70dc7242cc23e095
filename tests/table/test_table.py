"""Dice, undo, rewind and the pause."""

import json
from collections import Counter

import pytest

from ctov_tui.games.fireteam.campaigns import console, resume
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.table.dice import die
from tests.playing import act, answer, demo_at, in_the_field, kind, said, take_advice


def test_the_stream_is_fair_and_follows_its_seed():
    faces = Counter(die("1", "drawn", index) for index in range(60_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(9_700 < times < 10_300 for times in faces.values())
    assert [die("1", "drawn", n) for n in range(20)] != [die("2", "drawn", n) for n in range(20)]


def test_real_dice_are_typed_for_any_roll(home):
    table, session = demo_at(home, "pool")
    act(session, "table-dice")
    answer(session, "roll")
    assert [dice.count for dice in session.seat_view().prompts[0].dice] == [4, 4]
    for typed, why in (("123", "takes 8 dice"), ("1234567 1", "1 to 6")):
        with pytest.raises(Refusal, match=why):
            answer(session, "faces", faces=typed)
    answer(session, "faces", faces="6,6,6,6 1 1 2 .")
    assert [pair.commander for pair in session.seat_view().view.rolled.resolution.pairs] == [6] * 4
    assert table.bookkeeping.drawn == 1


def test_switching_back_rolls_what_was_waiting(home):
    _, session = demo_at(home, "pool")
    act(session, "table-dice")
    answer(session, "roll")
    act(session, "table-dice")
    assert session.seat_view().view.rolled


def test_undo_restores_each_earlier_state_even_after_restarts(home, quick_disk):
    table, session = demo_at(home, "boundaries")
    states = []
    while kind(session) != "muster":
        states.append(table.state)
        take_advice(session)
    for number, earlier in enumerate(reversed(states)):
        if number % 7 == 0:
            table.save.close()
            table = resume(home, table.save.folder)
        act(console(table), "table-undo")
        assert table.state == earlier
    assert "Operation Porch Light: Escort" not in said(console(table))


def test_a_prompt_id_never_comes_round_again(home):
    _, session = demo_at(home, "pool")
    stale = session.seat_view().prompts[0].id
    answer(session, "roll")
    act(session, "table-undo")
    assert kind(session) == "pool"
    with pytest.raises(Refusal, match="moved on"):
        session.submit(Command("roll", stale))


def test_undoing_a_roll_asks_first_and_never_deals_the_same_dice(home):
    table, session = demo_at(home, "pool")
    answer(session, "roll")
    assert next(each for each in session.actions() if each.id == "table-undo").has_form
    act(session, "table-undo")
    answer(session, "roll")
    assert table.bookkeeping.drawn == 16


def test_any_roll_can_be_overridden_by_rewinding_to_it(home):
    table, session = in_the_field(home)
    act(session, "fight", arrival="quiet", count="1", toughness="2")
    before = table.state
    answer(session, "roll")
    moments = session.form(Command("table-rewind")).fields[0].choices
    first_roll = [each for each in moments if each.label.startswith("Roll:")][-1]
    act(session, "table-rewind", moment=first_roll.value)
    answer(session, "faces", faces="6 1")
    assert "No enemy is left standing." in said(session)[-1]
    table.save.close()
    table = resume(home, table.save.folder)
    act(console(table), "table-undo")
    act(console(table), "table-undo")
    assert table.state == before


def test_a_pause_stops_the_game_outlives_a_restart_and_names_nobody(home):
    table, session = demo_at(home, "pool")
    session.pause()
    for refused in (lambda: answer(session, "roll"), lambda: act(session, "table-undo")):
        with pytest.raises(Refusal, match="paused"):
            refused()
    act(session, "boundary", topic="spiders")
    table.save.close()
    session = console(resume(home, table.save.folder))
    assert session.seat_view().paused
    session.resume()
    answer(session, "roll")
    entries = [json.loads(line) for line in table.save.journal.path.read_text().splitlines()]
    assert [entry.get("seat") for entry in entries[-4:]] == [None, None, None, "commander"]
