"""Undo takes back what the seat just did, and only that. Redo brings it back."""

import json
import random

import pytest

from ctov_tui.games.fireteam.campaigns import console, resume, start_solo
from ctov_tui.games.fireteam.exports.record import read_record
from ctov_tui.games.fireteam.exports.story import TABLE_BUSINESS
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.table.session import Session
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.plain.conversation import Plain
from tests.playing import (
    act,
    advance_to,
    answer,
    demo_at,
    in_the_field,
    kind,
    said,
    seat_players,
    take_advice,
)
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


@pytest.fixture
def party(home):
    table, commander = in_the_field(home)
    return table, commander, *seat_players(table, "Ana", "Ben")


def undo(session, **values):
    return act(session, "table-undo", **values).notice


def redo(session):
    return act(session, "table-redo").notice


def offer(session, id):
    return next(each for each in session.actions() if each.id == id)


def exported(table, edition="players"):
    record, faults = read_record(table.save.folder, edition)
    assert faults == []
    return record


def story(table, edition="players"):
    return [event["text"] for event in exported(table, edition)["story"]]


def reopened(home, table):
    table.close()
    return resume(home, table.save.folder)


def test_of_three_narrated_lines_the_third_goes_from_every_screen_and_the_export(home, party):
    table, commander, ana, ben = party
    screen, anas, bens = (Screen(home, session=each) for each in (commander, ana, ben))
    state = table.state
    for text in ("First light.", "Second thoughts.", "Third rail."):
        screen.press("n", text, "enter")
    assert "Third rail." in bens.press("l").text
    assert offer(commander, "table-undo").detail == "Narrate: Third rail."
    screen.press("u")
    assert screen.rows[-1] == " Undone: Narrate. U redoes it."
    for each in (screen, anas, bens):
        assert "Second thoughts." in each.text and "Third" not in each.text
    assert "The Commander takes back 1 line." in anas.text
    assert (
        story(table)[-2:] == story(table, "commander")[-2:] == ["First light.", "Second thoughts."]
    )
    assert table.state == state
    screen.press("U")
    assert "Third rail." in anas.text and "takes back" not in anas.text
    assert story(table)[-1] == "Third rail."


def test_the_plain_mode_says_what_is_undone_and_tells_it_again_only_when_it_is_redone(party):
    _, commander, ana, _ = party
    own, heard = [], []
    plain, anas = (
        Plain(own.append, Keymap(), session=commander),
        Plain(heard.append, Keymap(), session=ana),
    )
    act(commander, "narrate", text="Third rail.")
    for typed in ("", "u"):
        own.clear()
        heard.clear()
        plain.feed(typed or "?")
        anas.table_changed()
    assert "Undone: Narrate. U redoes it." in "".join(own)
    assert "takes back 1 line" in "".join(heard) and "Third" not in "".join(own + heard)
    plain.feed("U")
    anas.table_changed()
    assert "Third rail." in "".join(heard)


def test_undoing_an_action_leaves_what_others_have_said_since(party):
    table, commander, ana, ben = party
    state = table.state
    act(commander, "comradery")
    act(ana, "speak", text="Thanks")
    act(ben, "table-talk", text="brb")
    undo(commander)
    assert table.state == state
    assert [text for text in said(ana) if "Thanks" in text or "brb" in text] == said(ana)[-3:-1]


@pytest.mark.parametrize(
    ("action", "values"),
    [("speak", {}), ("table-talk", {}), ("table-talk", {"to": "ben"}), ("table-note", {})],
)
def test_a_player_takes_back_their_own_words(party, action, values):
    table, commander, ana, ben = party
    act(ana, action, text="Oops", **values)
    assert "Oops" in said(ben)[-1]
    with pytest.raises(Refusal, match="Undo stops"):
        undo(ben)
    undo(ana)
    assert "Oops" not in str([said(each) for each in (commander, ana, ben)] + [exported(table)])
    assert said(ben)[-1].endswith("takes back 1 line.")
    assert ("takes back" in said(commander)[-1]) == ("to" not in values)
    redo(ana)
    assert "Oops" in said(ben)[-1]


def test_words_that_the_game_has_moved_on_from_are_taken_back_after_a_question(party):
    table, commander, ana, _ = party
    act(ana, "speak", text="Oops")
    act(commander, "comradery")
    assert "moved on" in ana.form(Command("table-undo")).notes[1]
    undo(ana)
    assert table.state.comradery == 1 and "Oops" not in str(said(ana))


