"""A theater being changed by one command."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from attrs import evolve

from ctov_tui.kernel import offers
from ctov_tui.kernel.events import EVERYONE, Event, Tone
from ctov_tui.theater.position import Position
from ctov_tui.theater.sides import SIDES, Side
from ctov_tui.theater.state import Battle, Block, Phase, Sighting, Theater

MOST_ACCOUNT_LINES = 60


def position(state: Theater, side: Side) -> Position:
    own, enemy = state.forces[side], state.forces[side.enemy]
    return Position(
        state.map, state.tables, state.terms, state.options, side, own.blocks, enemy.shown,
        state.control, own.cuts, state.approaches, state.drops,
    )  # fmt: skip


def present(state: Theater, side: Side, hex: str) -> list[Block]:
    return [each for each in state.forces[side].blocks if each.hex == hex and not each.aloft]


def contested(state: Theater) -> list[str]:
    first, second = (state.forces[side].shown for side in SIDES)
    return sorted(first.keys() & second.keys())


class Play:
    def __init__(self, state: Theater) -> None:
        self.state = state
        self.events: list[Event] = []
        self.revealed = False

    def set(self, **changes: Any) -> None:
        self.state = evolve(self.state, **changes)

    def update(self, side: Side, **changes: Any) -> None:
        forces = self.state.forces
        self.set(forces={**forces, side: evolve(forces[side], **changes)})

    def position(self, side: Side) -> Position:
        return position(self.state, side)

    def name(self, side: Side) -> str:
        return self.state.terms.names[side]

    @property
    def battle(self) -> Battle:
        assert self.state.battle is not None
        return self.state.battle

    def update_battle(self, **changes: Any) -> None:
        self.set(battle=evolve(self.battle, **changes))

    def add(self, block: Block) -> None:
        self.update(block.side, blocks=(*self.state.forces[block.side].blocks, block))

    def change(self, block: Block, **changes: Any) -> None:
        """A block left with no steps goes back to the pool."""
        blocks = self.state.forces[block.side].blocks
        changed = (evolve(each, **changes) if each.id == block.id else each for each in blocks)
        self.update(block.side, blocks=tuple(each for each in changed if each.steps > 0))

    def show(self, *sides: Side) -> None:
        """Let everyone see where these sides' blocks now stand."""
        for side in sides:
            force = self.state.forces[side]
            standing = [each for each in force.blocks if not each.aloft]
            # Sorted, so that the order in which blocks were built or moved does not show.
            shown = dict(sorted(Counter(each.hex for each in standing).items()))
            seen = sorted((b.hex, b.unit, b.steps) for b in standing if b.hex in force.watched)
            exposed = tuple(Sighting(*each) for each in seen)
            if shown != force.shown or exposed != force.exposed:
                self.update(side, shown=shown, exposed=exposed)
                self.revealed = True

    def enter(self, phase: Phase, *waiting: Side) -> None:
        self.show(*SIDES)
        self.set(phase=phase, waiting=waiting)
        self.revealed = True

    def finish(self, side: Side) -> None:
        self.set(waiting=tuple(each for each in self.state.waiting if each is not side))

    def log(self, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.events.append(Event(kind, text, tone, EVERYONE))

    def tell(self, side: Side, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.events.append(Event(kind, text, tone, (side.value,)))

    def report(self, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Log it for everyone, and keep it for the account of the side that is not playing."""
        self.log(kind, text, tone)
        idle = self.state.active.enemy
        self.update(idle, account=(*self.state.forces[idle].account, text)[-MOST_ACCOUNT_LINES:])


Effect = Callable[[Play], None]
Ask = offers.Ask[Play]
Offer = offers.Offer[Play]
