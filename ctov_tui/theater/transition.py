"""What one command does to a theater: the new state, and the events that it causes."""

from collections import Counter
from collections.abc import Callable

from attrs import evolve

from ctov_tui.kernel import offers
from ctov_tui.kernel.events import EVERYONE, Event, Tone
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import (
    Battle,
    Block,
    Force,
    Happening,
    LastSeen,
    Mark,
    Phase,
    Sighting,
    Theater,
)

ACCOUNT_KINDS = ("MovementBegan", "BlocksMoved", "AttackDeclared", "BattleEnded", "ControlChanged")
"""The events that are also kept in the `account` of the side that is not playing."""
MOST_ACCOUNT_LINES = 60
MOST_HAPPENINGS = 120


def position_of(state: Theater, side: Side) -> Position:
    """The theater as `side` knows it."""
    own, enemy = state.forces[side], state.forces[side.enemy]
    return Position(
        state.map, state.tables, state.terms, state.options, side, own.blocks, enemy.shown,
        state.control, own.cuts, state.approaches, state.drops,
    )  # fmt: skip


def blocks_at(state: Theater, side: Side, hex: str) -> list[Block]:
    """A side's blocks in a hex, without the aircraft that are waiting to land."""
    return [each for each in state.forces[side].blocks if each.hex == hex and not each.aloft]


def battle_hexes(state: Theater) -> list[str]:
    """The hexes where both sides are seen to have blocks."""
    first, second = (state.forces[side].shown for side in SIDES)
    return sorted(first.keys() & second.keys())


class TheaterTransition:
    """States are immutable, so the rules replace `state` as they go."""

    def __init__(self, state: Theater) -> None:
        self.state = state
        self.events: list[Event] = []
        self.revealed = False
        """Whether anyone has learned something new, after which the command cannot be undone."""

    def force(self, side: Side) -> Force:
        return self.state.forces[side]

    def put_force(self, side: Side, force: Force) -> None:
        self.state = evolve(self.state, forces={**self.state.forces, side: force})

    def position(self, side: Side) -> Position:
        return position_of(self.state, side)

    def name(self, side: Side) -> str:
        return self.state.terms.names[side]

    @property
    def battle(self) -> Battle:
        assert self.state.battle is not None
        return self.state.battle

    @battle.setter
    def battle(self, battle: Battle) -> None:
        self.state = evolve(self.state, battle=battle)

    def add(self, block: Block) -> None:
        force = self.force(block.side)
        self.put_force(block.side, evolve(force, blocks=(*force.blocks, block)))

    def current(self, block: Block) -> Block:
        """The block as it is now, which may differ from when a rule first looked at it."""
        return next(each for each in self.force(block.side).blocks if each.id == block.id)

    def put_block(self, block: Block) -> None:
        """Replace the block with the same id. One with no steps left goes back to the pool."""
        force = self.force(block.side)
        blocks = (block if each.id == block.id else each for each in force.blocks)
        standing = tuple(each for each in blocks if each.steps > 0)
        self.put_force(block.side, evolve(force, blocks=standing))

    def set_steps(self, block: Block, steps: int) -> None:
        self.put_block(evolve(self.current(block), steps=steps))

    def take_off(self, block: Block) -> None:
        """Put an aircraft aloft, where it waits for the landing phase."""
        self.put_block(evolve(self.current(block), aloft=True))

    def show_stacks(self, *sides: Side) -> None:
        """Let everyone see where these sides' blocks now stand."""
        for side in sides:
            force = self.state.forces[side]
            standing = [each for each in force.blocks if not each.aloft]
            # Sorted, so that the order in which blocks were built or moved does not show.
            shown = dict(sorted(Counter(each.hex for each in standing).items()))
            seen = [(b.hex, b.unit, b.steps) for b in standing if b.hex in force.face_up_hexes]
            face_up = tuple(Sighting(*each) for each in sorted(seen))
            if shown != force.shown or face_up != force.face_up_blocks:
                self.put_force(side, evolve(force, shown=shown, face_up_blocks=face_up))
                self.revealed = True
                self.note_down(side, *force.face_up_hexes)

    def note_down(self, side: Side, *face_up: str) -> None:
        """The enemy notes this side's blocks in these hexes, and forgets those of empty ones."""
        force, turn = self.force(side), self.state.turn
        kept = [n for n in force.last_seen if n.hex in force.shown and n.hex not in face_up]
        seen = [(b.hex, b.unit, b.steps) for b in force.blocks if b.hex in face_up and not b.aloft]
        notes = (*kept, *(LastSeen(*each, turn) for each in sorted(seen)))
        if notes != force.last_seen:
            self.put_force(side, evolve(force, last_seen=notes))

    def mark(self, mark: Mark, hex: str, text: str, sides: tuple[Side, ...] = SIDES) -> None:
        for side in sides:
            force = self.force(side)
            happenings = (*force.happenings, Happening(mark, hex, text))[-MOST_HAPPENINGS:]
            self.put_force(side, evolve(force, happenings=happenings))

    def begin_phase(self, phase: Phase, waiting: tuple[Side, ...] = ()) -> None:
        """`waiting` are the sides that have something to do in it."""
        self.show_stacks(*SIDES)
        self.state = evolve(self.state, phase=phase, waiting=waiting)
        self.revealed = True

    def finish_phase(self, side: Side) -> None:
        waiting = tuple(each for each in self.state.waiting if each is not side)
        self.state = evolve(self.state, waiting=waiting)

    def log(self, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Add an event that everyone sees."""
        self.events.append(Event(kind, text, tone, EVERYONE))
        if kind in ACCOUNT_KINDS:
            idle = self.state.active.enemy
            account = (*self.force(idle).account, text)[-MOST_ACCOUNT_LINES:]
            self.put_force(idle, evolve(self.force(idle), account=account))

    def tell(self, side: Side, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Add an event that only `side` sees."""
        self.events.append(Event(kind, text, tone, (side.value,)))


Effect = Callable[[TheaterTransition], None]
Ask = offers.Ask[TheaterTransition]
Offer = offers.Offer[TheaterTransition]
