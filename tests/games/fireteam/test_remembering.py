"""The campaign's memory at a table: saved, undone, searched, exported, and recovered."""

import json
import re
import shutil
from pathlib import Path

import pytest

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import console, resume, start
from ctov_tui.games.fireteam.exports.formats import FORMATS
from ctov_tui.games.fireteam.exports.record import READERS, read_record
from ctov_tui.games.fireteam.free_roll import read_terms
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.table.session import Session
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.plain.telling import section_lines
from tests.playing import act, advance_to, answer, in_the_field, kind, said, seat_players
from tests.screens import Screen

KEPT = Path(__file__).parents[2] / "kept"


def read(session, page):
    return "\n".join(section_lines(session.page(page)))


@pytest.fixture
def played(home, quick_disk):
    table, commander = in_the_field(home)
    (ana,) = seat_players(table, "Ana")
    act(commander, "hub-people", name="Hamid", text="The elder.", notes="Owes a debt.")
    act(commander, "narrate", text="A white goat watches.")
    act(commander, "narrate", text="The goat is bait.", secret="yes")
    act(commander, "end")
    advance_to(commander, "downtime")
    return table, commander, ana


def test_undo_and_redo_take_a_past_hub_with_them_even_after_a_restart(home, played):
    played[0].close()
    commander = console(resume(home, played[0].save.folder))
    assert "Hamid" in read(commander, "journal/people")
    act(commander, "table-undo")
    assert "Hamid" not in read(commander, "journal/people") and not commander.page("mission/1")
    act(commander, "table-redo")
    assert "Owes a debt." in read(commander, "mission/1")


def test_a_note_is_undone_by_its_author(played):
    _, commander, ana = played
    act(ana, "journal-note", text="Likes tea.")
    assert "Likes tea." in read(commander, "subject/people/hamid")
    act(ana, "table-undo")
    assert "Likes tea." not in read(commander, "subject/people/hamid")


def test_the_save_does_not_grow_with_the_memory(played):
    assert "Hamid" not in played[0].save.path.read_text()


def test_search_reaches_past_the_screens_log_and_shows_only_what_the_seat_may_read(
    home, played, monkeypatch
):
    monkeypatch.setattr("ctov_tui.storage.saves.journal.TAIL_BYTES", 1)
    played[0].close()
    table = resume(home, played[0].save.folder)
    commander, ana = console(table), Session(table, played[2].seat)
    assert "goat" not in " ".join(said(commander))
    assert "[secret] The goat is bait." in read(commander, "find/GOAT")
    assert "white goat" in read(ana, "find/goat") and "bait" not in read(ana, "find/goat")
    assert commander.page("find/debt") and not ana.page("find/debt")
    (hit,) = ana.page("find/goat white")[0].items
    assert "Downtime" in read(ana, hit.opens) and "bait" not in read(ana, hit.opens)


def test_search_does_not_find_what_was_undone(played):
    commander = played[1]
    act(commander, "narrate", text="A slip.")
    act(commander, "table-undo")
    assert not commander.page("find/slip")


@pytest.mark.parametrize("form", list(FORMATS))
def test_only_the_commanders_edition_has_notes_and_drafts(played, form):
    table, commander, _ = played
    act(commander, "prepare", name="Operation Surprise")
    act(commander, "homebrew", name="Forged pass", plot="yes")
    players, commanders = (FORMATS[form](read_record(table.save.folder, e)[0]) for e in READERS)
    assert "The elder." in players
    for secret in ("Owes a debt.", "Surprise", "Forged pass"):
        assert secret in commanders and secret not in players


@pytest.mark.parametrize(
    "evening", sorted(KEPT.glob("format-*/evening")), ids=lambda p: p.parent.name
)
def test_an_older_campaigns_hubs_and_wounds_are_recovered_from_its_journal(home, evening):
    folder = shutil.copytree(next(evening.glob("*-downtime")), home.saves / "old")
    record, faults = read_record(folder, "players")
    assert not faults and [each["name"] for each in record["past_hubs"]] == [
        "Operation Two Viktors"
    ]
    assert "Grievous Wound" in json.dumps(record["soldiers"][1]["service"])
    commander = console(resume(home, folder))
    assert "Orlec" in read(commander, "journal/places")
    act(commander, "table-undo")
    assert not commander.page("mission/1")
    answer(commander, "close")
    assert read(commander, "journal/missions").count("Two Viktors") == 1


def test_a_campaign_with_no_journal_still_lists_its_missions(home, played):
    played[0].close()
    (played[0].save.folder / "journal.jsonl").unlink()
    commander = console(resume(home, played[0].save.folder))
    assert "Its Hub was not kept." in read(commander, "journal/missions")


def test_a_player_who_was_away_is_told_what_matters_and_one_who_missed_nothing_is_not(home):
    table, commander = in_the_field(home)
    (ana,) = seat_players(table, "Ana")
    ana.close()
    back = Session(table, ana.seat)
    back.arrive()
    assert back.welcome == ""
    back.close()
    act(commander, "wound", who=table.state.team[0].id, what="lose")
    back = Session(table, ana.seat)
    back.arrive()
    assert back.welcome == f"Previously: While you were away: {table.state.team[0].title} is lost."


def test_the_journal_is_read_and_searched_by_keys(home, played):
    screen = Screen(home, played[0]).press("J", "right", "enter")
    assert "The elder." in screen.text and "[secret] Owes a debt." in screen.text
    screen.press("end", "enter", "Likes tea.", "enter")
    assert "Likes tea." in screen.text
    screen.press("escape", "left", "left", "left", "enter").go_to("Read its story").press("enter")
    assert "A white goat watches." in screen.text
    screen.press("ctrl+f", "elder", "enter")
    assert "In the journal" in screen.text and "On past Hubs" in screen.text


