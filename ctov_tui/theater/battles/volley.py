"""Rolling declared fire, the Flak that answers it, and taking the hits."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.words import count, faces
from ctov_tui.theater.battles.firepower import double_defense, firepower, flak
from ctov_tui.theater.battles.retreat import lose_steps
from ctov_tui.theater.model.state import Block, Hits, Theater, block_key
from ctov_tui.theater.model.tables import Arm, Group
from ctov_tui.theater.rules.movement import crossed_river
from ctov_tui.theater.transition import Ask, Offer, TheaterTransition, blocks_at, position_of

CROSSING_RIVER = "crossing the river"


class _Fire(NamedTuple):
    """One block's dice, and in `at` the blocks that they can hit."""

    label: str
    dice: int
    rating: int
    at: Hits


def _fire(state: Theater) -> list[_Fire]:
    """Each declared shot, then each block's Flak, all at the strengths they have now."""
    battle = state.battle
    assert battle is not None and battle.firing is not None
    side, hex = battle.firing, battle.hex
    position, fire = position_of(state, side), []

    def add(block: Block, what: str, rating: int, at: Hits) -> None:
        unit = position.unit(block)
        label = f"{state.terms.names[block.side]}'s {unit.name} {what}{rating}"
        fire.append(_Fire(label, block.steps * unit.strength_per_step, rating, at))

    raiders: dict[Group, list[str]] = {}
    for shot in battle.shots:
        block = position.block(shot.block)
        rating = firepower(
            position, position.unit(block), hex, shot.target, side is not state.active
        )
        add(block, shot.target[0].upper(), rating, Hits(side.enemy, shot.target, 0))
        if position.unit(block).arm is Arm.AIR:
            raiders.setdefault(shot.target, []).append(block.id)
    for block in in_firing_order(state, blocks_at(state, side.enemy, hex)):
        unit = position.unit(block)
        if (among := raiders.get(position.group(unit, hex))) and (
            rating := flak(position, unit, hex)
        ):
            add(block, "Flak A", rating, Hits(side, Group.AIR, 0, tuple(among)))
    return fire


def in_firing_order(state: Theater, blocks: list[Block]) -> list[Block]:
    """By slot, defender first. Blocks of one unit go by strength, as ids are a secret."""
    units = state.tables.units
    return sorted(
        blocks, key=lambda b: (units[b.unit].slot, b.side is state.active, b.unit, -b.steps)
    )


def sits_out(state: Theater, block: Block) -> bool:
    """Whether the block misses this round: it attacked over a river, and this is round 1."""
    assert state.battle is not None
    opening = state.battle.round == 1 and block.side is state.active
    return opening and crossed_river(position_of(state, block.side), block)


def roll_ask(state: Theater) -> Ask:
    assert state.battle is not None and state.battle.firing is not None
    fire = _fire(state)
    dice = [Dice(each.label, each.dice) for each in fire]
    title, rolled = f"Fire at {state.map.place(state.battle.hex)}", partial(_rolled, fire)
    return Ask(
        "fire", state.battle.firing.value, title, rule="war-battle", dice=dice, rolled=rolled
    )


def _rolled(fire: list[_Fire], game: TheaterTransition, rolls: Faces) -> None:
    scored: Counter[Hits] = Counter()
    for each, roll in zip(fire, rolls, strict=True):
        hits = sum(face <= each.rating for face in roll)
        scored[each.at] += hits
        game.log("BlockFired", f"{each.label} rolls {faces(roll)}: {count(hits, 'hit')}.")
    due = tuple(evolve(at, count=hits) for at, hits in scored.items() if hits)
    game.battle = evolve(game.battle, firing=None, shots=(), hits=due)


def next_to_be_hit(state: Theater) -> list[Block]:
    """The blocks tied for the next hit, cheapest first. Of identical blocks, only one is listed."""
    battle = state.battle
    assert battle is not None
    hits = battle.hits[0]
    position = position_of(state, hits.side)
    blocks = [
        block
        for block in blocks_at(state, hits.side, battle.hex)
        if position.group(position.unit(block), battle.hex) is hits.group
        and (not hits.among or block.id in hits.among)
    ]
    if half_hit := [block for block in blocks if block_key(block) in battle.half_hit]:
        return half_hit
    strengths = [block.steps * position.unit(block).strength_per_step for block in blocks]
    tied = [block for block, each in zip(blocks, strengths, strict=True) if each == max(strengths)]
    distinct: dict[tuple[int, int, str, bool], Block] = {}
    for block in tied:
        unit = position.unit(block)
        distinct.setdefault((unit.cost, unit.ground, block.unit, not sits_out(state, block)), block)
    return [distinct[each] for each in sorted(distinct)]


def take_hits(game: TheaterTransition) -> bool:
    """Apply the next hit. False if its owner has to choose where it falls."""
    state, hits = game.state, game.battle.hits[0]
    tied = next_to_be_hit(state)
    if not tied:
        game.battle = evolve(game.battle, hits=game.battle.hits[1:])
        return True
    automatic = state.forces[hits.side].automatic_hits or hits.side in game.battle.fighting_on
    if not automatic and len(tied) > 1:
        return False
    _hit(tied[0], game)
    return True


def _hit(block: Block, game: TheaterTransition) -> None:
    battle, position = game.battle, game.position(block.side)
    hits, *later = battle.hits
    left = (evolve(hits, count=hits.count - 1), *later) if hits.count > 1 else tuple(later)
    who = f"{game.name(block.side)}'s {position.unit(block).name}"
    doubled = double_defense(
        position, position.unit(block), block.hex, block.side is not game.state.active
    )
    if doubled and block_key(block) not in battle.half_hit:
        game.battle = evolve(game.battle, hits=left, half_hit=(*battle.half_hit, block_key(block)))
        game.log("HalfHitTaken", f"{who} takes half a hit.")
        return
    half_hit = tuple(each for each in battle.half_hit if each != block_key(block))
    game.battle = evolve(game.battle, hits=left, half_hit=half_hit)
    lose_steps(game, block, 1)
    if block.steps > 1:
        game.log("StepLost", f"{who} falls to {block.steps - 1}.")
    else:
        game.log("BlockEliminated", f"{who} is eliminated.", Tone.BAD)


def hit_ask(state: Theater) -> Ask:
    tied = next_to_be_hit(state)
    side = tied[0].side
    position = position_of(state, side)
    offers = [
        Offer(
            f"hit-{b.id}",
            position.label(b),
            partial(_hit, b),
            CROSSING_RIVER if sits_out(state, b) else "",
        )
        for b in tied
    ]

    def automatic(game: TheaterTransition) -> None:
        game.put_force(side, evolve(game.force(side), automatic_hits=True))

    offers.append(Offer("auto", "Automatic hits", automatic, "the cheapest, from now on", "a"))
    return Ask("hit", side.value, "Which block takes the hit?", offers, rule="war-battle")
