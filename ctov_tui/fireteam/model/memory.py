"""The records from which a campaign's memory is built.

They are not part of the state. Each is kept with the action that made it, so that saving costs
the same however long the campaign has run, and undoing the action takes the record back.
"""

from typing import ClassVar

from attrs import frozen

from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.fireteam.model.mission import Mission


class Part(GameEnum):
    """A part of the campaign journal."""

    PEOPLE = "people"
    PLACES = "places"
    FACTIONS = "factions"
    ENEMIES = "enemies"
    THREADS = "threads"


HUB_SECTIONS = {Part.PEOPLE: "people", Part.PLACES: "locations", Part.ENEMIES: "enemies"}
"""The section of a Hub whose entries each part remembers."""


@frozen(kw_only=True)
class Record:
    tag: ClassVar[str] = ""
    """Its name in a file, which never changes."""


@frozen(kw_only=True)
class MissionKept(Record):
    """A mission that has had its review."""

    tag = "mission"

    hub: Mission
    """As it stood at the end, without its scenes and maps."""
    success: bool
    reward: str
    """How it was worked out, in words."""
    team: tuple[str, ...]
    """The ids of the Soldiers who went."""


@frozen(kw_only=True)
class Described(Record):
    """The Commander has added or changed an entry of the campaign journal."""

    tag = "described"

    part: Part
    name: str
    was: str = ""
    """Its name until now."""
    text: str = ""
    notes: str = ""
    hidden: bool = False
    closed: bool = False
    removed: bool = False


@frozen(kw_only=True)
class Noted(Record):
    """A line for an entry's history. The entry is made if there is none."""

    tag = "noted"

    part: Part
    name: str
    mission: str = ""
    text: str
    secret: bool = False
    reveals: bool = False
    """The players know of its subject from now on."""
    closes: bool | None = None
    """For a thread: whether it is now closed, if that has changed."""


@frozen(kw_only=True)
class Served(Record):
    """A line for a Soldier's service record, in the mission under way."""

    tag = "served"

    soldier: str
    text: str
    fell: bool = False


RECORD_KINDS = (MissionKept, Described, Noted, Served)
