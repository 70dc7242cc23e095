"""Where a block may go: by land, sea and air, strategically, in response, and to land."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import TypeVar

from attrs import evolve, frozen

from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.state import Block, MoveKind
from ctov_tui.theater.model.tables import AIR_STACK, Arm, Hexside, Terrain, Unit, UnitTrait
from ctov_tui.theater.rules.routes import network

AnyPosition = TypeVar("AnyPosition", bound=Position)

TRANSPORT_RANGE = 2
"""How many hexes an army can sail."""
AFLOAT = (MoveKind.NAVAL, MoveKind.TRANSPORT, MoveKind.INVASION)
CROSSING = (MoveKind.LAND, *AFLOAT)
"""The moves that enter their last hex over a hexside, and so are subject to its limit."""


@frozen
class BlockMove:
    by: MoveKind
    to: str
    via: str = ""
    """The last hex before `to`, by land or water."""
    forfeits: bool = False
    """It attacks over a river, and so loses round 1."""

    @property
    def way(self) -> str:
        """Its name among the moves to the same hex, such as "land-C5" or "airdrop"."""
        return f"{self.by}-{self.via}" if self.via else self.by.value


Reach = dict[str, list[BlockMove]]
"""The moves to each hex, the best first."""


class _Road(Enum):
    """How a land move has used roads so far."""

    KEPT = auto()
    """Every hexside has been road."""
    REQUIRED = auto()
    """It has passed terrain that stops any other move, so it must stay on the road to the end."""
    LEFT = auto()
    """At least one hexside was not road."""


def reach(position: Position, block: Block) -> Reach:
    """Every legal move of a block in its side's movement."""
    if block.moved:
        return {}
    found: Reach = {}
    for move in candidates(position, block):
        if move.to != block.hex and not limit_in_the_way(position, block, move):
            found.setdefault(move.to, []).append(move)
    for ways in found.values():
        ways.sort(key=lambda move: move.forfeits)
    return found


def candidates(position: Position, block: Block) -> Iterator[BlockMove]:
    """The moves within a block's allowance, before stacking and hexside limits.

    There is one of each kind to a hex, except into a battle, where the hexside matters.
    """
    unit, start = position.unit(block), block.hex
    if unit.arm is Arm.AIR:
        for hex in position.enemy:
            if distance(start, hex) <= unit.move:
                yield BlockMove(MoveKind.STRIKE, hex)
        for hex in position.base_sites():
            if distance(start, hex) <= 2 * unit.move and position.can_base_all(hex, [unit]):
                yield BlockMove(MoveKind.TRANSFER, hex)
        return
    if unit.arm is Arm.NAVAL:
        yield from (
            BlockMove(MoveKind.NAVAL, *leg) for leg in _water_steps(position, start, unit.move)
        )
    if unit.arm is Arm.ARMY:
        yield from _land_moves(position, unit, start)
        yield from _army_sea_moves(position, unit, start)
        if unit.airdrop and position.land_capacity(start):
            for hex, place in position.map.hexes.items():
                if distance(start, hex) <= unit.airdrop and place.firm:
                    yield BlockMove(MoveKind.AIRDROP, hex)
    if position.friendly(start) and strategic_left(position):
        ships = unit.arm is Arm.NAVAL
        route = network(position, start, ships=ships, strategic=True)
        for hex in position.map.settlements:
            if (hex, ships) in route:
                yield BlockMove(MoveKind.STRATEGIC, hex)


def strategic_left(position: Position) -> int:
    used = sum(block.moved is MoveKind.STRATEGIC for block in position.blocks)
    return max(0, position.terms.strategic_moves - used)


def forfeits_round(position: Position, unit: Unit, hexside: Hexside) -> bool:
    """Whether an attack over this hexside costs the unit its turn in round 1."""
    river = hexside.river and (position.options.bridge_forfeit or not hexside.road)
    return river and UnitTrait.IGNORES_RIVERS not in unit.notes


def crossed_river(position: Position, block: Block) -> bool:
    """Whether the block came to its hex over a river, which costs an attacker round 1."""
    hexside = position.map.links[block.hex].get(block.via)
    if hexside is None or block.moved is not MoveKind.LAND:
        return False
    return forfeits_round(position, position.unit(block), hexside)


def stops_in(position: Position, unit: Unit, hex: str) -> bool:
    """Whether the terrain ends a move that is not entirely along a road."""
    land = position.map.hexes[hex].land
    if land is Terrain.MOUNTAIN and UnitTrait.NO_MOUNTAIN_STOP in unit.notes:
        return False
    return land is not None and position.tables.terrain[land].stop


