"""No key, on any screen, crashes the program, traps the player or spoils the save."""

import os
import random

import pytest

from ctov_tui.games.either import resume
from ctov_tui.games.fireteam.campaigns import console, start_demo, start_solo
from tests.playing import act, advance_to, demo_at, in_the_field, seat_players
from tests.screens import NAMED_KEYS, Screen

KEYS_PER_SEED = int(os.environ.get("CTOV_RANDOM_KEYS", "150"))
KEYS = (
    *["enter"] * 30, *["down", "right", "escape"] * 8, *NAMED_KEYS,
    *"abcdefghiklmnoprstuvwxy:/?! 1122334560.-", "é", "中", "[",
)  # fmt: skip


def from_the_start_screen(home, seed):
    return [Screen(home)]


def demo(home, seed):
    return [Screen(home, start_demo(home, seed))]


def improvised_on_a_large_screen(home, seed):
    return [Screen(home, in_the_field(home, seed)[0], size=(121, 41))]


def solo_with_a_theater(home, seed):
    table = start_solo(home, seed)
    act(advance_to(console(table), "muster"), "table-theater-new", enemy="easy")
    return [Screen(home, table)]


def shared_table(home, seed):
    table, _ = demo_at(home, "briefing", seed)
    players = seat_players(table, "Ana", "Ben")
    return [Screen(home, table), *(Screen(home, session=each) for each in players)]


def press_one(screen, rng):
    if rng.random() < 0.01:
        screen.paste(rng.choice(("a [/ b", "\x1b[2J\n\t", "中" * 300, "12")))
    else:
        screen.press(rng.choice(KEYS))
    if screen.sitting.paused and rng.random() < 0.5:
        screen.press("escape", "escape", "r")
    screen.check_the_picture()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "seated",
    [from_the_start_screen, demo, improvised_on_a_large_screen, solo_with_a_theater, shared_table],
)
def test_random_keys(home, quick_disk, seated, seed):
    rng, screens = random.Random(seed), seated(home, seed)
    for _ in range(KEYS_PER_SEED):
        press_one(rng.choice(screens), rng)
    table = screens[0].lobby.table
    for screen in reversed(screens):
        # Escape leads back to a main screen, and q out of the program.
        screen.press(*["escape"] * 30, "q", "q")
        assert screen.finished, screen.text
        screen.leave()
    if table:
        reopened = resume(home, table.save.folder)
        reopened.close()
        assert reopened.state == table.state
