"""Events of the Reaction phase and the Fire Fight."""

from collections.abc import Sequence

from attrs import define

from ctov_tui.fireteam.events.base import BadNews, GoodNews, LogHeading, RuleEvent
from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.model.evacuation import EvacStatus
from ctov_tui.fireteam.model.fight import Enemy, Goal, PlannedMove, Reserve
from ctov_tui.fireteam.model.scenes import Deadline
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.words import listing


def destination_words(move: PlannedMove) -> str:
    if move.goal is Goal.FLANK:
        return f"to flank {move.group}"
    words = {Goal.COVER: "to cover", Goal.FORWARD: "forward", Goal.BACK: "back"}
    return words.get(move.goal, "to go")


def move_words(move: PlannedMove) -> str:
    return f"{move.meters} m {destination_words(move)}"


@define
class EnemiesAppeared(BadNews):
    group: Reserve

    def words(self) -> str:
        group = self.group
        several = f" ({group.count} of them)" if group.count > 1 else ""
        toughness = f"{group.toughness} Damage takes {'one' if several else 'them'} out"
        return f"Enemy {group.distance} m away: {group.name}{several}. {toughness}."


@define
class AttackForeseen(GoodNews):
    soldiers: Sequence[Soldier]

    def words(self) -> str:
        who = listing(soldier.name for soldier in self.soldiers)
        return f"{who} saw it coming, and can fire for a round before anyone has to react."


class ReactionBegan(LogHeading):
    def words(self) -> str:
        return "Reaction phase"


@define
class RoundBegan(LogHeading):
    number: int
    med_evac: EvacStatus | None

    def words(self) -> str:
        waiting = f" ({med_evac_words(self.med_evac)})" if self.med_evac else ""
        return f"Round {self.number}{waiting}"


class FightWon(GoodNews):
    def words(self) -> str:
        return "No enemy is left standing."


@define
class DeadlineSet(BadNews):
    deadline: Deadline

    def words(self) -> str:
        return f"Win by the end of round {self.deadline.rounds}, or {self.deadline.then}."


@define
class DeadlineMissed(BadNews):
    deadline: Deadline

    def words(self) -> str:
        return f"Time is up: {self.deadline.then}. The fight is lost."


class ContactBroken(LogHeading):
    def words(self) -> str:
        return "The team breaks contact."


class WithdrawalFailed(BadNews):
    def words(self) -> str:
        return "The team is held down, and cannot break contact this round."


@define
class KeptDown(RuleEvent):
    soldier: Soldier
    by_order: bool

    def words(self) -> str:
        why = "does not fire" if self.by_order else "has no bullets left"
        return f"{self.soldier.name} {why}, and stays behind cover."


@define
class Reloaded(RuleEvent):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} reloads, and has {self.soldier.ammo} bullets."


@define
class MoveOrdered(RuleEvent):
    soldier: Soldier
    move: PlannedMove | None

    def words(self) -> str:
        plan = f"will move {move_words(self.move)}" if self.move else "will stay put"
        return f"{self.soldier.name} {plan}."


@define
class MoveFailed(RuleEvent):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} is pinned down and does not move."


@define
class GroundCovered(RuleEvent):
    """A round's movement that ends in no cover."""

    kind = "SoldierMoved"
    soldier: Soldier
    meters: int
    still_to_go: PlannedMove | None

    def words(self) -> str:
        move = self.still_to_go
        rest = f"still has to go {move_words(move)}" if move else "is in the open"
        return f"{self.soldier.name} moves {self.meters} m, and {rest}."


@define
class CoverReached(RuleEvent):
    kind = "SoldierMoved"
    soldier: Soldier
    flanked_group: str = ""

    def words(self) -> str:
        place = f"the flank of {self.flanked_group}" if self.flanked_group else "cover"
        return f"{self.soldier.name} reaches {place}."


@define
class GroupAdvanced(RuleEvent):
    kind = "EnemyMoved"
    group: str
    meters_away: int

    def words(self) -> str:
        return f"The enemy advances: {self.group}, now {self.meters_away} m away."


@define
class GroupChangedCover(RuleEvent):
    kind = "EnemyMoved"
    group: str
    flanker: Soldier

    def words(self) -> str:
        return f"The enemy moves to new cover: {self.flanker.name} no longer flanks {self.group}."


@define
class EnemyCircling(RuleEvent):
    kind = "EnemyMoved"
    enemy: Enemy
    meters_to_go: int

    def words(self) -> str:
        return f"{self.enemy.name} is moving to flank the team, with {self.meters_to_go} m to go."


@define
class SoldierFlanked(BadNews):
    enemy: Enemy
    soldier: Soldier
    by_advancing: bool

    def words(self) -> str:
        flanks = "closes in and flanks" if self.by_advancing else "flanks"
        return f"{self.enemy.name} {flanks} {self.soldier.name}, who cannot duck now."
