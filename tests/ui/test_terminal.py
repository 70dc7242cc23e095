"""The real program on a real pseudo-terminal."""

import os
import signal

import pytest

from ctov_tui.games.fireteam.campaigns import console, resume
from tests.playing import CTOV, demo_at, in_the_field, said
from tests.screens import Screen
from tests.terminal import Terminal


def shows(terminal, screen):
    rows = screen.rows
    terminal.wait_until(
        lambda: [row.rstrip() for row in terminal.screen.rows()] == rows, what="\n".join(rows)
    )


def test_the_demo_on_the_wire(home, tmp_path):
    twin = Screen(home, demo_at(home.at(tmp_path / "twin"), "boundaries")[0])
    with Terminal([*CTOV, "demo", "--seed", "1"]) as terminal:
        shows(terminal, twin)
        assert len(terminal.output) <= 1800
        start, changed = len(terminal.output), 0
        while "At base" not in twin.text:
            before = terminal.cells()
            # F12 does nothing, but keeps two quick Enters from counting as a double tap.
            terminal.send_keys("enter", "f12")
            shows(terminal, twin.press("enter"))
            changed += sum(a != b for a, b in zip(before, terminal.cells(), strict=True))
        assert (len(terminal.output) - start) / changed <= 1.0
        terminal.settle(0.1, 0.1)
        assert terminal.settle(0.7, 0.7) == b""
        terminal.send_keys("q")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b[?1049l" in terminal.output[-120:]
        assert b'"ctov play demo"' in terminal.output[-120:]


@pytest.mark.parametrize("end", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP])
def test_killed_mid_check_it_resumes_at_the_same_prompt_with_the_same_dice(home, tmp_path, end):
    twin = Screen(home, demo_at(home.at(tmp_path / "twin"), "pool")[0])
    with Terminal([*CTOV, "demo", "--seed", "1"]) as terminal:
        terminal.wait_for("We agree")
        terminal.send_keys(*["enter"] * 6)
        shows(terminal, twin)
        os.kill(terminal.pid, end)
        assert terminal.wait_for_exit() == (-end if end == signal.SIGKILL else 0)
    with Terminal([*CTOV, "play", "demo"]) as terminal:
        terminal.wait_for("Previously: The team is on Operation Porch Light")
        terminal.send_keys("home")
        shows(terminal, twin)
        terminal.send_keys("enter")
        shows(terminal, twin.press("enter"))


@pytest.mark.parametrize(
    ("term", "locale", "flags", "typed", "shown"),
    [
        ("xterm-256color", "C.UTF-8", [], "Zoë 中".encode(), "Zoë 中"),
        ("xterm-256color", "C.UTF-8", ["--renderer", "textual"], "Zoë 中".encode(), "Zoë 中"),
        ("screen", "C.UTF-8", ["--ascii", "--theme", "rich"], "Zoë".encode(), "Zoe"),
        ("vt100", "C", ["--theme", "amber", "--baud", "115200"], b"Z\xfc", "Zu"),
    ],
)
def test_users_text_on_several_terminals(home, term, locale, flags, typed, shown):
    table, _ = in_the_field(home)
    table.save.close()
    with Terminal([*CTOV, "play", "test", *flags], term=term, env={"LANG": locale}) as terminal:
        terminal.wait_for("What happens next?")
        terminal.send(b"n" + typed + b" a [/ b\r")
        terminal.wait_until(lambda: f"\n {shown} a [/ b" in terminal.text())
        assert terminal.output.isascii() or not shown.isascii()
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert said(console(resume(home, table.save.folder)))[-1].endswith(" a [/ b")


def test_typing_and_moving_cost_few_bytes_and_ctrl_l_repaints(home):
    in_the_field(home)[0].save.close()
    with Terminal([*CTOV, "play", "test"]) as terminal:
        terminal.wait_for("q Quit")
        terminal.press("down", 0.1)  # The first key also removes the recap.
        assert 0 < len(terminal.press("down", 0.1)) <= 80
        terminal.press("n", 0.1)
        assert 0 < len(terminal.press("x", 0.1)) <= 8
        before = terminal.text()
        terminal.screen.reset()
        terminal.send_keys("ctrl+l")
        terminal.wait_until(lambda: terminal.text() == before)
        terminal.resize(60, 20)
        terminal.wait_for("This window is 60x20")
        terminal.resize(100, 30)
        terminal.wait_for("Only a note to myself")


def test_a_disk_that_will_take_no_more_is_said_on_screen(home):
    table, _ = demo_at(home, "pool")
    table.save.close()
    limited = ["sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *CTOV, "play", "demo"]
    with Terminal(limited) as terminal:
        terminal.wait_for("r  Roll")
        terminal.send_keys("enter")
        terminal.wait_for("Not saved, so not done")
        assert "r  Roll" in terminal.text()
    assert resume(home, table.save.folder).state == table.state
