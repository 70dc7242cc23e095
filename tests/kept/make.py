"""Writes real files of the current formats: python -m tests.kept.make

For a new format it makes the whole folder. If the folder is there already, it only adds a save for
each stop in `evening.py` that has none. No file is ever written again.
"""

import shutil
import tempfile
from itertools import chain
from pathlib import Path

from ctov_tui import content
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.games.fireteam.campaigns import console, start_demo, start_solo
from ctov_tui.games.fireteam.files import soldier_text
from ctov_tui.games.theater import theaters
from ctov_tui.games.war_room import results
from ctov_tui.kernel.seats import Role
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.schema import SAVE_FORMAT
from ctov_tui.theater.model.scenario import new_theater
from tests.kept.evening import MISSION, ambush, evening, second_thoughts
from tests.playing import act, advance_to, answer, seat_players
from tests.theater.computer import play_one

PHASES = (
    "boundaries", "introductions", "briefing", "choice", "pool", "reputation", "reaction", "cost",
    "round", "exchange", "evac-round", "replacement", "review", "boosts", "downtime", "muster",
    "war-room",
)  # fmt: skip
CURRENT = Path(__file__).with_name(f"format-{SAVE_FORMAT}")
NOT_KEPT = shutil.ignore_patterns("lock", "*.lock", "backups")


def with_journals(target):
    """Saves that undo is tested on. Those in evening/ are numbered in the order of their play."""
    home = Home.at(Path(tempfile.mkdtemp()))
    for number, (table, name) in enumerate(evening(home), 1):
        shutil.copytree(table.save.folder, target / f"evening/{number:02}-{name}", ignore=NOT_KEPT)
    shutil.copytree(second_thoughts(home).save.folder, target / "saves/rewound", ignore=NOT_KEPT)
    (target / "mission-with-namesakes.toml").write_text(MISSION, encoding="utf-8")
    state = new_theater(theaters.load_scenario(), theaters.tables())
    war = theaters.start(home, state, 7)
    while not any(block.moved for force in war.state.forces.values() for block in force.blocks):
        play_one(war)
    shutil.copytree(war.save.folder, target / "saves/theater-moving", ignore=NOT_KEPT)


def add_new_stops(home, target):
    """They go in saves/, because undo must lead from each save in evening/ to the one before."""
    kept = {each.name.partition("-")[2] for each in (target / "evening").iterdir()}
    for table, name in chain(evening(home), ambush(home)):
        folder = target / "saves" / f"evening-{name}"
        if name not in kept and not folder.exists():
            shutil.copytree(table.save.folder, folder, ignore=NOT_KEPT)
            yield folder
    if not (folder := target / "saves/tour-with-war").exists():
        table = start_solo(home, 5, tour=True, war=True)
        advance_to(advance_to(console(table), "downtime"), "choice")
        shutil.copytree(table.save.folder, folder, ignore=NOT_KEPT)
        yield folder


def main(target):
    (target / "saves").mkdir(parents=True)
    with_journals(target)
    home = Home.at(Path(tempfile.mkdtemp()))

    def keep(folder, name, *more):
        for file in ("campaign.toml", *more):
            (target / "saves" / name / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(folder / file, target / "saves" / name / file)

    for phase in PHASES:
        table = start_demo(home, 2)
        advance_to(console(table), phase)
        keep(table.save.folder, phase, *["journal.jsonl"] * (phase == "exchange"))

    table = start_demo(home, 2)
    commander = advance_to(console(table), "pool")
    (ana,) = seat_players(table, "Ana")
    table.access.revoke(table.access.invite(Role.SPECTATOR, "Guest")[0].user)
    act(commander, "table-dice")
    answer(commander, "roll")
    act(ana, "check", title="look for another way")
    commander.pause()
    keep(table.save.folder, "shared-mid-roll", "journal.jsonl", "access.toml")

    table = start_solo(home, 2)
    session = advance_to(console(table), "muster")
    act(session, "table-theater-new")
    advance_to(advance_to(session, "downtime"), "scene")
    keep(table.save.folder, "solo-with-theater", "theater/campaign.toml")
    (target / "soldier.toml").write_text(soldier_text(SoldierFile.of(table.state.team[0])))
    with results.opened(table.save.folder / "theater") as war:
        while not war.state.battle:
            play_one(war)
        keep(war.save.folder, "theater-in-battle")

    shutil.copy(content.MISSIONS / "counterinsurgency.toml", target / "mission.toml")
    shutil.copy(theaters.CONTENT / "scenarios/kestrel-islands.toml", target / "scenario.toml")
    shutil.copy(content.THEMES / "rich.toml", target / "theme.toml")
    (target / "config.toml").write_text('format = 1\ntheme = "amber"\n\n[keys]\nhub = "H"\n')


if __name__ == "__main__":
    if not CURRENT.exists():
        main(CURRENT)
    added = list(add_new_stops(Home.at(Path(tempfile.mkdtemp())), CURRENT))
    print(*[f"Added {each}" for each in added] or ["Every stop has a save."], sep="\n")
