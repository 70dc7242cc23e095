"""The local link, on a real pseudo-terminal."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.terminal import Terminal

ROOT = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "tests.wire.sample_app"]
LEFT_ALTERNATE_SCREEN = b"\x1b[?25h\x1b[?1049l"


@contextlib.contextmanager
def started(*arguments, prefix=(), **options):
    with Terminal([*prefix, *COMMAND, *arguments], cwd=ROOT, **options) as terminal:
        terminal.wait_for("0 keys")
        yield terminal


def assert_restored(terminal):
    assert terminal.output.endswith(LEFT_ALTERNATE_SCREEN)
    assert not terminal.is_reading_keys()


def test_keys_resizing_and_quitting():
    with started() as terminal:
        assert terminal.is_reading_keys()
        terminal.send(b"t\xfc")
        terminal.wait_for("Say: ü")
        terminal.send_keys("escape")
        assert b"\x1b[5n" in terminal.wait_for("last escape")
        terminal.resize(100, 30)
        terminal.wait_for("100x30")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert_restored(terminal)
        assert set(re.findall(rb"\x1b\[[?>]([0-9]+)", terminal.output)) == {
            b"1049", b"2004", b"7", b"25",
        }  # fmt: skip


def test_escape_and_a_split_arrow_where_the_terminal_answers_nothing():
    with started(answers=False) as terminal:
        terminal.send("\x1b")
        time.sleep(0.1)
        terminal.send("[B")
        terminal.wait_for("1 keys, last down")
        terminal.send("\x1b")
        terminal.wait_for("2 keys, last escape")


def test_sigterm_restores_the_terminal():
    with started() as terminal:
        os.kill(terminal.pid, signal.SIGTERM)
        assert terminal.wait_for_exit() == 0
        assert_restored(terminal)


@pytest.mark.parametrize("detach", [(), ("setsid", "--wait")])
def test_a_hang_up_ends_the_app_though_sighup_is_ignored_or_never_comes(detach):
    if detach and not shutil.which("setsid"):
        pytest.skip("setsid is not installed")
    with started(prefix=["sh", "-c", 'trap "" HUP; exec "$@"', "sh", *detach]) as terminal:
        terminal.hang_up()
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("script", ['echo a | "$@"', '"$@" </dev/null'])
def test_the_end_of_input_ends_the_app(script):
    with Terminal(["sh", "-c", script, "sh", *COMMAND], cwd=ROOT) as terminal:
        assert terminal.wait_for_exit() == 0
        assert LEFT_ALTERNATE_SCREEN in terminal.output


def test_a_stalled_reader_gets_the_latest_frame_and_cannot_block_the_exit():
    def flood():
        for _ in range(60):
            terminal.send("n")
            time.sleep(0.01)

    with started(columns=100, rows=100) as terminal:
        flood()
        caught_up = terminal.wait_for("60 keys")
        terminal.settle(0.05, 0.05)
        one_frame = terminal.press("n", quiet=0.05)
        assert len(caught_up) < 30 * len(one_frame)
        flood()
        os.kill(terminal.pid, signal.SIGTERM)
        assert terminal.process.wait(10) == 0
        terminal.wait_for_exit()
        assert_restored(terminal)


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is not installed")
def test_job_control(tmp_path):
    def stop_and_continue(stop, then="fg\r"):
        terminal.screen.reset()
        stop()
        terminal.wait_for("Stopped")
        terminal.send(then)
        terminal.wait_for("SAFE PASSAGE")
        terminal.send_keys("down")
        terminal.wait_for("last down")
        terminal.send_keys("up")
        terminal.wait_for("last up")

    shell = ["bash", "--norc", "--noediting", "-i"]
    with Terminal(shell, cwd=ROOT, env={"HISTFILE": None, "HOME": tmp_path}) as terminal:
        record = f'echo $$ > {tmp_path}/pid; exec "$@"'
        terminal.send(shlex.join(["sh", "-c", record, "sh", *COMMAND]) + "\r")
        terminal.wait_for("0 keys")
        pid = int((tmp_path / "pid").read_text())
        stop_and_continue(lambda: terminal.send_keys("ctrl+z"))
        stop_and_continue(lambda: terminal.send_keys("ctrl+z"), "bg; sleep 0.2; fg\r")
        stop_and_continue(lambda: os.kill(pid, signal.SIGTSTP))
        assert terminal.output.count(LEFT_ALTERNATE_SCREEN) == 3
        stop_and_continue(lambda: os.kill(pid, signal.SIGSTOP))


def test_no_color_in_the_c_locale():
    with started("--painted", env={"NO_COLOR": "1", "LANG": "C"}) as terminal:
        assert terminal.output.isascii()
        assert "-" * 78 in terminal.text()
        assert "Muller" in terminal.text()
        assert {(cell.fg, cell.bg) for cell in terminal.cells()} == {("default", "default")}


@pytest.mark.parametrize("renderer", ["lean", "textual"])
def test_an_error_leaves_one_line_and_a_private_report_without_locals(tmp_path, renderer):
    with started("--reports", tmp_path / "reports", "--renderer", renderer) as terminal:
        assert b"\x1b[?1003h" not in terminal.output
        terminal.send("x")
        assert terminal.wait_for_exit() == 1
        assert not terminal.is_reading_keys()
    [report] = (tmp_path / "reports").iterdir()
    printed = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert printed.count("\n") == 1
    assert str(report) in printed
    assert "in on_key" in report.read_text()
    assert "AMBUSH" not in report.read_text() + terminal.output.decode()
    assert report.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
def test_tmux_shows_what_the_emulator_shows(tmp_path):
    def tmux(*arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-S", tmp_path / "s", *arguments]
        environ = {**os.environ, "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(command, cwd=ROOT, env=environ).decode()

    def captured():
        return [line.rstrip() for line in tmux("capture-pane", "-p").splitlines()]

    tmux("new-session", "-d", "-x", "80", "-y", "24", shlex.join([*COMMAND, "--painted"]))
    try:
        with started("--painted") as terminal:
            for count, key in enumerate(["a", "\r", "3", "n", "\r"], 1):
                terminal.send(key)
                terminal.wait_for(f"{count} keys")
                expected = [row.rstrip() for row in terminal.screen.rows()]
                if count == 1:
                    terminal.wait_until(lambda: "0 keys" in captured()[-1])
                tmux("send-keys", "-l", key)
                with contextlib.suppress(AssertionError):
                    terminal.wait_until(lambda rows=expected: captured() == rows, timeout=5)
                assert captured() == expected
    finally:
        tmux("kill-server")
