"""`--renderer textual`, on a real pseudo-terminal."""

import re

from tests.wire.test_tty import started


def test_the_kitty_protocol_is_left_alone():
    with started("--renderer", "textual") as terminal:
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert not re.search(rb"\x1b\[[<>=][0-9;]*u", terminal.output)


def test_a_mouse_report_from_a_window_with_no_size_in_pixels_is_dropped():
    with started("--renderer", "textual") as terminal:
        terminal.send("\x1b[48;24;80;0;0t\x1b[<0;3;4Ma")
        terminal.wait_for("1 keys, last a")
        terminal.resize(100, 30)
        terminal.wait_for("100x30")


def test_keys_are_read_as_the_lean_driver_reads_them():
    typed = {
        b"\x1b\x7f": "alt+backspace",
        b"\x1b[99~\xfc": "\xfc",
        b"\x1b": "escape",
        b"\x1bb": "alt+b",
    }
    for answers in (True, False):
        with started("--renderer", "textual", answers=answers) as terminal:
            for count, (data, name) in enumerate(typed.items(), 1):
                terminal.send(data)
                terminal.wait_for(f"{count} keys, last {name}.")
