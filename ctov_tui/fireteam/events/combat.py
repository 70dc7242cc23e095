"""Events of the Reaction phase and the Fire Fight."""

from collections.abc import Iterator, Sequence

from attrs import define

from ctov_tui.fireteam.events.base import BadNews, GoodNews, LogHeading, RuleEvent
from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.model.enums import Counted
from ctov_tui.fireteam.model.evacuation import EvacStatus
from ctov_tui.fireteam.model.fight import Enemy, Goal, PlannedMove, Reserve
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.events import Tally, Tone
from ctov_tui.kernel.words import listing


def destination_words(move: PlannedMove) -> str:
    if move.goal is Goal.FLANK:
        return f"to flank {move.group}"
    return {Goal.COVER: "to cover", Goal.FORWARD: "forward", Goal.BACK: "back"}[move.goal]


def move_words(move: PlannedMove) -> str:
    return f"{move.meters} m {destination_words(move)}"


@define
class EnemiesAppeared(BadNews):
    group: Reserve

    def words(self) -> str:
        group = self.group
        several = f" x{group.count}" if group.count > 1 else ""
        return f"Contact: {group.name}{several} at {group.distance} m, toughness {group.toughness}."


@define
class AttackForeseen(GoodNews):
    soldiers: Sequence[Soldier]

    def words(self) -> str:
        who = listing(soldier.name for soldier in self.soldiers)
        return f"{who} saw it coming: a Fire Fight round comes first."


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


class ContactBroken(LogHeading):
    def words(self) -> str:
        return "The team breaks contact."


@define
class KeptDown(RuleEvent):
    soldier: Soldier
    by_order: bool

    def words(self) -> str:
        why = "" if self.by_order else ", out of ammunition"
        return f"{self.soldier.name} keeps down{why}."


@define
class Reloaded(RuleEvent):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} reloads: {self.soldier.ammo} rounds."


@define
class ExchangeDice:
    """Who rolled what in one exchange. The Soldiers are as they were before they fired."""

    soldier: Soldier
    shooters: Sequence[tuple[Soldier, Sequence[int]]]
    enemy: Enemy
    enemy_dice: Sequence[int]
    summed: bool
    """A Gunner's two dice are added up. Otherwise the lower one counts."""

    def words(self) -> str:
        join = "+" if self.summed else "/"
        ours = [f"{each.name} [{join.join(map(str, dice))}]" for each, dice in self.shooters]
        theirs = f"{self.enemy.name} [{'/'.join(map(str, self.enemy_dice))}]"
        return f"{' & '.join(ours or [f'{self.soldier.name} (not firing)'])} v {theirs}"


@define
class ShotsExchanged(RuleEvent):
    dice: ExchangeDice
    ducked: bool
    taken: int
    dealt: int

    @property
    def enemy_down(self) -> bool:
        return self.dice.enemy.damage + self.dealt >= self.dice.enemy.toughness

    def words(self) -> str:
        results = ["ducks"] if self.ducked else []
        if self.taken:
            results.append(f"takes {self.taken}")
        if self.dealt:
            results.append("enemy down" if self.enemy_down else f"deals {self.dealt}")
        for soldier, dice in self.dice.shooters:
            if sum(dice) > soldier.ammo:
                results.append(f"{soldier.name} runs dry")
        return f"{self.dice.words()}: {', '.join(results) or 'no hit'}."

    def tone(self) -> Tone:
        return Tone.GOOD if self.enemy_down else Tone.PLAIN

    def tallies(self) -> Iterator[Tally]:
        for soldier, dice in self.dice.shooters:
            if bullets := min(soldier.ammo, sum(dice)):
                yield Tally(Counted.AMMUNITION, soldier.id, bullets)
        if self.enemy_down:
            yield Tally(Counted.TAKEDOWN, self.dice.soldier.id)
        for soldier, dice in self.dice.shooters:
            if sum(dice) >= soldier.ammo and not soldier.has(soldier.refill):
                yield Tally(Counted.EMPTIED, soldier.id)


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
        rest = f"; {move_words(self.still_to_go)}" if self.still_to_go else ", and is in the open"
        return f"{self.soldier.name} covers {self.meters} m{rest}."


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
        return f"{self.group}: closing, now {self.meters_away} m off."


@define
class GroupChangedCover(RuleEvent):
    kind = "EnemyMoved"
    group: str
    flanker: Soldier

    def words(self) -> str:
        return f"{self.group}: into new cover, out of {self.flanker.name}'s flank."


@define
class EnemyCircling(RuleEvent):
    kind = "EnemyMoved"
    enemy: Enemy
    meters_to_go: int

    def words(self) -> str:
        return f"{self.enemy.name} is working round the side: {self.meters_to_go} m to go."


@define
class SoldierFlanked(BadNews):
    enemy: Enemy
    soldier: Soldier
    by_advancing: bool

    def words(self) -> str:
        flanks = "closes in and flanks" if self.by_advancing else "flanks"
        return f"{self.enemy.name} {flanks} {self.soldier.name}!"
