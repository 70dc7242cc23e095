"""A picture of each screen at the least size and at a large one, through Textual."""

import pytest

from ctov_tui import content
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.rulings import TUNED
from ctov_tui.games.fireteam.campaigns import console, start, start_solo
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.ui.app import CtovApp
from tests.playing import act, advance_to, demo_at, demo_with_no_map_at, in_the_field, seat_players
from tests.screens import NAMED_KEYS, sitting_at
from tests.warplay import deployed, war

SIZES = {"80x24": (80, 24), "120x40": (120, 40)}


def demo(prompt, *keys, **settings):
    return lambda home: (sitting_at(home, demo_at(home, prompt)[0], **settings), keys)


def hub(*keys):
    def opened(home):
        mission = load_mission(content.MISSIONS / "interdiction.toml")
        table = start(home, new_campaign("Test", mission=mission, team=True), 1)
        act(advance_to(console(table), "choice"), "clock", delay="2")
        return sitting_at(home, table), ("h", *keys)

    return opened


def a_buddy_is_asked_to_help(home):
    table, commander = in_the_field(home)
    ana, _ = seat_players(table, "Ana", "Ben")
    act(commander, "check", lead=table.state.team[2].id)
    return sitting_at(home, session=ana), ()


def journal(*keys):
    def opened(home):
        table, session = demo_at(home, "muster")
        act(session, "journal-entry", part="threads", name="Who cut the clinic's power?")
        return sitting_at(home, table), keys

    return opened


def on_tour(prompt):
    def opened(home):
        table = start_solo(home, 1, TUNED, tour=True)
        advance_to(console(table), prompt)
        return sitting_at(home, table), ()

    return opened


AT_BOTH_SIZES = {
    "start": lambda home: (sitting_at(home), ()),
    "story": demo("choice"),
    "pool": demo("pool"),
    "cost": demo("cost"),
    "reaction": demo("reaction"),
    "fire-fight": demo("exchange"),
    "move": demo("round", "m"),
    "no-map": lambda home: (sitting_at(home, demo_with_no_map_at(home, "exchange")[0]), ()),
    "bleeding-out": demo("evac-round", *["enter"] * 9),
    "review": demo("review"),
    "soldier": demo("muster", "mOkafor", "enter", "m"),
    "hub": hub(),
    "team": demo("round", "t"),
    "log": demo("round", "l"),
    "rules": demo("round", "?"),
    "commands": demo("round", ":"),
    "form": demo("round", "c"),
    "pause": demo("round", "!"),
    "theater": lambda home: (sitting_at(home, deployed(home)), ("tab", " ")),
}
AT_THE_LEAST_SIZE = {
    "new-campaign": lambda home: (sitting_at(home), ("3Alpha", "down", "down", "down")),
    "soldier-gear": demo("muster", "mOkafor", *["enter"] * 3),
    "soldier-review": demo("muster", "mOkafor", "ctrl+r"),
    "hub-places": hub("right", "right"),
    "orders": demo("round"),
    "covering-fire": demo("round", "b"),
    "war-room": demo("war-room"),
    "search": demo("round", "/flank"),
    "real-dice": demo("pool", "dr5 3 4"),
    "solo": lambda home: (sitting_at(home, start_solo(home, 1)), ("enter",)),
    "help": a_buddy_is_asked_to_help,
    "play-solo": lambda home: (sitting_at(home), ("2",)),
    "tour-downtime": on_tour("downtime"),
    "tour-war-room": on_tour("war-room"),
    "previously": journal("J"),
    "journal-people": journal("J", "right"),
    "found": journal("ctrl+f", "pump", "enter"),
    "draft": journal("p", "down", "down", "Night Ferry", "enter"),
}


def keys_of(words):
    keys = [key for word in words for key in ([word] if word in NAMED_KEYS else word)]
    return ["space" if key == " " else key for key in keys]


@pytest.fixture
def picture(snap_compare, home):
    def compare(opened, size):
        sitting, words = opened(home)
        seconds = iter(range(10**6))

        async def press(pilot):
            await pilot.press(*keys_of(words))
            await pilot.app.input.drained()

        app = CtovApp(sitting, clock=lambda: next(seconds))
        return snap_compare(app, terminal_size=size, run_before=press)

    return compare


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", AT_BOTH_SIZES)
def test_screen(picture, name, size):
    assert picture(AT_BOTH_SIZES[name], SIZES[size])


@pytest.mark.parametrize("name", AT_THE_LEAST_SIZE)
def test_detail(picture, name):
    assert picture(AT_THE_LEAST_SIZE[name], SIZES["80x24"])


@pytest.mark.parametrize("theme", ["rich", "nord"])
def test_theme(picture, theme):
    assert picture(demo("round", "nHold your fire", theme=theme), SIZES["120x40"])


def test_theater_in_the_rich_theme(picture):
    def opened(home):
        table = war(home, "kestrel-islands", computer={})
        return sitting_at(home, table, theme="rich"), ("enter", "enter")

    assert picture(opened, SIZES["120x40"])


def test_too_small(picture):
    assert picture(AT_BOTH_SIZES["start"], (40, 10))
