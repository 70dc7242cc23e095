"""A battle: three rounds in firing order, and who is left holding the hex."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater import retreat, volley
from ctov_tui.theater.firepower import ROUNDS, firepower
from ctov_tui.theater.play import Ask, Offer, Play, contested, position, present
from ctov_tui.theater.sides import SIDES, Side
from ctov_tui.theater.state import Battle, Block, Shot, Stage, Theater, badge
from ctov_tui.theater.tables import Arm, Group

_FIRE_KEYS = {Group.AIR: "a", Group.NAVAL: "s", Group.GROUND: "b"}


def choice_ask(state: Theater) -> Ask:
    offers = [
        Offer(f"battle-{hex}", state.map.place(hex), partial(begin, hex))
        for hex in contested(state)
    ]
    return Ask("battles", state.active.value, "Which battle next?", offers, rule="war-battle")


def begin(hex: str, play: Play) -> None:
    state = play.state
    play.set(battle=Battle(hex))
    play.revealed = True
    play.log("BattleBegan", f"Battle at {state.map.place(hex)}", Tone.HEADING)
    for side, verb in ((state.active, "attacks"), (state.active.enemy, "defends")):
        blocks = volley.in_firing_order(state, present(state, side, hex))
        names = listing(f"{state.tables.units[each.unit].name} {each.steps}" for each in blocks)
        play.log("BlocksRevealed", f"{play.name(side)} {verb} with {names}.")


def combatants(state: Theater) -> list[Block]:
    """Both sides' blocks, in firing order."""
    assert state.battle is not None
    blocks = [block for side in SIDES for block in present(state, side, state.battle.hex)]
    return volley.in_firing_order(state, blocks)


def next_up(state: Theater) -> Block | None:
    """Whose turn it is; None when declared fire is to be rolled, or the round is over."""
    battle, units = state.battle, state.tables.units
    assert battle is not None
    waiting = (b for b in combatants(state) if badge(b) not in battle.acted)
    block = next((each for each in waiting if not volley.sits_out(state, each)), None)
    if block is None or battle.firing is None:
        return block
    leader = units[position(state, battle.firing).block(battle.shots[0].block).unit]
    same_slot = block.side is battle.firing and units[block.unit].slot == leader.slot
    return block if same_slot and leader.arm is Arm.AIR else None


def targets(state: Theater, block: Block) -> dict[Group, int]:
    """The enemy groups that it can fire at, with its rating, the likeliest to hit first."""
    known, hex = position(state, block.side), block.hex
    there = {known.group(known.unit(each), hex) for each in present(state, block.side.enemy, hex)}
    defending = block.side is not state.active
    ratings = {
        group: rating
        for group in (Group.GROUND, Group.NAVAL, Group.AIR)
        if group in there and (rating := firepower(known, known.unit(block), hex, group, defending))
    }
    return dict(sorted(ratings.items(), key=lambda each: -each[1]))


def advance(play: Play) -> bool:
    """Do one step that needs no decision and no roll. False if there is none."""
    state, battle = play.state, play.battle
    if battle.hits:
        return volley.take_hits(play)
    if battle.stage is not Stage.ROUNDS:
        return _clear_the_hex(play)
    standing = [side for side in SIDES if battle.hex in state.forces[side].shown]
    if len(standing) < 2:
        _decide(play, standing[0] if standing else state.active.enemy)
    elif block := next_up(state):
        return _act_unasked(play, block)
    elif battle.shots:
        return False
    elif battle.round < ROUNDS:
        play.update_battle(round=battle.round + 1, acted=(), exits=())
        play.log("RoundBegan", f"Round {battle.round + 1}", Tone.ASIDE)
    else:
        _decide(play, _holder(state))
    return True


def _act_unasked(play: Play, block: Block) -> bool:
    state = play.state
    groups, flies = targets(state, block), state.tables.units[block.unit].arm is Arm.AIR
    if block.side not in play.battle.fighting_on and (
        groups or flies or retreat.exits(state, block)
    ):
        return False
    if groups:
        _declare(block, next(iter(groups)), play)
    else:
        _pass(block, play)
    return True


