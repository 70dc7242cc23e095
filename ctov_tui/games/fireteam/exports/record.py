"""A campaign's record: the plain data that is exported as JSON, or laid out as a document."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from attrs import asdict, evolve

from ctov_tui.fireteam.homebrew.describing import NOUNS, describe
from ctov_tui.fireteam.homebrew.in_use import homebrew_in
from ctov_tui.fireteam.journal.memory import Memory, Subject
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Catalog, Definition
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.gear import inventory
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.fireteam.model.soldier import RANKS, Soldier
from ctov_tui.fireteam.soldiers.conditions import held_words
from ctov_tui.fireteam.soldiers.sheet import skill_rating
from ctov_tui.fireteam.tour.buddies import ties
from ctov_tui.fireteam.views.pages import draft_page, finished_hub, hub_page
from ctov_tui.fireteam.views.service import fallen, tours
from ctov_tui.fireteam.views.subjects import known_subjects
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.exports.battle_maps import map_records
from ctov_tui.games.fireteam.exports.playtest import playtest
from ctov_tui.games.fireteam.exports.story import Story, standing_story
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.games.fireteam.remembering import Remembering
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER, Seat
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
    remembering = Remembering(story.archive, folder, lambda: loaded.state)
    record = _record(loaded.state, story, edition, remembering())
    journal.unreadable += remembering.unreadable
    return record, journal.faults() + journal.cautions()


def _record(state: Campaign, story: Story, edition: str, memory: Memory) -> Record:
    soldiers, reader = (*state.team, *state.bench), READERS[edition]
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
        "soldiers": [
            _sheet(each)
            | {"service": _service(state, memory, each), "ties": list(ties(state, each))}
            for each in soldiers
        ],
        "fallen": [
            {"name": each.name, "rank": RANKS[each.rank], "text": text}
            for each, text in fallen(state, memory)
        ],
        "hub": _sections(hub_page(state, reader)),
        "maps": list(map_records(state, reader)),
        "past_hubs": [
            {
                "name": past.kept.hub.name,
                "success": past.kept.success,
                "hub": _sections(finished_hub(past.kept.hub, reader, [past.kept.reward])),
            }
            for past in memory.missions
        ],
        "journal": {
            part: list(map(_subject, known_subjects(memory, reader, part))) for part in Part
        },
        "prepared": [
            {
                "name": draft.mission.name,
                "hub": _sections(draft_page(evolve(state, drafts=(draft,)), reader, Memory())),
            }
            for draft in (state.drafts if reader.commands else ())
        ],
        "homebrew": [
            {"kind": NOUNS[type(each)], "name": each.name, "text": describe(each)}
            for each in _known_homebrew(state, reader)
        ],
        "report": {
            "rulings": CODEC.write(state.rulings),
            **playtest(story.events, names),
            "notes": [asdict(note) for note in story.notes],
        },
    }


def _sections(sections: Iterable[Section]) -> list[Record]:
    return [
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
        for section in sections
        if section.items
    ]


def _subject(subject: Subject) -> Record:
    return {
        "name": subject.name,
        "text": subject.text,
        "notes": subject.notes,
        "hidden": subject.hidden,
        "closed": subject.closed,
        "history": [
            {"mission": each.mission, "text": each.text, "secret": each.secret}
            for each in subject.history
        ],
    }


def _service(state: Campaign, memory: Memory, soldier: Soldier) -> list[Record]:
    return [
        {"mission": each.mission, "outcome": each.outcome, "lines": each.lines}
        for each in tours(state, memory, soldier)
    ]


def _known_homebrew(state: Campaign, reader: Seat) -> Iterable[Definition]:
    """Players know what their Soldiers have. The rest may be a surprise that is in store."""
    if reader.commands:
        return state.homebrew
    return Catalog().plus(each for _, each in homebrew_in((state.team, state.bench, state.vehicle)))


def _sheet(soldier: Soldier) -> Record:
    return {
        "name": soldier.name,
        "rank": RANKS[soldier.rank],
        "age": soldier.age,
        "story": soldier.story,
        "damage": soldier.damage,
        "threshold": soldier.threshold,
        "morale": soldier.morale,
        "max_morale": soldier.max_morale,
        "movement": soldier.movement,
        "weapon": soldier.weapon.name,
        "ammo": soldier.ammo,
        "points": soldier.points,
        "mos": soldier.mos.label,
        "background": soldier.background.label,
        "status": soldier.status.label,
        "skills": {skill.label: skill_rating(soldier, skill) for skill in Skill},
        "injuries": [injury.label for injury in soldier.injuries],
        "gear": inventory(soldier.gear),
        "conditions": list(map(held_words, soldier.conditions)),
        "abilities": list(soldier.boosts.abilities),
    }
