"""The war room, which joins a campaign to a theater."""

import re
import subprocess
import sys
from unittest.mock import Mock

import pytest
from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.phases import take_mission
from ctov_tui.fireteam.transition import Transition
from ctov_tui.games.fireteam.campaigns import console, resume, start_solo
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.session import open_over
from ctov_tui.games.war_room import dispatch, posting, results
from ctov_tui.games.war_room.effects import apply_result
from ctov_tui.games.war_room.proposals import proposals
from ctov_tui.kernel.seats import Role
from ctov_tui.storage.saves.save import Save
from ctov_tui.table.session import Session
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.rules.mission_effects import between_moves
from tests.playing import act, advance_to, answer, demo_at, said
from tests.screens import Screen
from tests.theater.computer import play_one
from tests.theater.sandtable import Sandtable, town

US, THEM = Side.SECOND, Side.FIRST


@pytest.fixture(scope="module")
def war(tmp_path_factory):
    """Just deployed, with every block two steps short."""
    folder = tmp_path_factory.mktemp("war") / "theater"
    results.create_theater(folder, "road-to-uralinsk", US, Level.EASY, 1)
    state = results.TheaterReader(folder).theater()
    worn = {
        side: evolve(force, blocks=tuple(evolve(each, steps=2) for each in force.blocks))
        for side, force in state.forces.items()
    }
    return evolve(state, forces=worn)


def marks(before, after):
    """What has changed, for each side."""
    found = {}
    for name, side in (("us", US), ("them", THEM)):
        old, new = before.forces[side], after.forces[side]
        found[f"{name} steps"] = sum(b.steps for b in new.blocks) - sum(b.steps for b in old.blocks)
        found[f"{name} cut"] = len(new.cuts)
        found[f"{name} seen"] = int(bool(new.face_up_blocks))
        found[f"{name} stopped"] = sum(after.control[city] is side for city in after.stopped)
    return {name: value for name, value in found.items() if value}


@pytest.mark.parametrize(
    ("kind", "success", "failure"),
    [
        ("reconnaissance", {"them seen": 1}, {"us seen": 1}),
        ("special-reconnaissance", {"them seen": 1}, {"us seen": 1}),
        ("extraction", {"them seen": 1}, {"us seen": 1}),
        ("sabotage", {"them stopped": 1}, {"us steps": -1}),
        ("interdiction", {"them cut": 1}, {"us cut": 1}),
        ("escort", {"us steps": 3}, {"us steps": -1}),
        ("search-and-destroy", {"them steps": -3}, {"us steps": -1}),
        ("assassination", {"them steps": -2, "them cut": 1}, {"us steps": -2}),
        ("search-and-rescue", {"us steps": 1, "them seen": 1}, {"us steps": -1}),
        ("civilian-protection", {"us steps": 2}, {"us stopped": 1}),
        ("counterinsurgency", {"them steps": -1, "them seen": 1}, {"us cut": 1}),
        (
            "guerrilla-warfare-support",
            {"them steps": -1, "them cut": 1},
            {"them steps": 2, "us seen": 1},
        ),
    ],
)
def test_each_type_changes_the_war_and_has_a_price_for_failure(war, kind, success, failure):
    hex = proposals(war, US, 0)[0].hex
    for outcome, expected in ((True, success), (False, failure)):
        after, told = apply_result(war, US, MissionType(kind), hex, outcome)
        assert marks(war, after) == expected
        assert "full strength" not in told


def test_the_front_asks_for_every_type_at_real_places(war):
    asked = [each for played in range(80) for each in proposals(war, US, played)]
    assert {each.type for each in asked} == set(MissionType)
    assert all(war.map.settlements[each.hex].name == each.place for each in asked)
    mission = asked[0].make()
    assert mission.type is asked[0].type and asked[0].place in [
        each.name for each in mission.locations
    ]


def at_review(home, follows="no"):
    table = start_solo(home, 1)
    session = advance_to(console(table), "muster")
    act(session, "table-theater-new", enemy="easy", follows=follows)
    advance_to(session, "boosts")
    assert table.state.history[0].front
    return table, session


