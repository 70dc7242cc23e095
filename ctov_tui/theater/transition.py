"""A theater being changed by one command."""

from collections import Counter
from collections.abc import Callable

from attrs import evolve

from ctov_tui.kernel import offers
from ctov_tui.kernel.events import EVERYONE, Event, Tone
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import Battle, Block, Force, Phase, Sighting, Theater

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


class TheaterTransition:
    def __init__(self, state: Theater) -> None:
        self.state = state
        self.events: list[Event] = []
        self.revealed = False

    def force(self, side: Side) -> Force:
        return self.state.forces[side]

    def put_force(self, side: Side, force: Force) -> None:
        self.state = evolve(self.state, forces={**self.state.forces, side: force})

    def position(self, side: Side) -> Position:
        return position(self.state, side)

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
                self.put_force(side, evolve(force, shown=shown, exposed=exposed))
                self.revealed = True

    def enter(self, phase: Phase, *waiting: Side) -> None:
        self.show(*SIDES)
        self.state = evolve(self.state, phase=phase, waiting=waiting)
        self.revealed = True

    def finish(self, side: Side) -> None:
        waiting = tuple(each for each in self.state.waiting if each is not side)
        self.state = evolve(self.state, waiting=waiting)

    def log(self, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.events.append(Event(kind, text, tone, EVERYONE))

    def tell(self, side: Side, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        self.events.append(Event(kind, text, tone, (side.value,)))

    def report(self, kind: str, text: str, tone: Tone = Tone.PLAIN) -> None:
        """Log it for everyone, and keep it for the account of the side that is not playing."""
        self.log(kind, text, tone)
        idle = self.state.active.enemy
        account = (*self.force(idle).account, text)[-MOST_ACCOUNT_LINES:]
        self.put_force(idle, evolve(self.force(idle), account=account))


Effect = Callable[[TheaterTransition], None]
Ask = offers.Ask[TheaterTransition]
Offer = offers.Offer[TheaterTransition]
