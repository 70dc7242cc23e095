"""A picture of each screen, through Textual."""

import pytest

from ctov_tui.games.fireteam.campaigns import start_solo
from ctov_tui.ui.app import CtovApp
from tests.playing import act, demo_at, in_the_field, seat_players
from tests.screens import Screen
from tests.warplay import MapScreen, deployed, war

PROMPTS = (
    "boundaries", "introductions", "briefing", "choice", "pool", "cost", "reaction", "round",
    "exchange", "evac-round", "replacement", "review", "downtime", "muster", "war-room",
)  # fmt: skip
PAGES = {
    "hub": "h", "team": "t", "log": "l", "rules": "?", "search": "/flank", "commands": ":",
    "check": "c", "fight": "f", "gear": "g", "lab": "z", "pause": "!",
}  # fmt: skip


def app(screen):
    return CtovApp(screen.shell)


def test_start(snap_compare, home):
    assert snap_compare(app(Screen(home)))


def test_new_campaign(snap_compare, home):
    assert snap_compare(app(Screen(home).go_to("New campaign").press("enter").go_to("Gunner")))


@pytest.mark.parametrize("prompt", PROMPTS)
def test_prompt(snap_compare, home, prompt):
    assert snap_compare(app(Screen(home, demo_at(home, prompt)[0])))


@pytest.mark.parametrize("page", PAGES)
def test_page(snap_compare, home, page):
    assert snap_compare(app(Screen(home, demo_at(home, "round")[0])), press=PAGES[page])


def test_soldier_creation(snap_compare, home):
    assert snap_compare(app(Screen(home, demo_at(home, "muster")[0])), press="mOkafor")


def test_real_dice(snap_compare, home):
    assert snap_compare(app(Screen(home, demo_at(home, "pool")[0])), press="dr534")


def test_solo(snap_compare, home):
    assert snap_compare(app(Screen(home, start_solo(home, 1))), press=["enter"])


def test_a_buddy_is_asked_to_help(snap_compare, home):
    table, commander = in_the_field(home)
    ana, _ = seat_players(table, "Ana", "Ben")
    act(commander, "check", lead=table.state.team[2].id)
    assert snap_compare(app(Screen(home, session=ana)))


def test_the_rich_theme_with_more_room(snap_compare, home):
    screen = Screen(home, demo_at(home, "round")[0], theme="rich")
    assert snap_compare(app(screen), terminal_size=(120, 40))


def test_too_small(snap_compare, home):
    assert snap_compare(app(Screen(home)), terminal_size=(40, 10))


def test_theater_map(snap_compare, home):
    assert snap_compare(app(MapScreen(home, deployed(home))), press=["tab", "space"])


def test_theater_in_the_rich_theme(snap_compare, home):
    screen = MapScreen(home, war(home, "kestrel-islands", computer={}), theme="rich")
    assert snap_compare(app(screen), press=["enter", "enter"], terminal_size=(120, 40))
