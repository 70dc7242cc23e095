"""A battle: three rounds in firing order, and who is left holding the hex."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater.battles import retreat, volley
from ctov_tui.theater.battles.firepower import ROUNDS, firepower
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import Battle, BattleStage, Block, Mark, Shot, Theater, block_key
from ctov_tui.theater.model.tables import AIR_STACK, Arm, Group
from ctov_tui.theater.transition import (
    Ask,
    Offer,
    TheaterTransition,
    battle_hexes,
    blocks_at,
    position_of,
)

_FIRE_KEYS = {Group.AIR: "a", Group.NAVAL: "s", Group.GROUND: "b"}


def choice_ask(state: Theater) -> Ask:
    offers = [
        Offer(f"battle-{hex}", state.map.place(hex), partial(begin, hex))
        for hex in battle_hexes(state)
    ]
    return Ask("battles", state.active.value, "Which battle next?", offers, rule="war-battle")


def begin(hex: str, game: TheaterTransition) -> None:
    for side in SIDES:
        # Several Carriers can base more aircraft than may fight.
        aircraft = sorted(game.position(side).stack(hex, Arm.AIR), key=lambda each: -each.steps)
        for block in aircraft[AIR_STACK:]:
            game.take_off(block)
            game.show_stacks(side)
    state = game.state
    game.state = evolve(game.state, battle=Battle(hex))
    game.revealed = True
    game.log("BattleBegan", f"Battle at {state.map.place(hex)}", Tone.HEADING)
    for side, verb in ((state.active, "attacks"), (state.active.enemy, "defends")):
        blocks = volley.in_firing_order(state, blocks_at(state, side, hex))
        names = listing(f"{state.tables.units[each.unit].name} {each.steps}" for each in blocks)
        game.log("BlocksRevealed", f"{game.name(side)} {verb} with {names}.")
        seen = dict(game.force(side).units_seen)
        for block in blocks:
            seen[block.unit] = seen.get(block.unit, 0) + block.steps
        game.put_force(side, evolve(game.force(side), units_seen=seen))


def combatants(state: Theater) -> list[Block]:
    """Both sides' blocks, in firing order."""
    assert state.battle is not None
    blocks = [block for side in SIDES for block in blocks_at(state, side, state.battle.hex)]
    return volley.in_firing_order(state, blocks)


def next_up(state: Theater) -> Block | None:
    """The block whose turn it is. None if declared fire is to be rolled, or the round is over."""
    battle, units = state.battle, state.tables.units
    assert battle is not None
    waiting = (b for b in combatants(state) if block_key(b) not in battle.acted)
    block = next((each for each in waiting if not volley.sits_out(state, each)), None)
    if block is None or battle.firing is None:
        return block
    # One side's aircraft in the same slot all declare before any of them rolls.
    leader = units[position_of(state, battle.firing).block(battle.shots[0].block).unit]
    same_slot = block.side is battle.firing and units[block.unit].slot == leader.slot
    return block if same_slot and leader.arm is Arm.AIR else None


def targets(state: Theater, block: Block) -> dict[Group, int]:
    """The enemy groups that it can fire at, with its rating, the likeliest to hit first."""
    position, hex = position_of(state, block.side), block.hex
    there = {
        position.group(position.unit(each), hex) for each in blocks_at(state, block.side.enemy, hex)
    }
    defending = block.side is not state.active
    ratings = {
        group: rating
        for group in (Group.GROUND, Group.NAVAL, Group.AIR)
        if group in there
        and (rating := firepower(position, position.unit(block), hex, group, defending))
    }
    return dict(sorted(ratings.items(), key=lambda each: -each[1]))


def advance(game: TheaterTransition) -> bool:
    """Do one step that needs no decision and no roll. False if there is none."""
    state, battle = game.state, game.battle
    if battle.hits:
        return volley.take_hits(game)
    if battle.stage is not BattleStage.ROUNDS:
        return _clear_the_hex(game)
    standing = [side for side in SIDES if battle.hex in state.forces[side].shown]
    if len(standing) < 2:
        _end_rounds(game, standing[0] if standing else state.active.enemy)
    elif block := next_up(state):
        return _act_if_no_choice(game, block)
    elif battle.shots:
        return False
    elif battle.round < ROUNDS:
        game.battle = evolve(game.battle, round=battle.round + 1, acted=(), exits=())
        game.log("RoundBegan", f"Round {battle.round + 1}", Tone.ASIDE)
    else:
        _end_rounds(game, _winner_after_last_round(state))
    return True


def has_question(state: Theater) -> bool:
    """Whether `battle_ask` has anything to ask. Only a save edited by hand can lack it."""
    battle = state.battle
    assert battle is not None
    if battle.hits:
        return bool(volley.next_to_be_hit(state))
    if battle.stage is not BattleStage.ROUNDS:
        return bool(retreat.must_leave(state))
    return battle.hex in battle_hexes(state) and bool(next_up(state) or battle.shots)


def _act_if_no_choice(game: TheaterTransition, block: Block) -> bool:
    """Fire or pass for a block that can only pass, or whose side is fighting it out."""
    state = game.state
    groups, flies = targets(state, block), state.tables.units[block.unit].arm is Arm.AIR
    if block.side not in game.battle.fighting_on and (
        groups or flies or retreat.exits(state, block)
    ):
        return False
    if groups:
        _declare(block, next(iter(groups)), game)
    else:
        _pass(block, game)
    return True


