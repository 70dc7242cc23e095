"""The game's vocabulary. Each value is the stable name that files use."""

from enum import StrEnum
from functools import cached_property
from typing import Self

_SMALL_WORDS = {"And": "and", "In": "in", "To": "to"}


def _titled(name: str) -> str:
    return " ".join(_SMALL_WORDS.get(word, word) for word in name.title().split("-"))


class GameEnum(StrEnum):
    @cached_property
    def label(self) -> str:
        return _titled(self)

    @classmethod
    def labels(cls) -> dict[Self, str]:
        return {term: term.label for term in cls}

    @classmethod
    def aliases(cls) -> dict[str, Self]:
        """Other names that the book, or a person, uses for the same thing."""
        return {}


class Skill(GameEnum):
    MARKSMANSHIP = "marksmanship"
    COMMUNICATIONS = "communications"
    DIPLOMACY = "diplomacy"
    SECURITY = "security"
    FIRST_AID = "first-aid"
    HEROICS = "heroics"
    ENGINEERING = "engineering"
    MECHANICS = "mechanics"
    SIGNALING = "signaling"
    DISCIPLINE = "discipline"
    FIELDCRAFT = "fieldcraft"

    @classmethod
    def aliases(cls) -> dict[str, Self]:
        return {
            "field-medicine": cls("first-aid"),
            "comms": cls("communications"),
            "mechanic": cls("mechanics"),
            "signalling": cls("signaling"),
        }


class Injury(GameEnum):
    """In the order of the Critical Injury table."""

    LEG = "leg"
    ARM = "arm"
    TORSO = "torso"
    INTERNAL = "internal"
    HEAD = "head"
    GRIEVOUS = "grievous"

    @cached_property
    def label(self) -> str:
        return {"head": "Head Trauma", "grievous": "Grievous Wound"}.get(
            self.value, f"{self.value.title()} injury"
        )


class Status(GameEnum):
    ACTIVE = "active"
    BLEEDING_OUT = "bleeding-out"
    EVACUATED = "evacuated"
    LOST = "lost"
    RESERVE = "reserve"
    RETIRED = "retired"


class Risk(GameEnum):
    LOW = "low"
    MODERATE = "moderate"
    SIGNIFICANT = "significant"
    HIGH = "high"

    @cached_property
    def dice(self) -> int:
        return _RISKS.index(self) + 1

    @staticmethod
    def of(dice: int) -> "Risk":
        return _RISKS[max(1, dice) - 1]


_RISKS = tuple(Risk)


class Stake(GameEnum):
    OUTCOME = "outcome"
    DAMAGE = "damage"


class Setting(GameEnum):
    """Where a check happens, as far as gear cares."""

    OUTDOORS = "outdoors"
    INDOORS = "indoors"
    ROOM_CLEARING = "room-clearing"


class Standing(GameEnum):
    HOSTILE = "hostile"
    UP_IN_ARMS = "up-in-arms"
    DISTRUSTING = "distrusting"
    INDIFFERENT = "indifferent"
    ALLIES = "allies"

    @classmethod
    def aliases(cls) -> dict[str, Self]:
        return {"untrusting": cls("distrusting")}

    def moved(self, steps: int) -> "Standing":
        track = tuple(Standing)
        return track[max(0, min(len(track) - 1, track.index(self) + steps))]

    def steps_to(self, other: "Standing") -> int:
        """Negative if `other` is the worse."""
        track = tuple(Standing)
        return track.index(other) - track.index(self)


class Size(GameEnum):
    VILLAGE = "village"
    CITY = "city"
    SITE = "site"


class VehicleState(GameEnum):
    SOUND = "sound"
    DAMAGED = "damaged"
    BROKEN_DOWN = "broken-down"


class Tactic(GameEnum):
    HOLD = "hold"
    ADVANCE = "advance"
    FLANK = "flank"
    COVER = "cover"


class Progress(GameEnum):
    OPEN = "open"
    MET = "met"
    MISSED = "missed"


class Counted(GameEnum):
    """What events tally, each against a Soldier's id."""

    AMMUNITION = "ammunition"
    MORALE = "morale"
    TAKEDOWN = "takedown"
    INJURY = "injury"
    EMPTIED = "emptied"
    PRISONER = "prisoner"
    FACED = "faced"
    """At an injury: how many enemies were standing."""


class Difficulty(GameEnum):
    EASY = "easy"
    STANDARD = "standard"
    HARD = "hard"


class MissionType(GameEnum):
    EXTRACTION = "extraction"
    ASSASSINATION = "assassination"
    RECONNAISSANCE = "reconnaissance"
    SEARCH_AND_DESTROY = "search-and-destroy"
    CIVILIAN_PROTECTION = "civilian-protection"
    ESCORT = "escort"
    SABOTAGE = "sabotage"
    SEARCH_AND_RESCUE = "search-and-rescue"
    INTERDICTION = "interdiction"
    COUNTERINSURGENCY = "counterinsurgency"
    SPECIAL_RECONNAISSANCE = "special-reconnaissance"
    GUERRILLA_WARFARE_SUPPORT = "guerrilla-warfare-support"
