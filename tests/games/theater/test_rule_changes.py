"""Saves outlive changes to the rules."""

import shutil
import subprocess
import sys
from pathlib import Path

from attrs import evolve

from ctov_tui.games.theater import theaters
from ctov_tui.theater.model.scenario import new_theater
from tests.theater.sandtable import Sandtable

ROOT = Path(__file__).parents[3]
KEPT = [
    *ROOT.glob("tests/kept/format-*/saves/theater-*"),
    *ROOT.glob("tests/kept/format-*/saves/*/theater"),
]


def test_saves_open_and_play_a_turn_after_the_rules_constants_are_lowered(home, quick_disk):
    assert len(KEPT) >= 6
    folders = [shutil.copytree(each, home.saves / str(n)) for n, each in enumerate(KEPT)]
    # The kept saves have no set-up, and no battle in its last round.
    setting_up = new_theater(theaters.load_scenario(), theaters.tables())
    battle = Sandtable("fighter 4 H1, fighter 4 H1", "armor 4 H3").attack("ft1 H3, ft2 H3").state
    for state in (setting_up, evolve(battle, battle=evolve(battle.battle, round=3))):
        table = theaters.start(home, state, seed=1)
        table.close()
        folders.append(table.save.folder)
    command = [sys.executable, "-m", "tests.games.theater.lowered_rules", *folders]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (done.stderr, done.stdout.split()) == ("", ["1"] * len(folders))
