"""The balance lab."""

import json
import subprocess
from statistics import mean

import pytest
from attrs import evolve

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.cli.mission_names import find_mission
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.fight import Stance
from ctov_tui.fireteam.model.mission import Objective
from ctov_tui.fireteam.rulings import BY_THE_BOOK
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.fireteam.lab import report
from ctov_tui.games.fireteam.lab.experiment import Experiment
from ctov_tui.games.fireteam.lab.runs import (
    Run,
    StartingPoint,
    after_the_opening,
    lone_trial,
    mission_trial,
    play_run,
)
from tests.playing import CTOV, act, demo_at
from tests.screens import Screen
from tests.terminal import Terminal


@pytest.mark.parametrize(("stance", "expected"), [(Stance.TRADE, 2.01), (Stance.DUCK, 1.31)])
def test_the_lone_soldiers_figures(stance, expected):
    trial = lone_trial(stance, BY_THE_BOOK)
    measure = report.summarize(trial, [play_run(trial, 0, n) for n in range(800)]).measures[
        "before_falling"
    ]
    assert measure.low < expected < measure.high < measure.low + 0.15


def test_the_advisors_team_succeeds_at_least_twice_as_often_as_chance():
    missions = [
        each for each in map(load_mission, sorted(content.MISSIONS.glob("*.toml"))) if not each.tips
    ]
    rates = []
    for at_random in (False, True):
        trials = [mission_trial(each, BY_THE_BOOK, "", at_random=at_random) for each in missions]
        runs = [play_run(trial, 0, number) for trial in trials for number in range(3)]
        assert not any(run.unfinished for run in runs)
        rates.append(mean(run.success for run in runs))
    assert rates[0] >= 2 * rates[1]


@pytest.mark.parametrize("path", sorted(content.MISSIONS.glob("*.toml")), ids=lambda p: p.stem)
def test_playing_the_opening_once_changes_no_run(path):
    trial = mission_trial(load_mission(path), BY_THE_BOOK, "")
    opened = after_the_opening(trial)
    assert opened.state.step > trial.state.step or path.stem != "demo"
    assert [play_run(opened, 0, n) for n in range(2)] == [play_run(trial, 0, n) for n in range(2)]


def test_a_packaged_mission_is_found_by_its_type(home):
    assert [find_mission(home, kind).type for kind in MissionType] == list(MissionType)


def test_a_failure_in_this_process_is_reported():
    broken = Experiment([StartingPoint("Drill", "book", None)], 1, 0, join_in=True)
    assert broken.wait(20)
    assert broken.lines()[0].startswith("A run failed: AttributeError")


def test_this_process_stops_playing_when_cancelled():
    trial = lone_trial(Stance.TRADE, BY_THE_BOOK)
    endless = Experiment([trial], 10**9, 0, cores=1, join_in=True)
    endless.cancel()
    assert endless.wait(20) and endless.lines() == ["Cancelled."]


def test_intervals_and_histograms():
    runs = [Run(n < 8, n % 2, 0, 0, 10 * n, 3, 2, (n % 3,), 0) for n in range(10)]
    summary = report.summarize(StartingPoint("Drill", "book", None), runs)
    assert (round(summary.success.low, 3), round(summary.success.high, 3)) == (0.490, 0.943)
    ammunition = summary.measures["ammunition"]
    assert (ammunition.mean, round(ammunition.high, 1)) == (45, 63.8)
    assert summary.measures["before_falling"].histogram == {0: 4, 1: 3, 2: 3}
    assert "  0                        50% ##########" in report.lines([summary], 0)


def test_a_seed_gives_one_result_on_any_number_of_cores(home):
    command = [
        *CTOV,
        "simulate",
        "demo",
        "--runs",
        "9",
        "--json",
        "--rulings",
        "book",
        "--rulings",
        "gunner=Lower Die",
    ]
    one, three, other = (
        json.loads(subprocess.check_output([*command, *flags.split()]))
        for flags in ("--cores 1 --seed 5", "--cores 3 --seed 5", "--cores 1 --seed 6")
    )
    assert one == three
    assert one["ammunition"] not in (other["ammunition"], one["beside"]["ammunition"])
    assert (one["runs"], one["success_rate"], one["evacuations"]["mean"]) == (9, 1.0, 1.0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("escrot", 'Did you mean "escort"'),
        ("missing.toml", "does not exist"),
        ("demo --fight nothing", 'no fight "nothing"'),
        ("demo --rulings gunner=lower", 'Did you mean "lower-die"'),
        ("demo --rulings house", "is not book, tuned"),
    ],
)
def test_bad_requests(home, capsys, arguments, message):
    assert main(["simulate", *arguments.split()]) == 1
    assert message in capsys.readouterr().err


def test_a_key_simulates_the_planned_fight_and_leaves_the_campaign_alone(home):
    table, _ = demo_at(home, "pool")
    before = (table.state, table.bookkeeping)
    table.save.close()
    with Terminal([*CTOV, "play", "demo"]) as terminal:
        terminal.wait_for("q Quit")
        terminal.send_keys("z", "down", "right", "down", "20", "down", "down", "t", "enter")
        terminal.wait_for("20 runs, seed 0")
        assert all(
            word in terminal.text() for word in ("this table", "tuned", "Success", "Morale spent")
        )
    loaded = table.save.schema.load(table.save.path)
    assert (loaded.state, loaded.bookkeeping) == before


def test_the_screen_stays_alive_and_escape_cancels(home):
    screen = Screen(home, demo_at(home, "pool")[0]).press("z").go_to("Runs").press("99999", "enter")
    job = screen.app.screen.job
    assert "0%" in screen.text and "Esc Cancel" in screen.text
    assert "The balance lab" in screen.press("?").rows[0]
    screen.press("escape", "escape")
    assert job.wait(20) and job.lines() == ["Cancelled."]
    assert "r  Roll" in screen.text


def test_the_users_mission_is_found_by_its_file_and_before_a_packaged_one(home, capsys):
    home.missions.mkdir(parents=True)
    (home.missions / "mine.toml").write_text('name = "OPERATION LIFELINE"\ntype = "escort"')
    (home.missions / "bad.toml").write_text('name = "Bad"')
    found = {"mine": "OPERATION L", "Operation Lifeline": "OPERATION L", "escort": "Operation Iron"}
    for named, name in found.items():
        assert find_mission(home, named).name.startswith(name)
    assert main(["simulate", "bad"]) == 1
    assert "bad.toml: type: is missing" in capsys.readouterr().err


def test_a_long_label_is_given_whole_and_a_single_bar_is_not_drawn():
    label, runs = "gunner=lower-die,ties=both", [Run(1, 0, 0, 0, n, 0, 0, (), 0) for n in (1, 2)]
    lines = report.lines([report.summarize(StartingPoint("Drill", label, None), runs)], 0)
    assert f"A: {label}" in lines
    assert "Ammunition spent" in lines and "Morale spent" not in lines


def test_the_mission_under_way_is_simulated_from_its_beginning(home, quick_disk, monkeypatch):
    trials = []
    monkeypatch.setattr(
        "ctov_tui.games.fireteam.lab.experiment.Experiment", lambda t, *_: trials.extend(t)
    )
    table, session = demo_at(home, "briefing")
    found = Objective(name="Found on the way", revealed=True)
    table.state = evolve(table.state, mission=evolve(table.state.mission, objectives=(found,)))
    act(session, "table-lab")
    assert trials[0].state.mission.objectives[0].hidden