def operations(table):
    return theaters.SCHEMA.load(table.save.folder / "theater/campaign.toml").state.operations


def test_a_result_reaches_the_war_once_when_the_review_closes(home, quick_disk):
    table, session = at_review(home)
    assert not operations(table)
    answer(session, "close")
    (news,) = operations(table).values()
    assert news in said(session)
    act(session, "command")
    while table.state.mission is None:
        act(session, "table-undo")
    answer(session, "close")
    assert list(operations(table).values()) == [news]
    assert news in advance_to(session, "war-room").seat_view().prompts[0].lines


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("writes_that_land", [0, 1, 2])
def test_a_crash_between_the_two_saves_neither_loses_nor_repeats_a_result(
    home, quick_disk, monkeypatch, writes_that_land
):
    table, session = at_review(home)
    commit, writes = Save.commit, []

    def failing(save, *arguments):
        if len(writes) == writes_that_land:
            raise PowerCut
        writes.append(save.folder.name)
        commit(save, *arguments)

    with monkeypatch.context() as cut, pytest.raises(PowerCut):
        cut.setattr(Save, "commit", failing)
        answer(session, "close")
    table.save.close()
    table = resume(home, table.save.folder)
    advance_to(console(table), "war-room")
    assert len(operations(table)) == 1
    assert (table.save.folder / "theater/journal.jsonl").read_text().count("OperationFelt") == 1


def test_a_result_waits_for_a_turn_in_progress_and_the_computer_can_finish_it(home, quick_disk):
    table, session = at_review(home)
    with results.opened(table.save.folder / "theater") as theater:
        while between_moves(theater.state):
            play_one(theater)
    advance_to(session, "war-room")
    assert not operations(table)
    assert "waiting" in session.seat_view().prompts[0].lines[-1]
    act(session, "table-theater-auto")
    assert "Dispatch from the front, turn 1" in said(session)
    assert len(operations(table)) == 1
    assert session.seat_view().prompts[0].lines[1].startswith("The war, turn 2")


def theater_of(table):
    return results.TheaterReader(table.save.folder / "theater").theater()


def test_the_war_takes_one_turn_after_a_mission_and_any_seat_can_see_its_mark(home, quick_disk):
    table, session = at_review(home, follows="yes")
    answer(session, "close")
    assert "Dispatch from the front, turn 1" in said(session)
    table.close()
    table = resume(home, table.save.folder)
    assert (theater_of(table).turn, theater_of(table).turns_owed) == (2, 0)
    watcher = Session(table, table.access.invite(Role.SPECTATOR)[0].seat)
    screen = Screen(home, session=watcher).command("see the war")
    assert f"M at {table.state.history[0].front}: " in screen.text and "ZOVENA" in screen.text
    assert "1 of " in screen.press("j").text


def test_a_crash_before_the_wars_turn_does_not_lose_it(home, quick_disk, monkeypatch):
    table, session = at_review(home, follows="yes")
    with monkeypatch.context() as cut, pytest.raises(PowerCut):
        cut.setattr(dispatch, "play_turn", Mock(side_effect=PowerCut))
        answer(session, "close")
    table.save.close()
    assert theater_of(resume(home, table.save.folder)).turn == 2


def test_the_wars_end_brings_the_epilogue_once(home, quick_disk):
    table, session = at_review(home)
    answer(session, "close")
    while theater_of(table).phase != "over":
        act(session, "table-theater-auto")
    table.close()
    told = said(console(resume(home, table.save.folder)))
    assert told.count("The end of the war") == 1
    assert table.state.team[0].title in " ".join(told[told.index("The end of the war") :])


def test_a_war_that_ends_early_brings_a_tours_last_mission_forward(home, quick_disk):
    table = start_solo(home, 1, tour=True, war=True)
    session = advance_to(console(table), "boosts")
    answer(session, "close")
    assert len(operations(table)) == 1
    while theater_of(table).phase != "over":
        act(session, "table-theater-auto")
    assert "The end of the war" not in said(session)
    assert advance_to(session, "war-room").seat_view().prompts[0].title == "The last mission"
    answer(advance_to(session, "boosts"), "close")
    assert any("of its 2 missions" in text for text in said(session))
    assert said(session)[-2] == "The end of the war"


