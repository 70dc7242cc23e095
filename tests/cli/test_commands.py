"""The commands that draw no screen."""

import argparse
import json
import subprocess
import sys
from fractions import Fraction

import pytest

from ctov_tui import __version__, content
from ctov_tui.cli import main
from ctov_tui.cli.arguments import COMMANDS
from tests.playing import demo_at


@pytest.fixture
def ctov(home, capsys):
    def run(*arguments):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_version_and_help(ctov):
    assert ctov("--version") == (0, f"ctov {__version__}\n", "")
    assert all(
        word in ctov("--help")[1]
        for word in ("demo", "play", "odds", "resolve", "check", "--plain")
    )


@pytest.mark.parametrize(
    ("pairing", "percents"),
    [("best", [34.5, 36.6, 21.7, 6.4, 0.8]), ("ranked", [34.5, 22.7, 18.9, 15.1, 8.7])],
)
def test_odds(ctov, pairing, percents):
    cost = json.loads(
        ctov("odds", "--dice", 4, "--risk", "High", "--pairing", pairing, "--json")[1]
    )["cost"]
    assert [round(100 * float(Fraction(cost[str(n)])), 1) for n in range(5)] == percents
    assert sum(map(Fraction, cost.values())) == 1


def test_odds_with_a_penalty_and_in_words(ctov):
    assert json.loads(ctov("odds", "--dice", 1, "--risk", "low", "--bonus", -5, "--json")[1])[
        "cost"
    ] == {
        "0": "1/6",
        "1": "5/6",
    }
    assert "Succeeds free: 86.6%" in ctov("odds", "--dice", 6, "--risk", "high")[1]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--soldier 6,4,2 --commander 5,3,2,1", (3, 1, "victory")),
        ("--soldier 4,3,2 --commander 5,3,2,1 --pairing ranked", (2, 2, "scathing-victory")),
        ("--soldier 6,5,4,3 --commander 6,5,4,4 --bonus 1", (4, 0, "above-and-beyond")),
        ("--soldier \uff16\uff0c\uff14\uff0c\uff12 --commander 5,3,2,1", (3, 1, "victory")),
        ("--soldier 6,1 --commander 6,6,5,5 --bonus -2", (0, 4, "dire")),
    ],
)
def test_resolve(ctov, flags, expected):
    result = json.loads(ctov("resolve", *flags.split(), "--json")[1])
    assert (result["victories"], result["cost"], result["outcome"]) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("odds --dice 7 --risk high", "at most 6 dice"),
        ("odds --dice 0 --risk high", "whole number from 1"),
        ("resolve --soldier 7 --commander 1", "faces from 1 to 6"),
        ("resolve --soldier 12 --commander 1", "faces from 1 to 6"),
        ("resolve --soldier 1 --commander 1,1,1,1,1", "1 to 4 dice"),
        ("resolve --soldier 1,1,1,1 --commander 1", "at most 3 dice"),
        ("play nowhere", 'no campaign "nowhere"'),
        ("check missing.toml", "does not exist"),
        ("--theme ambr", 'Did you mean "amber"'),
        ("demo --theme ambr", 'Did you mean "amber"'),
        ("invite nowhere --seat soldier", "no campaign"),
    ],
)
def test_errors_name_the_cause_on_stderr(ctov, home, arguments, message):
    status, out, error = ctov(*arguments.split())
    assert status and not out
    assert message in error and "Traceback" not in error
    assert not home.saves.exists()


def test_check_says_what_each_kind_of_file_holds(ctov, home):
    demo_at(home, "round")
    home.config.write_text('[keys]\nhub = "H"')
    assert "Fire Fight, round 1" in ctov("check", "demo")[1]
    assert "Scenes: narration" in ctov("check", content.DEMO)[1]
    assert 'theme "amber"' in ctov("check", content.THEMES / "amber.toml")[1]
    assert "hub on H" in ctov("check", home.config)[1]


def test_check_lists_every_problem_and_prints_no_escape(ctov, tmp_path):
    path = tmp_path / "m.toml"
    path.write_text(
        'name = "x"\ntype = "escrot"\n"\\u001b[2J" = 1\n[[scenes]]\nid = "a"\nkind = "chek"'
    )
    status, _, error = ctov("check", path)
    assert status == 1 and len(error.splitlines()) == 3
    assert '"escort"' in error and 'scenes[1 "a"].kind' in error and "\x1b" not in error


def test_play_on_a_damaged_save_offers_its_last_good_copy(ctov, home):
    table, _ = demo_at(home, "pool")
    table.save.close()
    (table.save.folder / "campaign.toml").write_text("format = 3")
    status, _, error = ctov("play", "demo")
    assert status == 1 and "Upgrade ctov" in error and "ctov play demo --recover" in error
    command = [sys.executable, "-m", "ctov_tui", "play", "demo", "--recover"]
    assert b"The flooded road" in subprocess.run(command, input=b"", capture_output=True).stdout


def test_invitations(ctov, home):
    demo_at(home, "boundaries")
    first = json.loads(ctov("invite", "demo", "--seat", "soldier", "--json")[1])
    renewed = json.loads(ctov("invite", "demo", "--renew", first["user"], "--json")[1])
    assert renewed["user"] == first["user"] and renewed["code"] != first["code"]
    assert ctov("invite", "demo", "--revoke", first["user"])[0] == 0
    assert json.loads(ctov("invite", "demo", "--list", "--json")[1])[0]["login"] == "revoked"
    assert "Did you mean" in ctov("invite", "demo", "--revoke", "soldeir")[2]


@pytest.mark.parametrize(
    "arguments",
    [
        "odds --dice 3 --risk high",
        "resolve --soldier 1 --commander 1",
        f"check {content.DEMO}",
        "demo --plain",
    ],
)
def test_commands_that_draw_no_screen_do_not_import_textual(home, arguments):
    probe = (
        "import sys, ctov_tui.cli as c; sys.exit(c.main(sys.argv[1:]) or 'textual' in sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", probe, *arguments.split()], input=b"", capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_odds_take_a_pool_as_the_screen_shows_it(ctov):
    shown = ctov("odds", "--dice", "6d6+1", "--risk", "high")
    assert shown == ctov("odds", "--dice", 6, "--bonus", 1, "--risk", "high")
    assert "Cost 4   <0.1%" in shown[1]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_argument_has_help(command):
    parser = argparse.ArgumentParser()
    COMMANDS[command][0](parser)
    assert [each.dest for each in parser._actions if not each.help] == []
