"""How `hard` spends its points: on its deployment, and in each production."""

from collections import Counter

from ctov_tui.advisor.theater.appraisal import Appraisal
from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.needs import Needs
from ctov_tui.advisor.theater.weights import WEIGHTS
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.state import Block
from ctov_tui.theater.model.tables import FULL_STEPS, Arm, UnitTrait
from ctov_tui.theater.rules.deployment import CITY_GARRISON, home_settlements, placements
from ctov_tui.theater.rules.production import production_choices
from ctov_tui.theater.views.view import TheaterView

_PRICES = [step / 10 for step in range(0, 60, 2)]


def deploy(view: TheaterView, prompt: Prompt, chance: SeededChance) -> Answer:
    """One block at a time, the most valuable first, so that it has the pick of the places."""
    available = placements(view, view.budget)
    if not available:
        return ("done" if any(each.id == "done" for each in prompt.options) else "ready"), {}
    needs = Needs(view, chance)
    buyable = {id for units in available.values() for id in units}
    lists = (_shopping_list(view, chance, buyable, price) for price in _PRICES)
    costs = {id: view.tables.units[id].cost for id in buyable}
    wanted = next(
        (each for each in lists if FULL_STEPS * sum(map(costs.__getitem__, each)) <= view.budget),
        [],
    )
    id = max(wanted, key=needs.worth, default="") or max(
        sorted(buyable), key=lambda id: needs.worth(id) / costs[id]
    )
    hexes = [hex for hex, units in available.items() if id in units]
    hex = max(hexes, key=lambda hex: _suitability(view, chance, id, hex))
    return "place", {"hex": hex, "unit": id}


def _shopping_list(
    view: TheaterView, chance: SeededChance, buyable: set[str], price: float
) -> list[str]:
    """The full blocks for which there is room, and whose steps are worth `price` for each point.

    Room is scarce as well as points. The lower the price, the costlier the blocks that fill it.
    """
    needs, units, room = Needs(view, chance), view.tables.units, Counter[Arm]()
    for hex in home_settlements(view):
        for arm in (Arm.ARMY, Arm.NAVAL, Arm.AIR):
            limit = view.land_capacity(hex) if arm is Arm.AIR else view.stacking_limit(hex, arm)
            room[arm] += limit - len(view.stack(hex, arm))
    gains = {id: needs.worth(id) - price * units[id].cost for id in sorted(buyable)}
    wanted: list[str] = []
    while gains and gains[id := max(gains, key=gains.__getitem__)] > 0:
        if room[units[id].arm] > 0 and needs.own[id] < units[id].pool:
            room[units[id].arm] -= 1
            needs.own[id] += 1
            wanted.append(id)
            gains[id] = needs.worth(id) - price * units[id].cost
        else:
            del gains[id]
    return wanted


def _suitability(view: TheaterView, chance: SeededChance, id: str, hex: str) -> float:
    unit, is_city = view.tables.units[id], hex in view.map.cities
    goals = [each for each in view.map.cities if view.control.get(each) is not view.side]
    worth = chance.below(100) / 50 - min((distance(hex, each) for each in goals), default=0)
    if is_city and len(view.at(hex)) < CITY_GARRISON:
        # Once points run short, the cities that the rules insist on come before all else.
        short = sum(
            max(0, CITY_GARRISON - len(view.at(h)))
            for h in home_settlements(view)
            if h in view.map.cities
        )
        worth += 100 if view.budget <= 2 * FULL_STEPS * (short + 1) else 1
    if UnitTrait.G3_DEFENDING_CITIES in unit.notes and is_city:
        worth += 2
    if view.map.hexes[hex].port:
        worth += 10 if unit.invasion else 0
    if UnitTrait.CARRIER_BASED in unit.notes:
        worth += 3 * (view.carrier_capacity(hex) - len(view.aboard(hex)))
    return worth


def produce(view: TheaterView, chance: SeededChance) -> Answer:
    available, needs = production_choices(view, view.funds), Needs(view, chance)
    repairs = [view.block(id) for id in available.repairs]
    for id in available.resources:
        hex = view.block(id).hex
        if hex in available.builds or any(each.hex == hex for each in repairs):
            return "cash", {"block": id}

    def urgency(block: Block) -> tuple[bool, int, int]:
        unit = view.unit(block)
        return not (needs.overseas and unit.invasion), unit.cost, block.steps

    for block in sorted(repairs, key=urgency):
        if view.unit(block).ground or view.unit(block).naval:
            return "repair", {"block": block.id}
    for hex, units in available.builds.items():
        worth = {id: _worth_building(needs, hex, id, steps) for id, steps in units.items()}
        return "build", {"hex": hex, "unit": max(worth, key=worth.__getitem__)}
    if repairs:
        return "repair", {"block": repairs[0].id}
    return ("resupply" if available.resupplies else "done"), {}


def _worth_building(needs: Needs, city: str, id: str, steps: int) -> float:
    view, unit = needs.view, needs.view.tables.units[id]
    # A new block grows by repairs, so with time left a first step is a share of a whole block.
    turns_left = view.terms.turns - view.turn
    worth = needs.worth(id) * (steps + WEIGHTS.growth * min(1.0, turns_left / 6))
    if unit.arm is Arm.ARMY and Appraisal(view).threat(city):
        return 1.5 * needs.worth(id) * steps + worth
    return worth