def _land_moves(position: Position, unit: Unit, start: str) -> list[BlockMove]:
    """A breadth-first search, over each hex and how the move has used roads to get there."""
    legs: dict[tuple[str, str], Hexside] = {}
    front, seen = [(start, _Road.KEPT)], {(start, _Road.KEPT)}
    ignores_rivers = UnitTrait.IGNORES_RIVERS in unit.notes
    for left in reversed(range(unit.move)):
        last, front = front, []
        for here, road in last:
            for there, hexside in position.map.links[here].items():
                if not hexside.land or (road is _Road.REQUIRED and not hexside.road):
                    continue
                legs[there, here] = hexside
                unbridged = hexside.river and not hexside.road and not ignores_rivers
                if not left or unbridged or there in position.enemy:
                    continue
                onward = road if hexside.road else _Road.LEFT
                if stops_in(position, unit, there):
                    if onward is _Road.LEFT:
                        continue
                    onward = _Road.REQUIRED
                if (there, onward) not in seen:
                    seen.add((there, onward))
                    front.append((there, onward))
    moves: dict[tuple[str, str], BlockMove] = {}
    for (to, via), hexside in legs.items():
        if to in position.enemy:
            moves[to, via] = BlockMove(
                MoveKind.LAND, to, via, forfeits_round(position, unit, hexside)
            )
        elif (to, "") not in moves:
            moves[to, ""] = BlockMove(MoveKind.LAND, to, via)
    return list(moves.values())


def _water_steps(position: Position, start: str, allowance: int) -> Iterator[tuple[str, str]]:
    """Each hex that can be sailed to, with the hex before it."""
    front, seen = [start], {start}
    for _ in range(allowance):
        last, front = front, []
        for here in last:
            for there, hexside in position.map.links[here].items():
                if hexside.water and there not in seen:
                    yield there, here
                    if there not in position.enemy:
                        seen.add(there)
                        front.append(there)


def _army_sea_moves(position: Position, unit: Unit, start: str) -> Iterator[BlockMove]:
    """Sea transport and invasion."""
    if not (position.at_sea(start) or position.friendly_port(start)):
        return
    for to, via in _water_steps(position, start, TRANSPORT_RANGE):
        if position.friendly_port(to) or (position.at_sea(to) and to not in position.enemy):
            yield BlockMove(MoveKind.TRANSPORT, to, via)
    for to, via in _water_steps(position, start, unit.invasion):
        if not position.at_sea(to) and not position.friendly_port(to):
            yield BlockMove(MoveKind.INVASION, to, via)


def limit_in_the_way(position: Position, block: Block, move: BlockMove) -> str:
    """The basing, stacking or hexside limit that bars a candidate move; empty if none does."""
    unit, to = position.unit(block), move.to
    if move.by is MoveKind.TRANSFER:
        return "" if position.can_base(unit, to) else f"The base at {to} is full."
    if move.by is MoveKind.STRIKE:
        return "" if position.has_room(unit, to) else f"{AIR_STACK} aircraft are at {to} already."
    if to not in position.enemy:
        return "" if position.has_room(unit, to) else f"{to} is at its stacking limit."
    if move.by not in CROSSING:
        return ""
    afloat = move.by in AFLOAT
    gone = (
        position.unit(each)
        for each in position.at(to)
        if each.via == move.via and each.moved in CROSSING and (each.moved in AFLOAT) == afloat
    )
    if position.tables.may_cross(position.map.links[to][move.via], unit, afloat, gone):
        return ""
    return f"The hexside from {move.via} to {to} is at its limit; attack from another side."


