"""A campaign's record: the plain data that is exported as JSON, or laid out as a document."""

from pathlib import Path
from typing import Any

from attrs import asdict

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import inventory
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.sheet import skill_rating
from ctov_tui.fireteam.views.pages import hub_page
from ctov_tui.games.fireteam.exports.battle_maps import map_records
from ctov_tui.games.fireteam.exports.playtest import playtest
from ctov_tui.games.fireteam.exports.story import Story, standing_story
from ctov_tui.games.fireteam.files import CODEC, SCHEMA
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER
from ctov_tui.storage.files import file_errors
from ctov_tui.storage.folders import JOURNAL_FILE, SAVE_FILE
from ctov_tui.storage.saves.journal import JournalLines

EXPORT_FORMAT = 1
READERS = {"players": ONLOOKER, "commander": COMMANDER}
"""Each edition holds what this seat may see."""

Record = dict[str, Any]


def read_record(folder: Path, edition: str) -> tuple[Record, list[str]]:
    """The record, and a warning for each problem with the journal. Raises `FileError`.

    It needs no lock, even during play. The save is always replaced whole, after the journal is
    written, so the save and the journal up to the save's serial number are consistent.
    """
    loaded = SCHEMA.load(folder / SAVE_FILE)
    with file_errors(folder / JOURNAL_FILE):
        journal = JournalLines(folder / JOURNAL_FILE, loaded.bookkeeping.serial)
    story = standing_story(journal, READERS[edition])
    return _record(loaded.state, story, edition), journal.faults() + journal.cautions()


def _record(state: Campaign, story: Story, edition: str) -> Record:
    soldiers = (*state.team, *state.bench)
    names = {each.id: each.name for each in soldiers}
    return {
        "format": EXPORT_FORMAT,
        "campaign": state.name,
        "edition": edition,
        "boundaries": list(state.boundaries),
        "missions": [
            {
                "name": each.name,
                "type": each.type,
                "success": each.success,
                "reward": each.reward,
                "evacuations": each.evacuations,
                "losses": each.losses,
            }
            for each in state.history
        ],
        "story": [
            {"kind": each.kind, "text": each.text, "tone": each.tone, "secret": bool(each.audience)}
            for each in story.events
        ],
        "soldiers": list(map(_sheet, soldiers)),
        "hub": [
            {
                "title": section.title,
                "items": [
                    {
                        "heading": item.heading,
                        "lines": item.lines,
                        "secrets": item.secrets,
                        "drawing": item.drawing,
                    }
                    for item in section.items
                ],
            }
            for section in hub_page(state, READERS[edition])
            if section.items
        ],
        "maps": list(map_records(state, READERS[edition])),
        "report": {
            "rulings": CODEC.write(state.rulings),
            **playtest(story.events, names),
            "notes": [asdict(note) for note in story.notes],
        },
    }


def _sheet(soldier: Soldier) -> Record:
    return {
        "name": soldier.name,
        "age": soldier.age,
        "story": soldier.story,
        "damage": soldier.damage,
        "threshold": soldier.threshold,
        "morale": soldier.morale,
        "max_morale": soldier.max_morale,
        "movement": soldier.movement,
        "weapon": soldier.weapon,
        "ammo": soldier.ammo,
        "points": soldier.points,
        "mos": soldier.mos.label,
        "background": soldier.background.label,
        "status": soldier.status.label,
        "skills": {skill.label: skill_rating(soldier, skill) for skill in Skill},
        "injuries": [injury.label for injury in soldier.injuries],
        "gear": inventory(soldier.gear),
        "abilities": list(soldier.boosts.abilities),
    }
