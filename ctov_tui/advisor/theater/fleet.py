"""Where `hard` sends the ships and aircraft that have no battle to fight."""

from ctov_tui.advisor.theater.appraisal import Appraisal
from ctov_tui.advisor.theater.plan import FAR, Plan
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.state import Block, MoveKind
from ctov_tui.theater.model.tables import FULL_STEPS, Arm
from ctov_tui.theater.views.view import TheaterView


def repair_value(view: TheaterView, plan: Plan, block: Block, city: str) -> float:
    affordable = view.map.cities[city] // max(1, view.unit(block).cost)
    missing = max(0, FULL_STEPS - block.steps)
    urgency = 1.0 if missing > 1 else 0.5
    return min(missing, affordable) * urgency / (1 + plan.armies(city))


def landing_place(view: TheaterView, plan: Plan, appeal: dict[str, float]) -> str:
    """The port that the fleet and the Marines are best placed to take."""
    ships = [b for b in view.blocks if view.unit(b).arm is Arm.NAVAL]
    marines = [b for b in view.blocks if view.unit(b).invasion and view.at_sea(b.hex)]

    def prospects(port: str) -> float:
        waters = view.map.distances(port, afloat=True)
        # Marines count double.
        near = (waters.get(block.hex, FAR) for block in (*ships, *marines, *marines))
        return appeal[port] * sum(1 / (2 + far) ** 2 for far in near)

    ports = (hex for hex in appeal if view.map.hexes[hex].port and not plan.armies(hex))
    return max(ports, key=prospects, default="")


def sail(view: TheaterView, plan: Plan, appraisal: Appraisal, appeal: dict[str, float]) -> None:
    """The fleet gathers off the port that is to be taken next, and covers armies at sea."""
    ships, port = plan.free(Arm.NAVAL), landing_place(view, plan, appeal)
    goal = view.map.distances(port, afloat=True) if port else {}
    for block in ships:
        deck = view.unit(block).deck
        flown = any(b.moved is MoveKind.STRIKE and b.via == block.hex for b in plan.view.blocks)
        if deck and flown:
            # Its aircraft are out on a strike, and need it here to land.
            plan.hold(block)
            continue
        worth = {}
        for hex in (block.hex, *plan.moves(block)):
            if hex not in view.enemy:
                off_station = abs(goal.get(hex, FAR) - (3 if deck else 1))
                worth[hex] = -0.5 * off_station + 0.5 * len(plan.held.get(hex, ()))
                worth[hex] -= (0.8 if deck else 0.2) * appraisal.threat(hex)
                if hex in appraisal.supply.sources:
                    worth[hex] += 1.5 * repair_value(view, plan, block, hex)
        plan.go_to_best(block, worth)


def rebase(view: TheaterView, plan: Plan, appraisal: Appraisal) -> None:
    """Idle aircraft go where they can be repaired, or else within reach of the enemy."""
    for block in plan.free(Arm.AIR):
        worth = {}
        for hex in (block.hex, *plan.moves(block)):
            if hex in view.enemy:
                continue
            nearest = min((distance(hex, each) for each in view.enemy), default=0)
            worth[hex] = -0.6 * max(0, nearest - view.unit(block).move + 1)
            if not plan.armies(hex):
                worth[hex] -= appraisal.threat(hex)
            if hex not in appraisal.supply.supplied and not plan.view.carrier_capacity(hex):
                worth[hex] -= 3
            if not plan.view.can_base_all(hex, [view.unit(block)]):
                worth[hex] -= 5
            if hex in appraisal.supply.sources:
                worth[hex] += 2 * repair_value(view, plan, block, hex)
        plan.go_to_best(block, worth)