def _pass(block: Block, game: TheaterTransition) -> None:
    game.battle = evolve(game.battle, acted=(*game.battle.acted, block_key(block)))


def _declare(block: Block, target: Group, game: TheaterTransition) -> None:
    battle = game.battle
    shots = (*battle.shots, Shot(block.id, target))
    game.battle = evolve(
        game.battle, acted=(*battle.acted, block_key(block)), firing=block.side, shots=shots
    )


def _fly_off(block: Block, game: TheaterTransition) -> None:
    game.take_off(block)
    game.show_stacks(block.side)
    name = game.state.tables.units[block.unit].name
    game.log("BlockRetreated", f"{game.name(block.side)}'s {name} {block.steps} turns for home.")


def _winner_after_last_round(state: Theater) -> Side:
    """The defender, unless only the attacker has armies ashore or, if neither has, ships."""
    position, blocks = position_of(state, state.active), combatants(state)
    ashore = {b.side for b in blocks if position.stacks_as(position.unit(b), b.hex) is Arm.ARMY}
    ships = {b.side for b in blocks if position.unit(b).arm is Arm.NAVAL}
    return state.active if (ashore or ships) == {state.active} else state.active.enemy


def _end_rounds(game: TheaterTransition, winner: Side) -> None:
    """Aircraft leave to land, the loser's Resources are lost, and the withdrawal begins."""
    for block in combatants(game.state):
        arm = game.state.tables.units[block.unit].arm
        if arm is Arm.AIR:
            game.take_off(block)
        elif arm is Arm.RESOURCE and block.side is not winner:
            retreat.leave(block, retreat.NOWHERE, game)
    game.show_stacks(*SIDES)
    game.battle = evolve(
        game.battle, stage=BattleStage.WITHDRAWAL, winner=winner, exits=(), half_hit=(), acted=()
    )


def _clear_the_hex(game: TheaterTransition) -> bool:
    """One step of the loser's withdrawal, and then of the winner's overstack."""
    battle = game.battle
    if retreat.must_leave(game.state):
        if retreat.has_choice(game.state):
            return False
        retreat.leave_next(game)
    elif battle.stage is BattleStage.WITHDRAWAL:
        game.battle = evolve(game.battle, stage=BattleStage.OVERSTACK)
    else:
        text = _outcome(game.state, battle)
        game.log("BattleEnded", text)
        game.mark(Mark.LOSS if battle.eliminated else Mark.BATTLE, battle.hex, text)
        for side in SIDES:
            game.note_down(side, battle.hex)
        game.state = evolve(game.state, battle=None)
    return True


def _outcome(state: Theater, battle: Battle) -> str:
    assert battle.winner is not None
    names, loser = state.terms.names, battle.winner.enemy
    if loser in battle.retreated:
        how = "is beaten back" if loser is state.active else "retreats"
    else:
        how = "has no block left there" if loser in battle.eliminated else "flies home"

    def losses(side: Side) -> str:
        units = listing(state.tables.units[each].name for each in battle.eliminated.get(side, ()))
        steps = count(battle.losses.get(side, 0), "step")
        return f"{names[side]} lost {steps}" + (f" ({units} eliminated)" if units else "")

    place = state.map.place(battle.hex)
    lost = ", ".join(map(losses, SIDES))
    return f"{names[battle.winner]} wins at {place}, and {names[loser]} {how}. {lost}."


def battle_ask(state: Theater) -> Ask:
    battle = state.battle
    assert battle is not None
    if battle.hits:
        return volley.hit_ask(state)
    if battle.stage is not BattleStage.ROUNDS:
        return retreat.withdrawal_ask(state)
    if (block := next_up(state)) is None:
        return volley.roll_ask(state)
    title = f"Round {battle.round}: {position_of(state, block.side).label(block)}"
    return Ask("combat", block.side.value, title, list(_choices(state, block)), rule="war-battle")


def _choices(state: Theater, block: Block) -> Iterator[Offer]:
    unit = state.tables.units[block.unit]
    dice = count(block.steps * unit.strength_per_step, "die", "dice")
    for group, rating in targets(state, block).items():
        detail = f"{dice}, hitting on {rating} or less"
        if unit.arm is Arm.AIR:
            detail += "; draws Flak"
        fire = partial(_declare, block, group)
        yield Offer(f"fire-{group}", f"Fire at {group} blocks", fire, detail, _FIRE_KEYS[group])
    if unit.arm is Arm.AIR:
        yield Offer("retreat", "Retreat", partial(_fly_off, block), "it lands later", "r")
    elif ways := retreat.exits(state, block):
        yield _retreat_offer(state, block, list(ways))
    yield Offer("pass", "Pass", partial(_pass, block), key="p")

    def fight_on(game: TheaterTransition) -> None:
        game.battle = evolve(game.battle, fighting_on=(*game.battle.fighting_on, block.side))

    yield Offer("fight", "Fight it out", fight_on, "every block fires to the end", "o")


def _retreat_offer(state: Theater, block: Block, ways: list[str]) -> Offer:
    if len(ways) > 1:
        return Offer("retreat", "Retreat", key="r", form=partial(retreat.ask_where, state, block))
    label = f"Retreat to {state.map.place(ways[0])}"
    return Offer("retreat", label, partial(retreat.leave, block, ways[0]), key="r")
