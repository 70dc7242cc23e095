"""Med Evac: the call, the countdown, the pickup and the crash."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.casualties.replacement import Replacement
from ctov_tui.fireteam.events.casualties import (
    CountdownStalled,
    Evacuated,
    HelicopterArrived,
    HelicopterCrashed,
    HelicopterHeld,
    MedEvacCalled,
)
from ctov_tui.fireteam.journal.keeping import note_service
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.evacuation import PICKUP_ROLES, DutyKind, EvacStatus, Evacuation
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat

FAILURES_BEFORE_CRASH = 3


@frozen
class MedEvacCall(Frame):
    """The first radio check has been made. The helicopter is d6 rounds away, plus its Cost."""

    tag = "call"
    soldier: str
    cost: int

    def is_obsolete(self, state: Campaign) -> bool:
        return state.evac is None or state.evac.eta is not None

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        caller = state.soldier(self.soldier)
        extra = f", plus {self.cost} for the Cost" if self.cost else ""
        title, dice = f"Rounds until the helicopter: one die{extra}", [Dice(caller.name, 1)]
        yield Ask("eta", caller.seat, title, rule="med-evac", dice=dice, rolled=self._rolled)

    def _rolled(self, game: Transition, rolled: Faces) -> None:
        ((roll,),) = rolled
        game.pop()
        game.evac = evolve(game.evac, eta=roll + self.cost)
        game.emit(MedEvacCalled(roll, self.cost))


def count_down(game: Transition, rounds_out: int, *, radio_worked: bool) -> None:
    """The helicopter comes a round nearer only if this round's radio check succeeded."""
    if not radio_worked:
        game.emit(CountdownStalled(rounds_out))
        return
    game.evac = evolve(game.evac, eta=rounds_out - 1)
    if game.evac.landed:
        game.emit(HelicopterArrived())


def roles_left(state: Campaign) -> list[DutyKind]:
    """What the pickup still needs. Covering fire is needed only while there is an enemy."""
    done = state.evac.done if state.evac else ()
    needed = [role for role in PICKUP_ROLES if role is not DutyKind.COVER or state.under_fire]
    return [role for role in needed if role not in done]


@frozen
class Pickup(Frame):
    """Each role has been tried. The helicopter lifts off, waits a round, or may be shot down."""

    tag = "pickup"

    def is_obsolete(self, state: Campaign) -> bool:
        return state.evac is None or not state.evac.landed

    def advance(self, game: Transition) -> bool:
        evac = game.evac
        if not roles_left(game.state):
            game.pop()
            evacuate(game)
        elif evac.failures < FAILURES_BEFORE_CRASH or evac.failures <= evac.forgiven:
            game.pop()
        else:
            return False
        return True

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        offers = [
            Offer(
                "stay", "It stays up", _stay_up, "the failed checks are tried again next round", "s"
            ),
            Offer("crash", "It is shot down", _crash, "all aboard survive; new Soldiers join", "x"),
        ]
        failures = (state.evac or Evacuation()).failures
        title = f"The pickup has failed {failures} times. Is the helicopter shot down?"
        yield Ask("crash", COMMANDER.id, title, offers, rule="pickup")


def _stay_up(game: Transition) -> None:
    game.pop()
    game.evac = evolve(game.evac, forgiven=game.evac.failures)
    game.emit(HelicopterHeld())


def _crash(game: Transition) -> None:
    game.pop()
    evacuate(game, crashed=True)


def evacuate(game: Transition, *, crashed: bool = False) -> None:
    """Every casualty leaves the mission, and is replaced."""
    casualties = game.state.casualties
    game.emit(HelicopterCrashed(casualties) if crashed else Evacuated(casualties))
    for casualty in casualties:
        game.put_soldier(evolve(casualty, status=Status.EVACUATED))
        crash = "Survived the helicopter's crash."
        note_service(game, casualty.id, crash if crashed else "Evacuated by helicopter.")
    game.progress = evolve(game.progress, evacuations=game.progress.evacuations + len(casualties))
    game.progress = evolve(game.progress, crashes=game.progress.crashes + crashed)
    game.state = evolve(game.state, evac=None)
    game.push(*(Replacement(casualty.id) for casualty in casualties))


def status(state: Campaign) -> EvacStatus | None:
    if state.evac is None or not state.casualties:
        return None
    needs = tuple(role.skill for role in roles_left(state))
    return EvacStatus(state.evac.eta, needs, state.evac.failures)
