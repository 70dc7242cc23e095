"""One command being applied: the state so far, and the events that it has caused.

Every rule receives a `Transition` as `game`. The state is frozen, so a rule replaces the part that
it changes: `game.fight = evolve(game.fight, risk=Risk.LOW)`. mypy checks the names and types.
"""

from collections.abc import Callable, Iterator, Sequence
from operator import methodcaller
from typing import TYPE_CHECKING

from ctov_tui.fireteam.events.base import LoggedText, RuleEvent
from ctov_tui.fireteam.events.checks import ComraderyEarned
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.model.board import Board, Figure
from ctov_tui.fireteam.model.campaign import Campaign, FrameKind, MissionProgress, Vehicle
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.fight import NO_FIGHT, Enemy, Fight, Post
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.front import NO_FRONT, Front
from ctov_tui.fireteam.model.memory import Record
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel import offers
from ctov_tui.kernel.events import COMMANDER_ONLY, EVERYONE, Event, Tally, Tone
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.records import evolve

_WORDED = methodcaller("worded")


class Transition:
    def __init__(self, state: Campaign, memory: Callable[[], Memory] = Memory) -> None:
        self.state = state
        self.memory = memory
        """Gives what the campaign remembered before this action."""
        self.front: Callable[[], Front] = lambda: NO_FRONT
        self.records: list[tuple[int, Record]] = []
        self.preparation = False
        """Only a prepared mission has changed."""
        self._events: list[RuleEvent | LoggedText] = []
        self.revealed = False
        """The players have learned something, so they cannot undo this."""
        self.same_question = False
        """Answers to the open prompt that are already on their way are still good."""
        self.anonymous = False
        """No record may say which seat did this."""

    def emit(self, event: RuleEvent) -> None:
        """Report something that the rules have done."""
        self._events.append(event)

    def log(self, kind: str, text: str, tone: Tone = Tone.PLAIN, *, secret: bool = False) -> None:
        """Report something that is only text, such as narration or an edit. Empty text is skipped.

        Only the Commander reads a `secret` line.
        """
        if text:
            self._events.append(
                LoggedText(kind, text, tone, COMMANDER_ONLY if secret else EVERYONE)
            )

    def keep(self, record: Record) -> None:
        """Add to the campaign's memory. It is undone with the event that was last reported."""
        self.records.append((max(0, len(self._events) - 1), record))

    def worded_events(self) -> Sequence[Event]:
        return LazyList(map(_WORDED, self._events)) if self._events else ()

    def tallies(self) -> Iterator[Tally]:
        for event in self._events:
            yield from event.tallies()

    def earn(self, reason: str, points: int = 1) -> None:
        self.state = evolve(self.state, comradery=self.state.comradery + points)
        self.emit(ComraderyEarned(points, reason))

    def spend(self, comradery: int) -> None:
        if comradery:
            self.state = evolve(self.state, comradery=self.state.comradery - comradery)

    def soldier(self, id: str) -> Soldier:
        return self.state.soldier(id)

    def put_soldier(self, soldier: Soldier) -> Soldier:
        """Replace the Soldier who has the same id, on the team or off it."""
        state = self.state
        if (team := _with_soldier(state.team, soldier)) is not None:
            self.state = evolve(state, team=team)
        elif (bench := _with_soldier(state.bench, soldier)) is not None:
            self.state = evolve(state, bench=bench)
        return soldier

    @property
    def mission(self) -> Mission:
        assert self.state.mission is not None
        return self.state.mission

    @mission.setter
    def mission(self, mission: Mission) -> None:
        self.state = evolve(self.state, mission=mission)

    @property
    def progress(self) -> MissionProgress:
        return self.state.progress

    @progress.setter
    def progress(self, progress: MissionProgress) -> None:
        self.state = evolve(self.state, progress=progress)

    @property
    def vehicle(self) -> Vehicle:
        return self.state.vehicle

    @vehicle.setter
    def vehicle(self, vehicle: Vehicle) -> None:
        self.state = evolve(self.state, vehicle=vehicle)

    @property
    def fight(self) -> Fight:
        """An empty one if there is none, so that setting it can start a fight."""
        return self.state.fight or NO_FIGHT

    @fight.setter
    def fight(self, fight: Fight) -> None:
        self.state = evolve(self.state, fight=fight)

    def put_post(self, soldier: str, post: Post) -> None:
        self.fight = evolve(self.fight, posts={**self.fight.posts, soldier: post})

    def put_enemy(self, enemy: Enemy) -> None:
        """Replace the enemy who has the same id."""
        enemies = [enemy if each.id == enemy.id else each for each in self.fight.enemies]
        self.fight = evolve(self.fight, enemies=tuple(enemies))

    @property
    def board(self) -> Board:
        assert self.fight.board is not None
        return self.fight.board

    @board.setter
    def board(self, board: Board) -> None:
        self.fight = evolve(self.fight, board=board)

    def put_figure(self, id: str, figure: Figure) -> None:
        self.board = evolve(self.board, figures={**self.board.figures, id: figure})

    @property
    def evac(self) -> Evacuation:
        return self.state.evac or Evacuation()

    @evac.setter
    def evac(self, evac: Evacuation) -> None:
        self.state = evolve(self.state, evac=evac)

    def top(self, kind: type[FrameKind]) -> FrameKind:
        """The frame on top of the stack, which must be of this kind."""
        frame = self.state.stack[-1]
        assert isinstance(frame, kind)
        return frame

    def push(self, *frames: Frame) -> None:
        """The frames run in the order given, before whatever was on top."""
        self.state = evolve(self.state, stack=self.state.stack + frames[::-1])

    def pop(self) -> None:
        self.state = evolve(self.state, stack=self.state.stack[:-1])

    def become(self, *frames: Frame) -> None:
        """Put these frames in place of the top one. They run in the order given."""
        self.state = evolve(self.state, stack=self.state.stack[:-1] + frames[::-1])

    def adjust(self, frame: Frame) -> None:
        """Replace the top frame but keep its prompt's id, so two players can edit it at once."""
        self.become(frame)
        self.same_question = True

    def finish(self, result: Result, *, reports: bool = True) -> None:
        """Remove the top frame and, if it `reports`, give its result to the one beneath."""
        self.pop()
        if reports:
            self.state.stack[-1].resume(self, result)


def _with_soldier(soldiers: tuple[Soldier, ...], soldier: Soldier) -> tuple[Soldier, ...] | None:
    for index, each in enumerate(soldiers):
        if each.id == soldier.id:
            return (*soldiers[:index], soldier, *soldiers[index + 1 :])
    return None


Effect = Callable[[Transition], None]
if TYPE_CHECKING:
    Ask = offers.Ask[Transition]
    Offer = offers.Offer[Transition]
    Dial = offers.Dial[Transition]
else:
    # Calling a subscripted class takes twice as long.
    Ask, Offer, Dial = offers.Ask, offers.Offer, offers.Dial
