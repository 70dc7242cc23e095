"""The event of one exchange of fire, told in one or two sentences."""

from collections.abc import Iterator, Sequence

from attrs import define

from ctov_tui.fireteam.combat.shots import ExchangeResult
from ctov_tui.fireteam.events.base import RuleEvent
from ctov_tui.fireteam.model.enums import Counted
from ctov_tui.fireteam.model.fight import Enemy
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.events import Tally, Tone
from ctov_tui.kernel.words import listing


@define
class ExchangeDice:
    """Who rolled what in one exchange. The Soldiers are as they were before they fired."""

    soldier: Soldier
    shooters: Sequence[tuple[Soldier, Sequence[int]]]
    enemy: Enemy
    attacker: Enemy
    """Whose dice the Commander rolls: that enemy's, unless another fires in its place."""
    enemy_dice: Sequence[int]
    result: ExchangeResult

    @property
    def shooter(self) -> Soldier:
        """Whose roll counts: the Soldier's own, or that of a Buddy on the enemy's flank."""
        return self.shooters[self.result.shooter][0]

    def who_is_first(self) -> str:
        result, enemy, theirs = self.result, self.attacker.name, min(self.enemy_dice)
        if not self.shooters:
            return f"{enemy} fires at {self.soldier.name}, who is not firing"
        if result.unanswered:
            return f"{self.shooter.name} fires from beyond the enemy's reach"
        if result.together:
            return f"{self.shooter.name} and {enemy} fire together (both roll {theirs})"
        first = enemy if result.incoming else self.shooter.name
        low, high = sorted((result.roll, theirs))
        why = f"{low} beats {high}" if low < high else f"wins a tie at {low}"
        return f"{first} fires first ({why})"

    def several_dice(self, *, summed: bool) -> Iterator[str]:
        """If either side rolled more than one die, a line that says which of them counts."""
        rolls = [(each.name, dice, summed) for each, dice in self.shooters]
        rolls.append((self.attacker.name, self.enemy_dice, False))
        if sum(len(dice) for _, dice, _ in rolls) > 2:
            yield " ".join(_rolled(*each) for each in rolls)


def _rolled(name: str, dice: Sequence[int], summed: bool) -> str:
    if len(dice) == 1:
        return f"{name} rolled {dice[0]}."
    counts = f"which make {sum(dice)}" if summed else "and the lower counts"
    return f"{name} rolled {listing(map(str, dice))}, {counts}."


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
        dice, result = self.dice, self.dice.result
        opening, enemy = dice.who_is_first(), dice.enemy.name
        dry = [each.name for each, rolled in dice.shooters if sum(rolled) > each.ammo]
        runs_out = f"{listing(dry)} run{'s' if len(dry) == 1 else ''} out of bullets"
        if self.dealt and not result.incoming:
            hit = f"hits {enemy} for {self.dealt} Damage"
            first = f"{opening} and {f'takes out {enemy}' if self.enemy_down else hit}."
            if result.both_hit:
                both = listing(each.name for each, _ in dice.shooters)
                does = (
                    f"take out {enemy}" if self.enemy_down else f"deal {enemy} {self.dealt} Damage"
                )
                first = f"{opening}. {both} both hit, and {does}."
            return f"{first} {runs_out}." if dry else first
        return f"{opening}. {self._answer()}{f'; {runs_out}' if dry else ''}."

    def _answer(self) -> str:
        """What comes of it, unless the Soldiers have simply hit first."""
        soldier = self.dice.soldier
        if self.ducked:
            return f"{soldier.name} ducks, and nobody is hit"
        if not self.taken:
            return "Nobody is hit"
        takes = f"{soldier.name} takes {self.taken} Damage"
        if not self.dealt:
            return takes
        enemy = self.dice.enemy
        whom = "back" if enemy.id == self.dice.attacker.id else enemy.name
        hit = f"takes out {enemy.name}" if self.enemy_down else f"hits {whom} for {self.dealt}"
        if self.dice.shooter.id == soldier.id:
            return f"{takes} and {hit}"
        return f"{takes}, and {self.dice.shooter.name} {hit} from the flank"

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
