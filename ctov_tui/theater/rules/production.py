"""Production: repairs, new blocks, and what Supply and Resource blocks turn into."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve, frozen

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.words import count
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Force, Theater
from ctov_tui.theater.model.tables import FULL_STEPS, Arm, Unit, UnitTrait
from ctov_tui.theater.rules.orders import finishing
from ctov_tui.theater.rules.routes import supply
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position


@frozen
class Choices:
    """What a side can do with its PP. Each number is the most steps that it can afford."""

    repairs: dict[str, int]
    """By block."""
    builds: dict[str, dict[str, int]]
    """By city, then unit."""
    resupplies: dict[str, dict[str, int]]
    """By Supply block, then the block that it repairs."""
    resources: dict[str, int]
    """The PP that each Resource block would yield."""


def funds(force: Force) -> dict[str, int]:
    return {hex: pp + force.windfall.get(hex, 0) for hex, pp in force.purse.items()}


def choices(known: Position, pp: Mapping[str, int]) -> Choices:
    """`pp` has an entry for each city that is producing."""

    def mendable(block: Block, points: int) -> int:
        cost = known.unit(block).cost
        return min(FULL_STEPS - block.steps, points // cost) if cost else 0

    found = Choices({}, {}, {}, {})
    for block in known.blocks:
        unit = known.unit(block)
        if steps := mendable(block, pp.get(block.hex, 0)):
            found.repairs[block.id] = steps
        if unit.arm is Arm.RESOURCE and block.hex in pp:
            found.resources[block.id] = block.steps * known.map.cities[block.hex]
        if UnitTrait.CONVERTS_TO_STEPS in unit.notes:
            needy = {
                each.id: steps
                for each in known.stack(block.hex, Arm.ARMY)
                if each.unit != block.unit and (steps := mendable(each, block.steps))
            }
            if needy:
                found.resupplies[block.id] = needy
    for hex, points in pp.items():
        at_home = known.map.settlements[hex].home is known.side
        if at_home and (units := affordable(known, hex, points)):
            found.builds[hex] = units
    return found


def affordable(known: Position, hex: str, points: int) -> dict[str, int]:
    """The units that could be placed here, with the most steps that the points would buy."""
    return {
        id: min(FULL_STEPS, points // cost)
        for id in known.terms.units
        if 0 < (cost := known.tables.units[id].cost) <= points and not known.why_not_place(id, hex)
    }


def producing(state: Theater, side: Side) -> dict[str, int]:
    """The PP that each of a side's cities can spend now."""
    sources, points = supply(position(state, side)).sources, funds(state.forces[side])
    return {hex: points[hex] for hex in sources if hex in points and hex not in state.stopped}


def collect(game: TheaterTransition, side: Side) -> None:
    state, known = game.state, game.position(side)
    purse = {hex: pp for hex, pp in state.forces[side].purse.items() if known.friendly(hex)}
    for hex in supply(known).sources:
        if hex not in state.stopped:
            purse[hex] = purse.get(hex, 0) + state.map.cities[hex]
    game.put_force(side, evolve(game.force(side), purse=purse))
    for hex, place in state.map.settlements.items():
        if place.resource and known.friendly(hex):
            _mine(game, side, hex)


def _mine(game: TheaterTransition, side: Side, hex: str) -> None:
    known = game.position(side)
    unit = next((id for id, each in known.tables.units.items() if each.arm is Arm.RESOURCE), None)
    if growing := [each for each in known.stack(hex, Arm.RESOURCE) if each.steps < FULL_STEPS]:
        game.put_block(evolve(game.current(growing[0]), steps=growing[0].steps + 1))
    elif unit and known.in_pool(unit) > 0:
        game.add(known.new_block(unit, 1, hex))
    else:
        return
    game.tell(side, "ResourceGathered", f"{known.map.place(hex)} gathers a step of Resources.")


def close_books(game: TheaterTransition, side: Side) -> None:
    saved = game.state.forces[side].purse if game.state.options.city_saving else {}
    game.put_force(side, evolve(game.force(side), purse=saved, windfall={}))


