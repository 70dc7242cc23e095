"""The plain mode."""

import subprocess

from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.plain import Plain
from tests.playing import CTOV, act, answer, in_the_field, said, seat_players
from tests.terminal import Terminal


class Reader:
    def __init__(self, lobby=None, session=None):
        self.text = ""
        self.plain = Plain(self._write, Keymap(), lobby, session)

    def _write(self, text):
        self.text += text

    def type(self, *lines):
        self.text = ""
        for typed in lines:
            self.plain.feed(typed)
        return self.text


def test_a_pipe_plays_the_whole_demo_with_no_escape_sequence(home):
    done = subprocess.run([*CTOV, "demo", "--seed", "1"], input=b"\n" * 150, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert all(phase in done.stdout for phase in (b"Fire Fight", b"lifts off", b"Downtime"))
    assert not set(done.stdout) & {*range(10), *range(11, 32)}


def test_a_dumb_terminal_gets_it_unasked(home):
    with Terminal([*CTOV, "demo"], term="dumb") as terminal:
        terminal.wait_for("1. We agree")
        terminal.send("q\n")
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output


def test_a_campaign_is_made_and_a_soldier_in_it(home):
    lobby = Lobby(home)
    reader = Reader(lobby)
    number = next(n for n, each in enumerate(lobby.prompt().options, 1) if each.id == "new")
    reader.type(str(number), "Alpha", "", "tuned", ".", "")
    assert "Type a whole number from 17 to 99" in reader.type("m", "Zoë\x1b", "7")
    assert "PVT Zoë^[, 40, Driver" in reader.type("40", "driver", ".")
    assert (lobby.table.state.rulings.gunner, lobby.table.state.team[0].age) == ("lower-die", 40)


def test_dials_real_dice_rules_pages_and_the_pause(home):
    table, session = in_the_field(home)
    reader = Reader(session=session)
    assert "Security, 1 die" in reader.type("d", "c", ".")
    assert "Our ruling" in reader.type("?")
    assert "Objectives" in reader.type("h")
    reader.type("2", "4")
    assert table.state.stack[-1].pool.lead == table.state.team[3].id
    assert "Faces: 4 for Commander" in reader.type("r")
    assert "SAFETY PAUSE" in reader.type("!")
    assert "you typed 2" in reader.type("r", "66")
    assert "is not a number or a key" in reader.type("", "nonsense")
    assert "Type a number from 1" in reader.type("99")


def test_going_back_keeps_what_was_typed(home):
    _, session = in_the_field(home)
    reader = Reader(session=session)
    assert "[Half a thought]" in reader.type("n", "Half a thought", "<", "n")
    reader.type(".")
    assert said(session)[-1] == "Half a thought"


def test_a_seat_hears_others_and_is_asked_when_its_turn_comes(home):
    table, commander = in_the_field(home)
    (ana,) = seat_players(table, "Ana")
    reader = Reader(session=ana)
    act(commander, "narrate", text="A dog barks.")
    act(commander, "narrate", text="It is a trap.", secret="yes")
    act(commander, "check", lead=table.state.team[0].id)
    reader.plain.table_changed()
    assert "A dog barks." in reader.text and "trap" not in reader.text
    assert "1. Help with" in reader.text
    answer(commander, "roll")
    assert "moved on" in reader.type("1")