def test_the_war_is_played_out_after_a_tour(home, quick_disk):
    table = start_solo(home, 1, tour=True, war=True)
    table.state = evolve(table.state, tour=evolve(table.state.tour, played=6, told=6))
    answer(advance_to(console(table), "boosts"), "close")
    assert theater_of(table).phase == "over"


@pytest.mark.parametrize("scenario", ["varda-crossing", "kestrel-islands"])
def test_every_written_mission_is_posted_renamed_and_still_sound(tmp_path, scenario):
    results.create_theater(tmp_path / "theater", scenario, US, Level.EASY, 1)
    front = results.TheaterReader(tmp_path / "theater").front(new_campaign("Test"))
    for path in [*content.MISSIONS.glob("*.toml"), *content.TOUR.glob("*.toml")]:
        game = Transition(new_campaign("Test", alone=True))
        game.front = lambda: front
        take_mission(game, load_mission(path), built_in=True)
        assert game.progress.front in game.mission.briefing
        assert not re.search("Zoven|Donovia|Ariana|Zaristan|Uralinsk", repr(game.mission))
        assert not mission_errors(game.mission)


@pytest.mark.parametrize(
    ("ours", "theirs", "expected"),
    [
        ("infantry 4 C3", "", (1, False, 0)),
        ("fighter 4 C4", "infantry 4 C3", (0, True, 0)),
        ("", "infantry 4 C3, infantry 4 C4", (0, False, 1)),
    ],
)
def test_the_blocks_near_a_mission_take_a_hand_in_its_fights(ours, theirs, expected):
    state = Sandtable(ours, theirs, places={"C3": town()}).state
    mission = with_entry_ids(load_mission(content.MISSIONS / "search-and-destroy.toml"))
    supported = posting.post(state, Side.FIRST, (), mission, "C3").support(mission)
    old, new = (
        next(each for each in m.scenes if getattr(each, "map", "")) for m in (mission, supported)
    )
    more = len(new.enemies) - len(old.enemies)
    assert (len(new.allies) - len(old.allies), new.scouted != old.scouted, more) == expected


def test_by_keys_a_theater_is_added_visited_and_left(home, quick_disk):
    screen = (
        Screen(home, start_solo(home, 1))
        .press("enter")
        .command("add a theater")
        .press("enter", "w")
    )
    assert "The war, turn 1" in screen.text
    before = screen.rows
    screen.command("play the theater")
    assert "ZOVENA" in screen.text and screen.rows != before
    screen.press("q")
    assert "Which mission is next?" in screen.text and not screen.finished


def test_a_player_with_a_commander_has_no_hand_in_the_war(home):
    table, commander = demo_at(home, "muster")
    act(commander, "table-theater-new", scenario="varda-crossing")
    player = Session(table, table.access.invite(Role.SOLDIER)[0].seat)
    assert [each.id for each in player.actions() if each.group == "War room"] == ["table-war-map"]


def test_a_campaign_without_a_theater_never_meets_one(home):
    probe = "import sys, ctov_tui.cli as c; c.main(['demo'])"
    probe += "; sys.exit('ctov_tui.theater' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", probe], input=b"\n" * 120, capture_output=True)
    assert done.returncode == 0 and b"Which mission is next?" in done.stdout
    assert b"The war, turn" not in done.stdout


def test_a_waiting_result_is_announced_and_is_applied_between_moves_on_the_map(home, quick_disk):
    table, session = at_review(home)
    folder = table.save.folder / "theater"
    with results.opened(folder) as war:
        while between_moves(war.state):
            play_one(war)
    answer(session, "close")
    assert said(session)[-1] == results.WAITING
    table.close()
    session = console(resume(home, table.save.folder))
    assert said(session).count(results.WAITING) == 1
    war = open_over(session, folder)._table
    while not between_moves(war.state):
        assert not war.state.operations
        play_one(war)
    (news,) = war.state.operations.values()
    assert said(session)[-1] == news
    war.close()
