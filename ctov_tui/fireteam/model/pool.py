"""Who and what goes into a Risk Assessment."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.enums import Item, Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.kernel.stored import SIGNED

if TYPE_CHECKING:
    pass


@frozen
class Help:
    soldier: str
    skill: Skill


@frozen
class Use:
    soldier: str
    item: Item


@frozen
class Pool:
    lead: str
    skill: Skill
    helpers: tuple[Help, ...] = ()
    gear: tuple[Use, ...] = ()
    lowered: int = 0
    """Levels of risk bought off with Comradery."""

    @property
    def members(self) -> tuple[str, ...]:
        return (self.lead, *(each.soldier for each in self.helpers))

    @property
    def skills(self) -> tuple[Skill, ...]:
        return (self.skill, *(each.skill for each in self.helpers))


@frozen(kw_only=True)
class CheckSetup:
    """What the Commander announces before a pool is built."""

    title: str
    risk: Risk = Risk.HIGH
    stake: Stake = Stake.OUTCOME
    fits: dict[Skill, str] = Factory(dict)
    """The skills that the Commander accepts, and how each is used."""
    leads: tuple[Skill, ...] = ()
    """Those of them that may lead; empty allows all."""
    lead: str = ""
    """The Soldier who must lead, if the situation names one."""
    required: bool = False
    """The rules name the lead's skill."""
    setting: Setting = Setting.OUTDOORS
    combat: bool = False
    patient: str = ""
    location: str = field(default="", metadata=refers_to("locations"))
    """The locals being dealt with, whose standing may move."""
    consequence: str = ""
    at_risk: str = ""
    """What the mission stands to lose by a defeat, as the Commander announces it."""
    if_paid: str = ""
    """The same, for a success that had to be bought."""
    mortal: bool = False
    """Defeat puts the lead's life in the Commander's hands, which is consequence enough."""
    on_foot: bool = False
    """Helping takes moving, which nobody Bleeding Out can do."""
    takes_action: bool = False
    """An improvised check that stands in for the lead's exchange this round."""
    modifier: int = field(default=0, metadata=SIGNED)
    rule: str = "risk-assessment"
