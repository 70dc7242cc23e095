"""A small map with blocks put where a test wants them, played with scripted dice."""

from collections.abc import Iterable

from ctov_tui.games.theater.theaters import tables
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.forms import Field, Form
from ctov_tui.kernel.prompts import Command, Prompt, Roll
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.model.map import Map, Settlement
from ctov_tui.theater.model.scenario import Scenario, new_theater
from ctov_tui.theater.model.sides import SEATS, Side
from ctov_tui.theater.model.state import Block, Deployment, Options, Phase
from ctov_tui.theater.transition import TheaterTransition
from ctov_tui.theater.views.view import TheaterView, destinations

FIRST, SECOND = Side


def city(home: Side | None = None, value: int = 3) -> Settlement:
    return Settlement("City", value, home)


def town(home: Side | None = None, resource: bool = False) -> Settlement:
    return Settlement("Town", 0, home, resource)


class Sandtable:
    """Clear ground of 8 by 8, unless `ground` says otherwise, at the first side's movement.

    Blocks are written "infantry 4 A1, armor 3 B2". Each side has two cities far off in column H,
    so that no test ends in a victory by accident.
    """

    def __init__(
        self,
        first: str = "",
        second: str = "",
        *,
        ground: dict[str, str] | None = None,
        places: dict[str, Settlement] | None = None,
        roads: Iterable[str] = (),
        rivers: str = "",
        hexsides: dict | None = None,
        turns: int = 10,
        **options: bool,
    ) -> None:
        symbols = {hex: s for s, hexes in (ground or {}).items() for hex in hexes.split()}
        rows = tuple(" ".join(symbols.get(f"{c}{r}", ".") for c in "ABCDEFGH") for r in range(1, 9))
        homes = {"H1": city(FIRST), "H2": city(FIRST), "H7": city(SECOND), "H8": city(SECOND)}
        roads = ("H1 H2", "H7 H8", *roads)
        map = Map(rows, homes | (places or {}), roads, (rivers,), hexsides or {})
        scenario = Scenario("Test", Deployment("Blue", {}), Deployment("Red", {}), map, turns=turns)
        play = TheaterTransition(new_theater(scenario, tables(), options=Options(**options)))
        for side, listed in ((FIRST, first), (SECOND, second)):
            for unit, steps, hex in _entries(listed):
                play.add(play.position(side).new_block(unit, int(steps), hex))
        play.begin_phase(Phase.MOVEMENT, (FIRST,))
        self.state, self.engine = play.state, BlocksOfWar()
        self.events: list[Event] = []

    def view(self, side: Side = FIRST) -> TheaterView:
        return self.engine.view(self.state, SEATS[side])

    def block(self, id: str, side: Side = FIRST) -> Block:
        return self.view(side).block(id)

    def steps(self, side: Side = FIRST) -> dict[str, int]:
        return {block.id: block.steps for block in self.state.forces[side].blocks}

    def hexes(self, side: Side = FIRST) -> dict[str, str]:
        return {block.id: block.hex for block in self.state.forces[side].blocks}

    def said(self, *kinds: str) -> list[str]:
        return [event.text for event in self.events if event.kind in kinds]

    def ways(self, id: str, to: str) -> list[str]:
        return [move.way for move in destinations(self.view(), self.block(id)).get(to, ())]

    def form(self, target: str, **values: str) -> Form:
        seat = SEATS[Side(self.prompt.seat)]
        return self.engine.form(self.state, seat, Command(target, self.prompt.id, values))

    def field(self, target: str, id: str, /, **values: str) -> Field:
        return next(each for each in self.form(target, **values).fields if each.id == id)

    def choices(self, target: str, id: str, /, **values: str) -> list[str]:
        return [choice.value for choice in self.field(target, id, **values).choices]

    def reach(self, id: str, side: Side = FIRST, by: str = "") -> set[str]:
        found = destinations(self.view(side), self.block(id, side))
        return {hex for hex, moves in found.items() if not by or any(m.by == by for m in moves)}

    @property
    def prompt(self) -> Prompt:
        side = Side(self.engine.awaited(self.state)[0])
        return self.engine.prompts(self.state, SEATS[side])[0]

    @property
    def options(self) -> list[str]:
        return [option.id for option in self.prompt.options]

    @property
    def dice(self) -> list[tuple[str, int]]:
        return [(each.owner, each.count) for each in self.engine.pending_roll(self.state).dice]

    def _apply(self, seat, command) -> "Sandtable":
        self.applied = self.engine.apply(self.state, seat, command)
        self.state = self.applied.state
        self.events += self.applied.events
        return self

    def do(self, target: str, **values: object) -> "Sandtable":
        command = Command(target, self.prompt.id, {k: str(v) for k, v in values.items()})
        return self._apply(SEATS[Side(self.prompt.seat)], command)

    def move(self, moves: str) -> "Sandtable":
        return self.do("orders", moves=moves)

    def attack(self, moves: str) -> "Sandtable":
        """Move, and go on to the battle with no response."""
        self.move(moves).do("done")
        return self.do("done") if self.state.phase is Phase.RESPONSE else self

    def roll(self, *groups: str) -> "Sandtable":
        faces = tuple(tuple(map(int, group)) for group in groups)
        return self._apply(COMMANDER, Roll(self.engine.pending_roll(self.state).id, faces))

    def miss(self) -> list[str]:
        """Fight the rounds out with nothing but sixes. Returns who rolled, in order."""
        rolled = []
        while self.state.battle and self.state.battle.stage == "rounds":
            if self.engine.pending_roll(self.state):
                rolled += [owner for owner, _ in self.dice]
                self.roll(*("6" * count for _, count in self.dice))
            else:
                self.do("fight")
        return rolled

    def produce(self) -> "Sandtable":
        """Both sides stand still until production, or the end of the war."""
        while self.state.phase not in (Phase.PRODUCTION, Phase.OVER):
            if self.state.phase is Phase.INITIATIVE:
                self.roll("66", "11")
            else:
                self.do("done")
        return self

    def next_turn(self) -> "Sandtable":
        """On to the first side's next movement, with nothing bought."""
        return self.produce().do("done").do("done").roll("66", "11")


def _entries(listed: str) -> list[list[str]]:
    return [entry.split() for entry in listed.split(",") if entry.strip()]


def supplied(**more) -> dict:
    """Arguments for a map on which the first side has cities at A1 and A2, joined by a road."""
    places = {"A1": city(FIRST), "A2": city(FIRST, 2), **more.pop("places", {})}
    return {"places": places, "roads": ("A1 A2", *more.pop("roads", ())), **more}
