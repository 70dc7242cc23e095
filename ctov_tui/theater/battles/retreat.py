"""Leaving a battle: by choice, in defeat, or from an overstack."""

from functools import partial

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.theater.model.state import BattleStage, Block, Exit, MoveKind, Theater
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules.routes import supply
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position, present

NOWHERE = "lost"


def exits(state: Theater, block: Block) -> dict[str, bool]:
    """The hexes that a surface block may retreat to, and whether it goes by water."""
    battle, known = state.battle, position(state, block.side)
    unit, found = known.unit(block), {}
    if battle is None or unit.arm not in (Arm.ARMY, Arm.NAVAL):
        return {}
    entries = state.approaches.get(block.hex, ())
    anywhere = battle.stage is BattleStage.OVERSTACK or block.moved is MoveKind.AIRDROP
    for to, hexside in state.map.links[block.hex].items():
        if to in known.enemy or not known.has_room(unit, to):
            continue
        own_way = anywhere or (to in entries) == (block.side is state.active)
        berth = known.at_sea(to) or known.friendly_port(to)
        if unit.arm is Arm.NAVAL:
            ways = [True] if own_way else []
        elif known.at_sea(block.hex):
            ways = [True] if own_way and berth else []
        else:
            ways = ([False] if own_way else []) + (
                [True] if block.moved is MoveKind.INVASION and berth else []
            )
        for afloat in ways:
            gone = (
                state.tables.units[each.unit]
                for each in battle.exits
                if (each.side, each.to, each.afloat) == (block.side, to, afloat)
            )
            if to not in found and state.tables.may_cross(hexside, unit, afloat, gone):
                found[to] = afloat
    return found


def safest_first(state: Theater, block: Block) -> list[str]:
    known, hexes = position(state, block.side), list(exits(state, block))
    if len(hexes) > 1:
        supplied, links = supply(known).supplied, state.map.links
        hexes.sort(
            key=lambda to: (
                to not in supplied,
                not known.friendly(to),
                sum(known.enemy.get(each, 0) for each in links[to]),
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
    game.battle = evolve(game.battle, exits=(*game.battle.exits, way_out))
    game.put_block(evolve(game.current(block), hex=to))
    game.show(block.side)
    game.log("BlockRetreated", f"{who} retreats to {game.state.map.place(to)}.")


def lose_steps(game: TheaterTransition, block: Block, steps: int) -> None:
    losses = game.battle.losses
    game.battle = evolve(
        game.battle, losses={**losses, block.side: losses.get(block.side, 0) + steps}
    )
    game.put_force(
        block.side, evolve(game.force(block.side), lost=game.state.forces[block.side].lost + steps)
    )
    game.put_block(evolve(game.current(block), steps=block.steps - steps))
    if steps == block.steps or game.state.forces[block.side].watched:
        game.show(block.side)


def leavers(state: Theater) -> list[Block]:
    """The blocks of which one has to go next, now that the fighting is over."""
    battle = state.battle
    assert battle is not None and battle.winner is not None
    if battle.stage is BattleStage.WITHDRAWAL:
        return present(state, battle.winner.enemy, battle.hex)
    known = position(state, battle.winner)
    for arm in (Arm.ARMY, Arm.NAVAL):
        if len(stack := known.stack(battle.hex, arm)) > known.stacking_limit(battle.hex, arm):
            return stack
    return []


def _movable(state: Theater) -> list[Block]:
    """A block is only given up once none can get away."""
    blocks = leavers(state)
    return [block for block in blocks if exits(state, block)] or blocks


def has_choice(state: Theater) -> bool:
    assert state.battle is not None
    blocks = _movable(state)
    ways = [exits(state, block) for block in blocks]
    if state.battle.stage is BattleStage.WITHDRAWAL and not any(ways):
        return False
    return len(blocks) > 1 or len(ways[0]) > 1


def leave_next(game: TheaterTransition) -> None:
    """The best of the beaten get away first; a winner sends off its weakest."""
    units = game.state.tables.units
    pick = max if game.battle.stage is BattleStage.WITHDRAWAL else min
    block = pick(_movable(game.state), key=lambda each: each.steps * units[each.unit].cost)
    leave(block, next(iter(safest_first(game.state, block)), NOWHERE), game)


def _leave_all(game: TheaterTransition) -> None:
    while leavers(game.state):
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
    known = position(state, blocks[0].side)
    labels = {block.id: known.label(block) for block in blocks}
    block = known.block(questions.pick("block", "Block", labels, leads=True))
    return ask_where(state, block, questions)


def ask_where(state: Theater, block: Block, questions: Questions) -> Effect:
    places = {to: state.map.place(to) for to in safest_first(state, block)}
    to = questions.pick("to", "To", places or {NOWHERE: "nowhere: it is eliminated"})
    return partial(leave, block, to)
