"""How a Soldier and a fight stand, in words. The full screen and the plain mode share these."""

from ctov_tui.fireteam.events.combat import move_words
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.views.parts import Posture, SoldierView
from ctov_tui.fireteam.views.view import FireteamView

_DANGERS = {Posture.FLANKED: "FLANKED", Posture.EXPOSED: "EXPOSED"}
_POSTURES = {
    Posture.SHELTERED: "out of the fight",
    Posture.FLANKING: "flanking",
    Posture.IN_COVER: "in cover",
}


def alarms(member: SoldierView) -> list[str]:
    """What is urgent."""
    soldier = member.soldier
    words = [] if soldier.status is Status.ACTIVE else [soldier.status.label.upper()]
    if member.posture in _DANGERS:
        words.append(_DANGERS[member.posture])
    if not soldier.ammo:
        words.append("EMPTY")
    return words


def remarks(member: SoldierView) -> list[str]:
    """What is worth knowing, and not urgent."""
    soldier = member.soldier
    words = [move_words(member.move)] if member.move else []
    if member.posture in _POSTURES:
        words.append(_POSTURES[member.posture])
    if soldier.ammo and soldier.low_on_ammo:
        words.append("low ammo")
    for injury in dict.fromkeys(soldier.injuries):
        twice = " x2" if soldier.injuries.count(injury) > 1 else ""
        words.append(f"{injury} injury{twice}")
    if soldier.shaken:
        words.append("shaken")
    return words


def hidden_enemies(view: FireteamView) -> str:
    groups = ", ".join(f"{each.name} x{each.count}" for each in view.hidden_enemies)
    return f"[secret] To come: {groups}"
