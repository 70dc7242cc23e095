"""Fire Fights: what the dice of one exchange mean. The lower roll hits first."""

from functools import lru_cache

from attrs import frozen

from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.rulings import Gunner, Ties
from ctov_tui.kernel.offers import Faces

NEVER_FIRST = 13
"""The roll of an enemy who cannot hit: higher than any Soldier's."""


@frozen
class ExchangeResult:
    """What the dice say, before anyone ducks."""

    dealt: int
    """Damage that the Soldiers' shot would do; 0 if it cannot hit."""
    incoming: int
    """Damage that the enemy's shot would do; 0 if it comes too late."""
    duckable: bool = False
    roll: int = 0
    """The Soldiers' roll that counts; 0 if none of them fires."""
    shooter: int = 0
    """Which of the shooters made that roll."""
    together: bool = False
    """It is a tie, and neither side is first."""
    both_hit: bool = False
    """The Soldier and a Buddy on the enemy's flank."""
    unanswered: bool = False
    """The Soldier is beyond the enemy's reach."""


def damage_of(roll: int, weapon: Weapon | None = None) -> int:
    return (weapon.damage if weapon else 1) + (roll == 1)


@lru_cache(maxsize=4096)
def judge(
    gunner: Gunner,
    ties: Ties,
    enemy_roll: int,
    can_duck: bool,
    ammo: tuple[int, ...],
    dice: Faces,
    hits: tuple[int, ...] = (1, 1),
) -> ExchangeResult:
    """Each shooter has faces in `dice`, bullets in `ammo`, and their weapon's Damage in `hits`.

    A roll uses as many bullets as it shows. A Soldier who rolls 4 with 3 bullets left cannot hit,
    but still fires first against a 5.
    """
    rolls = list(map(min if gunner is Gunner.LOWER_DIE else sum, dice))
    loaded = [index for index, own in enumerate(dice) if sum(own) <= ammo[index]]
    if not rolls:
        return ExchangeResult(0, damage_of(enemy_roll), can_duck)
    shooter = min(loaded or range(len(rolls)), key=lambda index: rolls[index])
    roll = rolls[shooter]
    dealt = hits[shooter] + (roll == 1) if loaded else 0
    if roll < enemy_roll or (roll == enemy_roll and ties is Ties.SOLDIER):
        # A flank that fires first hits twice (ruling 23).
        from_all = sum([hits[index] + (rolls[index] == 1) for index in loaded])
        return ExchangeResult(from_all, 0, False, roll, shooter, both_hit=len(loaded) > 1)
    if roll == enemy_roll and ties is Ties.NEITHER:
        return ExchangeResult(0, 0, False, roll, shooter, together=True)
    both_at_once = roll == enemy_roll and ties is Ties.BOTH
    duckable = can_duck and not both_at_once
    return ExchangeResult(dealt, damage_of(enemy_roll), duckable, roll, shooter, both_at_once)


@lru_cache(maxsize=4096)
def reroll_chances(
    gunner: Gunner, ties: Ties, enemy_roll: int, ammo: tuple[int, ...], dice: Faces
) -> tuple[float, ...]:
    """For each die of `dice` in turn, the chance that rerolling it leaves the Soldier unhit."""

    def unhit(index: int, face: int) -> bool:
        rerolled = with_face(dice, index, face)
        return not judge(gunner, ties, enemy_roll, False, ammo, rerolled).incoming

    indexes = range(sum(map(len, dice)))
    return tuple(sum(unhit(index, face) for face in range(1, 7)) / 6 for index in indexes)


def with_face(dice: Faces, index: int, face: int) -> Faces:
    """With one die changed. `index` counts through all the shooters' dice."""
    hands = []
    for hand in map(list, dice):
        if 0 <= index < len(hand):
            hand[index] = face
        hands.append(tuple(hand))
        index -= len(hand)
    return tuple(hands)
