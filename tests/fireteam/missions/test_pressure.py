"""Mission Details: what puts a team under pressure, which is `paid`, `strain` and `clock`."""

import pytest

from ctov_tui.fireteam.engine import Fireteam
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.fireteam.views.parts import Clock
from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.missions.playing import play

HOME = {"kind": "narration", "id": "home", "next": "end"}


def mission(*scenes, **keys):
    return read_mission({"name": "Test", "type": "escort", "scenes": [*scenes, HOME], **keys})


def opening(**then):
    return {"kind": "narration", "id": "road", "then": then}


@pytest.mark.parametrize("kind", ["check", "hazard"])
def test_paid_follows_a_bought_success_and_no_other(kind):
    skills = ["heroics", "signaling", "engineering"] if kind == "check" else ["heroics"]
    wall = {
        "kind": kind,
        "id": "wall",
        "risk": "high" if kind == "check" else "significant",
        "skills": dict.fromkeys(skills, "climb"),
        "success": {"set": "over", "next": "home"},
        "paid": {"delay": 1, "next": "late"},
        "defeat": {"delay": 2, "next": "home"},
    }
    written = mission(wall, {"kind": "narration", "id": "late"})
    outcomes = set()
    for seed in range(20):
        run = play(written, seed)
        progress = run.afield.progress
        spent = any(each.morale < each.max_morale for each in run.afield.present)
        outcomes.add((spent, progress.flags, progress.delay, run.scenes))
    assert outcomes == {
        (False, ("over",), 0, ("wall", "home")),
        (True, ("over",), 1, ("wall", "late", "home")),
    }


def test_strain_wears_everyone_and_stops_at_nothing():
    worn = play(mission(opening(strain=2)), 0).afield.present
    assert [each.max_morale - each.morale for each in worn] == [2, 2, 2, 2]
    twice = mission(opening(strain=9), {**opening(strain=9), "id": "again"})
    assert [each.morale for each in play(twice, 0).afield.present] == [0, 0, 0, 0]


@pytest.mark.parametrize(("clock", "shown"), [("hour", Clock(2, "hour", 0)), ("", None)])
def test_only_a_named_clock_is_shown(clock, shown):
    run = play(mission(opening(delay=2), clock=clock), 0)
    (moved,) = (event for event in run.events if event.kind == "ClockMoved")
    assert Fireteam().view(run.afield, COMMANDER).clock == shown
    assert moved.reaches(PLAYER) == bool(clock)
