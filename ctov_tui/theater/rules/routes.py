"""Routes by road and water, and the supply that flows along them."""

from attrs import evolve, frozen

from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.state import Block
from ctov_tui.theater.model.tables import Arm

RouteNode = tuple[str, bool]
"""A hex, and whether the route is on water there. A port can be reached both ways."""


@frozen
class Supply:
    sources: tuple[str, ...]
    """Friendly cities with a route to another."""
    isolated: tuple[str, ...]
    """Friendly cities with no route to another."""
    routes: frozenset[str]
    """The hexes, of road or water, on a route to a source."""
    supplied: frozenset[str]
    """Where armies and land-based aircraft are in supply."""


def network(
    position: Position, start: str, *, ships: bool = False, strategic: bool = False
) -> set[RouteNode]:
    """Everywhere that a route from the settlement at `start` reaches.

    A route for `ships` keeps to water. A `strategic` one cannot pass a neutral settlement.
    """
    closed = {*position.enemy, *position.cuts}
    for hex in position.map.settlements:
        holder = position.control.get(hex)
        if holder is not position.side and (holder or strategic):
            closed.add(hex)
    found = set() if start in closed else {(start, ships)}
    queue, links = list(found), position.map.links
    while queue:
        here, afloat = queue.pop()
        onward = [
            (there, afloat)
            for there, hexside in links[here].items()
            if (hexside.water if afloat else hexside.road) and there not in closed
        ]
        if not ships and position.friendly_port(here):
            onward.append((here, not afloat))
        for stop in onward:
            if stop not in found:
                found.add(stop)
                queue.append(stop)
    return found


def supply(position: Position) -> Supply:
    cities = [hex for hex in position.map.cities if position.friendly(hex)]
    served: set[RouteNode] = set()
    for city in cities:
        if (city, False) not in served:
            reached = network(position, city)
            if any(other != city and (other, False) in reached for other in cities):
                served |= reached
    roads, links = {hex for hex, afloat in served if not afloat}, position.map.links
    beside = {there for hex in roads for there, hexside in links[hex].items() if hexside.land}
    return Supply(
        tuple(hex for hex in cities if hex in roads),
        tuple(hex for hex in cities if hex not in roads),
        frozenset(hex for hex, _ in served),
        frozenset(roads | beside),
    )


def cut_off(position: Position) -> list[Block]:
    """The blocks with no route to a source. An isolated city may still supply some of them."""
    supplied = supply(position).supplied
    return [
        block
        for block in position.blocks
        if block.hex not in supplied
        and not position.at_sea(block.hex)
        and position.unit(block).arm in (Arm.ARMY, Arm.AIR)
        and block not in position.aboard(block.hex)
    ]


def about_to_starve(position: Position) -> list[Block]:
    """The blocks that would lose a step if the turn ended so, apart from those in battles."""
    armies = (b.hex for b in position.blocks if position.unit(b).arm is Arm.ARMY)
    taken = [hex for hex in armies if hex in position.map.settlements and hex not in position.enemy]
    position = evolve(position, control=position.control | dict.fromkeys(taken, position.side))
    fed = {hex: value for hex, value in position.map.cities.items() if position.friendly(hex)}
    starving = []
    for block in cut_off(position):
        fed[block.hex] = fed.get(block.hex, 0) - 1
        if fed[block.hex] < 0 and block.hex not in position.enemy:
            starving.append(block)
    return starving
