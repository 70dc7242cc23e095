"""Taking Damage and Saving From Death: Thresholds, Critical Injuries, Bleeding Out, healing."""

from collections.abc import Iterator

from attrs import evolve, frozen

from ctov_tui.fireteam.casualties.bleed_out import BlackoutDecision, start_bleeding
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Counted, Injury, Item
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.gear import IFAK_HEALING, after_use
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Ask, Transition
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


def deal_damage(game: Transition, id: str, damage: int, *, dire: bool = False) -> None:
    """At the Threshold, Damage resets and overflow is lost. Never more than one injury."""
    soldier = game.soldier(id)
    reached = soldier.damage + damage >= soldier.threshold
    game.put_soldier(evolve(game.soldier(id), damage=0 if reached else soldier.damage + damage))
    if reached:
        game.log("ThresholdReached", f"{soldier.name} reaches the Damage Threshold.", Tone.BAD)
    if reached or dire:
        game.push(InjuryRoll(id))


def heal(game: Transition, id: str, amount: int) -> int:
    healed = min(amount, game.soldier(id).damage)
    game.put_soldier(evolve(game.soldier(id), damage=game.soldier(id).damage - healed))
    return healed


def use_ifak(game: Transition, owner: str, patient: str) -> None:
    giver = game.put_soldier(
        evolve(game.soldier(owner), gear=after_use(game.soldier(owner).gear, Item.IFAK))
    )
    healed = heal(game, patient, IFAK_HEALING)
    name = game.soldier(patient).name
    game.log("Healed", f"{giver.name}'s IFAK heals {healed} Damage on {name}.", Tone.GOOD)
    if owner != patient:
        credit_first_aid(game, patient)


def credit_first_aid(game: Transition, patient: str) -> None:
    soldier = game.soldier(patient)
    if soldier.bleeding and patient not in game.evac.credited:
        game.evac = evolve(game.evac, credited=(*game.evac.credited, patient))
        game.earn(f"First Aid for {soldier.name}, who is down")


def injure(game: Transition, id: str, injury: Injury, rolled: str = "") -> None:
    soldier = game.soldier(id)
    heading = f"Critical Injury{rolled} for {soldier.name}: {injury.label}"
    if injury is not Injury.GRIEVOUS and soldier.injuries.count(injury) < MOST_OF_A_KIND:
        hurt = game.put_soldier(evolve(game.soldier(id), injuries=(*soldier.injuries, injury)))
        if hurt.damage >= hurt.threshold:
            game.put_soldier(evolve(game.soldier(id), damage=0))
        game.log("InjurySustained", f"{heading}, {INJURY_EFFECTS[injury]}.", Tone.BAD)
        _count_injury(game, id)
        return
    third = "" if injury is Injury.GRIEVOUS else ", and a third is too many"
    game.log("InjurySustained", f"{heading}{third}.", Tone.BAD)
    _count_injury(game, id)
    if soldier.bleeding:
        game.push(BlackoutDecision(id, wounded_again=True))
    elif game.state.progress.begun:
        start_bleeding(game, id)
    else:
        game.log("Healed", f"The base hospital sees to {soldier.name} at once.")


def _count_injury(game: Transition, id: str) -> None:
    game.tally(Counted.INJURY, id)
    game.tally(Counted.FACED, id, len(game.fight.standing))


@frozen
class InjuryRoll(Frame):
    tag = "injury-roll"
    soldier: str

    def is_obsolete(self, state: Campaign) -> bool:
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

    def _rolled(self, game: Transition, faces: Faces) -> None:
        game.pop()
        injure(game, self.soldier, tuple(Injury)[faces[0][0] - 1], f" ({faces[0][0]})")
