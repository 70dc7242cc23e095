"""Pastes without brackets, in the real program."""

import pytest

from ctov_tui.games.fireteam.files import SCHEMA
from tests.playing import CTOV, in_the_field
from tests.terminal import Terminal


@pytest.mark.parametrize("renderer", ["lean", "textual"])
def test_pasted_words_run_no_command_and_typed_ones_reach_their_field(home, renderer):
    table, _ = in_the_field(home)
    table.close()
    with Terminal([*CTOV, "play", "test", "--renderer", renderer]) as terminal:
        terminal.wait_for("Quit")
        terminal.send("drives quietly\r")
        terminal.wait_for("Pasted text is ignored")
        terminal.send("nthe dog barks\rnand barks")
        terminal.send("\x7fs again")
        terminal.wait_for("and barks again")
        assert "the dog barks" in terminal.text()
    assert not SCHEMA.load(table.save.path).bookkeeping.typed_dice
