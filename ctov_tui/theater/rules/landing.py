"""Bringing aircraft down after the battles."""

from functools import partial

from ctov_tui.kernel.events import Tone
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Theater
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules import movement
from ctov_tui.theater.rules.movement import BlockMove
from ctov_tui.theater.rules.orders import ask_move, carry_out
from ctov_tui.theater.transition import Ask, Offer, TheaterTransition, position_of


def landing_ask(state: Theater, side: Side) -> Ask:
    position = position_of(state, side)
    able = [
        block for block in position.blocks if block.aloft and movement.landings(position, block)
    ]
    move = partial(ask_move, position, able, movement.landings)
    offers = [
        Offer("auto", "Land them all", partial(land_all, side), "at their own bases if free", "a"),
        Offer("move", "Land one aircraft", key="m", form=move),
    ]
    return Ask("landing", side.value, "Landing", offers, rule="war-air")


def launch_unbased_aircraft(game: TheaterTransition, side: Side) -> None:
    """Put aloft the aircraft that have lost their base, so that they must land elsewhere."""
    position = game.position(side)
    for hex in position.stacks:
        based: list[Block] = []
        for block in position.stack(hex, Arm.AIR):
            if position.can_base_all(hex, map(position.unit, (*based, block))):
                based.append(block)
            else:
                game.take_off(block)


def must_choose(position: Position) -> bool:
    """Whether an aircraft has more than one base open, or several need the same one."""
    aloft = [block for block in position.blocks if block.aloft]
    options = sum(len(movement.landings(position, block)) for block in aloft)
    return len(_landing_plan(position)) < options


def _landing_plan(position: Position) -> list[tuple[Block, BlockMove]]:
    """Each aircraft takes its best base. Those with the fewest go first, and then the strongest."""
    plan: list[tuple[Block, BlockMove]] = []
    while True:
        open_to = {
            b: r for b in position.blocks if b.aloft and (r := movement.landings(position, b))
        }
        if not open_to:
            return plan
        block = min(open_to, key=lambda each: (len(open_to[each]), -each.steps))
        (move,) = next(iter(open_to[block].values()))
        plan.append((block, move))
        position = movement.after_move(position, block, move)


def land_all(side: Side, game: TheaterTransition) -> None:
    """Land every aircraft that can, and eliminate the rest."""
    for block, move in _landing_plan(game.position(side)):
        carry_out(game, block, move)
    position = game.position(side)
    for block in position.blocks:
        if block.aloft:
            game.set_steps(block, 0)
            game.tell(side, "AircraftLost", f"{position.label(block)} has no base: lost.", Tone.BAD)
    game.finish_phase(side)
