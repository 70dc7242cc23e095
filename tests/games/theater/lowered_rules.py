"""Lower the rules' constants, then open and play each save named on the command line.

This runs in a process of its own, since other modules copy the constants as they are imported.
"""

import importlib
import os
import sys
from pathlib import Path

# In the order of import, so that each is changed before any other module copies it.
LOWERED = {
    "kernel.forms": {"NAME_LENGTH": 5, "PROSE_LENGTH": 200},
    "theater.model.tables": {"FULL_STEPS": 2, "AIR_STACK": 1},
    "theater.battles.firepower": {"ROUNDS": 1, "G3": 2},
    "theater.transition": {"MOST_ACCOUNT_LINES": 1},
    "theater.rules.movement": {"TRANSPORT_RANGE": 1},
    "theater.rules.deployment": {"CITY_GARRISON": 1},
    "theater.scenario_errors": {"MOST_SETTLEMENTS": 2},
}


def main(folders):
    for name, constants in LOWERED.items():
        module = importlib.import_module(f"ctov_tui.{name}")
        for constant, value in constants.items():
            assert value < getattr(module, constant)
            setattr(module, constant, value)
    from ctov_tui.games.war_room import results
    from tests.theater.computer import play_one

    os.fsync = lambda handle: None
    for folder in map(Path, folders):
        with results.opened(folder) as table:
            turn = table.state.turn
            for _ in range(500):
                if table.state.turn == turn and not table.state.winner:
                    play_one(table)
        with results.opened(folder) as table:
            print(table.state.turn - turn + bool(table.state.winner))


if __name__ == "__main__":
    main(sys.argv[1:])
