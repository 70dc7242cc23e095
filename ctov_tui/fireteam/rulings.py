"""The rulings that a table may choose. The first value of each is the default."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.kernel.forms import Questions


class Pairing(GameEnum):
    BEST = "best"
    RANKED = "ranked"


class PayWith(GameEnum):
    MORALE = "morale"
    MORALE_OR_DAMAGE = "morale-or-damage"


class Assists(GameEnum):
    UNLIMITED = "unlimited"
    ONCE_PER_ROUND = "once-per-round"


class CriticalRecovery(GameEnum):
    LEADER = "leader"
    EVERYONE = "everyone"


class DonationPoint(GameEnum):
    AT_ZERO = "at-zero"
    ALWAYS = "always"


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


BY_THE_BOOK = Rulings()
TUNED = Rulings(assists=Assists.ONCE_PER_ROUND, gunner=Gunner.LOWER_DIE, stabilize=Stabilize.WAIVES)


def first_fire_chance(gunner: Gunner | None) -> float:
    """How often a Gunner (or, for None, an M4) rolls under the Commander's die."""
    d6 = range(1, 7)
    rolls = [
        {None: a, Gunner.SUM: a + b, Gunner.LOWER_DIE: min(a, b)}[gunner] for a in d6 for b in d6
    ]
    return sum(roll < enemy for roll in rolls for enemy in d6) / 216


def _gunner_odds(gunner: Gunner) -> str:
    mine, rifle = first_fire_chance(gunner), first_fire_chance(None)
    return f"fires first {mine:.1%} (an M4: {rifle:.1%}), ties aside"


_QUESTIONS: Mapping[str, tuple[str, int, Mapping[str, str]]] = {
    "pairing": ("Pairing dice", 2, {
        "best": "dice are matched for the most Victories",
        "ranked": "highest meets highest; short pools suffer",
    }),
    "pay_with": ("Pay Cost with", 7, {
        "morale": "only Morale buys success",
        "morale-or-damage": "Damage may be taken in place of Morale",
    }),
    "assists": ("Assists in combat", 8, {
        "unlimited": "a Buddy may help with every check",
        "once-per-round": "a Buddy helps once in each round of combat",
    }),
    "critical_recovery": ("Critical recovery", 15, {
        "leader": "only a Team Leader recovers (2d6) on leading an Above and Beyond",
        "everyone": "any other Soldier who leads an Above and Beyond recovers 1d6",
    }),
    "donation_point": ("Donation earns", 16, {
        "at-zero": "Comradery only when the receiver had no Morale",
        "always": "Comradery for every donation",
    }),
    "ties": ("Fire Fight ties", 21, {
        "soldier": "on equal dice the Soldier fires first",
        "enemy": "on equal dice the enemy fires first",
        "both": "on equal dice both hit",
        "neither": "on equal dice nobody hits",
    }),
    "gunner": ("Gunner's 2d6", 22, {
        "sum": f"summed, as written: {_gunner_odds(Gunner.SUM)}",
        "lower-die": f"the lower die counts: {_gunner_odds(Gunner.LOWER_DIE)}",
    }),
    "stabilize": ("First Aid", 29, {
        "eases": "success lowers the casualty's Discipline check to Moderate",
        "waives": "success spares the casualty the Discipline check",
    }),
    "vehicle_slots": ("Vehicle slots", 35, {
        "per-soldier": "four for each Soldier",
        "shared": "four for the whole team",
    }),
}  # fmt: skip


def ask_rulings(questions: Questions, current: Rulings) -> Rulings:
    chosen: dict[str, Any] = {}
    for name, (label, number, meanings) in _QUESTIONS.items():
        value = getattr(current, name)
        choices = {term: term.replace("-", " ") for term in type(value)}
        hints = {term: f"Our ruling {number}: {text}." for term, text in meanings.items()}
        chosen[name] = questions.pick(name, label, choices, value, hint=hints)
    return Rulings(**chosen)
