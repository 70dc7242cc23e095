"""The real OpenSSH client against `ctov serve`."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
import tomllib
from functools import lru_cache

import pytest

from ctov_tui.ui.questions import CROSSING_SECONDS
from tests.hosting import Served
from tests.playing import demo_at, in_the_field

pytestmark = pytest.mark.skipif(
    not shutil.which("ssh"), reason="the OpenSSH client is not installed"
)


parsed = lru_cache(maxsize=1)(tomllib.loads)


def saved(table):
    return parsed((table.save.folder / "campaign.toml").read_text())


def test_a_commander_and_two_players_finish_a_mission_with_one_killed_mid_check(home):
    table, _ = demo_at(home, "boundaries")
    table.save.close()
    with Served(home, "demo") as server, contextlib.ExitStack() as stack:
        assert "loopback" in server.banner and "SHA256:" in server.banner
        invitations = {
            "Commander": server.invite("--seat", "commander"),
            "Ana": server.invite("--seat", "soldier", "--name", "Ana"),
            "Ben": server.invite("--seat", "soldier", "--name", "Ben"),
        }
        seats = {name: stack.enter_context(server.join(each)) for name, each in invitations.items()}
        commander = seats["Commander"]
        commander.wait_for("Here: Commander, Ana, Ben")
        for soldier, player in (("t", "a"), ("u", "a"), ("w", "b"), ("z", "b")):
            commander.send_keys(":hand a soldier", "enter", soldier, "down", player, "enter")
        commander.wait_for("Zamora is now played by Ben")

        def refresh():
            for seat in seats.values():
                while seat.read(0.004):
                    pass

        killed, turns, deadline = False, set(), time.monotonic() + 200
        while not saved(table).get("history"):
            assert time.monotonic() < deadline, commander.text()
            refresh()
            if not killed and "r  Roll" in seats["Ana"].text() and "Ben" in seats["Ana"].text():
                killed, prompt = True, seats["Ana"].screen.rows()[-6:-1]
                os.kill(seats["Ana"].pid, signal.SIGKILL)
                commander.wait_for("Away: Ana")
                commander.send_keys("n", "Still with us?", "enter")
                commander.wait_for("\n Still with us?")
                seats["Ana"] = stack.enter_context(server.join(invitations["Ana"]))
                seats["Ana"].wait_for("You may have missed")
                assert seats["Ana"].screen.rows()[-7:-2] == prompt, "above that line and the keys"
            waiting = commander.text().partition("Waiting for ")[2].partition(".")[0]
            name = "Commander" if "Your turn." in commander.text() else waiting.split()[-1]
            serial = saved(table)["table"]["serial"]
            seats[name].send_keys("enter")
            patience = time.monotonic() + 1
            while saved(table)["table"]["serial"] == serial and time.monotonic() < patience:
                if seats[name].read(0.02):
                    break
            if "The question changed" in seats[name].text():
                time.sleep(CROSSING_SECONDS)
            turns.add(name)
        assert killed and turns == set(seats)
        assert saved(table)["history"][0]["evacuations"] >= 1
        assert b"[secret]" in commander.output
        assert b"[secret]" not in seats["Ana"].output + seats["Ben"].output
        seats["Ben"].send_keys("q")
        assert seats["Ben"].wait_for_exit() == 0


def test_a_killed_server_loses_nothing_shown_and_keeps_its_host_key(home):
    in_the_field(home)[0].save.close()
    with Served(home, "test") as first:
        invitation = first.invite("--seat", "commander")
        with first.join(invitation) as commander:
            commander.wait_for("q Quit")
            commander.send_keys("c", "enter", "enter")
            commander.wait_for(" Cost -")
            commander.settle(0.2, 0.2)
            shown = commander.screen.rows()[-8:-1]
            first.process.kill()
            commander.wait_for_exit()
    with Served(home, "test", first.port) as second, second.join(invitation) as commander:
        assert second.banner == first.banner.replace(first.banner.split("\n")[-3] + "\n", "")
        commander.wait_for("Previously")
        commander.send_keys("down", "up")
        commander.wait_until(lambda: commander.screen.rows()[-8:-1] == shown)
        second.process.terminate()
        commander.wait_for("The server has stopped")
        assert second.process.wait(10) == 0


def test_no_terminal_gets_the_plain_mode_and_a_command_gets_nothing(home):
    in_the_field(home)[0].save.close()
    with Served(home, "test") as server:
        command, env = server.openssh(server.invite("--seat", "commander"), "-T")
        env = {**os.environ, **env}
        done = subprocess.run(
            command, env=env, input="n\nZoë waves.\n.\n".encode(), capture_output=True
        )
        assert done.returncode == 0 and b"\x1b" not in done.stdout
        assert "Zoë waves.\n== What happens next?" in done.stdout.decode()
        done = subprocess.run([*command, "echo", "hello"], env=env, input=b"", capture_output=True)
        assert done.returncode != 0 and done.stdout == b""
