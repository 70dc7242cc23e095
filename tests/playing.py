"""Ways for tests to play: through a session, or by keys on a screen without a terminal."""

import sys

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import console, start, start_demo
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Role
from ctov_tui.table.session import FACES, Session
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.shell import Shell
from ctov_tui.ui.text import RULE
from ctov_tui.ui.themes import find_theme

CTOV = [sys.executable, "-m", "ctov_tui"]
NAMED_KEYS = (
    "enter", "escape", "up", "down", "left", "right", "tab", "shift+tab", "backspace", "delete",
    "home", "end", "pageup", "pagedown", "f1", "ctrl+p", "ctrl+u", "ctrl+w",
)  # fmt: skip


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


class Screen:
    def __init__(self, home, table=None, session=None, size=(80, 24), theme="lean"):
        self.now = 0.0
        self.lobby = None if session else Lobby(home)
        if table:
            self.lobby.table = table
        preferences = Preferences(home, find_theme(home, theme), bell=True if session else None)
        self.shell = Shell(preferences, self.lobby, clock=lambda: self.now)
        if session:
            self.shell.sit(session)
        self.shell.size = size
        self.shell.draw()

    @property
    def rows(self):
        lines = self.shell.draw().lines
        return ["".join(text for text, _ in row).replace(RULE, "-").rstrip() for row in lines]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def prose(self):
        return " ".join(self.text.split())

    @property
    def selected(self):
        return next(row for row in self.rows if row.startswith(" >"))

    def press(self, *keys):
        """Named keys, or text to type. A second passes before each."""
        for word in keys:
            for key in [word] if word in NAMED_KEYS else word:
                self.shell.draw()
                self.now += 1
                self.shell.press(key)
        return self

    def command(self, words):
        return self.press(":", words, "enter")

    def go_to(self, label):
        for _ in range(40):
            if label in self.selected:
                return self
            self.press("down")
        raise AssertionError(f"no row {label!r} in:\n{self.text}")

    def enter_until(self, text):
        for _ in range(400):
            if text in self.text:
                return self
            self.press("enter")
        raise AssertionError(f"Enter never led to {text!r}:\n{self.text}")