def test_the_journal_is_read_and_searched_in_the_plain_mode(played):
    out = []
    plain = Plain(out.append, Keymap(), session=played[2])
    for typed in ("J", "1", "1", "find white goat", "1", "", "roll 2d6+1"):
        plain.feed(typed)
    text = "".join(out)
    assert "The elder." in text and "1. A white goat watches." in text and " rolls 2d6+1: (" in text
    assert "debt" not in text and "bait" not in text


def test_a_draft_is_not_touched_by_undoing_play_and_does_not_block_a_players_undo(home):
    table, commander = in_the_field(home)
    (ana,) = seat_players(table, "Ana")
    act(ana, "reload")
    act(commander, "prepare", name="Next")
    act(commander, "draft-hub-people", name="Yusuf")
    act(ana, "table-undo")
    assert table.state.team[1].ammo == 50 and table.state.drafts[0].mission.people
    assert not table.state.mission.people
    table.close()
    table = resume(home, table.save.folder)
    act(console(table), "table-undo")
    assert not table.state.drafts[0].mission.people
    act(console(table), "table-redo")
    assert table.state.drafts[0].mission.people


def test_a_mission_and_its_map_are_prepared_by_keys_with_no_team_and_then_played(home):
    table = start(home, new_campaign("Empty"), 1)
    screen = Screen(home, table).press("enter", "p").go_to("Name").press("Fence", "enter")
    assert "Draft, for you alone" in screen.text
    screen.press("right", "enter", "Yusuf", "enter").press(
        "left", "left", "left", "enter", "Yard", "enter"
    )
    screen.press("up", "enter", "enter", "escape")
    draft = table.state.drafts[0].mission
    assert draft.people[0].name == "Yusuf" and "=" in draft.maps[0].grid
    screen.press("escape", "a", "w")
    assert "Fence" in screen.selected
    screen.press("enter")
    assert table.state.mission == draft


def test_a_file_is_edited_as_a_draft_with_its_comments_and_reopens_when_unfinished(home):
    home.missions.mkdir(parents=True)
    path = home.missions / "mine.toml"
    text = '# By me.\nname = "Fence"  # a working title\ntype = "sabotage"\n\n# The opening.\n'
    path.write_text(text := text + '[[scenes]]\nkind = "narration"\nid = "a"\nnext = "end"\n')
    table, commander = in_the_field(home)
    act(commander, "prepare", how="file", file="own/mine.toml")
    act(commander, "draft-hub-scenes", title="Unreached")
    act(commander, "table-save-draft", replace="yes")
    assert path.read_text().startswith(text) and path.with_name("mine.toml.bak").read_text() == text
    act(commander, "discard")
    act(commander, "prepare", how="file", file="own/mine.toml")
    assert len(table.state.drafts[0].mission.scenes) == 2


def test_a_free_roll_adds_up_and_leaves_the_games_dice_alone(played):
    table, commander, ana = played
    before = table.bookkeeping.drawn
    act(ana, "table-roll", dice="2D6 + 1 - d4")
    one, two, three, total = map(
        int, re.search(r"\((\d), (\d)\) \+ 1 - \((\d)\) = (-?\d+)", said(commander)[-1]).groups()
    )
    assert one + two + 1 - three == total and table.bookkeeping.drawn == before
    with pytest.raises(Refusal, match="Undo stops at a roll"):
        act(ana, "table-undo")


def test_a_secret_roll_reaches_only_its_roller_and_the_commander(played):
    table, commander, ana = played
    guest = Session(table, table.access.invite(Role.SPECTATOR)[0].seat)
    act(ana, "table-roll", secret="yes")
    act(commander, "table-roll", secret="yes")
    assert [sum("in secret" in t for t in said(each)) for each in (commander, ana, guest)] == [
        2,
        1,
        0,
    ]


@pytest.mark.parametrize(
    ("typed", "said_why"),
    [
        ("two", "is not a roll"),
        ("2d6+", "is not a roll"),
        ("5", "not 0"),
        ("41d6", "not 41"),
        ("d1", "sides"),
        ("2d6 1", "between"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused(typed, said_why):
    with pytest.raises(Refusal, match=said_why):
        read_terms(typed)


def test_a_player_who_rolls_their_own_types_only_their_own_dice(home):
    table, commander = in_the_field(home)
    (ana,) = seat_players(table, "Ana")
    act(ana, "orders", rolling="my-own")
    act(commander, "check", lead=table.state.team[1].id, skill="discipline")
    (dice,) = ana.seat_view().prompts[0].dice
    answer(ana, "faces", faces="6" * dice.count)
    assert "Rolled 6 6 6 6 6 against" in " ".join(said(ana)) and table.bookkeeping.drawn == 4


def test_roll_for_me_holds_at_a_table_with_real_dice(home):
    table, commander = in_the_field(home)
    (ana,) = seat_players(table, "Ana")
    act(commander, "table-dice")
    act(ana, "orders", rolling="for-me")
    act(commander, "check", lead=table.state.team[1].id, skill="discipline")
    assert table.bookkeeping.drawn == 9 and kind(ana) != "throw"


def test_narration_has_paragraphs_on_the_screen_and_in_the_plain_mode(home):
    table, commander = in_the_field(home)
    Screen(home, table).press("n", "One.").key("ctrl+n").press("Two.", "enter")
    plain = Plain(lambda _: None, Keymap(), session=commander)
    for typed in ("n", "Three. \\", "Four.", ""):
        plain.feed(typed)
    assert said(commander)[-2:] == ["One.\n\nTwo.", "Three.\n\nFour."]