def test_the_commander_chooses_between_their_own_line_and_a_later_action_of_anothers(party):
    table, commander, ana, _ = party
    act(commander, "narrate", text="Oops")
    act(ana, "check", title="pick the lock", skill="engineering")
    theirs, own = commander.form(Command("table-undo")).fields[0].choices
    assert "pick the lock" in theirs.label and own.label == "Narrate: Oops"
    undo(commander, which=own.value)
    assert table.state.requests and "Oops" not in said(ana)
    undo(commander)
    assert not table.state.requests


def test_after_something_that_cannot_be_undone_undo_asks_first(party):
    _, commander, *_ = party
    act(commander, "table-invite", name="Cy")
    assert '"Invite someone" cannot be undone' in commander.form(Command("table-undo")).notes[1]
    act(commander, "narrate", text="On we go.")
    assert not offer(commander, "table-undo").has_form


def test_a_setting_is_undone_and_redone_without_touching_the_game(home, party):
    table, commander, *_ = party
    state = table.state
    act(commander, "table-dice")
    table = reopened(home, table)
    assert undo(console(table)) == "Undone: Type in real dice."
    assert (table.bookkeeping.typed_dice, table.state) == (False, state)
    table = reopened(home, table)
    redo(console(table))
    assert table.bookkeeping.typed_dice


def test_a_secret_and_its_undo_change_nothing_that_a_player_has(party):
    _, commander, ana, _ = party
    act(ana, "check", title="one", skill="engineering")
    act(ana, "check", title="two", skill="engineering")
    undo(ana)
    before = ana.seat_view(), said(ana), ana.actions()
    act(commander, "hub-people", name="Mole", hidden="yes")
    act(commander, "narrate", text="He lies", secret="yes")
    assert (ana.seat_view(), said(ana), ana.actions()) == before
    for refused in (undo, redo):
        with pytest.raises(Refusal):
            refused(ana)
    undo(commander)
    undo(commander)
    assert (ana.seat_view(), said(ana), ana.actions()) == before
    assert "lies" not in str(said(commander))
    redo(ana)


def test_a_reveal_is_hidden_again_after_a_question(party):
    table, commander, ana, _ = party
    act(commander, "hub-people", name="Mole", hidden="yes")
    act(commander, "reveal")
    assert offer(commander, "table-undo").has_form
    undo(commander)
    assert "Mole" not in str([said(ana), ana.page("hub"), exported(table)])


def test_only_its_author_takes_a_boundary_back_and_no_record_names_them(party):
    table, commander, ana, _ = party
    act(commander, "comradery")
    serial = table.bookkeeping.serial
    act(ana, "boundary", topic="spiders")
    undo(commander)
    redo(commander)
    act(commander, "table-rewind", moment=f"{serial}.0")
    assert (table.state.comradery, table.state.boundaries) == (0, ("spiders",))
    undo(ana)
    assert table.state.boundaries == () and said(commander)[-1] == "Someone takes back 1 action."
    redo(ana)
    assert table.state.boundaries == ("spiders",)
    lines = table.save.journal.path.read_text().splitlines()[serial:]
    assert "ana" not in [json.loads(line).get("seat") for line in lines]


def test_redo_gives_back_the_same_dice_and_lasts_until_the_next_action(home):
    table, session = demo_at(home, "pool")
    answer(session, "roll")
    rolled, log = table.state, said(session)
    undo(session)
    undo(session)
    table = reopened(home, table)
    session = console(table)
    redo(session)
    redo(session)
    assert (table.state, said(session)) == (rolled, log)
    undo(session)
    act(session, "narrate", text="Again.")
    with pytest.raises(Refusal, match="nothing to redo"):
        redo(session)


def test_a_rewind_to_a_roll_is_redone_whole(home):
    table, session = demo_at(home, "round")
    while len(table.history.steps[-1].rolls) < 2:
        take_advice(session)
    act(session, "narrate", text="Dust.")
    state, log = table.state, said(session)
    moments = session.form(Command("table-rewind")).fields[0].choices
    rolls = [each.value for each in moments if each.label.startswith("Roll:")][:2]
    for moment in rolls[0], rolls[-1]:
        act(session, "table-rewind", moment=moment)
    redo(session)
    redo(session)
    assert (table.state, said(session)) == (state, log)
    act(session, "table-rewind", moment=rolls[0])
    act(session, "narrate", text="Wait.")
    assert session.seat_view().prompts[0].dice, "words must not set the open roll going"


