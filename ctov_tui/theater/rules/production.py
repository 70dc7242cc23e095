"""Production: repairs, new blocks, and what Supply and Resource blocks turn into."""

from collections.abc import Mapping
from functools import partial

from attrs import evolve, frozen

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Force, Theater
from ctov_tui.theater.model.tables import FULL_STEPS, Arm, Unit, UnitTrait
from ctov_tui.theater.rules.orders import ending
from ctov_tui.theater.rules.routes import supply
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position_of


@frozen
class ProductionChoices:
    """What a side can do with its production points (PP)."""

    repairs: dict[str, int]
    """The most steps that it can add to each block."""
    builds: dict[str, dict[str, int]]
    """The most steps that a new block can have, by city and then by unit."""
    resupplies: dict[str, dict[str, int]]
    """For each Supply block, the most steps that it can add to each other block."""
    resources: dict[str, int]
    """The PP that each Resource block would yield."""


def funds(force: Force) -> dict[str, int]:
    return {hex: pp + force.resource_pp.get(hex, 0) for hex, pp in force.city_pp.items()}


def production_choices(position: Position, pp: Mapping[str, int]) -> ProductionChoices:
    """`pp` has an entry for each city that is producing."""

    def repairable(block: Block, points: int) -> int:
        cost, missing = position.unit(block).cost, max(0, FULL_STEPS - block.steps)
        return min(missing, points // cost) if cost else 0

    found = ProductionChoices({}, {}, {}, {})
    for block in position.blocks:
        unit = position.unit(block)
        if steps := repairable(block, pp.get(block.hex, 0)):
            found.repairs[block.id] = steps
        if unit.arm is Arm.RESOURCE and block.hex in pp:
            found.resources[block.id] = block.steps * position.map.cities[block.hex]
        if UnitTrait.CONVERTS_TO_STEPS in unit.notes:
            needy = {
                each.id: steps
                for each in position.stack(block.hex, Arm.ARMY)
                if each.unit != block.unit and (steps := repairable(each, block.steps))
            }
            if needy:
                found.resupplies[block.id] = needy
    for hex, points in pp.items():
        at_home = position.map.settlements[hex].home is position.side
        if at_home and (units := affordable(position, hex, points)):
            found.builds[hex] = units
    return found


def affordable(position: Position, hex: str, points: int) -> dict[str, int]:
    """The units that could be placed here, with the most steps that the points would buy."""
    return {
        id: min(FULL_STEPS, points // cost)
        for id in position.terms.units
        if 0 < (cost := position.tables.units[id].cost) <= points
        and not position.why_not_place(id, hex)
    }


def producing(state: Theater, side: Side) -> dict[str, int]:
    """The PP that each of a side's cities can spend now."""
    sources, points = supply(position_of(state, side)).sources, funds(state.forces[side])
    return {hex: points[hex] for hex in sources if hex in points and hex not in state.stopped}


def collect(game: TheaterTransition, side: Side) -> None:
    """Begin production: each source city gains its PP, and each resource town a step."""
    state, position = game.state, game.position(side)
    city_pp = {hex: pp for hex, pp in state.forces[side].city_pp.items() if position.friendly(hex)}
    for hex in supply(position).sources:
        if hex not in state.stopped:
            city_pp[hex] = city_pp.get(hex, 0) + state.map.cities[hex]
    game.put_force(side, evolve(game.force(side), city_pp=city_pp))
    for hex, place in state.map.settlements.items():
        if place.resource and position.friendly(hex):
            _gather_resource(game, side, hex)


def _gather_resource(game: TheaterTransition, side: Side, hex: str) -> None:
    position = game.position(side)
    unit = next(
        (id for id, each in position.tables.units.items() if each.arm is Arm.RESOURCE), None
    )
    if growing := [each for each in position.stack(hex, Arm.RESOURCE) if each.steps < FULL_STEPS]:
        game.set_steps(growing[0], growing[0].steps + 1)
    elif unit and position.in_pool(unit) > 0:
        game.add(position.new_block(unit, 1, hex))
    else:
        return
    game.tell(side, "ResourceGathered", f"{position.map.place(hex)} gathers a step of Resources.")


def discard_unspent(game: TheaterTransition, side: Side) -> None:
    """End production. Only a city's own PP can be saved, and only with the option on."""
    saved = game.force(side).city_pp if game.state.options.city_saving else {}
    game.put_force(side, evolve(game.force(side), city_pp=saved, resource_pp={}))


def production_ask(state: Theater, side: Side) -> Ask:
    position, pp = position_of(state, side), producing(state, side)
    available, offers = production_choices(position, pp), []
    if available.repairs:
        offers.append(
            Offer("repair", "Repair", key="r", form=partial(_ask_repair, position, available))
        )
    if available.builds:
        offers.append(
            Offer("build", "Build", key="b", form=partial(_ask_build, position, available))
        )
    if available.resupplies:
        form = partial(_ask_resupply, position, available)
        offers.append(Offer("resupply", "Spend a Supply block", key="s", form=form))
    if available.resources:
        form = partial(_ask_cash, position, available)
        offers.append(Offer("cash", "Turn a Resource into PP", key="p", form=form))
    fate = "saved" if state.options.city_saving else "lost"
    unspent = f"{sum(pp.values())} unspent PP {fate}" if any(pp.values()) else ""
    offers.append(ending(side, "End production", unspent, _waste_warning(state, position, pp)))
    left = ", ".join(f"{state.map.settlements[hex].name} {points}" for hex, points in pp.items())
    lines = [f"PP to spend: {left or 'none'}."]
    return Ask("production", side.value, "Production", offers, lines, "war-production")


def _waste_warning(state: Theater, position: Position, pp: Mapping[str, int]) -> str:
    """Only about points that could still buy something."""
    available = production_choices(position, pp)
    able = {*available.builds, *(position.block(id).hex for id in available.repairs)}
    at_stake = state.forces[position.side].resource_pp if state.options.city_saving else pp
    wasted = [f"{n} PP at {state.map.place(h)}" for h, n in at_stake.items() if n and h in able]
    return f"Unspent, and about to be lost: {listing(wasted)}." if wasted else ""


def _pick_block(
    position: Position, questions: Questions, id: str, among: Mapping[str, object]
) -> Block:
    labels = {each: position.label(position.block(each)) for each in among}
    return position.block(questions.pick(id, id.capitalize(), labels, leads=True))


def pick_unit(position: Position, questions: Questions, most: Mapping[str, int]) -> tuple[str, int]:
    units = position.tables.units
    labels = {id: f"{units[id].name} ({units[id].cost} PP a step)" for id in most}
    unit = questions.pick("unit", "Unit", labels, leads=True)
    steps, cost = _ask_steps(questions, units[unit], most[unit])
    questions.note(f"It costs {cost} PP.")
    return unit, steps


def _pay(game: TheaterTransition, side: Side, hex: str, cost: int) -> None:
    """Spend the PP from Resources first, since they cannot be saved."""
    force = game.force(side)
    from_resources = min(cost, force.resource_pp.get(hex, 0))
    city_pp = {**force.city_pp, hex: force.city_pp[hex] - (cost - from_resources)}
    resource_pp = {**force.resource_pp, hex: force.resource_pp.get(hex, 0) - from_resources}
    game.put_force(side, evolve(force, city_pp=city_pp, resource_pp=resource_pp))


def _add_steps(game: TheaterTransition, position: Position, block: Block, steps: int) -> None:
    game.set_steps(block, block.steps + steps)
    game.tell(block.side, "BlockRepaired", f"{position.label(block)} gains {count(steps, 'step')}.")


def _ask_steps(questions: Questions, unit: Unit, most: int) -> tuple[int, int]:
    """The steps, and their cost."""
    steps = questions.number("steps", "Steps", most, 1, most)
    return steps, steps * unit.cost


def _ask_repair(position: Position, available: ProductionChoices, questions: Questions) -> Effect:
    block = _pick_block(position, questions, "block", available.repairs)
    steps, cost = _ask_steps(questions, position.unit(block), available.repairs[block.id])
    questions.note(f"It costs {cost} PP.")

    def repair(game: TheaterTransition) -> None:
        _pay(game, block.side, block.hex, cost)
        _add_steps(game, position, block, steps)

    return repair


def _ask_build(position: Position, available: ProductionChoices, questions: Questions) -> Effect:
    hex = questions.pick(
        "hex", "City", {h: position.map.place(h) for h in available.builds}, leads=True
    )
    unit, steps = pick_unit(position, questions, available.builds[hex])
    block = position.new_block(unit, steps, hex)

    def build(game: TheaterTransition) -> None:
        _pay(game, block.side, hex, steps * position.unit(block).cost)
        game.add(block)
        game.tell(block.side, "BlockBuilt", f"{position.label(block)} is built.")

    return build


def _ask_resupply(position: Position, available: ProductionChoices, questions: Questions) -> Effect:
    depot = _pick_block(position, questions, "supply", available.resupplies)
    block = _pick_block(position, questions, "block", available.resupplies[depot.id])
    steps, cost = _ask_steps(
        questions, position.unit(block), available.resupplies[depot.id][block.id]
    )
    questions.note(f"The Supply block loses {count(cost, 'step')}.")

    def resupply(game: TheaterTransition) -> None:
        game.set_steps(depot, depot.steps - cost)
        _add_steps(game, position, block, steps)

    return resupply


def _ask_cash(position: Position, available: ProductionChoices, questions: Questions) -> Effect:
    block = _pick_block(position, questions, "block", available.resources)
    points = available.resources[block.id]
    questions.note(f"It yields {points} PP, to be spent there now.")

    def cash(game: TheaterTransition) -> None:
        force = game.force(block.side)
        resource_pp = {**force.resource_pp, block.hex: force.resource_pp.get(block.hex, 0) + points}
        game.put_force(block.side, evolve(force, resource_pp=resource_pp))
        game.set_steps(block, 0)
        game.tell(block.side, "ResourceSpent", f"{position.label(block)} yields {points} PP.")

    return cash
