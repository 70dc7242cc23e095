"""Taking Damage and Saving From Death: Thresholds, Critical Injuries, Bleeding Out, healing."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.gear import IFAK_HEALING, after_use
from ctov_tui.fireteam.play import Ask, Offer, Play
from ctov_tui.fireteam.replacement import Replacement
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign, Frame, Job
from ctov_tui.fireteam.terms import Counted, Injury, Item, Status
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER, Seat

MOST_OF_A_KIND = 2
INJURY_EFFECTS = {
    Injury.LEG: "moves 2 m less",
    Injury.ARM: "-2 to Marksmanship, Mechanics and Signaling",
    Injury.TORSO: "-2 to Heroics",
    Injury.INTERNAL: "-2 to the Damage Threshold",
    Injury.HEAD: "-2 to Discipline and Communications",
    Injury.GRIEVOUS: "starts Bleeding Out",
}


def damage_preview(soldier: Soldier, damage: int) -> str:
    if soldier.damage + damage >= soldier.threshold:
        return f"{damage} Damage: reaches Threshold, Critical Injury"
    return f"{damage} Damage ({soldier.damage + damage} of {soldier.threshold})"


def deal_damage(play: Play, id: str, damage: int, *, dire: bool = False) -> None:
    """At the Threshold, Damage resets and overflow is lost. Never more than one injury."""
    soldier = play.soldier(id)
    reached = soldier.damage + damage >= soldier.threshold
    play.update(id, damage=0 if reached else soldier.damage + damage)
    if reached:
        play.log("ThresholdReached", f"{soldier.name} reaches the Damage Threshold.", Tone.BAD)
    if reached or dire:
        play.push(InjuryRoll(id))


def heal(play: Play, id: str, amount: int) -> int:
    healed = min(amount, play.soldier(id).damage)
    play.update(id, damage=play.soldier(id).damage - healed)
    return healed


def use_ifak(play: Play, owner: str, patient: str) -> None:
    giver = play.update(owner, gear=after_use(play.soldier(owner).gear, Item.IFAK))
    healed = heal(play, patient, IFAK_HEALING)
    name = play.soldier(patient).name
    play.log("Healed", f"{giver.name}'s IFAK heals {healed} Damage on {name}.", Tone.GOOD)
    if owner != patient:
        credit_first_aid(play, patient)


def credit_first_aid(play: Play, patient: str) -> None:
    soldier = play.soldier(patient)
    if soldier.bleeding and patient not in play.evac.credited:
        play.update_evac(credited=(*play.evac.credited, patient))
        play.earn(f"First Aid for {soldier.name}, who is down")


def injure(play: Play, id: str, injury: Injury, rolled: str = "") -> None:
    soldier = play.soldier(id)
    heading = f"Critical Injury{rolled} for {soldier.name}: {injury.label}"
    if injury is not Injury.GRIEVOUS and soldier.injuries.count(injury) < MOST_OF_A_KIND:
        hurt = play.update(id, injuries=(*soldier.injuries, injury))
        if hurt.damage >= hurt.threshold:
            play.update(id, damage=0)
        play.log("InjurySustained", f"{heading}, {INJURY_EFFECTS[injury]}.", Tone.BAD)
        _count_injury(play, id)
        return
    third = "" if injury is Injury.GRIEVOUS else ", and a third is too many"
    play.log("InjurySustained", f"{heading}{third}.", Tone.BAD)
    _count_injury(play, id)
    if soldier.bleeding:
        play.push(Peril(id, wounded_again=True))
    elif play.state.sortie.begun:
        start_bleeding(play, id)
    else:
        play.log("Healed", f"The base hospital sees to {soldier.name} at once.")


def _count_injury(play: Play, id: str) -> None:
    play.tally(Counted.INJURY, id)
    play.tally(Counted.FACED, id, len(play.fight.standing))


def start_bleeding(play: Play, id: str) -> None:
    soldier = play.update(id, status=Status.BLEEDING_OUT)
    if play.state.fight:
        play.update_post(id, move=None)
    if play.state.evac:
        # They too have to be carried aboard.
        play.update_evac(done=tuple(job for job in play.evac.done if job is not Job.CARRY))
    play.log("BleedingStarted", f"{soldier.name} is Bleeding Out and needs a Med Evac.", Tone.BAD)


def lose(play: Play, id: str) -> None:
    soldier = play.update(id, status=Status.LOST)
    play.update_sortie(losses=play.state.sortie.losses + 1)
    play.log("SoldierLost", f"{soldier.title} is lost.", Tone.BAD)
    play.push(Replacement(id))


@frozen
class InjuryRoll(Frame):
    tag = "injury-roll"
    soldier: str

    def moot(self, state: Campaign) -> bool:
        return not state.soldier(self.soldier).present

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        yield Ask(
            "injury",
            COMMANDER.id,
            f"Critical Injury for {state.soldier(self.soldier).name}",
            lines=["1 leg, 2 arm, 3 torso, 4 internal, 5 head, 6 Grievous Wound"],
            rule="critical-injuries",
            dice=[Dice("Commander", 1)],
            rolled=self._rolled,
        )

    def _rolled(self, play: Play, faces: Faces) -> None:
        play.pop()
        injure(play, self.soldier, tuple(Injury)[faces[0][0] - 1], f" ({faces[0][0]})")


@frozen
class Peril(Frame):
    """A Soldier is about to be lost, and the Commander has the last word (rulings 27 and 30)."""

    tag = "peril"
    soldier: str
    wounded_again: bool = False

    def moot(self, state: Campaign) -> bool:
        return not state.soldier(self.soldier).bleeding

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        name = state.soldier(self.soldier).name
        what = "is grievously wounded again" if self.wounded_again else "is blacking out"
        yield Ask(
            "wounded-again" if self.wounded_again else "blackout",
            COMMANDER.id,
            f"{name} {what}. The call is yours, Commander.",
            [
                Offer("lose", f"{name} is lost", self._lose, "a replacement joins at once", "x"),
                Offer("spare", f"{name} holds on", self._spare, "still Bleeding Out", "s"),
            ],
            rule="bleeding-out",
        )

    def _lose(self, play: Play) -> None:
        play.pop()
        lose(play, self.soldier)

    def _spare(self, play: Play) -> None:
        play.pop()
        name = play.soldier(self.soldier).name
        play.log("SoldierSpared", f"By the Commander's call, {name} holds on.", Tone.GOOD)
