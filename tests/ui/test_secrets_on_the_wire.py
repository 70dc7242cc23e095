"""A player's terminal is sent the same bytes, whatever the team has not seen."""

import pytest
from attrs import evolve

from ctov_tui.storage.home import Home
from tests import screens
from tests.playing import YARD, act, answer, on_a_map, seat_players
from tests.screens import QuietLink, Screen

pytestmark = pytest.mark.usefixtures("quick_disk")

WITH_A_BACK_DOOR = evolve(YARD, grid="\n".join(YARD.rows)[:-1] + "+")
"""It is at 29,6, out of sight. Whoever is put there opens it."""
OVER_THE_YARD = ("shift+tab", *["end"] * 4, "down", "right", "right", "right", "right", "up")
"""From the player's Soldier, through the door and over the square of the unseen enemy."""
KEYS = (
    *("m", "tab", "tab", "escape", "m", *OVER_THE_YARD, "escape"),
    *("b", "end", "right", "enter", "escape", "s", "end", "escape", "p", "r"),
)


class RecordingLink(QuietLink):
    unsent = 0

    def __init__(self, size):
        super().__init__(size)
        self.sent = b""

    def write(self, data):
        self.sent += data
        return len(data)


def put(commander, who, square):
    act(commander, "place", who=who, where="square", square=square)


def sent_to_a_player(folder, meddle):
    """The bytes sent by the time of each key. The Commander meddles before each of them."""
    table, commander = on_a_map(Home.at(folder), WITH_A_BACK_DOOR)
    screen = Screen(Home.at(folder), session=seat_players(table, "Ana")[0])
    sent = []
    for number, key in enumerate(KEYS):
        meddle(commander, number)
        sent.append(screen.press(key).link.sent)
    answer(commander, "roll")
    return [*sent, screen.refresh().link.sent]


def nothing(commander, number):
    pass


def unseen_things(commander, number):
    if number in (0, 12):
        put(commander, "e2", "22,3" if number else "29,6")
    if number in (2, 9):
        act(commander, "enemy", which="e2", damage=str(number - 1))
    if number == 5:
        act(commander, "fight", count="3", arrival="hidden", after="9")


def an_enemy_comes_into_sight(commander, number):
    if number == 12:
        put(commander, "e2", "19,3")


def test_only_what_the_team_sees_changes_the_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(screens, "QuietLink", RecordingLink)
    usual = sent_to_a_player(tmp_path / "usual", nothing)
    assert b"opens a door" in usual[-1] and b"Round 1" in usual[-1]
    assert sent_to_a_player(tmp_path / "secrets", unseen_things) == usual
    seen = sent_to_a_player(tmp_path / "seen", an_enemy_comes_into_sight)
    assert seen[11] == usual[11] and seen[12] != usual[12]
