"""One command being applied: the state so far, and the events that it has caused."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from attrs import evolve

from ctov_tui.fireteam.copying import changed
from ctov_tui.fireteam.mission import Mission
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign, Evac, Fight, Frame, Result
from ctov_tui.fireteam.terms import Counted
from ctov_tui.kernel import offers
from ctov_tui.kernel.events import COMMANDER_ONLY, EVERYONE, Event, Tally, Tone


class Play:
    def __init__(self, state: Campaign) -> None:
        self.state = state
        self.events: list[Event] = []
        self.revealed = False
        self.same_question = False
        self.anonymous = False

    def log(self, kind: str, text: str, tone: Tone = Tone.PLAIN, *, secret: bool = False) -> None:
        if text:
            self.events.append(Event(kind, text, tone, COMMANDER_ONLY if secret else EVERYONE))

    def tally(self, what: Counted, who: str, amount: int = 1) -> None:
        """Attach a count to the event just logged."""
        if amount:
            event = self.events[-1]
            self.events[-1] = changed(
                event, {"tallies": (*event.tallies, Tally(what, who, int(amount)))}
            )

    def set(self, **changes: Any) -> None:
        self.state = changed(self.state, changes)

    def soldier(self, id: str) -> Soldier:
        return self.state.soldier(id)

    def update(self, id: str, /, **changes: Any) -> Soldier:
        old = self.soldier(id)
        new = changed(old, changes)
        where = "team" if any(each is old for each in self.state.team) else "bench"
        roster = getattr(self.state, where)
        self.set(**{where: tuple([new if each is old else each for each in roster])})
        return new

    def replace(self, soldier: Soldier) -> None:
        """In place of the member of the team who has the same id."""
        self.set(team=tuple(soldier if each.id == soldier.id else each for each in self.state.team))

    def earn(self, reason: str, points: int = 1) -> None:
        self.set(comradery=self.state.comradery + points)
        self.log("ComraderyEarned", f"Comradery +{points}: {reason}.", Tone.GOOD)

    def spend(self, points: int) -> None:
        self.set(comradery=self.state.comradery - points)

    @property
    def mission(self) -> Mission:
        assert self.state.mission is not None
        return self.state.mission

    def update_mission(self, **changes: Any) -> None:
        self.set(mission=evolve(self.mission, **changes))

    def update_sortie(self, **changes: Any) -> None:
        self.set(sortie=changed(self.state.sortie, changes))

    def update_vehicle(self, **changes: Any) -> None:
        self.set(vehicle=changed(self.state.vehicle, changes))

    @property
    def fight(self) -> Fight:
        return self.state.fight or Fight()

    def update_fight(self, **changes: Any) -> None:
        self.set(fight=changed(self.fight, changes))

    def update_post(self, soldier: str, **changes: Any) -> None:
        post = changed(self.fight.post(soldier), changes)
        self.update_fight(posts={**self.fight.posts, soldier: post})

    def update_enemy(self, id: str, /, **changes: Any) -> None:
        enemies = (changed(e, changes) if e.id == id else e for e in self.fight.enemies)
        self.update_fight(enemies=tuple(enemies))

    @property
    def evac(self) -> Evac:
        return self.state.evac or Evac()

    def update_evac(self, **changes: Any) -> None:
        self.set(evac=changed(self.evac, changes))

    def push(self, *frames: Frame) -> None:
        """The frames run in the order given, before whatever was on top."""
        self.set(stack=(*self.state.stack, *reversed(frames)))

    def pop(self) -> None:
        self.set(stack=self.state.stack[:-1])

    def become(self, *frames: Frame) -> None:
        """Put these frames in place of the top one."""
        self.set(stack=(*self.state.stack[:-1], *reversed(frames)))

    def revise(self, **changes: Any) -> None:
        self.become(changed(self.state.stack[-1], changes))

    def adjust(self, **changes: Any) -> None:
        """Revise the top frame without making answers that are on their way stale."""
        self.revise(**changes)
        self.same_question = True

    def finish(self, result: Result, *, reports: bool = True) -> None:
        self.pop()
        if reports:
            self.state.stack[-1].resume(self, result)


Effect = Callable[[Play], None]
if TYPE_CHECKING:
    Ask = offers.Ask[Play]
    Offer = offers.Offer[Play]
    Dial = offers.Dial[Play]
else:
    # Calling a subscripted class takes twice as long.
    Ask, Offer, Dial = offers.Ask, offers.Offer, offers.Dial
