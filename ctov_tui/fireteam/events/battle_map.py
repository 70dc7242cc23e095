"""Events of a fight on a map. They tell only what the team could see."""

from collections.abc import Iterator, Sequence

from attrs import define

from ctov_tui.fireteam.events.base import BadNews, GoodNews, LogHeading, RuleEvent
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import Counted, VehicleState
from ctov_tui.fireteam.model.fight import Enemy, Fate
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.events import Tally, Tone
from ctov_tui.kernel.words import count, listing

_LEADS = "leads them. With their leader down, those who are flanked or pinned may break."


def named(figures: Sequence[Enemy]) -> str:
    """As in "Rifleman (a, b) and Gunner (c)"."""
    letters: dict[str, list[str]] = {}
    for figure in figures:
        name, bracket, letter = figure.name.rpartition(" (")
        if bracket and letter.endswith(")"):
            letters.setdefault(name, []).append(letter[:-1])
        else:
            letters[figure.name] = []
    return listing(f"{name} ({', '.join(all)})" if all else name for name, all in letters.items())


def weapon_words(weapon: Weapon) -> str:
    dice = f", rolls {weapon.dice} dice" if weapon.dice > 1 else ""
    reach = f", reaches {weapon.reach} m" if weapon.reach else ""
    return f"hits for {weapon.damage}{dice}{reach}"


@define
class EnemiesSighted(BadNews):
    kind = "EnemiesAppeared"
    enemies: Sequence[Enemy]

    def words(self) -> str:
        armed = {each.group_name: each.weapon for each in self.enemies if each.weapon}
        weapons = [f" {name}: {weapon_words(weapon)}." for name, weapon in armed.items()]
        leaders = [f" {each.name} {_LEADS}" for each in self.enemies if each.leader]
        return f"Enemy in sight: {named(self.enemies)}.{''.join(weapons + leaders)}"


@define
class AlliesJoined(GoodNews):
    allies: Sequence[Enemy]

    def words(self) -> str:
        return f"Fighting beside the team: {named(self.allies)}."


@define
class MovedOnTheMap(RuleEvent):
    kind = "SoldierMoved"
    soldier: Soldier
    meters: int
    direction: str
    casualty: Soldier | None
    aboard: bool
    in_the_open: bool

    def words(self) -> str:
        moves = f"drags {self.casualty.name}" if self.casualty else "moves"
        where = ", into the vehicle" if self.aboard else ""
        if self.in_the_open:
            where = ", and is in the open"
        return f"{self.soldier.name} {moves} {self.meters} m {self.direction}{where}."


@define
class WayBlocked(RuleEvent):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} finds the way blocked, and stays put."


@define
class SpottedMoving(BadNews):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} starts to move, and is fired on by an enemy out of sight."


@define
class FigureMove:
    who: Enemy
    meters: int
    direction: str
    was_in_sight: bool
    is_in_sight: bool

    def words(self) -> str:
        if not self.was_in_sight:
            return "into sight" if self.is_in_sight else "across the team's view"
        way = f"{self.meters} m {self.direction}" if self.meters else ""
        return ", ".join(filter(None, (way, "" if self.is_in_sight else "out of sight")))


@define
class FiguresMoved(RuleEvent):
    """All in one entry, which leaves the round's exchanges in sight in a short log."""

    kind = "EnemyMoved"
    moves: Sequence[FigureMove]

    def words(self) -> str:
        alike: dict[str, list[Enemy]] = {}
        for move in self.moves:
            alike.setdefault(move.words(), []).append(move.who)
        said = (f"{named(who)} move{'' if who[1:] else 's'} {how}" for how, who in alike.items())
        return f"{'; '.join(said)}."


@define
class OrderGiven(RuleEvent):
    kind = "MoveOrdered"
    soldier: Soldier
    order: str

    def words(self) -> str:
        return f"{self.soldier.name} will {self.order}."


@define
class SmokeThrown(RuleEvent):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} throws a Smoke Grenade."


class SmokeCleared(RuleEvent):
    def words(self) -> str:
        return "The smoke clears."


@define
class EnemiesPinned(GoodNews):
    soldier: Soldier
    enemies: Sequence[Enemy]

    def words(self) -> str:
        pinned = named(self.enemies) if self.enemies else "nobody that you can see"
        return f"{self.soldier.name}'s covering fire pins {pinned}."


@define
class AllyFired(RuleEvent):
    """The two are as they were before the shot."""

    ally: Enemy
    enemy: Enemy
    ally_roll: int
    enemy_roll: int | None
    """None if the ally is beyond its reach."""
    damage: int

    @property
    def _hitter_and_hit(self) -> tuple[Enemy, Enemy]:
        ally_first = self.enemy_roll is None or self.ally_roll <= self.enemy_roll
        return (self.ally, self.enemy) if ally_first else (self.enemy, self.ally)

    @property
    def _how(self) -> str:
        if self.enemy_roll is None:
            return "from beyond the enemy's reach"
        low, high = sorted((self.ally_roll, self.enemy_roll))
        return f"first ({low} beats {high})" if low < high else f"first (wins a tie at {low})"

    def words(self) -> str:
        hitter, hit = self._hitter_and_hit
        does = f"hits {hit.name} for {self.damage} Damage"
        if self.damage >= hit.left:
            does = f"takes out {hit.name}"
        return f"{hitter.name} fires {self._how} and {does}."

    def tone(self) -> Tone:
        _, hit = self._hitter_and_hit
        if self.damage < hit.left:
            return Tone.PLAIN
        return Tone.BAD if hit is self.ally else Tone.GOOD


@define
class NerveLost(GoodNews):
    enemies: Sequence[Enemy]
    fate: Fate

    def words(self) -> str:
        one = len(self.enemies) == 1
        if self.fate is Fate.SURRENDERED:
            return f"{named(self.enemies)} {'surrenders' if one else 'surrender'}."
        return f"{named(self.enemies)} {'breaks and runs' if one else 'break and run'}."

    def tallies(self) -> Iterator[Tally]:
        if self.fate is Fate.SURRENDERED:
            yield Tally(Counted.PRISONER, "", len(self.enemies))


@define
class VehicleHit(BadNews):
    damage: int
    total: int
    became: VehicleState | None

    def words(self) -> str:
        halved = " It is damaged, and moves at half speed." if self.became else ""
        return f"The vehicle takes {self.damage} Damage ({self.total} in all).{halved}"


class VehicleBrokeDown(BadNews):
    def words(self) -> str:
        return "The vehicle breaks down. Those inside have cover, but are under fire."


@define
class VehicleDriven(RuleEvent):
    driver: Soldier
    meters: int
    direction: str

    def words(self) -> str:
        return f"{self.driver.name} drives {self.meters} m {self.direction}."


@define
class DriverBusy(RuleEvent):
    driver: Soldier

    def words(self) -> str:
        return f"{self.driver.name} has already acted this round, and cannot drive under fire."


class PushedThrough(LogHeading):
    def words(self) -> str:
        return "The team drives through, and leaves the enemy behind."


@define
class ContactLost(LogHeading):
    kind = "ContactBroken"
    rounds: int

    def words(self) -> str:
        return (
            f"Neither side has seen the other for {count(self.rounds, 'round')}. Contact is lost."
        )


@define
class OutOfReach(RuleEvent):
    """A duty that cannot be done from where the Soldier is."""

    kind = "DutyUnattended"
    title: str
    why: str

    def words(self) -> str:
        return f"{self.title}: {self.why}."
