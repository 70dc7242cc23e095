"""The cursor on the map, and the block that it has picked up."""

from collections.abc import Iterable

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.battles.odds import BattleOdds, estimate
from ctov_tui.theater.model.hexes import column_row, distance, hex_name
from ctov_tui.theater.model.state import Block
from ctov_tui.theater.rules.movement import Reach
from ctov_tui.theater.views.view import TheaterView, destinations

STEPS = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "home": (-5, 0), "end": (5, 0), "pageup": (0, -5), "pagedown": (0, 5),
}  # fmt: skip


class Hand:
    def __init__(self, view: TheaterView) -> None:
        cities = view.map.cities
        self.hex = max(cities, key=lambda hex: (view.control.get(hex) is view.side, cities[hex]))
        self._view = view
        self._moving = False
        self._held = self._last_stack = ""
        self._passed: set[str] = set()
        """Blocks that were told to stay, which Enter does not offer again."""
        self._reach: dict[str, Reach] = {}
        self._odds: dict[tuple[str, str], BattleOdds | None] = {}
        self._reviewed = 0
        """How many of the view's happenings have been stepped through."""

    def look(self, view: TheaterView, moving: bool) -> None:
        """`moving` says whether this side is being asked to move blocks."""
        old, self._view, self._moving = self._view, view, moving
        if view is not old:
            self._reach, self._odds = {}, {}
        if (old.turn, old.phase, old.active) != (view.turn, view.phase, view.active):
            self._held, self._passed, self._reviewed = "", set(), 0

    def reach(self, block: Block) -> Reach:
        if not self._moving:
            return {}
        if block.id not in self._reach:
            self._reach[block.id] = destinations(self._view, block)
        return self._reach[block.id]

    @property
    def held(self) -> Block | None:
        return next((b for b in self._view.blocks if b.id == self._held and self.reach(b)), None)

    def odds(self) -> BattleOdds | None:
        """Of the battle under the cursor, with the held block if it can get there."""
        held = self.held
        moves = self.reach(held).get(self.hex) if held else None
        key = (self.hex, self._held if moves else "")
        if key not in self._odds:
            joining = (held, moves[0]) if held and moves else None
            self._odds[key] = estimate(self._view, self.hex, joining)
        return self._odds[key]

    def step(self, key: str) -> None:
        (column, row), (east, south) = column_row(self.hex), STEPS[key]
        columns, rows = self._view.map.size
        self.hex = hex_name(
            max(0, min(columns - 1, column + east)), max(0, min(rows - 1, row + south))
        )
        if not self.held:
            self._passed -= {block.id for block in self._view.blocks if block.hex == self.hex}

    def pick(self, block: Block | None) -> None:
        self._held = block.id if block else ""
        if block:
            self.hex = self._last_stack = block.hex
            self._reviewed = 0

    def _in_order(self) -> list[Block]:
        return sorted(self._view.blocks, key=lambda block: (column_row(block.hex), -block.steps))

    def _first_able(self, blocks: Iterable[Block]) -> Block | None:
        return next((block for block in blocks if self.reach(block)), None)

    def _after_held(self, blocks: list[Block]) -> list[Block]:
        start = next((n + 1 for n, block in enumerate(blocks) if block.id == self._held), 0)
        return blocks[start:] + blocks[:start]

    def suggested(self) -> Block | None:
        """The block that Enter picks up: under the cursor, in the last stack, or the nearest."""
        waiting = (block for block in self._in_order() if block.id not in self._passed)

        def remoteness(block: Block) -> tuple[bool, bool, int]:
            hex = block.hex
            return hex != self.hex, hex != self._last_stack, distance(self.hex, hex)

        return self._first_able(sorted(waiting, key=remoteness))

    def stay(self) -> None:
        self._passed.add(self._held)
        self.pick(self.suggested())

    def pick_next(self, backwards: bool) -> None:
        blocks = self._after_held(self._in_order()[:: -1 if backwards else 1])
        if (block := self._first_able(blocks)) is None:
            raise Refusal("No block of yours can move now.")
        self.pick(block)

    def pick_here(self) -> None:
        here = self._after_held([block for block in self._in_order() if block.hex == self.hex])
        if (block := self._first_able(here)) is None:
            raise Refusal(f"No block of yours at {self.hex} can move now.")
        self.pick(block)

    def jump(self) -> None:
        """To the next battle or, with none to fight, to the next thing that has happened."""
        if battles := self._view.battles:
            self.hex = next((hex for hex in battles if hex > self.hex), battles[0])
        elif happenings := self._view.happenings:
            self._held, self._reviewed = "", self._reviewed % len(happenings) + 1
            self.hex = happenings[self._reviewed - 1].hex
        else:
            raise Refusal("There is no battle. Move blocks into an enemy's hex to make one.")

    def reviewed(self) -> str:
        """The happening that was jumped to, while the cursor stays on it."""
        happenings, number = self._view.happenings, self._reviewed
        if 0 < number <= len(happenings) and happenings[number - 1].hex == self.hex:
            return f"{number} of {len(happenings)}: {happenings[number - 1].text}"
        return ""
