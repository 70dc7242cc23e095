"""The command line's side of Blocks of War."""

import json
import subprocess

import pytest

from ctov_tui.cli import main
from ctov_tui.games.theater import theaters
from ctov_tui.storage.folders import SAVE_FILE
from tests.playing import CTOV
from tests.terminal import Terminal
from tests.warplay import war


@pytest.fixture
def ctov(home, capsys):
    def run(*arguments):
        return main([*map(str, arguments)]), "".join(capsys.readouterr())

    return run


def piped(*arguments, typed=""):
    done = subprocess.run([*CTOV, *arguments], input=typed, capture_output=True, text=True)
    return done.stdout + done.stderr


def test_selfplay_reports_every_game(ctov):
    flags = ("--games", 4, "--first", "hard", "--second", "random", "--seed", 3)
    score = json.loads(ctov("theater", "selfplay", *flags, "--json")[1])
    assert (score["first_wins"], score["second_wins"], score["draws"]) == (4, 0, 0)
    assert "First player (hard): 4 wins." in ctov("theater", "selfplay", *flags)[1]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("theater kestrel", 'Did you mean "kestrel-islands"?'),
        ("theater --side north", "first (Westmark) or second (Ostrava)"),
        ("theater --games 3", "--games is only for"),
        ("theater selfplay --side first", "--side is only for"),
    ],
)
def test_mistakes_are_named_and_save_nothing(ctov, home, arguments, said):
    status, output = ctov(*arguments.split())
    assert status == 1 and said in output and not home.saves.exists()


def test_a_theater_is_begun_resumed_and_recovered(ctov, home):
    assert "You are Ostrava" in piped("theater", "--side", "ostrava", "--seed", "1", typed="r\n")
    assert "== Movement" in piped("play", "the-varda-crossing")
    assert "Ostrava" in ctov("check", "the-varda-crossing")[1]
    assert "Name a campaign instead" in ctov("export", "the-varda-crossing")[1]
    assert "--solo is for campaigns" in piped("play", "the-varda-crossing", "--solo")
    (home.saves / "the-varda-crossing" / SAVE_FILE).write_text("turn = [")
    for command in ("play", "check"):
        status, output = ctov(command, "the-varda-crossing")
        assert status == 1 and "--recover" in output
    assert "== Movement" in piped("play", "the-varda-crossing", "--recover")


def test_check_reads_a_scenario_and_places_its_mistakes(ctov, tmp_path):
    source = theaters.CONTENT / "scenarios" / "varda-crossing.toml"
    assert "8 x 7 hexes" in ctov("check", source)[1]
    (wrong := tmp_path / "wrong.toml").write_text(source.read_text().replace("armor 3", "armr 3"))
    status, output = ctov("check", wrong)
    assert status == 1 and "first.deployment.A3" in output and '"armor"' in output


def test_invitations_take_the_free_sides(ctov, home):
    folder = war(home, computer={}).save.folder
    invited = [ctov("invite", folder, "--seat", "soldier", "--json")[1] for _ in range(3)]
    assert [json.loads(each)["side"] for each in invited[:2]] == ["Westmark", "Ostrava"]
    assert "Both sides are taken" in invited[2]
    assert "no Commander" in ctov("invite", folder, "--seat", "commander")[1]
    assert ctov("invite", folder, "--seat", "spectator")[0] == 0


def test_the_map_is_lean_on_a_real_terminal(home):
    command = [*CTOV, "theater", "road-to-uralinsk", "--opponent", "human", "--seed", "1"]
    with Terminal(command, env={"CTOV_HOME": home.root}) as terminal:
        terminal.first_paint()
        terminal.send_keys("enter", "enter", "a")
        terminal.wait_for("Heavy Armor 3")
        terminal.settle(0.1)
        moves = []
        for key in ("right", "right", "down", "right", "up", "up", "left"):
            terminal.send_keys(key)
            moves.append(len(terminal.settle(0.05)))
        terminal.send_keys("ctrl+l")
        assert 0 < sorted(moves)[3] <= 80 and 0 < len(terminal.settle(0.1)) <= 3600


def test_selfplay_counts_outright_wins_against_a_passive_side(ctov):
    arguments = ("theater", "selfplay", "--games", "2", "--seed", "1", "--json")
    won = json.loads(ctov(*arguments, "--first", "hard", "--second", "passive")[1])
    lost = json.loads(ctov(*arguments, "--first", "passive", "--second", "hard")[1])
    assert (won["outright"], lost["outright"], lost["second_wins"]) == (2, 0, 2)
