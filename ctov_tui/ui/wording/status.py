"""How a Soldier and a fight stand, in words. The full screen and the plain mode share these."""

from ctov_tui.fireteam.events.combat import move_words
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.views.parts import Clock, EnemyView, Posture, SoldierView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import counts_time, measured

_DANGERS = {Posture.FLANKED: "FLANKED", Posture.EXPOSED: "EXPOSED"}
_POSTURES = {
    Posture.SHELTERED: "out of the fight",
    Posture.FLANKING: "flanking",
    Posture.IN_COVER: "in cover",
    Posture.OUT_OF_SIGHT: "out of sight",
}


def alarms(member: SoldierView) -> list[str]:
    """What is urgent."""
    soldier = member.soldier
    words = [] if soldier.status is Status.ACTIVE else [soldier.status.label.upper()]
    if member.posture in _DANGERS:
        words.append(_DANGERS[member.posture])
    if not soldier.ammo:
        words.append("NO BULLETS")
    return words


def remarks(member: SoldierView) -> list[str]:
    """What is worth knowing, and not urgent."""
    soldier = member.soldier
    words = [move_words(member.move)] if member.move else []
    if soldier.apart:
        words.append(f"away: {soldier.apart}")
    if member.posture in _POSTURES:
        words.append(_POSTURES[member.posture])
    if soldier.ammo and soldier.low_on_ammo:
        words.append("few bullets")
    for injury in dict.fromkeys(soldier.injuries):
        twice = " x2" if soldier.injuries.count(injury) > 1 else ""
        words.append(f"{injury} injury{twice}")
    words += [held.condition.name for held in soldier.conditions]
    if soldier.shaken:
        words.append("shaken")
    return words


def hidden_enemies(view: FireteamView) -> str:
    groups = ", ".join(f"{each.name} x{each.count}" for each in view.hidden_enemies)
    return f"[secret] To come: {groups}"


def time_lost(clock: Clock) -> str:
    """As in "Time lost 2 of 6 hours", or "2 of 3 alarms" for a clock that does not count time."""
    amount = measured(clock.limit or clock.delay, clock.unit)
    if clock.limit:
        amount = f"{clock.delay} of {amount}"
    return f"Time lost {amount}" if counts_time(clock.unit) else amount


def totals(view: FireteamView) -> list[str]:
    clock = [time_lost(view.clock)] if view.clock else []
    reward = [] if view.reward is None else [f"Reward {view.reward}"]
    return [*clock, f"Comradery {view.comradery}", *reward]


def position(member: SoldierView) -> str:
    """How a Soldier stands towards the enemy's fire. Empty if there is none."""
    if member.soldier.apart:
        return "away"
    return {**_DANGERS, **_POSTURES}[member.posture] if member.posture else ""


def in_danger(member: SoldierView) -> bool:
    return member.posture in _DANGERS


def damage_to_go(enemy: EnemyView) -> str:
    return f"{enemy.left} Damage to go"
