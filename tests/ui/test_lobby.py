"""The start screen's choices."""

import re

from ctov_tui.ui.lobby import MOST_PROBLEMS_SHOWN, Lobby
from tests.playing import demo_at


def test_a_save_with_many_faults_says_where_the_rest_are_listed(home):
    table, _ = demo_at(home, "pool")
    table.close()
    path = table.save.folder / "campaign.toml"
    path.write_text(re.sub(r"(?m)^(morale|age) = \d+", r'\1 = "x"', path.read_text()))
    lobby = Lobby(home)
    lobby.open(table.save.folder)
    lines = lobby.prompt().lines
    assert len(lines) == MOST_PROBLEMS_SHOWN and "ctov check" in lines[-1]
