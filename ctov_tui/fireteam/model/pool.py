"""Who and what goes into a Risk Assessment."""

from attrs import field, frozen

from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.stored import SIGNED


@frozen
class Help:
    """A Buddy, and the skill that they lend."""

    soldier: str
    skill: Skill


@frozen
class Use:
    """An item that goes into a check, and whose it is."""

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
        return (self.lead, *[each.soldier for each in self.helpers])

    @property
    def skills(self) -> tuple[Skill, ...]:
        return (self.skill, *[each.skill for each in self.helpers])


@frozen(kw_only=True)
class CheckSetup:
    """What the Commander announces before a pool is built."""

    title: str
    risk: Risk = Risk.HIGH
    stake: Stake = Stake.OUTCOME
    fits: dict[Skill, str] = field(factory=dict, hash=False)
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
    goodwill: bool = False
    """The scene raises some place's standing, if success is free."""
    consequence: str = ""
    at_risk: str = ""
    """What the mission stands to lose by a defeat, as the Commander announces it."""
    if_paid: str = ""
    """The same, for a success that had to be bought."""
    mortal: bool = False
    """Defeat means that the lead blacks out and may be lost. It has no other consequence."""
    on_foot: bool = False
    """Helpers have to move, so nobody who is unable to can help."""
    alone: bool = False
    """Nobody can help."""
    queue: tuple[str, ...] = ()
    """In a Reaction phase, those who have yet to react. The lead is the first."""
    takes_action: bool = False
    """An improvised check that stands in for the lead's exchange this round."""
    modifier: int = field(default=0, metadata=SIGNED)
    rule: str = "risk-assessment"
    """The topic of the rules reference that explains it."""
    screened: bool = False
    """Smoke on the map has already lowered the risk."""

    def in_smoke(self) -> "CheckSetup":
        """Ruling 47."""
        title, risk = f"{self.title}, in smoke", Risk.of(self.risk.dice - 1)
        return evolve(self, title=title, risk=risk, screened=True)
