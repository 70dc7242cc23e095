"""Leaving a battle: by choice, in defeat, or from an overstack."""

from functools import partial

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.theater.model.state import BattleStage, Block, Exit, LastSeen, MoveKind, Theater
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules.routes import supply
from ctov_tui.theater.transition import (
    Ask,
    Effect,
    Offer,
    TheaterTransition,
    blocks_at,
    position_of,
)

NOWHERE = "lost"
"""The destination of a block that must leave and cannot, and so is eliminated."""


def exits(state: Theater, block: Block) -> dict[str, bool]:
    """The hexes that a surface block may retreat to, and whether it goes by water."""
    battle, position = state.battle, position_of(state, block.side)
    unit, found = position.unit(block), {}
    if battle is None or unit.arm not in (Arm.ARMY, Arm.NAVAL):
        return {}
    entries = state.approaches.get(block.hex, ())
    anywhere = battle.stage is BattleStage.OVERSTACK or block.moved is MoveKind.AIRDROP
    for to in state.map.links[block.hex]:
        if to in position.enemy or not position.has_room(unit, to):
            continue
        # Attackers leave by the hexsides that their side came in by, and defenders by the others.
        own_side = anywhere or (to in entries) == (block.side is state.active)
        army_can_sail = position.at_sea(to) or position.friendly_port(to)
        if unit.arm is Arm.NAVAL:
            by_land, by_water = False, own_side
        elif position.at_sea(block.hex):
            by_land, by_water = False, own_side and army_can_sail
        else:
            by_land, by_water = own_side, block.moved is MoveKind.INVASION and army_can_sail
        if by_land and _hexside_open(state, block, to, afloat=False):
            found[to] = False
        elif by_water and _hexside_open(state, block, to, afloat=True):
            found[to] = True
    return found


def _hexside_open(state: Theater, block: Block, to: str, *, afloat: bool) -> bool:
    """Whether the hexside's limit leaves room for this block, after this round's retreats."""
    assert state.battle is not None
    units = state.tables.units
    gone = (
        units[each.unit]
        for each in state.battle.exits
        if (each.side, each.to, each.afloat) == (block.side, to, afloat)
    )
    return state.tables.may_cross(state.map.links[block.hex][to], units[block.unit], afloat, gone)


def safest_first(state: Theater, block: Block) -> list[str]:
    """A block's exits: first those in supply, then friendly settlements, then fewest enemies."""
    position, hexes = position_of(state, block.side), list(exits(state, block))
    if len(hexes) > 1:
        supplied, links = supply(position).supplied, state.map.links
        hexes.sort(
            key=lambda to: (
                to not in supplied,
                not position.friendly(to),
                sum(position.enemy.get(each, 0) for each in links[to]),
            )
        )
    return hexes


def leave(block: Block, to: str, game: TheaterTransition) -> None:
    who = f"{game.name(block.side)}'s {game.state.tables.units[block.unit].name} {block.steps}"
    if to == NOWHERE:
        lose_steps(game, block, block.steps)
        game.log("BlockTrapped", f"{who} has nowhere to go, and is eliminated.", Tone.BAD)
        return
    way_out = Exit(block.side, block.unit, to, exits(game.state, block)[to])
    retreated = tuple(dict.fromkeys((*game.battle.retreated, block.side)))
    game.battle = evolve(game.battle, exits=(*game.battle.exits, way_out), retreated=retreated)
    game.put_block(evolve(game.current(block), hex=to))
    game.show_stacks(block.side)
    if to not in (force := game.force(block.side)).face_up_hexes:
        note = LastSeen(to, block.unit, block.steps, game.state.turn)
        game.put_force(block.side, evolve(force, last_seen=(*force.last_seen, note)))
    game.log("BlockRetreated", f"{who} retreats to {game.state.map.place(to)}.")


def lose_steps(game: TheaterTransition, block: Block, steps: int) -> None:
    """Take steps from a block, and count them as lost in battle."""
    side, force = block.side, game.force(block.side)
    losses = {**game.battle.losses, side: game.battle.losses.get(side, 0) + steps}
    game.battle = evolve(game.battle, losses=losses)
    if steps == block.steps:
        units = (*game.battle.eliminated.get(side, ()), block.unit)
        game.battle = evolve(game.battle, eliminated={**game.battle.eliminated, side: units})
    game.put_force(side, evolve(force, lost=force.lost + steps))
    game.set_steps(block, block.steps - steps)
    if steps == block.steps or force.face_up_hexes:
        game.show_stacks(side)


def must_leave(state: Theater) -> list[Block]:
    """The blocks of which one must leave next: the loser's, and then the winner's overstack."""
    battle = state.battle
    assert battle is not None and battle.winner is not None
    if battle.stage is BattleStage.WITHDRAWAL:
        return blocks_at(state, battle.winner.enemy, battle.hex)
    position = position_of(state, battle.winner)
    for arm in (Arm.ARMY, Arm.NAVAL):
        if len(stack := position.stack(battle.hex, arm)) > position.stacking_limit(battle.hex, arm):
            return stack
    return []


def _movable(state: Theater) -> list[Block]:
    """Those that have an exit go first, so a block is only eliminated once none can get away."""
    blocks = must_leave(state)
    return [block for block in blocks if exits(state, block)] or blocks


def has_choice(state: Theater) -> bool:
    assert state.battle is not None
    blocks = _movable(state)
    ways = [exits(state, block) for block in blocks]
    if state.battle.stage is BattleStage.WITHDRAWAL and not any(ways):
        return False
    return len(blocks) > 1 or len(ways[0]) > 1


def leave_next(game: TheaterTransition) -> None:
    """The loser retreats its most valuable block first, and the winner its least valuable."""
    units = game.state.tables.units
    pick = max if game.battle.stage is BattleStage.WITHDRAWAL else min
    block = pick(_movable(game.state), key=lambda each: each.steps * units[each.unit].cost)
    leave(block, next(iter(safest_first(game.state, block)), NOWHERE), game)


def _leave_all(game: TheaterTransition) -> None:
    while must_leave(game.state):
        leave_next(game)


def withdrawal_ask(state: Theater) -> Ask:
    assert state.battle is not None
    blocks = _movable(state)
    side = blocks[0].side
    offers = [
        Offer("auto", "Retreat by the safest ways", _leave_all, key="a"),
        Offer("retreat", "Retreat one block", key="r", form=partial(_ask_retreat, state, blocks)),
    ]
    why = "Withdraw from" if state.battle.stage is BattleStage.WITHDRAWAL else "Too many blocks at"
    title = f"{why} {state.map.place(state.battle.hex)}"
    return Ask(state.battle.stage.value, side.value, title, offers, rule="war-retreat")


def _ask_retreat(state: Theater, blocks: list[Block], questions: Questions) -> Effect:
    position = position_of(state, blocks[0].side)
    labels = {block.id: position.label(block) for block in blocks}
    block = position.block(questions.pick("block", "Block", labels, leads=True))
    return ask_where(state, block, questions)


def ask_where(state: Theater, block: Block, questions: Questions) -> Effect:
    places = {to: state.map.place(to) for to in safest_first(state, block)}
    to = questions.pick("to", "To", places or {NOWHERE: "nowhere: it is eliminated"})
    return partial(leave, block, to)