def test_a_lone_player_is_not_spoken_of_by_name(home):
    session = advance_to(console(start_solo(home, 1)), "muster")
    act(session, "speak", text="Hello")
    undo(session)
    assert said(session)[-1].endswith(" is taken back.")


def test_a_spectator_takes_back_their_talk_and_nothing_else(party):
    table = party[0]
    guest = Session(table, table.access.invite(Role.SPECTATOR, "Cy")[0].seat)
    act(guest, "table-talk", text="Oops")
    undo(guest)
    assert said(guest)[-1] == "Cy takes back 1 line."
    with pytest.raises(Refusal):
        undo(guest)


def test_a_config_that_has_capital_u_keeps_it():
    keys = Keymap({"hub": "U"}).keys
    assert keys["hub"] == "U" != keys["redo"]


def _deeds(sessions, rng, number):
    """Something at random. Every text is different, so a line can be told by its words."""
    commander, player, text = sessions[0], rng.choice(sessions[1:]), f"text-{number}-"
    anyone = rng.choice(sessions)
    return [
        lambda: take_advice(commander),
        lambda: take_advice(commander),
        lambda: act(commander, "narrate", text=text, secret=rng.choice(["yes", "no"])),
        lambda: act(commander, "hub-people", name=text, hidden=rng.choice(["yes", "no"])),
        lambda: act(commander, "reveal"),
        lambda: act(commander, "table-dice"),
        lambda: act(player, "speak", text=text),
        lambda: act(player, "table-talk", text=text, to=rng.choice(["", "commander"])),
        lambda: act(anyone, "table-note", text=text),
        lambda: act(anyone, "boundary", topic=text),
    ]


def _rewind(commander, rng):
    moments = commander.form(Command("table-rewind")).fields[0].choices
    act(commander, "table-rewind", moment=rng.choice(moments[:6]).value)


def _exports_agree(table, sessions):
    for session, edition in zip(sessions, ("commander", "players", "players"), strict=True):
        shown = [n.event.text for n in session.log() if n.event.kind not in TABLE_BUSINESS]
        assert story(table, edition) == shown
    notes = [f": {note['text']}" for note in exported(table)["report"]["notes"]]
    assert notes == [text[text.index(":") :] for text in said(sessions[1]) if "Playtest" in text]


@pytest.mark.parametrize("seed", range(4))
def test_screens_journal_and_exports_agree_whatever_is_done_and_undone(home, quick_disk, seed):
    rng = random.Random(seed)
    table, _ = demo_at(home, rng.choice(["choice", "round"]), seed)
    seats = [each.seat for each in seat_players(table, "Ana", "Ben")]

    def sit():
        return [console(table), *(Session(table, seat) for seat in seats)]

    def everything():
        return table.state, table.bookkeeping.typed_dice, [said(each) for each in sessions]

    def words(logs):
        return {text for log in logs for text in log if "text-" in text}

    sessions, undos = sit(), 0
    for number in range(90):
        before, actor, chance = everything(), rng.choice([sessions[0], *sessions]), rng.random()
        try:
            if chance < 0.25:
                undo(actor)
                undos += 1
                assert words(everything()[2]) <= words(before[2]), "an undo repeats nothing"
                if rng.random() < 0.5 and table.history.last_undone(actor.seat.id):
                    redo(actor)
                    assert everything() == before, "a redo is the exact reverse"
            elif chance < 0.32:
                redo(actor)
            elif chance < 0.37:
                _rewind(sessions[0], rng)
            else:
                rng.choice(_deeds(sessions, rng, number))()
        except Refusal:
            assert everything() == before
        # Exports are slow, and a line that is wrong stays wrong until something is taken back.
        if chance < 0.37 or number % 10 == 9:
            _exports_agree(table, sessions)
        topics = [text.split(": ")[1] for text in said(sessions[1]) if text.startswith("Kept out")]
        assert topics == list(table.state.boundaries)
        if rng.random() < 0.15:
            before, table = everything(), reopened(home, table)
            sessions = sit()
            assert everything() == before
    assert undos > 5 and kind(sessions[0])
