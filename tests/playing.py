"""Ways for tests to play through a session."""

import sys
from unittest.mock import patch

from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.battle_map import BattleMap, Placement
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.games.fireteam.campaigns import console, start, start_demo
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Role
from ctov_tui.kernel.squares import Square
from ctov_tui.storage.saves.snapshot import Snapshots
from ctov_tui.table.session import FACES, Session

CTOV = [sys.executable, "-m", "ctov_tui"]


def kind(session):
    prompts = session.seat_view().prompts
    return prompts[0].kind if prompts else None


def answer(session, option, **values):
    return session.submit(Command(option, session.seat_view().prompts[0].id, values))


def act(session, action, **values):
    return session.submit(Command(action, values=values))


def take_advice(session):
    prompt = session.seat_view().prompts[0]
    answer(session, FACES if prompt.dice else session.advice(prompt).id)


def advance_to(session, wanted):
    """It only sets the scene for a test, so it skips the slow checks on each save."""
    with patch.object(Snapshots, "_read_back", lambda *_: None), patch("os.fsync", lambda _: None):
        for _ in range(400):
            if kind(session) == wanted:
                return session
            take_advice(session)
    raise AssertionError(f"never came to a {wanted} prompt")


def said(session):
    return [line.event.text for line in session.log()]


def demo_at(home, wanted, seed=1):
    table = start_demo(home, seed)
    return table, advance_to(console(table), wanted)


def in_the_field(home, seed=1, name="Test"):
    """A ready team on an improvised mission."""
    table = start(home, new_campaign(name, team=True), seed)
    session = advance_to(console(table), "war-room")
    answer(session, "own")
    return table, advance_to(session, "field")


def seat_players(table, *names):
    """Invite players, and hand each the next Soldier after the Team Leader."""
    commander, sessions = console(table), []
    for name, soldier in zip(names, table.state.team[1:], strict=False):
        invitation, _ = table.access.invite(Role.SOLDIER, name)
        act(commander, "seat", who=soldier.id, seat=invitation.user)
        sessions.append(Session(table, invitation.seat))
        sessions[-1].arrive()
    return sessions


def demo_with_no_map_at(home, wanted):
    demo = load_mission(content.DEMO)
    scenes = (evolve(each, map="") if each.tag == "combat" else each for each in demo.scenes)
    table = start(home, new_campaign("Demo", mission=evolve(demo, scenes=tuple(scenes))), 1)
    return table, advance_to(console(table), wanted)


YARD = BattleMap(
    name="The yard",
    grid="""
        ....................#.........
        ..=.............=...#.........
        ..=.................#.........
        ..=.................+.........
        ..=.....\"\"\"\"\"\"......#.........
        ..............=.....#.........
        ..................=.#.........
    """,
    team=(Square(1, 1), Square(1, 2), Square(1, 3), Square(1, 4)),
    enemies=(Placement(at=(Square(17, 1), Square(25, 3))),),
)
"""One enemy is behind low cover, and the other is out of sight behind a door."""


def on_a_map(home, battle_map=YARD, **fight):
    """A ready team, about to give its first orders."""
    mission = Mission(name="Test", type=MissionType.ESCORT, maps=(battle_map,))
    table = start(home, new_campaign("Demo", mission=mission), 1)
    session = advance_to(console(table), "field")
    values = {"name": "Guard", "count": "2", "toughness": "9", "arrival": "quiet", **fight}
    act(session, "fight", map="map-1", **values)
    return table, session