def production_ask(state: Theater, side: Side) -> Ask:
    known, pp = position(state, side), producing(state, side)
    open_, offers = choices(known, pp), []
    if open_.repairs:
        offers.append(Offer("repair", "Repair", key="r", form=partial(_ask_repair, known, open_)))
    if open_.builds:
        offers.append(Offer("build", "Build", key="b", form=partial(_ask_build, known, open_)))
    if open_.resupplies:
        form = partial(_ask_resupply, known, open_)
        offers.append(Offer("resupply", "Spend a Supply block", key="s", form=form))
    if open_.resources:
        form = partial(_ask_cash, known, open_)
        offers.append(Offer("cash", "Turn a Resource into PP", key="p", form=form))
    fate = "saved" if state.options.city_saving else "lost"
    unspent = f"{sum(pp.values())} unspent PP {fate}" if any(pp.values()) else ""
    offers.append(Offer("done", "End production", finishing(side), unspent, "x"))
    left = ", ".join(f"{state.map.settlements[hex].name} {points}" for hex, points in pp.items())
    lines = [f"PP to spend: {left or 'none'}."]
    return Ask("production", side.value, "Production", offers, lines, "war-production")


def _pick_block(
    known: Position, questions: Questions, id: str, among: Mapping[str, object]
) -> Block:
    labels = {each: known.label(known.block(each)) for each in among}
    return known.block(questions.pick(id, id.capitalize(), labels, leads=True))


def pick_unit(known: Position, questions: Questions, most: Mapping[str, int]) -> tuple[str, int]:
    units = known.tables.units
    labels = {id: f"{units[id].name} ({units[id].cost} PP a step)" for id in most}
    unit = questions.pick("unit", "Unit", labels, leads=True)
    steps, cost = _ask_steps(questions, units[unit], most[unit])
    questions.note(f"It costs {cost} PP.")
    return unit, steps


def _pay(game: TheaterTransition, side: Side, hex: str, cost: int) -> None:
    force = game.state.forces[side]
    extra = force.windfall.get(hex, 0)
    purse = {**force.purse, hex: force.purse[hex] - max(0, cost - extra)}
    game.put_force(
        side,
        evolve(
            game.force(side), purse=purse, windfall={**force.windfall, hex: max(0, extra - cost)}
        ),
    )


def _mend(game: TheaterTransition, known: Position, block: Block, steps: int) -> None:
    game.put_block(evolve(game.current(block), steps=block.steps + steps))
    game.tell(block.side, "BlockRepaired", f"{known.label(block)} gains {count(steps, 'step')}.")


def _ask_steps(questions: Questions, unit: Unit, most: int) -> tuple[int, int]:
    """The steps, and their cost."""
    steps = questions.number("steps", "Steps", most, 1, most)
    return steps, steps * unit.cost


def _ask_repair(known: Position, open_: Choices, questions: Questions) -> Effect:
    block = _pick_block(known, questions, "block", open_.repairs)
    steps, cost = _ask_steps(questions, known.unit(block), open_.repairs[block.id])
    questions.note(f"It costs {cost} PP.")

    def repair(game: TheaterTransition) -> None:
        _pay(game, block.side, block.hex, cost)
        _mend(game, known, block, steps)

    return repair


def _ask_build(known: Position, open_: Choices, questions: Questions) -> Effect:
    hex = questions.pick("hex", "City", {h: known.map.place(h) for h in open_.builds}, leads=True)
    unit, steps = pick_unit(known, questions, open_.builds[hex])
    block = known.new_block(unit, steps, hex)

    def build(game: TheaterTransition) -> None:
        _pay(game, block.side, hex, steps * known.unit(block).cost)
        game.add(block)
        game.tell(block.side, "BlockBuilt", f"{known.label(block)} is built.")

    return build


def _ask_resupply(known: Position, open_: Choices, questions: Questions) -> Effect:
    depot = _pick_block(known, questions, "supply", open_.resupplies)
    block = _pick_block(known, questions, "block", open_.resupplies[depot.id])
    steps, cost = _ask_steps(questions, known.unit(block), open_.resupplies[depot.id][block.id])
    questions.note(f"The Supply block loses {count(cost, 'step')}.")

    def resupply(game: TheaterTransition) -> None:
        game.put_block(evolve(game.current(depot), steps=depot.steps - cost))
        _mend(game, known, block, steps)

    return resupply


def _ask_cash(known: Position, open_: Choices, questions: Questions) -> Effect:
    block = _pick_block(known, questions, "block", open_.resources)
    points = open_.resources[block.id]
    questions.note(f"It yields {points} PP, to be spent there now.")

    def cash(game: TheaterTransition) -> None:
        windfall = game.state.forces[block.side].windfall
        game.put_force(
            block.side,
            evolve(
                game.force(block.side),
                windfall={**windfall, block.hex: windfall.get(block.hex, 0) + points},
            ),
        )
        game.put_block(evolve(game.current(block), steps=0))
        game.tell(block.side, "ResourceSpent", f"{known.label(block)} yields {points} PP.")

    return cash
