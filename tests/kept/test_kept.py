"""What a release stored opens whole in every later one."""

import random
import shutil
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.cli import main
from ctov_tui.fireteam.combat.fire_fight import FireFight
from ctov_tui.fireteam.combat.rounds import PhaseInRounds
from ctov_tui.fireteam.engine import Fireteam
from ctov_tui.fireteam.frames import FRAME_KINDS
from ctov_tui.fireteam.validation import beyond_the_rules
from ctov_tui.games.fireteam.campaigns import console, resume
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.games.war_room import results
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.saves.schema import SAVE_FORMAT
from tests.kept.make import CURRENT, PHASES, add_new_stops
from tests.playing import act, kind, said, take_advice
from tests.screens import Screen
from tests.theater.computer import play_one

KEPT = Path(__file__).parent
SAVED_STEPS = 5
EVENINGS = sorted(KEPT.glob("format-*/evening"))
SAVES = [*sorted(KEPT.glob("format-*/saves/*")), *sorted(KEPT.glob("format-*/evening/*"))]
CAMPAIGNS = [each for each in SAVES if not each.name.startswith("theater")]


def name(path):
    return str(path.relative_to(KEPT))


def copied(home, folder, ending=""):
    return shutil.copytree(folder, home.saves / (folder.name + ending))


