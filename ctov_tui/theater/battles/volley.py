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
from ctov_tui.theater.model.state import Block, Hits, Theater, badge
from ctov_tui.theater.model.tables import Arm, Group
from ctov_tui.theater.rules.movement import waded
from ctov_tui.theater.transition import Ask, Offer, TheaterTransition, position, present

CROSSING_RIVER = "crossing the river"


class _Fire(NamedTuple):
    label: str
    dice: int
    rating: int
    at: Hits


def _fire(state: Theater) -> list[_Fire]:
    """Each declared shot, then each block's Flak, all at the strengths they have now."""
    battle = state.battle
    assert battle is not None and battle.firing is not None
    side, hex = battle.firing, battle.hex
    known, fire = position(state, side), []

    def add(block: Block, what: str, rating: int, at: Hits) -> None:
        unit = known.unit(block)
        label = f"{state.terms.names[block.side]}'s {unit.name} {what}{rating}"
        fire.append(_Fire(label, block.steps * unit.strength_per_step, rating, at))

    raiders: dict[Group, list[str]] = {}
    for shot in battle.shots:
        block = known.block(shot.block)
        rating = firepower(known, known.unit(block), hex, shot.target, side is not state.active)
        add(block, shot.target[0].upper(), rating, Hits(side.enemy, shot.target, 0))
        if known.unit(block).arm is Arm.AIR:
            raiders.setdefault(shot.target, []).append(block.id)
    for block in in_firing_order(state, present(state, side.enemy, hex)) if raiders else ():
        unit = known.unit(block)
        if (among := raiders.get(known.group(unit, hex))) and (rating := flak(known, unit, hex)):
            add(block, "Flak A", rating, Hits(side, Group.AIR, 0, tuple(among)))
    return fire


def in_firing_order(state: Theater, blocks: list[Block]) -> list[Block]:
    """Like blocks go by strength, so that their order says nothing of which is which."""
    units = state.tables.units
    return sorted(
        blocks, key=lambda b: (units[b.unit].slot, b.side is state.active, b.unit, -b.steps)
    )


def sits_out(state: Theater, block: Block) -> bool:
    """It attacked over a river, and this is round 1."""
    assert state.battle is not None
    opening = state.battle.round == 1 and block.side is state.active
    return opening and waded(position(state, block.side), block)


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
    """The blocks tied for the next hit, one of each sort, the cheapest to lose first."""
    battle = state.battle
    assert battle is not None
    hits = battle.hits[0]
    known = position(state, hits.side)
    blocks = [
        block
        for block in present(state, hits.side, battle.hex)
        if known.group(known.unit(block), battle.hex) is hits.group
        and (not hits.among or block.id in hits.among)
    ]
    if shaken := [block for block in blocks if badge(block) in battle.half_hit]:
        return shaken
    strengths = [block.steps * known.unit(block).strength_per_step for block in blocks]
    tied = [block for block, each in zip(blocks, strengths, strict=True) if each == max(strengths)]
    sorts: dict[tuple[int, int, str, bool], Block] = {}
    for block in tied:
        unit = known.unit(block)
        sorts.setdefault((unit.cost, unit.ground, block.unit, not sits_out(state, block)), block)
    return [sorts[each] for each in sorted(sorts)]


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
    battle, known = game.battle, game.position(block.side)
    hits, *later = battle.hits
    left = (evolve(hits, count=hits.count - 1), *later) if hits.count > 1 else tuple(later)
    who = f"{game.name(block.side)}'s {known.unit(block).name}"
    doubled = double_defense(
        known, known.unit(block), block.hex, block.side is not game.state.active
    )
    if doubled and badge(block) not in battle.half_hit:
        game.battle = evolve(game.battle, hits=left, half_hit=(*battle.half_hit, badge(block)))
        game.log("HalfHitTaken", f"{who} takes half a hit.")
        return
    half_hit = tuple(each for each in battle.half_hit if each != badge(block))
    game.battle = evolve(game.battle, hits=left, half_hit=half_hit)
    lose_steps(game, block, 1)
    if block.steps > 1:
        game.log("StepLost", f"{who} falls to {block.steps - 1}.")
    else:
        game.log("BlockEliminated", f"{who} is eliminated.", Tone.BAD)


def hit_ask(state: Theater) -> Ask:
    tied = next_to_be_hit(state)
    side = tied[0].side
    known = position(state, side)
    offers = [
        Offer(
            f"hit-{b.id}",
            known.label(b),
            partial(_hit, b),
            CROSSING_RIVER if sits_out(state, b) else "",
        )
        for b in tied
    ]

    def automatic(game: TheaterTransition) -> None:
        game.put_force(side, evolve(game.force(side), automatic_hits=True))

    offers.append(Offer("auto", "Automatic hits", automatic, "the cheapest, from now on", "a"))
    return Ask("hit", side.value, "Which block takes the hit?", offers, rule="war-battle")
