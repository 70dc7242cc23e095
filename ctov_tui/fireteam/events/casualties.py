"""Events of Damage, healing, Bleeding Out and the Med Evac."""

from collections.abc import Iterator, Sequence

from attrs import define

from ctov_tui.fireteam.events.base import BadNews, GoodNews, RuleEvent
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Counted, Injury
from ctov_tui.fireteam.model.evacuation import EvacStatus
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.events import Tally
from ctov_tui.kernel.words import count, listing

INJURY_EFFECTS = {
    Injury.LEG: "moves 2 m less a round",
    Injury.ARM: "-2 to Marksmanship, Mechanics and Signaling",
    Injury.TORSO: "-2 to Heroics",
    Injury.INTERNAL: "-2 to the Damage Threshold",
    Injury.HEAD: "-2 to Discipline and Communications",
    Injury.GRIEVOUS: "starts Bleeding Out",
}


def med_evac_words(status: EvacStatus) -> str:
    if status.eta is None:
        return "Med Evac: not called yet"
    if status.eta:
        return f"Med Evac: the helicopter is {count(status.eta, 'round')} away"
    needs = listing(skill.label for skill in status.pickup_needs) or "nothing more"
    failed = f"; {count(status.failures, 'check')} failed" if status.failures else ""
    return f"Pickup: still needs {needs}{failed}"


@define
class ThresholdReached(BadNews):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} reaches the Damage Threshold, and takes a Critical Injury."


@define
class InjurySustained(BadNews):
    soldier: Soldier
    injury: Injury
    roll: int | None
    """None if the Commander or a scene chose the injury."""
    one_too_many: bool
    enemies_standing: int

    def words(self) -> str:
        roll = f" (rolled {self.roll})" if self.roll else ""
        heading = f"Critical Injury for {self.soldier.name}{roll}: {self.injury.label}"
        if self.injury is Injury.GRIEVOUS:
            return f"{heading}."
        if not self.one_too_many:
            return f"{heading}, {INJURY_EFFECTS[self.injury]}."
        if self.injury is Injury.LEG:
            return f"{heading}, with no movement left to lose."
        return f"{heading}, the third of its kind."

    def tallies(self) -> Iterator[Tally]:
        yield Tally(Counted.INJURY, self.soldier.id)
        if self.enemies_standing:
            yield Tally(Counted.FACED, self.soldier.id, self.enemies_standing)


@define
class KitUsed(GoodNews):
    kind = "Healed"

    owner: Soldier
    kit: Item
    patient: Soldier
    healed: int

    def words(self) -> str:
        kit = self.kit.name
        return f"{self.owner.name}'s {kit} heals {self.healed} Damage on {self.patient.name}."


@define
class TreatedAtBase(RuleEvent):
    kind = "Healed"
    soldier: Soldier

    def words(self) -> str:
        return f"The base hospital treats {self.soldier.name} at once."


@define
class BleedingStarted(BadNews):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} is Bleeding Out and needs a Med Evac."


@define
class Stabilized(RuleEvent):
    soldier: Soldier

    def words(self) -> str:
        return f"{self.soldier.name} has had First Aid, and needs no check this round."


@define
class SoldierSpared(GoodNews):
    soldier: Soldier

    def words(self) -> str:
        return f"By the Commander's call, {self.soldier.name} holds on."


@define
class SoldierLost(BadNews):
    soldier: Soldier
    replaced_later: bool

    def words(self) -> str:
        later = " A replacement joins when the fight is over." if self.replaced_later else ""
        return f"{self.soldier.title} is lost.{later}"


@define
class DutyUnattended(BadNews):
    duty: str

    def words(self) -> str:
        return f"{self.duty}: nobody does it."


@define
class MedEvacCalled(RuleEvent):
    roll: int
    cost: int

    def words(self) -> str:
        rounds = count(self.roll + self.cost, "round")
        why = f" (rolled {self.roll}, plus {self.cost} for the Cost)" if self.cost else ""
        return f"The helicopter is {rounds} away{why}."


@define
class CountdownStalled(BadNews):
    rounds: int

    def words(self) -> str:
        return f"The helicopter is still {count(self.rounds, 'round')} away."


class HelicopterArrived(GoodNews):
    def words(self) -> str:
        return "The helicopter is overhead."


class HelicopterHeld(RuleEvent):
    def words(self) -> str:
        return "The helicopter stays for another try."


@define
class Evacuated(GoodNews):
    soldiers: Sequence[Soldier]

    def words(self) -> str:
        return f"The helicopter lifts off with {listing(each.name for each in self.soldiers)}."


@define
class HelicopterCrashed(BadNews):
    soldiers: Sequence[Soldier]

    def words(self) -> str:
        who = listing(each.name for each in self.soldiers)
        return f"The helicopter goes down hard. All aboard survive, {who} too."


@define
class ComraderySpent(RuleEvent):
    points: int
    soldier: Soldier

    def words(self) -> str:
        return f"The team spends {self.points} Comradery to help {self.soldier.name} recover."


@define
class MoraleDonated(GoodNews):
    leader: Soldier
    receiver: Soldier
    morale: int

    def words(self) -> str:
        return f"{self.leader.name} gives {self.morale} Morale to {self.receiver.name}."


@define
class Recovered(GoodNews):
    soldier: Soldier
    roll: int
    morale: int
    damage: int

    def words(self) -> str:
        gains = [f"regains {self.morale} Morale"] if self.morale else []
        if self.damage:
            gains.append(f"heals {self.damage} Damage")
        return f"{self.soldier.name} rolls {self.roll} and {listing(gains) or 'needs none of it'}."