def _pass(block: Block, play: Play) -> None:
    play.update_battle(acted=(*play.battle.acted, badge(block)))


def _declare(block: Block, target: Group, play: Play) -> None:
    battle = play.battle
    shots = (*battle.shots, Shot(block.id, target))
    play.update_battle(acted=(*battle.acted, badge(block)), firing=block.side, shots=shots)


def _fly_off(block: Block, play: Play) -> None:
    play.change(block, aloft=True)
    play.show(block.side)
    name = play.state.tables.units[block.unit].name
    play.log("BlockRetreated", f"{play.name(block.side)}'s {name} {block.steps} turns for home.")


def _holder(state: Theater) -> Side:
    """Who stays after the last round."""
    known, blocks = position(state, state.active), combatants(state)
    ashore = {b.side for b in blocks if known.stacks_as(known.unit(b), b.hex) is Arm.ARMY}
    ships = {b.side for b in blocks if known.unit(b).arm is Arm.NAVAL}
    return state.active if (ashore or ships) == {state.active} else state.active.enemy


def _decide(play: Play, winner: Side) -> None:
    for block in combatants(play.state):
        arm = play.state.tables.units[block.unit].arm
        if arm is Arm.AIR:
            play.change(block, aloft=True)
        elif arm is Arm.RESOURCE and block.side is not winner:
            retreat.leave(block, retreat.NOWHERE, play)
    play.show(*SIDES)
    play.update_battle(stage=Stage.WITHDRAWAL, winner=winner, exits=(), half_hit=(), acted=())


def _clear_the_hex(play: Play) -> bool:
    battle = play.battle
    if retreat.leavers(play.state):
        if retreat.has_choice(play.state):
            return False
        retreat.leave_next(play)
    elif battle.stage is Stage.WITHDRAWAL:
        play.update_battle(stage=Stage.OVERSTACK)
    else:
        assert battle.winner is not None
        lost = ", ".join(
            f"{play.name(side)} lost {count(battle.losses.get(side, 0), 'step')}" for side in SIDES
        )
        place = play.state.map.place(battle.hex)
        play.report("BattleEnded", f"{play.name(battle.winner)} wins at {place}: {lost}.")
        play.set(battle=None)
    return True


def battle_ask(state: Theater) -> Ask:
    battle = state.battle
    assert battle is not None
    if battle.hits:
        return volley.hit_ask(state)
    if battle.stage is not Stage.ROUNDS:
        return retreat.withdrawal_ask(state)
    if (block := next_up(state)) is None:
        return volley.roll_ask(state)
    title = f"Round {battle.round}: {position(state, block.side).label(block)}"
    return Ask("combat", block.side.value, title, list(_choices(state, block)), rule="war-battle")


def _choices(state: Theater, block: Block) -> Iterator[Offer]:
    unit = state.tables.units[block.unit]
    dice = count(block.steps * unit.strength_per_step, "die", "dice")
    for group, rating in targets(state, block).items():
        detail = f"{dice}, hitting on {rating} or less" + "; draws Flak" * (unit.arm is Arm.AIR)
        fire = partial(_declare, block, group)
        yield Offer(f"fire-{group}", f"Fire at {group} blocks", fire, detail, _FIRE_KEYS[group])
    if unit.arm is Arm.AIR:
        yield Offer("retreat", "Retreat", partial(_fly_off, block), "it lands later", "r")
    elif ways := retreat.exits(state, block):
        yield _retreat_offer(state, block, list(ways))
    yield Offer("pass", "Pass", partial(_pass, block), key="p")

    def fight_on(play: Play) -> None:
        play.update_battle(fighting_on=(*play.battle.fighting_on, block.side))

    yield Offer("fight", "Fight it out", fight_on, "every block fires to the end", "o")


def _retreat_offer(state: Theater, block: Block, ways: list[str]) -> Offer:
    if len(ways) > 1:
        return Offer("retreat", "Retreat", key="r", form=partial(retreat.ask_where, state, block))
    label = f"Retreat to {state.map.place(ways[0])}"
    return Offer("retreat", label, partial(retreat.leave, block, ways[0]), key="r")
