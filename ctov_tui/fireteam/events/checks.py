"""Events of a Risk Assessment."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import define

from ctov_tui.fireteam.checks.dice import Outcome, Resolution
from ctov_tui.fireteam.events.base import BadNews, GoodNews, RuleEvent
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Counted, Skill
from ctov_tui.fireteam.model.pool import CheckSetup, Pool
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.events import Tally, Tone
from ctov_tui.kernel.words import count, faces, listing

if TYPE_CHECKING:
    from ctov_tui.fireteam.checks.pool import PoolTotal
    from ctov_tui.fireteam.checks.share_cost import Share


def score(resolution: Resolution) -> str:
    return f"{count(resolution.victories, 'Victory', 'Victories')}, {resolution.cost} Cost"


def modifier_words(pips: int) -> str:
    """To follow some dice. Empty if there is no modifier."""
    if not pips:
        return ""
    return f" (bonus {pips})" if pips > 0 else f" (penalty {-pips})"


def rerolled_words(dice: Sequence[int]) -> str:
    """One die, or a matching pair."""
    return f"a {dice[0]}" if len(dice) == 1 else f"two {dice[0]}s"


@define
class ComraderyEarned(GoodNews):
    points: int
    reason: str

    def words(self) -> str:
        return f"Comradery +{self.points}: {self.reason}."


@define
class CheckForfeited(BadNews):
    setup: CheckSetup
    already_rolled: bool

    def words(self) -> str:
        why = "the Soldier who led it is gone" if self.already_rolled else "nobody is able to try"
        return f"{self.setup.title}: the check fails, because {why}."


@define
class SkillRefused(RuleEvent):
    soldier: Soldier
    skill: Skill

    def words(self) -> str:
        return f"The Commander rules that {self.soldier.name}'s {self.skill.label} does not fit."


@define
class PoolBuilt(RuleEvent):
    state: Campaign
    setup: CheckSetup
    pool: Pool
    total: "PoolTotal"
    comradery: int

    def words(self) -> str:
        pool = self.pool
        lead, *aids = (
            f"{self.state.soldier(id).name} ({skill.label})"
            for id, skill in zip(pool.members, pool.skills, strict=True)
        )
        aids += [use.item.label for use in self.total.gear_used(pool)]
        if self.comradery:
            aids.append(f"{self.comradery} Comradery")
        helped = f" with {listing(aids)}" if aids else ""
        return f"{self.setup.title}: {lead}{helped}."

    def tallies(self) -> Iterator[Tally]:
        for id, bullets in self.total.bullets():
            yield Tally(Counted.AMMUNITION, id, bullets)


@define
class Rerolled(RuleEvent):
    old: Sequence[int]
    new: Sequence[int]
    comradery: int
    background: str = ""
    """The one that gave the reroll, if it was free."""

    def words(self) -> str:
        new = listing(map(str, self.new))
        source = f"{self.comradery} Comradery" if self.comradery else self.background
        return f"The team rerolls {rerolled_words(self.old)} ({source}), and gets {new}."


@define
class ShareRefused(RuleEvent):
    soldier: Soldier
    by_the_lead: bool

    def words(self) -> str:
        refuses = "takes back the request" if self.by_the_lead else "refuses"
        return f"{self.soldier.name} {refuses} to share the Cost."


@define
class CheckDice:
    """A check's final dice, and what they came to."""

    soldier: Sequence[int]
    pips: int
    commander: Sequence[int]
    resolution: Resolution

    def words(self) -> str:
        ours = faces(self.soldier) + modifier_words(self.pips)
        return f"  Rolled {ours} against {faces(self.commander)}: {score(self.resolution)}."


@define
class CheckWon(GoodNews):
    kind = "CheckResolved"
    dice: CheckDice

    def words(self) -> str:
        outcome = self.dice.resolution.outcome
        return f"{self.dice.words()} {'Success' if outcome is Outcome.VICTORY else outcome.label}."


@define
class CostPaid(RuleEvent):
    kind = "CheckResolved"
    dice: CheckDice
    payers: Sequence[tuple[Soldier, "Share"]]

    def words(self) -> str:
        paid = listing(f"{soldier.name} pays {share.label}" for soldier, share in self.payers)
        outcome = self.dice.resolution.outcome
        named = "Dire Victory" if outcome is Outcome.DIRE else outcome.label
        return f"{self.dice.words()} {paid} to succeed: a {named}."

    def tallies(self) -> Iterator[Tally]:
        for soldier, share in self.payers:
            if share.morale:
                yield Tally(Counted.MORALE, soldier.id, share.morale)


@define
class DefeatAccepted(BadNews):
    kind = "CheckResolved"
    dice: CheckDice
    lead: Soldier
    damage: int
    dire: bool

    def words(self) -> str:
        defeat = "Dire Defeat" if self.dire else "Defeat"
        hurt = f": {self.lead.name} takes {self.damage} Damage" if self.damage else ""
        return f"{self.dice.words()} {defeat}{hurt}."


@define
class CheckOverruled(RuleEvent):
    kind = "CheckResolved"
    dice: CheckDice
    success: bool

    def words(self) -> str:
        ruling = "success" if self.success else "defeat"
        return f"{self.dice.words()} The Commander rules: {ruling}, with no Cost."

    def tone(self) -> Tone:
        return Tone.ASIDE
