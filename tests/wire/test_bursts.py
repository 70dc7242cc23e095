"""Pastes without brackets, and keys that arrive together."""

from collections import deque

import pytest

from ctov_tui.wire.abilities import detect
from ctov_tui.wire.bursts import Burst, BurstFinder
from ctov_tui.wire.decoder import Decoder, Pasted
from tests.wire.test_tty import started


class Game:
    """`n`, `:` and `1` open a text field, and Enter closes it."""

    def __init__(self, typing=False):
        self.typing = typing
        self.keys, self.pastes = "", []
        self.decoder = Decoder(detect({"TERM": "xterm", "LANG": "C.UTF-8"}))
        self.finder = BurstFinder()

    def takes_typing(self, character):
        return self.typing or character in "n:"

    def receive(self, text, now=100.0):
        waiting = deque(self.finder.group(self.decoder.feed(text.encode(), now), now))
        while waiting:
            received = waiting.popleft()
            if isinstance(received, Burst):
                waiting.extendleft(reversed(received.unpack(self.takes_typing)))
            elif isinstance(received, Pasted):
                self.pastes.append(received.text)
            else:
                self.keys += received.character or f"<{received.name}>"
                opens = received.character in ("n", ":", "1")
                self.typing = received.name != "enter" and (self.typing or opens)
        return self.keys, self.pastes


@pytest.mark.parametrize(
    "text",
    [
        *("drives", "quit", "Bob", "go on", "The convoy leaves.\r", "due north\rnow\r1\r"),
        *("3 trucks", "1. Hold the bridge", "2nd platoon", '"Halt!"', "  indented", "- a list"),
        *("https://example.org/a", "DRIVES", "иди на север", "किताबें"),
    ],
)
def test_words_outside_a_field_are_a_paste(text):
    assert Game().receive(text) == ("", [text.replace("\r", "\n")])


@pytest.mark.parametrize(
    "text",
    [
        *("\r\r\r", "\r" * 400, "6 4 2\r642\r", "12 r\r" * 80, "uuuu", "rprprp", "dc\r", "r p\r"),
        *("nThe convoy leaves.\r", "nthe convoy\r\r2\r", ":end the mission\r", "dnHello there\r"),
        *("\r\r3\rnhello there\rr\rnand again\r", "1Miller\t25\r", "1miller\r", "\tnhello"),
    ],
)
def test_keys_typed_ahead_stay_keys(text):
    assert Game().receive(text) == (text, [])


def test_a_packet_with_an_arrow_or_backspace_was_typed():
    assert Game().receive("\x1b[Bdrives") == ("<down>drives", [])
    assert Game().receive("drives\x7f") == ("drives\x7f", [])


def test_words_in_a_field_are_typed_and_the_lines_after_it_closes_are_a_paste():
    game = Game(typing=True)
    assert game.receive("First line\rquit now\rd\r") == ("First line\r", ["quit now\nd\n"])


def test_the_later_packets_of_a_long_paste_are_pasted_however_they_begin():
    game, long = Game(), "The convoy leaves at dawn. " * 20
    for packet in (long, "n" + long, "d\r"):
        game.receive(packet)
    assert game.receive("q") == ("q", [long, "n" + long, "d\n"])


def test_a_key_after_a_pause_is_not_part_of_a_long_paste():
    game, long = Game(), "The convoy leaves at dawn. " * 20
    game.receive(long)
    assert game.receive("q", now=100.2) == ("q", [long])


@pytest.mark.parametrize("renderer", ["lean", "textual"])
def test_an_app_gets_a_paste_event_or_the_keys_in_order(renderer):
    with started("--renderer", renderer) as terminal:
        terminal.send("\r\rtThe quay")
        terminal.wait_for("Say: The quay")
        terminal.send_keys("escape")
        terminal.wait_for("12 keys, last escape")
        terminal.send("Six quit")
        terminal.wait_for("Say: Six quit")
        terminal.send_keys("escape")
        terminal.wait_for("14 keys, last escape")
