"""Bringing aircraft down after the battles."""

from functools import partial

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Theater
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules import movement
from ctov_tui.theater.rules.movement import BlockMove
from ctov_tui.theater.rules.orders import ask_move, carry_out
from ctov_tui.theater.transition import Ask, Offer, TheaterTransition, position


def landing_ask(state: Theater, side: Side) -> Ask:
    known = position(state, side)
    able = [block for block in known.blocks if block.aloft and movement.landings(known, block)]
    move = partial(ask_move, known, able, movement.landings)
    offers = [
        Offer("auto", "Land them all", partial(land_all, side), "at their own bases if free", "a"),
        Offer("move", "Land one aircraft", key="m", form=move),
    ]
    return Ask("landing", side.value, "Landing", offers, rule="war-air")


def scramble(game: TheaterTransition, side: Side) -> None:
    """Aircraft that have lost their base must find another."""
    known = game.position(side)
    for hex in known.stacks:
        based: list[Block] = []
        for block in known.stack(hex, Arm.AIR):
            if known.bases(hex, map(known.unit, (*based, block))):
                based.append(block)
            else:
                game.put_block(evolve(game.current(block), aloft=True))


def must_choose(known: Position) -> bool:
    bases = [list(movement.landings(known, block)) for block in known.blocks if block.aloft]
    if any(len(each) > 1 for each in bases):
        return True
    return len(_landing_plan(known)) < sum(map(len, bases))


def _landing_plan(known: Position) -> list[tuple[Block, BlockMove]]:
    """Aircraft with the fewest bases choose first, and leave room for the others if they can."""
    plan: list[tuple[Block, BlockMove]] = []
    while True:
        open_to = {b: r for b in known.blocks if b.aloft and (r := movement.landings(known, b))}
        if not open_to:
            return plan
        block = min(open_to, key=lambda each: (len(open_to[each]), -each.steps))
        outcomes = {m: movement.moved(known, block, m) for (m,) in open_to[block].values()}
        others = [each for each in open_to if each is not block]
        stranded = {
            move: sum(not movement.landings(after, each) for each in others)
            for move, after in outcomes.items()
        }
        move = min(stranded, key=stranded.__getitem__)
        plan.append((block, move))
        known = outcomes[move]


def land_all(side: Side, game: TheaterTransition) -> None:
    for block, move in _landing_plan(game.position(side)):
        carry_out(game, block, move)
    known = game.position(side)
    for block in known.blocks:
        if block.aloft:
            game.put_block(evolve(game.current(block), steps=0))
            game.tell(side, "AircraftLost", f"{known.label(block)} has no base: lost.", Tone.BAD)
    game.finish(side)
