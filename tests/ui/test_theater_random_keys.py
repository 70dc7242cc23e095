"""No key, on any of the theater's screens, crashes it, traps the player or spoils the save."""

import os
import random

import pytest
from attrs import evolve

from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.selfplay import play_out
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.theater.model.state import Phase
from tests.screens import NAMED_KEYS
from tests.warplay import EASY, MapScreen, deployed, war

KEYS_PER_WAR = int(os.environ.get("CTOV_RANDOM_KEYS", "350"))
KEYS = (
    *["enter"] * 24, *["up", "down", "left", "right", "right", "tab", "escape"] * 4,
    *NAMED_KEYS, *"abcdefghijklmnoprstuwxxyzLS+-=:/?!  12", "中",
)  # fmt: skip
PASTES = ("a [/ b", "\x1b[2J\n\t", "中" * 300, "A3 B3, in1 ,", "12")


def press_at_random(screen, rng):
    if rng.random() < 0.01:
        screen.paste(rng.choice(PASTES))
    else:
        screen.press(rng.choice(KEYS))
    if screen.session is None:
        screen.press("enter")
    elif screen.sitting.paused:
        screen.press("escape", "escape", "r")
    screen.check_the_picture()


def check_the_way_on(screen):
    """Escape leads back to the game, Enter alone moves it on, and its save is whole."""
    assert "q Quit" in screen.press(*["escape"] * 14).text
    table = screen.lobby.table
    stuck = table.state
    for _ in range(0 if stuck.phase is Phase.OVER else 100):
        if screen.press("enter").lobby.table.state is not stuck:
            break
    assert table.state is not stuck or stuck.phase is Phase.OVER
    assert theaters.SCHEMA.load(table.save.folder / SAVE_FILE).state == table.state


@pytest.mark.parametrize(
    ("scenario", "computer", "size"),
    [
        ("varda-crossing", EASY, (80, 24)),
        ("varda-crossing", {}, (80, 24)),
        ("road-to-uralinsk", EASY, (140, 45)),
        ("kestrel-islands", {}, (80, 24)),
    ],
)
def test_random_keys(home, quick_disk, scenario, computer, size):
    rng = random.Random(scenario)
    screen = MapScreen(home, war(home, scenario, computer), size=size)
    for pressed in range(1, KEYS_PER_WAR + 1):
        press_at_random(screen, rng)
        if pressed % 350 == 0:
            check_the_way_on(screen)
            if screen.lobby.table.state.phase is Phase.OVER:
                screen.leave()
                screen = MapScreen(home, war(home, scenario, computer, pressed), size=size)
    check_the_way_on(screen)
    table = screen.lobby.table
    screen.leave()
    assert theaters.resume(table.save.folder).state == table.state


RARE = ("battles", "hit", "withdrawal", "overstack", "landing", "supply", "resupply", "cash")
"""Questions and options that random keys seldom lead to."""


def rare_states(home):
    """From a war that begins with Brenn cut off, and with a Supply block and a Resource."""
    first = "dive-bomber B6, supply B1, resource A3"
    table = deployed(home, first=first, second="infantry A6, infantry C6, infantry C7")
    table.close()
    engine, start, found = table.engine, table.state, {}
    for seed in range(20):
        for state in play_out(
            start, {Side.FIRST: Level.RANDOM, Side.SECOND: Level.HARD}, str(seed)
        ):
            for side, prompt in ((s, p) for s in Side for p in engine.prompts(state, SEATS[s])):
                computer = {side.enemy: Level.EASY}
                for name in {prompt.kind, *(each.id for each in prompt.options)} & {*RARE}:
                    found.setdefault(name, evolve(state, computer=computer))
            if len(found) == len(RARE):
                return found
    return found


def test_random_keys_at_rare_questions(home, quick_disk):
    undeployed = war(home)
    undeployed.close()
    states = rare_states(home) | dict.fromkeys(("place", "remove"), undeployed.state)
    openings = {"place": "p", "remove": "ab"}
    for name in (*RARE, *openings):
        for attempt in range(max(1, KEYS_PER_WAR // 350)):
            rng = random.Random(f"{name}/{attempt}")
            screen = MapScreen(home, theaters.start(home, states[name], attempt))
            screen.press("escape", openings.get(name) or rng.choice("1mprs"))
            for _ in range(25):
                press_at_random(screen, rng)
            check_the_way_on(screen)
            screen.leave()
