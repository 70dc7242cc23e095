"""How long each screen takes to open, and a key on the largest Hub."""

import statistics

from attrs import evolve

from bench import meter
from ctov_tui import content
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.mission import MOST_SCENES
from ctov_tui.fireteam.model.scenes import NarrationScene
from ctov_tui.games.fireteam.campaigns import start
from ctov_tui.games.fireteam.files import load_mission
from tests.playing import demo_at

OPENINGS = 7
SCREENS = {
    "round": {"the Hub": "h", "the team": "t", "a rule": "?", "a form": "n", "the commands": ":"},
    "muster": {"Soldier creation": "m"},
}


def milliseconds(terminal, key):
    return 1000 * meter.stroke(terminal, key, quiet=0.25).seconds


def openings(home, prompt, name, key):
    """Each in a new process, so that the first opening includes its imports."""
    table, _ = demo_at(home, prompt)
    table.close()
    with meter.ctov(home, "play", table.save.folder.name) as terminal:
        terminal.first_paint()
        times = []
        for _ in range(OPENINGS):
            times.append(milliseconds(terminal, key))
            milliseconds(terminal, "escape")
    return (
        f"opening {name}, ms: first / later",
        f"{times[0]:.0f} / {statistics.median(times[1:]):.0f}",
    )


def largest_hub(home):
    scenes = tuple(NarrationScene(id=f"s{number}", text="On.") for number in range(MOST_SCENES))
    start(
        home, new_campaign("Large", mission=evolve(load_mission(content.DEMO), scenes=scenes))
    ).close()
    with meter.ctov(home, "play", "large") as terminal:
        terminal.first_paint()
        opening, _ = milliseconds(terminal, "h"), milliseconds(terminal, "left")
        move = statistics.median(milliseconds(terminal, "down") for _ in range(OPENINGS))
    return f"a Hub of {MOST_SCENES} scenes, ms: opening / a key", f"{opening:.0f} / {move:.0f}"


def run(home):
    for prompt, screens in SCREENS.items():
        for name, key in screens.items():
            yield openings(home, prompt, name, key)
    yield largest_hub(home)
