"""A turn's moves, tried out on a copy of the view before they are ordered."""

from functools import cached_property

from ctov_tui.advisor.theater.chance import Answer
from ctov_tui.kernel.forms import PROSE_LENGTH
from ctov_tui.theater.model.state import Block, MoveKind
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules import movement
from ctov_tui.theater.rules.movement import BlockMove, Reach
from ctov_tui.theater.views.view import TheaterView

FAR = 99
"""The distance to a hex that cannot be reached."""


class Plan:
    def __init__(self, view: TheaterView) -> None:
        self.view = view
        """The view as it will be after the moves planned so far."""
        self.held: dict[str, list[Block]] = {}
        """By hex, the blocks that are decided on, whether they move or stay."""
        self._free = {block.id: block for block in view.blocks if not block.moved}
        self._orders: list[str] = []
        self._start = view
        self._moves: dict[str, Reach] = {}
        self._distances: dict[tuple[str, bool], dict[str, int]] = {}

    def free(self, arm: Arm) -> list[Block]:
        """The blocks that are not decided on yet."""
        return [block for block in self._free.values() if self.view.unit(block).arm is arm]

    def moves(self, block: Block) -> Reach:
        """The moves within a block's allowance. `legal` says which of them are still possible."""
        if block.id not in self._moves:
            found: Reach = {}
            for move in sorted(movement.candidates(self._start, block), key=lambda m: m.forfeits):
                if move.to != block.hex:
                    found.setdefault(move.to, []).append(move)
            self._moves[block.id] = found
        return self._moves[block.id]

    def legal(self, block: Block, to: str, view: TheaterView | None = None) -> BlockMove | None:
        view = view or self.view
        for move in self.moves(block).get(to, ()):
            spent = move.by is MoveKind.STRATEGIC and not movement.strategic_left(view)
            grounded = move.by is MoveKind.AIRDROP and not view.land_capacity(block.hex)
            if not (spent or grounded or movement.limit_in_the_way(view, block, move)):
                return move
        return None

    def hold(self, block: Block) -> None:
        """Leave the block where it is."""
        self.held.setdefault(block.hex, []).append(self._free.pop(block.id))

    def order(self, block: Block, move: BlockMove) -> None:
        self.view = movement.after_move(self.view, block, move)
        way = move.way if move.to in self.view.enemy else move.by
        self._orders.append(f"{block.id} {move.to} {way}")
        for each in self.view.at(move.to):
            if each.moved and self._free.pop(each.id, None):
                self.held.setdefault(move.to, []).append(each)

    def go_to_best(self, block: Block, worth: dict[str, float]) -> None:
        """Move the block to the best hex that is open, or hold it if that is its own."""
        for hex in sorted(worth, key=lambda hex: (-worth[hex], hex != block.hex)):
            if hex == block.hex:
                break
            if move := self.legal(block, hex):
                self.order(block, move)
                return
        self.hold(block)

    def armies(self, hex: str) -> int:
        """How many armies are planned to end the turn here."""
        return sum(self.view.unit(each).arm is Arm.ARMY for each in self.held.get(hex, ()))

    @cached_property
    def objectives(self) -> list[str]:
        view = self.view
        return [hex for hex in view.map.cities if view.control.get(hex) is not view.side]

    @cached_property
    def ports(self) -> list[str]:
        return [hex for hex in self.view.map.settlements if self.view.friendly_port(hex)]

    def distances_to(self, goal: str, invades: bool) -> dict[str, int]:
        """How far each hex is from `goal` for an army: overland, or else by way of a port."""
        map = self.view.map
        if not self.ports:
            return map.distances(goal)
        if (goal, invades) not in self._distances:
            overland, steps = map.distances(goal), dict[str, int]()
            beaches = [hex for hex in self.ports if hex in overland]
            if invades:
                beaches += [hex for hex in overland if map.hexes[hex].port]
            for beach in beaches:
                for hex, far in map.distances(beach, afloat=True).items():
                    if self.view.at_sea(hex) or hex in self.ports:
                        steps[hex] = min(steps.get(hex, FAR), far + overland[beach] + 1)
            for port in [hex for hex in self.ports if hex in steps and hex not in overland]:
                for hex, far in map.distances(port).items():
                    steps[hex] = min(steps.get(hex, FAR), steps[port] + far)
            self._distances[goal, invades] = steps | overland
        return self._distances[goal, invades]

    def answer(self) -> Answer:
        if not self._orders:
            return "done", {}
        moves = ", ".join(self._orders)
        if len(moves) > PROSE_LENGTH:
            # Movement stays open, so the remaining blocks are planned at the next prompt.
            return "orders", {"moves": moves[:PROSE_LENGTH].rpartition(",")[0]}
        return "orders", {"moves": moves, "end": "yes"}
