"""Taking Damage and Saving From Death: the Damage Threshold, Critical Injuries and healing."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.casualties.loss import BlackoutDecision, start_bleeding
from ctov_tui.fireteam.checks.comradery import earn_by, would_earn
from ctov_tui.fireteam.events.casualties import (
    InjurySustained,
    KitUsed,
    ThresholdReached,
    TreatedAtBase,
)
from ctov_tui.fireteam.journal.keeping import note_help, note_service
from ctov_tui.fireteam.model.campaign import Campaign, Deed
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Injury
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.gear import after_use
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Ask, Transition
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat


def damage_preview(soldier: Soldier, damage: int, *, dire: bool = False) -> str:
    """What `deal_damage` would do."""
    takes, total = f"{soldier.name} takes {damage} Damage", soldier.damage + damage
    if dire or total >= soldier.threshold:
        return f"{takes} and a Critical Injury"
    return f"{takes} ({total} of {soldier.threshold})"


def deal_damage(game: Transition, id: str, damage: int, *, dire: bool = False) -> None:
    """At the Threshold, Damage goes back to 0 and the Soldier takes a Critical Injury.

    A `dire` defeat also brings an injury, but one blow never brings two.
    """
    soldier = game.soldier(id)
    reached = soldier.damage + damage >= soldier.threshold
    game.put_soldier(evolve(soldier, damage=0 if reached else soldier.damage + damage))
    if reached:
        game.emit(ThresholdReached(soldier))
    if reached or dire:
        game.push(InjuryRoll(id))


def heal(game: Transition, id: str, amount: int) -> int:
    """Returns the Damage that was really healed."""
    soldier = game.soldier(id)
    healed = min(amount, soldier.damage)
    game.put_soldier(evolve(soldier, damage=soldier.damage - healed))
    return healed


def use_item(game: Transition, id: str, item: Item) -> Soldier:
    soldier = game.soldier(id)
    return game.put_soldier(evolve(soldier, gear=after_use(soldier.gear, item)))


def use_medical_kit(game: Transition, owner: str, kit: Item, patient: str) -> None:
    giver = use_item(game, owner, kit)
    healed = heal(game, patient, kit.heals)
    game.emit(KitUsed(giver, kit, game.soldier(patient), healed))
    if owner != patient:
        note_help(game, owner, patient, "treated {}")
        credit_first_aid(game, patient)


def credit_first_aid(game: Transition, patient: str) -> None:
    """Helping a Buddy who is Bleeding Out earns Comradery, once for each casualty."""
    soldier = game.soldier(patient)
    uncredited = soldier.bleeding and patient not in game.evac.credited
    if uncredited and would_earn(game.state, Deed.FIRST_AID):
        game.evac = evolve(game.evac, credited=(*game.evac.credited, patient))
        earn_by(game, Deed.FIRST_AID, f"First Aid for {soldier.name}, who is down")


def injure(game: Transition, id: str, injury: Injury, roll: int | None = None) -> None:
    soldier = game.soldier(id)
    too_many = not soldier.can_bear(injury)
    game.emit(InjurySustained(soldier, injury, roll, too_many, len(game.fight.standing)))
    note_service(game, id, f"Wounded: {injury.label}.")
    if not too_many:
        hurt = evolve(soldier, injuries=(*soldier.injuries, injury))
        # An internal injury lowers the Threshold. Reaching it that way is not a second injury.
        game.put_soldier(evolve(hurt, damage=0) if hurt.damage >= hurt.threshold else hurt)
        if game.state.fight and not hurt.movement:
            game.put_post(id, evolve(game.fight.post(id), move=None))
    elif soldier.bleeding:
        game.push(BlackoutDecision(id, wounded_again=True))
    elif game.progress.begun:
        start_bleeding(game, id)
    else:
        game.emit(TreatedAtBase(soldier))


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
            lines=["One die: 1 leg, 2 arm, 3 torso, 4 internal, 5 head, 6 Grievous Wound."],
            rule="critical-injuries",
            dice=[Dice("Commander", 1)],
            rolled=self._rolled,
        )

    def _rolled(self, game: Transition, faces: Faces) -> None:
        ((roll,),) = faces
        game.pop()
        injure(game, self.soldier, tuple(Injury)[roll - 1], roll)