def lost(old, new, place=""):
    """Whatever the old data says and the new does not."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [p for key in old for p in lost(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [p for n, each in enumerate(old) for p in lost(each, new[n], f"{place}[{n}]")]
    return [] if old == new else [place]


def test_every_format_has_kept_saves():
    assert {each.parent.parent.name for each in SAVES} == {
        f"format-{n}" for n in range(1, SAVE_FORMAT + 1)
    }


@pytest.mark.parametrize("path", [*sorted(KEPT.glob("format-*/*.toml")), *SAVES], ids=name)
def test_check_accepts_it(home, path):
    assert main(["check", str(path)]) == 0


@pytest.mark.parametrize("folder", CAMPAIGNS, ids=name)
def test_a_campaign_opens_whole_at_its_prompt_and_plays_on(home, quick_disk, folder):
    table = resume(home, copied(home, folder))
    old = tomllib.loads((folder / "campaign.toml").read_text())
    if old["format"] == SAVE_FORMAT:
        assert (
            lost(old, tomllib.loads(table.save.snapshots.of(table.state, table.bookkeeping).text))
            == []
        )
    session = console(table)
    assert kind(session) == folder.name or folder.name not in PHASES
    leave_what_enter_cannot(table)
    for _ in range(SAVED_STEPS):
        take_advice(session)
    assert played_to_the_end(table.state).history


def leave_what_enter_cannot(table):
    """A pause, or a mission with no scenes."""
    console(table).resume()
    if table.state.mission and table.state.progress.begun and not table.state.mission.scenes:
        act(console(table), "end")


def played_to_the_end(state):
    """With the engine alone, since saving each step would take most of the time."""
    engine, rng = Fireteam(), random.Random(0)
    for _ in range(1000):
        if state.history:
            break
        prompt = engine.prompts(state, COMMANDER)[0]
        if prompt.dice:
            faces = (tuple(rng.choices(range(1, 7), k=each.count)) for each in prompt.dice)
            command = Roll(prompt.id, tuple(faces))
        else:
            command = Command(advise(engine.view(state, COMMANDER), prompt).id, prompt.id)
        state = engine.apply(state, COMMANDER, command).state
    return state


@pytest.mark.parametrize(
    "folder", [each for each in CAMPAIGNS if each.name == "exchange"], ids=name
)
def test_a_journal_gives_back_its_log_and_its_undo(home, folder):
    session = console(resume(home, copied(home, folder)))
    assert "Operation Porch Light: Escort" in said(session)
    act(session, "table-undo")
    assert kind(session) == "round"


@pytest.mark.parametrize("folder", [each for each in SAVES if each not in CAMPAIGNS], ids=name)
def test_a_theater_opens_whole_and_plays_on(home, quick_disk, folder):
    with results.opened(copied(home, folder)) as table:
        old = tomllib.loads((folder / "campaign.toml").read_text())
        if old["format"] == SAVE_FORMAT:
            assert (
                lost(
                    old, tomllib.loads(table.save.snapshots.of(table.state, table.bookkeeping).text)
                )
                == []
            )
        turn = table.state.turn
        for _ in range(500):
            if table.state.turn == turn:
                play_one(table)
        assert table.state.turn == turn + 1


LOWERED = [("MORALE", 7), ("LEADER_MORALE", 5), ("THRESHOLD", 2), ("CARRIED_SLOTS", 2)]


@pytest.mark.parametrize("folder", CAMPAIGNS, ids=name)
def test_a_campaign_opens_and_plays_on_after_the_rules_are_made_stricter(
    home, quick_disk, monkeypatch, folder
):
    for constant, value in LOWERED:
        monkeypatch.setattr(f"ctov_tui.fireteam.model.soldier.{constant}", value)
    table = resume(home, copied(home, folder))
    assert list(beyond_the_rules(table.state)) or not table.state.team
    leave_what_enter_cannot(table)
    serial, screen = table.bookkeeping.serial, Screen(home, table)
    screen.press(*["enter"] * 6, "t")
    assert table.bookkeeping.serial > serial


def state_of(folder):
    return SCHEMA.load(folder / "campaign.toml").state


def test_the_current_format_has_a_save_at_every_kind_of_frame():
    saves = [folder for folder in CAMPAIGNS if folder.is_relative_to(CURRENT)]
    kept = {type(frame) for folder in saves for frame in state_of(folder).stack}
    # The game never waits while it is on the way home, so no save holds that frame.
    assert [each.tag for each in FRAME_KINDS if each not in kept] == ["homecoming"], (
        "Stop at the new frame in tests/kept/evening.py, then run: python -m tests.kept.make"
    )


def test_only_a_stop_that_has_no_save_is_added_to_an_existing_format(home, quick_disk, tmp_path):
    target = shutil.copytree(CURRENT, tmp_path / "kept")
    shutil.rmtree(next(target.glob("evening/*-recovery")))
    assert list(add_new_stops(home, target)) == [target / "saves/evening-recovery"]
    assert state_of(target / "saves/evening-recovery").stack[-1].tag == "recovery"
    assert list(add_new_stops(home, target)) == []


@pytest.mark.parametrize("evening", EVENINGS, ids=name)
def test_undo_leads_from_each_save_of_the_evening_to_the_one_before(home, quick_disk, evening):
    for earlier, later in pairwise(sorted(evening.iterdir())):
        table, wanted = resume(home, copied(home, later)), state_of(earlier)
        while table.state != wanted:
            act(console(table), "table-undo")
        assert kind(console(table)) == kind(console(resume(home, copied(home, earlier, "-again"))))


def test_the_sample_campaign_is_listed_but_is_not_what_continue_opens(home):
    copy = shutil.ignore_patterns("lock", "backups")
    shutil.copytree(KEPT.parent.parent / "saves/sample", home.saves / "sample", ignore=copy)
    screen = Screen(home)
    assert "Guided demo" in screen.selected
    screen.go_to("Open a campaign").press("enter", "enter")
    assert screen.lobby.table.state.name == "Sample"


def test_format_1s_one_frame_for_rounds_becomes_the_frames_that_play_now_makes():
    for old in sorted(KEPT.glob("format-1/evening/*")):
        new = KEPT / "format-2/evening" / old.name
        assert [each.tag for each in state_of(old).stack] == [
            each.tag for each in state_of(new).stack
        ]
    hurrying = state_of(KEPT / "format-1/evening/25-rounds-hurrying").frame(PhaseInRounds)
    foreseen = state_of(KEPT / "format-1/evening/14-rounds-foreseen").frame(FireFight)
    assert hurrying.auto_advance and foreseen.delayed


def test_a_campaigns_memory_homebrew_and_drafts_come_back(home):
    table = resume(home, copied(home, KEPT / "format-2/saves/three-missions"))
    state, session = table.state, console(table)
    okafor = state.soldier("okafor")
    assert (okafor.mos.name, okafor.weapon.damage) == ("Sapper", 2)
    assert "The ledger" in [each.item.name for each in okafor.gear]
    assert [each.condition.name for each in okafor.conditions] == ["Exhausted"]
    assert state.soldier("castillo").apart == "the roof" and state.orders_of("ana").helps
    assert [each.mission.name for each in state.drafts] == ["The Ledger", "Operation Long Postcard"]
    assert "He is the one selling them." in str(session.page("mission/1"))
    assert "Lied to us about the padlock." in str(session.page("subject/places/kel"))
    assert "Who buys the convoy times?" in str(session.page("journal/threads"))


def test_a_tour_comes_back_with_its_record_ranks_and_bonds(home):
    state = resume(home, copied(home, KEPT / "format-2/saves/tour")).state
    assert (state.tour.played, state.brisk, len(state.tour.offered)) == (4, True, 7)
    assert sum(state.tour.let_go.values()) == 3
    assert any(each.rank and each.bonds for each in state.team)
