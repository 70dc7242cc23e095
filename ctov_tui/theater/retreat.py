"""Leaving a battle: by choice, in defeat, or from an overstack."""

from functools import partial

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.theater.play import Ask, Effect, Offer, Play, position, present
from ctov_tui.theater.routes import supply
from ctov_tui.theater.state import Block, By, Exit, Stage, Theater
from ctov_tui.theater.tables import Arm

NOWHERE = "lost"


def exits(state: Theater, block: Block) -> dict[str, bool]:
    """The hexes that a surface block may retreat to, and whether it goes by water."""
    battle, known = state.battle, position(state, block.side)
    unit, found = known.unit(block), {}
    if battle is None or unit.arm not in (Arm.ARMY, Arm.NAVAL):
        return {}
    entries = state.approaches.get(block.hex, ())
    anywhere = battle.stage is Stage.OVERSTACK or block.moved is By.AIRDROP
    for to, hexside in state.map.links[block.hex].items():
        if to in known.enemy or not known.has_room(unit, to):
            continue
        own_way = anywhere or (to in entries) == (block.side is state.active)
        berth = known.at_sea(to) or known.friendly_port(to)
        if unit.arm is Arm.NAVAL:
            ways = [True] * own_way
        elif known.at_sea(block.hex):
            ways = [True] * (own_way and berth)
        else:
            ways = [False] * own_way + [True] * (block.moved is By.INVASION and berth)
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


def leave(block: Block, to: str, play: Play) -> None:
    who = f"{play.name(block.side)}'s {play.state.tables.units[block.unit].name} {block.steps}"
    if to == NOWHERE:
        lose_steps(play, block, block.steps)
        play.log("BlockTrapped", f"{who} has nowhere to go, and is eliminated.", Tone.BAD)
        return
    way_out = Exit(block.side, block.unit, to, exits(play.state, block)[to])
    play.update_battle(exits=(*play.battle.exits, way_out))
    play.change(block, hex=to)
    play.show(block.side)
    play.log("BlockRetreated", f"{who} retreats to {play.state.map.place(to)}.")


def lose_steps(play: Play, block: Block, steps: int) -> None:
    losses = play.battle.losses
    play.update_battle(losses={**losses, block.side: losses.get(block.side, 0) + steps})
    play.update(block.side, lost=play.state.forces[block.side].lost + steps)
    play.change(block, steps=block.steps - steps)
    if steps == block.steps or play.state.forces[block.side].watched:
        play.show(block.side)


def leavers(state: Theater) -> list[Block]:
    """The blocks of which one has to go next, now that the fighting is over."""
    battle = state.battle
    assert battle is not None and battle.winner is not None
    if battle.stage is Stage.WITHDRAWAL:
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
    if state.battle.stage is Stage.WITHDRAWAL and not any(ways):
        return False
    return len(blocks) > 1 or len(ways[0]) > 1


def leave_next(play: Play) -> None:
    """The best of the beaten get away first; a winner sends off its weakest."""
    units = play.state.tables.units
    pick = max if play.battle.stage is Stage.WITHDRAWAL else min
    block = pick(_movable(play.state), key=lambda each: each.steps * units[each.unit].cost)
    leave(block, next(iter(safest_first(play.state, block)), NOWHERE), play)


def _leave_all(play: Play) -> None:
    while leavers(play.state):
        leave_next(play)


def withdrawal_ask(state: Theater) -> Ask:
    assert state.battle is not None
    blocks = _movable(state)
    side = blocks[0].side
    offers = [
        Offer("auto", "Retreat by the safest ways", _leave_all, key="a"),
        Offer("retreat", "Retreat one block", key="r", form=partial(_ask_retreat, state, blocks)),
    ]
    why = "Withdraw from" if state.battle.stage is Stage.WITHDRAWAL else "Too many blocks at"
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
