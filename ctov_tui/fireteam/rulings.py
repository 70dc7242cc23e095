"""The rulings that leave a choice to the group, and the form that sets them.

A ruling is our decision on a point where the rulebook is silent or says two things. Each is
numbered and explained in `content/rules.toml`. The first member of each enum is the default.
"""

from collections.abc import Callable, Mapping
from itertools import product
from operator import add
from typing import TypeVar

from attrs import frozen

from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.kernel.forms import Questions

Ruling = TypeVar("Ruling", bound=GameEnum)


class Pairing(GameEnum):
    BEST = "best"
    RANKED = "ranked"


class PayWith(GameEnum):
    MORALE = "morale"
    MORALE_OR_DAMAGE = "morale-or-damage"


class Assists(GameEnum):
    UNLIMITED = "unlimited"
    ONCE_PER_ROUND = "once-per-round"


class Comradery(GameEnum):
    UNLIMITED = "unlimited"
    CAPPED = "capped"


class CriticalRecovery(GameEnum):
    LEADER = "leader"
    EVERYONE = "everyone"


class DonationPoint(GameEnum):
    AT_ZERO = "at-zero"
    ALWAYS = "always"


class MassedFire(GameEnum):
    OFF = "off"
    ON = "on"


class Ties(GameEnum):
    SOLDIER = "soldier"
    ENEMY = "enemy"
    BOTH = "both"
    NEITHER = "neither"


class Gunner(GameEnum):
    SUM = "sum"
    LOWER_DIE = "lower-die"


class Stabilize(GameEnum):
    EASES = "eases"
    WAIVES = "waives"


class VehicleSlots(GameEnum):
    PER_SOLDIER = "per-soldier"
    SHARED = "shared"


class Ranks(GameEnum):
    PRIVATE = "private"
    PROMOTIONS = "promotions"


@frozen
class Rulings:
    pairing: Pairing = Pairing.BEST
    pay_with: PayWith = PayWith.MORALE
    assists: Assists = Assists.UNLIMITED
    critical_recovery: CriticalRecovery = CriticalRecovery.LEADER
    donation_point: DonationPoint = DonationPoint.AT_ZERO
    ties: Ties = Ties.SOLDIER
    gunner: Gunner = Gunner.SUM
    stabilize: Stabilize = Stabilize.EASES
    vehicle_slots: VehicleSlots = VehicleSlots.PER_SOLDIER
    comradery: Comradery = Comradery.UNLIMITED
    massed_fire: MassedFire = MassedFire.OFF
    ranks: Ranks = Ranks.PRIVATE


BY_THE_BOOK = Rulings()
TUNED = Rulings(
    assists=Assists.ONCE_PER_ROUND,
    gunner=Gunner.LOWER_DIE,
    stabilize=Stabilize.WAIVES,
    comradery=Comradery.CAPPED,
    massed_fire=MassedFire.ON,
    ranks=Ranks.PROMOTIONS,
)


def _chance_to_fire_first(roll: Callable[[int, int], int]) -> float:
    """How often `roll`, given two dice, is lower than the Commander's die."""
    outcomes = [roll(one, other) < enemy for one, other, enemy in product(range(1, 7), repeat=3)]
    return sum(outcomes) / len(outcomes)


def _gunner_odds(roll: Callable[[int, int], int]) -> str:
    gunner, rifle = _chance_to_fire_first(roll), _chance_to_fire_first(lambda one, _: one)
    return f"fires first {gunner:.1%} (an M4: {rifle:.1%}), ties aside"


_PAIRING = {
    Pairing.BEST: "dice are matched for the most Victories",
    Pairing.RANKED: "highest meets highest; short pools suffer",
}
_PAY_WITH = {
    PayWith.MORALE: "only Morale buys success",
    PayWith.MORALE_OR_DAMAGE: "Damage may be taken in place of Morale",
}
_ASSISTS = {
    Assists.UNLIMITED: "a Buddy may help with every check",
    Assists.ONCE_PER_ROUND: "a Buddy helps once in each round of combat",
}
_COMRADERY = {
    Comradery.UNLIMITED: "every deed earns its point, and all points are kept",
    Comradery.CAPPED: "each kind of deed earns once a round or scene; 3 carry over",
}
_CRITICAL_RECOVERY = {
    CriticalRecovery.LEADER: "only a Team Leader recovers (2d6) on leading an Above and Beyond",
    CriticalRecovery.EVERYONE: "any other Soldier who leads an Above and Beyond recovers 1d6",
}
_DONATION_POINT = {
    DonationPoint.AT_ZERO: "Comradery only when the receiver had no Morale",
    DonationPoint.ALWAYS: "Comradery for every donation",
}
_MASSED_FIRE = {
    MassedFire.OFF: "several enemies firing on one Soldier roll as one",
    MassedFire.ON: "up to three enemies on a Soldier each roll; the lowest counts",
}
_TIES = {
    Ties.SOLDIER: "on equal dice the Soldier fires first",
    Ties.ENEMY: "on equal dice the enemy fires first",
    Ties.BOTH: "on equal dice both hit",
    Ties.NEITHER: "on equal dice nobody hits",
}
_GUNNER = {
    Gunner.SUM: f"summed, as written: {_gunner_odds(add)}",
    Gunner.LOWER_DIE: f"the lower die counts: {_gunner_odds(min)}",
}
_STABILIZE = {
    Stabilize.EASES: "success lowers the casualty's Discipline check to Moderate",
    Stabilize.WAIVES: "success spares the casualty the Discipline check",
}
_VEHICLE_SLOTS = {
    VehicleSlots.PER_SOLDIER: "four for each Soldier",
    VehicleSlots.SHARED: "four for the whole team",
}


_RANKS = {
    Ranks.PRIVATE: "everyone stays a Private, as in the book",
    Ranks.PROMOTIONS: "points earned bring four ranks, each with a boost",
}


def ask_rulings(questions: Questions, current: Rulings) -> Rulings:
    def ask(
        id: str, label: str, number: int, meanings: Mapping[Ruling, str], old: Ruling
    ) -> Ruling:
        choices = {option: option.replace("-", " ") for option in meanings}
        hints = {option: f"Our ruling {number}: {text}." for option, text in meanings.items()}
        return questions.pick(id, label, choices, old, hint=hints)

    return Rulings(
        pairing=ask("pairing", "Pairing dice", 2, _PAIRING, current.pairing),
        pay_with=ask("pay_with", "Pay Cost with", 7, _PAY_WITH, current.pay_with),
        assists=ask("assists", "Assists in combat", 8, _ASSISTS, current.assists),
        comradery=ask("comradery", "Comradery", 14, _COMRADERY, current.comradery),
        critical_recovery=ask(
            "critical_recovery",
            "Critical recovery",
            15,
            _CRITICAL_RECOVERY,
            current.critical_recovery,
        ),
        donation_point=ask(
            "donation_point", "Donation earns", 16, _DONATION_POINT, current.donation_point
        ),
        massed_fire=ask("massed_fire", "Massed fire", 19, _MASSED_FIRE, current.massed_fire),
        ties=ask("ties", "Fire Fight ties", 21, _TIES, current.ties),
        gunner=ask("gunner", "Gunner's 2d6", 22, _GUNNER, current.gunner),
        stabilize=ask("stabilize", "First Aid", 29, _STABILIZE, current.stabilize),
        vehicle_slots=ask(
            "vehicle_slots", "Vehicle slots", 35, _VEHICLE_SLOTS, current.vehicle_slots
        ),
        ranks=ask("ranks", "Ranks", 39, _RANKS, current.ranks),
    )
