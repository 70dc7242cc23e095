"""Saving From Death: how Bleeding Out starts, and how a Soldier comes to be lost."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.events.casualties import BleedingStarted, SoldierLost, SoldierSpared
from ctov_tui.fireteam.journal.keeping import note_fall
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.evacuation import DutyKind
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.tour.buddies import on_a_loss, on_bleeding
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat


def start_bleeding(game: Transition, id: str) -> None:
    soldier = game.put_soldier(evolve(game.soldier(id), status=Status.BLEEDING_OUT))
    if game.state.fight:
        game.put_post(id, evolve(game.fight.post(id), move=None))
    if game.state.evac:
        # The new casualty has to be carried aboard too.
        done = tuple(role for role in game.evac.done if role is not DutyKind.CARRY)
        game.evac = evolve(game.evac, done=done)
    game.emit(BleedingStarted(soldier))
    on_bleeding(game, id)


def lose(game: Transition, id: str) -> None:
    """The engine then sees to what follows: see `after_a_loss`."""
    soldier = game.put_soldier(evolve(game.soldier(id), status=Status.LOST))
    game.progress = evolve(game.progress, losses=game.progress.losses + 1)
    game.emit(SoldierLost(soldier, game.state.under_fire and bool(game.state.present)))
    note_fall(game, id)
    on_a_loss(game, id)


@frozen
class BlackoutDecision(Frame):
    """A Soldier is about to be lost, and the Commander has the last word (rulings 27 and 30)."""

    tag = "peril"
    soldier: str
    wounded_again: bool = False

    def is_obsolete(self, state: Campaign) -> bool:
        return not state.soldier(self.soldier).bleeding

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        name = state.soldier(self.soldier).name
        what = "is grievously wounded again" if self.wounded_again else "is blacking out"
        follows = "a new Soldier joins" + (" after the fight" if state.under_fire else "")
        if len(state.present) == 1:
            follows = "nobody is left, so the mission fails"
        yield Ask(
            "wounded-again" if self.wounded_again else "blackout",
            COMMANDER.id,
            f"{name} {what}. The call is yours, Commander.",
            [
                Offer("lose", f"{name} is lost", self._lose, f"for good; {follows}", "x"),
                Offer("spare", f"{name} holds on", self._spare, "and is still Bleeding Out", "s"),
            ],
            rule="bleeding-out",
        )

    def _lose(self, game: Transition) -> None:
        game.pop()
        lose(game, self.soldier)

    def _spare(self, game: Transition) -> None:
        game.pop()
        game.emit(SoldierSpared(game.soldier(self.soldier)))
