"""The battle map: the bytes of moving the cursor and of playing rounds, and the time to plan."""

import time
from statistics import median
from unittest.mock import patch

from bench import meter
from ctov_tui import content
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.missions.outline import only_the_fight, planned_fights
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.planner import suggestions
from ctov_tui.fireteam.rulings import TUNED
from ctov_tui.games.fireteam.campaigns import start
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.fireteam.lab.runs import mission_trial, play_run

MISSIONS = ("demo", "escort", "extraction", "interdiction", "assassination", "search-and-rescue")
WALK = meter.keys_of("left " * 5 + "up " * 2 + "right " * 8 + "down " * 3 + "left " * 3)
MOST_KEYS = 400


def saved_before_a_fight(home, name):
    mission = load_mission(content.MISSIONS / f"{name}.toml")
    fight = only_the_fight(mission, planned_fights(mission)[0])
    start(home, new_campaign("Fight", TUNED, fight), seed=1).close()


def shows(terminal, text):
    return any(text in row for row in terminal.screen.display)


def play(home, cursor, tabs, rounds, keys):
    """Enter plays the fight. Before each round, the cursor also takes a walk."""
    with meter.ctov(home, "play", "Fight") as terminal:
        terminal.first_paint()
        for _ in range(MOST_KEYS):
            if shows(terminal, "After Action Review"):
                return
            if shows(terminal, ">r Roll the round"):
                meter.stroke(terminal, "m")
                cursor += [meter.stroke(terminal, key) for key in WALK]
                tabs += [meter.stroke(terminal, "tab") for _ in range(4)]
                meter.stroke(terminal, "escape", quiet=0.2)
                rounds.append(meter.stroke(terminal, "enter", quiet=0.1))
            elif shows(terminal, "Dmg Mor"):
                keys.append(meter.stroke(terminal, "enter", quiet=0.1))
            else:
                meter.stroke(terminal, "enter")


def planning_times():
    """CPU milliseconds for each set of suggested orders, in five runs of every written mission."""
    times, give_orders = [], suggestions.give_orders

    def timed(*arguments, **named):
        start = time.process_time()
        give_orders(*arguments, **named)
        times.append(1000 * (time.process_time() - start))

    with patch.object(suggestions, "give_orders", timed):
        for kind in MissionType:
            trial = mission_trial(load_mission(content.MISSIONS / f"{kind}.toml"), TUNED, "")
            for number in range(5):
                play_run(trial, 0, number)
    return times


def run(home):
    times = planning_times()
    yield (
        f"planning a round ({len(times)}): median / 95th percentile / slowest, ms",
        f"{median(times):.0f} / {meter.percentile(times):.0f} / {max(times):.0f}",
    )
    cursor, tabs, rounds, keys = [], [], [], []
    for name in MISSIONS:
        saved_before_a_fight(own := home.at(home.root / name), name)
        play(own, cursor, tabs, rounds, keys)
    for what, strokes in {
        "moving the cursor one square": cursor,
        "Tab to the next useful square": tabs,
        "the key that plays a round": rounds,
        "any other key of a fight": keys,
    }.items():
        sizes, waits = [s.bytes for s in strokes], [1000 * s.seconds for s in strokes if s.bytes]
        figures = f"{meter.median_bytes(strokes):.0f} / {meter.percentile(sizes)}"
        yield f"{what} ({len(strokes)}): median / 95th percentile", figures
        yield "  and key to paint, 95th percentile, ms", f"{meter.percentile(waits):.0f}"
