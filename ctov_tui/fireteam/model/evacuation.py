"""A Med Evac: its duties, and how far it has come."""

from functools import cached_property

from attrs import Factory, frozen

from ctov_tui.fireteam.model.enums import GameEnum, Skill
from ctov_tui.fireteam.model.pool import Pool


class DutyKind(GameEnum):
    FIRST_AID = "first-aid"
    HOLD_ON = "hold-on"
    RADIO = "radio"
    SIGNAL = "signal"
    CARRY = "carry"
    COVER = "cover"

    @cached_property
    def skill(self) -> Skill:
        """The skill that must lead its check."""
        return next(iter(DUTY_SKILLS[self]))


PICKUP_ROLES = (DutyKind.SIGNAL, DutyKind.CARRY, DutyKind.COVER)

DUTY_SKILLS = {
    DutyKind.FIRST_AID: {
        Skill.FIRST_AID: "stop the bleeding",
        Skill.HEROICS: "hold pressure on the wound",
        Skill.DISCIPLINE: "keep steady hands",
        Skill.FIELDCRAFT: "keep them warm and dry",
    },
    DutyKind.HOLD_ON: {
        Skill.DISCIPLINE: "stay awake",
        Skill.DIPLOMACY: "keep them talking",
        Skill.FIRST_AID: "treat the shock",
        Skill.FIELDCRAFT: "rig some shade",
    },
    DutyKind.RADIO: {
        Skill.COMMUNICATIONS: "talk the pilot in",
        Skill.FIELDCRAFT: "read off the grid",
        Skill.ENGINEERING: "rig the antenna",
        Skill.SIGNALING: "relay the messages",
    },
    DutyKind.SIGNAL: {
        Skill.SIGNALING: "mark the landing zone",
        Skill.COMMUNICATIONS: "talk it down",
        Skill.FIELDCRAFT: "find level ground",
        Skill.SECURITY: "watch the approach",
    },
    DutyKind.CARRY: {
        Skill.HEROICS: "run the litter out",
        Skill.FIRST_AID: "keep the dressing on",
        Skill.DISCIPLINE: "keep the pace",
        Skill.ENGINEERING: "rig a litter",
    },
    DutyKind.COVER: {
        Skill.MARKSMANSHIP: "keep their heads down",
        Skill.SECURITY: "call the targets",
        Skill.SIGNALING: "direct the fire",
        Skill.DISCIPLINE: "hold the line",
    },
}
"""The skills that fit each duty, and how. The rulebook names the first; Buddies lend the rest."""


@frozen
class Evacuation:
    eta: int | None = None
    """Rounds until the helicopter arrives; None before the call."""
    assigned: dict[str, str] = Factory(dict)
    """Duties that the table has given to someone in particular, or to NOBODY."""
    pools: dict[str, Pool] = Factory(dict)
    """Each duty's last pool, for "Same again"."""
    stabilized: tuple[str, ...] = ()
    """Casualties who have had First Aid this round."""
    credited: tuple[str, ...] = ()
    """Casualties whose First Aid has already earned the team its Comradery."""
    done: tuple[DutyKind, ...] = ()
    """Roles of the pickup that have succeeded."""
    failures: int = 0
    """Checks that have failed during the pickup."""
    forgiven: int = 0
    """The failures after which the Commander has already kept the helicopter up."""

    @property
    def landed(self) -> bool:
        return self.eta == 0


@frozen
class EvacStatus:
    """What everyone is told about a Med Evac."""

    eta: int | None
    pickup_needs: tuple[Skill, ...]
    failures: int
