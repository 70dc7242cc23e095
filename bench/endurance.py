"""Memory over 10,000 actions, and the cost of saving and searching late in a long campaign."""

import shutil
import statistics
import time

from bench import meter
from ctov_tui.games.fireteam.campaigns import console, resume, start_demo
from tests.playing import answer, kind, take_advice
from tests.screens import Screen

ACTIONS = 10_000
MISSIONS = 200
BATCH = 20


def memory(home):
    """A twin without a terminal says which keys to press; the real program is what is weighed."""
    table = start_demo(home.at(home.root / "twin"), 1)
    twin, marks = Screen(home, table), [1000, ACTIONS // 2, ACTIONS]
    with meter.ctov(home, "demo", "--seed", "1") as terminal:
        terminal.wait_for("q Quit")
        while marks:
            keys = []
            for _ in range(BATCH):
                keys.append("1" if "Which mission" in twin.text else "enter")
                twin.press(keys[-1])
            terminal.send_keys(*meter.without_double_taps(keys))
            rows = twin.rows
            terminal.wait_until(lambda: [r.rstrip() for r in terminal.screen.rows()] == rows)  # noqa: B023
            terminal.output = b""
            if table.bookkeeping.serial >= marks[0]:
                yield (
                    f"MB resident after {marks.pop(0)} actions",
                    f"{meter.resident_megabytes(terminal.pid):.1f}",
                )


def play_mission(session, table, name):
    """The seconds that each action's save took."""
    commit, seconds, played = table.save.commit, [], len(table.state.history)

    def timed(*arguments):
        start = time.perf_counter()
        commit(*arguments)
        seconds.append(time.perf_counter() - start)

    table.save.commit = timed
    while len(table.state.history) == played:
        if kind(session) == "war-room":
            options = [
                each
                for each in session.seat_view().prompts[0].options
                if each.id.startswith("mission-")
            ]
            wanted = [each for each in options if name in each.label] or options
            answer(session, wanted[played % len(wanted)].id)
        else:
            take_advice(session)
    del table.save.commit
    return seconds


def saving(home):
    table = start_demo(home, 1)
    guided, early = (
        table.state.mission.name,
        shutil.copytree(table.save.folder, home.root / "early"),
    )
    while len(table.state.history) < MISSIONS - 1:
        play_mission(console(table), table, "?")
    means = []
    for each in (resume(home, early), table):
        means.append(statistics.mean(play_mission(console(each), each, guided)))
    figures = f"{1000 * means[0]:.2f} / {1000 * means[1]:.2f} / {means[1] / means[0]:.2f}"
    yield f"mean save, ms: mission 1 / mission {MISSIONS} / ratio", figures
    table.close()
    yield from searching(home, table.save.folder)


def searching(home, folder):
    """In a campaign that has just been opened, so the first search finds nothing ready."""
    start = time.perf_counter()
    session = console(resume(home, folder))
    yield f"ms to open {MISSIONS} missions", f"{1000 * (time.perf_counter() - start):.0f}"
    for words in ("elder", "the", "grandson weaver", "nowhere-to-be-found"):
        start = time.perf_counter()
        session.page(f"find/{words}")
        yield f'ms to search them for "{words}"', f"{1000 * (time.perf_counter() - start):.0f}"


def run(home):
    yield from memory(home)
    yield from saving(home.at(home.root / "saving"))