def why_not(position: Position, block: Block, to: str) -> str:
    """Why a block cannot move to a hex, in a player's words; empty if it can."""
    unit, place = position.unit(block), position.map.hexes.get(to)
    if place is None:
        return f'"{to}" is not a hex of this map.'
    if block.moved:
        return f"That {unit.name} block has moved this turn."
    if to == block.hex:
        return "It is there already."
    if limits := [
        limit_in_the_way(position, block, m) for m in candidates(position, block) if m.to == to
    ]:
        return limits[0] if all(limits) else ""
    far = distance(block.hex, to)
    if unit.arm is Arm.AIR:
        if to in position.enemy:
            return f"{to} is {far} hexes away, and it strikes up to {unit.move}."
        if position.can_base_all(to, [unit]):
            return f"{to} is {far} hexes away, and it transfers up to {2 * unit.move}."
        return f"{to} holds neither an enemy to strike nor a base for this aircraft."
    if place.land is Terrain.ALPINE or place.water is Terrain.SHOAL:
        return f"{to} is {place.land or place.water}, and impassable."
    if unit.arm is Arm.RESOURCE:
        return "Resources move only strategically: " + _why_not_strategic(position, block, to)
    if unit.arm is Arm.NAVAL and place.water is None:
        return f"{to} has no water."
    if unit.arm is Arm.ARMY and (place.land is None or position.at_sea(block.hex)):
        return (
            f"An army sails up to {TRANSPORT_RANGE} hexes, from a friendly port or the sea to a "
            "friendly port or an empty sea. Only Marines land elsewhere."
        )
    if far > unit.move:
        reason = f"{to} is {far} hexes away, and it moves {unit.move}."
        if position.friendly(to):
            reason += " As for a strategic move, " + _why_not_strategic(position, block, to)
        return reason
    path_length = position.map.distances(block.hex, afloat=unit.arm is Arm.NAVAL).get(to)
    if path_length is None or path_length > unit.move:
        return f"The way round to {to} is longer than its move of {unit.move}."
    if unit.arm is Arm.NAVAL or to in reach(evolve(position, enemy={}), block):
        return f"Enemy blocks would stop it on the way to {to}."
    return f"Forest, marsh, mountain or a river stops it short of {to}, unless it keeps to a road."


def _why_not_strategic(position: Position, block: Block, to: str) -> str:
    if not strategic_left(position):
        return "none is left this turn."
    if not (position.friendly(block.hex) and position.friendly(to)):
        return "both ends must be friendly settlements."
    return "no route is open between the two."


def may_ride(position: Position, carrier: Block, to: str) -> tuple[list[Block], int]:
    """The aircraft that could ride to `to` on a Carrier, and how many of them it may take."""
    deck = min(position.unit(carrier).deck, carrier.steps)
    if not deck:
        return [], 0
    aircraft = [
        each
        for each in position.stack(carrier.hex, Arm.AIR)
        if not each.moved and UnitTrait.CARRIER_BASED in position.unit(each).notes
    ]
    if to not in position.enemy:
        return aircraft, deck
    return aircraft, min(deck, max(0, AIR_STACK - len(position.stack(to, Arm.AIR))))


def after_move(
    position: AnyPosition, block: Block, move: BlockMove, riders: Sequence[str] | None = None
) -> AnyPosition:
    """The position after a legal move. With no `riders` given, a Carrier takes all it can."""
    if riders is None:
        aircraft, most = may_ride(position, block, move.to)
        riders = [each.id for each in aircraft[:most]]
    via = block.hex if position.unit(block).arm is Arm.AIR else move.via

    def after(each: Block) -> Block:
        if each.id == block.id:
            return evolve(each, hex=move.to, moved=move.by, via=via, aloft=False)
        return evolve(each, hex=move.to, moved=MoveKind.RIDE) if each.id in riders else each

    return evolve(position, blocks=tuple(map(after, position.blocks)))


def responses(position: Position, block: Block) -> Reach:
    """The battles that a defender may join."""
    unit, found = position.unit(block), Reach()
    if not unit.response or block.moved or block.hex in position.enemy:
        return found
    for hex in position.enemy:
        battle = hex in position.stacks
        if distance(block.hex, hex) > unit.response:
            continue
        if unit.arm is Arm.AIR:
            dropped = hex in position.drops
            if position.options.airdrop_response:
                wanted = battle or dropped
            else:
                only_dropped = dropped and not position.approaches.get(hex)
                wanted = battle and not only_dropped
            move = BlockMove(MoveKind.STRIKE, hex)
        else:
            wanted = battle and hex in position.map.links[block.hex]
            move = BlockMove(MoveKind.LAND, hex, block.hex)
        if wanted and not limit_in_the_way(position, block, move):
            found[hex] = [move]
    return found


def landings(position: Position, block: Block) -> Reach:
    """The bases open to an aircraft that is aloft: its own first, then the nearest."""
    unit = position.unit(block)
    bases = [
        hex
        for hex in position.base_sites()
        if distance(block.hex, hex) <= unit.move and position.can_base(unit, hex)
    ]
    bases.sort(key=lambda hex: (hex != block.via, distance(block.hex, hex)))
    return {hex: [BlockMove(MoveKind.TRANSFER, hex)] for hex in bases}
