"""Bytes: a whole mission and a tour of every screen, on our driver and on Textual's."""

import time

from bench import meter
from ctov_tui.games.fireteam.campaigns import start_demo
from tests.screens import Screen

SEED = "1"
TOUR = """
    ? escape / flank enter escape : theme enter right escape
    @New_campaign enter Alpha_Company down down right left down down down up enter
    a spiders enter @We_agree enter
    m Okafor down right down Likes_maps enter down down enter down enter down enter ctrl+r enter
    r a t down down up escape w down down up up m right right down Long_Road enter enter
    h down right right enter Kolva down down right enter down up escape enter enter
    n The_road_north_is_empty._A_dog_follows_the_vehicle_for_a_mile. enter
    c right down down down right enter down down down right left up up up
    o down escape f down right enter down down up up o escape
    l up up pageup escape g down escape e down down up enter escape ! r
    : rewind enter escape z down escape
"""
MOVES = ("up", "down")


def mission_keys(home):
    """Enter, until the guided mission and its review are over."""
    screen, keys = Screen(home, start_demo(home, int(SEED))), []
    while "At base" not in screen.rows[0]:
        keys.append("enter")
        screen.press("enter")
    screen.leave()
    return keys


def tour(home):
    """Every screen, with no roll in it. "@" and a label is Down until the cursor is there."""
    screen, keys = Screen(home), []
    for word in TOUR.split():
        if word.startswith("@"):
            while word[1:].replace("_", " ") not in screen.selected:
                keys.append("down")
                screen.press("down")
        else:
            keys += meter.keys_of(word)
            screen.press(*meter.keys_of(word))
    screen.leave()
    return keys


def play(home, arguments, keys):
    with meter.ctov(home, *arguments) as terminal:
        paint = len(terminal.first_paint())
        strokes, typed, whole = [], [], []
        for key in keys:
            in_text = not terminal.screen.cursor.hidden and len(key) == 1
            strokes.append(meter.stroke(terminal, key))
            typed += strokes[-1:] * in_text
            if "textual" not in arguments:
                terminal.send_keys("ctrl+l")
                whole.append(len(terminal.settle(0.02)))
        return paint, strokes, typed, whole


def run(home):
    keys, results = mission_keys(home.at(home.root / "rehearsal")), {}
    tour_keys = tour(home.at(home.root / "tour"))
    for renderer in ("lean", "textual"):
        flags = ("--renderer", renderer)
        results[renderer] = (
            play(home.at(home.root / renderer), ("demo", "--seed", SEED, *flags), keys),
            play(home.at(home.root / f"{renderer}-tour"), flags, tour_keys),
        )
    for renderer, ((paint, mission, _, whole), (_, toured, typed, more)) in results.items():
        both = mission + toured
        yield (
            f"{renderer}: bytes a changed cell, mission of {len(keys)} keys",
            meter.per_cell(mission),
        )
        yield (
            f"{renderer}: bytes a changed cell, tour of {len(toured)} keys",
            meter.per_cell(toured),
        )
        yield (
            f"{renderer}: bytes in all, mission / tour",
            f"{meter.total(mission)} / {meter.total(toured)}",
        )
        yield f"{renderer}: typing a character, median", meter.median_bytes(typed)
        yield (
            f"{renderer}: moving a selection, median",
            meter.median_bytes(s for s in both if s.key in MOVES),
        )
        sizes = [[each.bytes for each in strokes] for strokes in (mission, both)]
        yield (
            f"{renderer}: any key, 95th percentile, mission / both",
            " / ".join(str(meter.percentile(s)) for s in sizes),
        )
        yield f"{renderer}: first paint", paint
        if whole:
            yield f"{renderer}: the largest whole screen", max(whole + more)
        waits = [1000 * each.seconds for each in mission if each.bytes]
        yield (
            f"{renderer}: key to paint, mission, 95th percentile, ms",
            f"{meter.percentile(waits):.1f}",
        )
        yield f"{renderer}: keys that changed nothing", sum(not each.cells for each in both)
    lean, stock = ([meter.total(part[1]) for part in results[name]] for name in results)
    ratios = (stock[0] / lean[0], stock[1] / lean[1], sum(stock) / sum(lean))
    yield "times fewer bytes: mission / tour / both", " / ".join(f"{each:.1f}" for each in ratios)
    with meter.ctov(home, "demo") as terminal:
        terminal.first_paint()
        meter.stroke(terminal, "n")
        busy, start = meter.cpu_seconds(terminal.pid), time.monotonic()
        idle = len(terminal.settle(10, 10, 10))
        share = (meter.cpu_seconds(terminal.pid) - busy) / (time.monotonic() - start)
        yield "idle in a text field for 10 s: bytes / share of a core", f"{idle} / {share:.1%}"
