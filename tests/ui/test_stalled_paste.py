"""A paste that stalls, on a real terminal."""

from ctov_tui.games.fireteam.files import SCHEMA
from tests.playing import CTOV, in_the_field
from tests.terminal import Terminal


def test_the_rest_of_a_stalled_paste_is_text_and_the_wait_is_explained(home):
    table, _ = in_the_field(home)
    table.close()
    with Terminal([*CTOV, "play", "test"]) as terminal:
        terminal.wait_for("q Quit")
        terminal.send("n\x1b[200~The river ")
        terminal.wait_for("Waiting for the rest of a paste")
        terminal.send("\x1bdrives quietly\x1b[201~")
        terminal.wait_for("drives quietly")
    loaded = SCHEMA.load(table.save.path)
    assert loaded.bookkeeping == table.bookkeeping
