"""One edition of a campaign as plain data: the JSON export, and the source of the other two."""

from pathlib import Path
from typing import Any

from attrs import asdict

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import inventory
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.sheet import skill_rating
from ctov_tui.fireteam.views.pages import hub_page
from ctov_tui.games.fireteam.exports.playtest import playtest
from ctov_tui.games.fireteam.exports.story import Story, standing_story
from ctov_tui.games.fireteam.files import CODEC, SCHEMA
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER
from ctov_tui.storage.files import blaming
from ctov_tui.storage.folders import JOURNAL_FILE, SAVE_FILE
from ctov_tui.storage.saves.journal import JournalLines

EXPORT_FORMAT = 1
READERS = {"players": ONLOOKER, "commander": COMMANDER}

Record = dict[str, Any]


def read_record(folder: Path, edition: str) -> tuple[Record, list[str]]:
    """With whatever is amiss with the journal. Raises `FileError`.

    It takes no lock. The save is replaced whole and the journal is never behind it, so the save
    and the entries up to its serial are one moment of a game that may be going on.
    """
    loaded = SCHEMA.load(folder / SAVE_FILE)
    with blaming(folder / JOURNAL_FILE):
        journal = JournalLines(folder / JOURNAL_FILE, loaded.bookkeeping.serial)
    told = standing_story(journal, READERS[edition])
    return _record(loaded.state, told, edition), journal.faults() + journal.cautions()


def _record(state: Campaign, told: Story, edition: str) -> Record:
    soldiers = (*state.team, *state.bench)
    names = {each.id: each.name for each in soldiers}
    return {
        "format": EXPORT_FORMAT,
        "campaign": state.name,
        "edition": edition,
        "boundaries": list(state.boundaries),
        "missions": [
            {key: getattr(each, key) for key in ("name", "type", "success", "reward")}
            | {"evacuations": each.evacuations, "losses": each.losses}
            for each in state.history
        ],
        "story": [
            {"kind": each.kind, "text": each.text, "tone": each.tone, "secret": bool(each.audience)}
            for each in told.events
        ],
        "soldiers": list(map(_sheet, soldiers)),
        "hub": [
            {
                "title": section.title,
                "items": [
                    {key: getattr(item, key) for key in ("heading", "lines", "secrets", "drawing")}
                    for item in section.items
                ],
            }
            for section in hub_page(state, READERS[edition])
            if section.items
        ],
        "report": {
            "rulings": CODEC.write(state.rulings),
            **playtest(told.events, names),
            "notes": [asdict(note) for note in told.notes],
        },
    }


def _sheet(soldier: Soldier) -> Record:
    plain = (
        "name", "age", "story", "damage", "threshold", "morale", "max_morale", "movement", "weapon",
        "ammo", "points",
    )  # fmt: skip
    return {key: getattr(soldier, key) for key in plain} | {
        "mos": soldier.mos.label,
        "background": soldier.background.label,
        "status": soldier.status.label,
        "skills": {skill.label: skill_rating(soldier, skill) for skill in Skill},
        "injuries": [injury.label for injury in soldier.injuries],
        "gear": inventory(soldier.gear),
        "abilities": list(soldier.boosts.abilities),
    }
