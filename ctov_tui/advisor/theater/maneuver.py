"""A turn of movement by `hard`: hold what matters, mass for attacks, then close up."""

from ctov_tui.advisor.theater.appraisal import Appraisal
from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.plan import FAR, Plan
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.state import Block, MoveKind
from ctov_tui.theater.model.tables import FULL_STEPS, Arm, UnitTrait
from ctov_tui.theater.rules.movement import BlockMove, after_move
from ctov_tui.theater.views.view import TheaterView

Party = list[tuple[Block, BlockMove]]

_WORTH_ATTACKING = 1.0
_WORTH_A_BLOCK = 0.4
_WORTH_A_POST = 4


def plan_movement(view: TheaterView, chance: SeededChance) -> Answer:
    staff = _MovementPlanner(view, chance)
    staff.garrison()
    staff.occupy()
    staff.attack()
    staff.reinforce()
    staff.work_on_supply()
    staff.ship_resources()
    staff.close_up()
    staff.sail()
    staff.rebase()
    return staff.plan.answer()


class _MovementPlanner:
    def __init__(self, view: TheaterView, chance: SeededChance) -> None:
        self.view, self.plan, self.appraisal = view, Plan(view), Appraisal(view)
        # A little caprice, so that an opponent cannot learn where the blow always falls.
        self.appeal = {
            hex: self.appraisal.hex_value(hex)
            * (1 + chance.below(100) / 500)
            / (1 + self.appraisal.defenders(hex))
            for hex in self.plan.objectives
        }

    def _post(self, hex: str, *, sturdy: bool = False) -> None:
        """Put one more army here: the one that is missed least, or that defends best."""
        plan, view = self.plan, self.view

        def cost(block: Block) -> float:
            unit = view.unit(block)
            keen = 2 * bool(unit.invasion and plan.ports) + 2 * (unit.cost - 1)
            fit = block.steps * (unit.ground + (UnitTrait.G3_DEFENDING_CITIES in unit.notes)) / 3
            return keen + (-fit if sturdy else fit / 2) + 1.5 * (block.hex != hex)

        for block in sorted(plan.free(Arm.ARMY), key=cost):
            if block.hex == hex:
                plan.hold(block)
                return
            if move := plan.legal(block, hex):
                plan.order(block, move)
                return

    def _own_places(self) -> list[str]:
        held = (hex for hex in self.view.map.settlements if self.view.friendly(hex))
        return sorted(held, key=lambda hex: -self.appraisal.hex_value(hex))

    def garrison(self) -> None:
        for hex in self._own_places():
            place, threat = self.view.map.settlements[hex], self.appraisal.threat(hex)
            conquered = place.home is not self.view.side
            if (place.value and (conquered or threat)) or (conquered and place.resource):
                self._post(hex, sturdy=threat > 1)
            if place.value and threat >= 3:
                self._post(hex, sturdy=True)

    def occupy(self) -> None:
        view = self.view
        available = [
            h for h in view.map.settlements if h not in view.enemy and not view.friendly(h)
        ]
        for hex in sorted(available, key=lambda hex: -self.appraisal.hex_value(hex)):
            if self.appraisal.hex_value(hex) >= 3:
                self._post(hex, sturdy=self.appraisal.threat(hex) > 1)

    def attack(self) -> None:
        plan, appraisal = self.plan, self.appraisal
        blocks = [*plan.free(Arm.ARMY), *plan.free(Arm.NAVAL), *plan.free(Arm.AIR)]
        stakes = {
            hex: appraisal.hex_value(hex) + 2 * appraisal.own_supply_gained(hex)
            for hex in self.view.enemy
            if any(hex in plan.moves(block) for block in blocks)
        }
        while stakes:
            parties = {hex: self._party(hex, stake) for hex, stake in stakes.items()}
            stakes = {h: stake for h, stake in stakes.items() if parties[h][0] > _WORTH_ATTACKING}
            if stakes:
                target = max(stakes, key=lambda hex: parties[hex][0])
                del stakes[target]
                for block, move in parties[target][1]:
                    plan.order(block, move)

    def _party(self, hex: str, stake: float) -> tuple[float, Party]:
        """The best attack on a hex by the blocks still free, and its worth."""
        plan, appraisal, trial = self.plan, self.appraisal, self.plan.view
        able = [
            block
            for arm in (Arm.ARMY, Arm.NAVAL, Arm.AIR)
            for block in plan.free(arm)
            if hex in plan.moves(block)
            and appraisal.expected_hits(block, hex)
            and not trial.unit(block).deck
            if block.steps > 1 or arm is Arm.ARMY
        ]
        party: Party = []
        best: tuple[float, Party] = (0.0, [])
        for block in sorted(able, key=lambda each: -appraisal.expected_hits(each, hex)):
            if move := plan.legal(block, hex, trial):
                party.append((block, move))
                trial = after_move(trial, block, move)
                worth = appraisal.attack(hex, party, stake) - _WORTH_A_BLOCK * len(party)
                if worth > best[0]:
                    best = (worth, list(party))
        return best

    def reinforce(self) -> None:
        for hex in self.view.map.cities:
            ours = self.plan.armies(hex) == 1 and hex not in self.view.enemy
            if ours and self.appraisal.threat(hex) >= 1.5:
                self._post(hex, sturdy=True)

    def work_on_supply(self) -> None:
        """Stand on the enemy's routes, and on those of its own that the enemy could cut."""
        plan, appraisal, view = self.plan, self.appraisal, self.view
        near = {hex for block in plan.free(Arm.ARMY) for hex in (block.hex, *plan.moves(block))}
        near = {
            h for h in near if h not in view.enemy and not view.at_sea(h) and not plan.armies(h)
        }
        held = [hex for hex in plan.held if hex not in view.enemy]
        cuts = {
            hex: appraisal.enemy_supply_lost(hex, held)
            for hex in sorted(near & appraisal.enemy_routes)
        }
        guards = {
            h: appraisal.own_supply_lost(h)
            for h in sorted(near & appraisal.supply.routes)
            if appraisal.threat(h) >= 0.8
        }
        for posts in () if appraisal.last_turn else (cuts, guards):
            hex = max(posts, key=lambda each: posts[each] - appraisal.threat(each), default="")
            if hex and posts[hex] - appraisal.threat(hex) / 2 >= _WORTH_A_POST:
                self._post(hex, sturdy=True)

    def ship_resources(self) -> None:
        cities = self.view.map.cities
        for block in self.plan.free(Arm.RESOURCE):
            if block.steps > 1 or self.appraisal.threat(block.hex) > 1:
                homes = {
                    hex: cities[hex] + (self.view.map.settlements[hex].home is self.view.side)
                    for hex in self.appraisal.supply.sources
                }
                self.plan.go_to_best(block, {hex: float(worth) for hex, worth in homes.items()})

    def _main_effort(self) -> str:
        """The one city that the whole army is best placed to take."""
        armies = [b for b in self.view.blocks if self.view.unit(b).arm is Arm.ARMY]

        def promise(goal: str) -> float:
            marches = (self._march(b, goal).get(b.hex, FAR) for b in armies)
            return self.appeal[goal] * sum(1 / (2 + far) ** 2 for far in marches)

        return max(self.appeal, key=promise, default="")

    def _march(self, block: Block, goal: str) -> dict[str, int]:
        return self.plan.march(goal, bool(self.view.unit(block).invasion))

    def _goal(self, block: Block, main: str) -> dict[str, int]:
        """Distances to where this army should be heading."""
        plan, appraisal = self.plan, self.appraisal
        appeal = {
            h: a * (2.5 if h == main else 1) for h, a in self.appeal.items() if not plan.armies(h)
        }
        for hex in self.view.map.cities:
            if (
                hex not in appeal
                and (short := min(2, appraisal.threat(hex) + 1) - plan.armies(hex)) > 0
            ):
                exposed = (
                    appraisal.threat(hex)
                    or self.view.map.settlements[hex].home is not self.view.side
                )
                appeal[hex] = appraisal.hex_value(hex) * short / 3 if exposed else 0
        for hex in plan.ports:
            # A port held by a Marine wants an army that will free it for the next landing.
            if any(self.view.unit(each).invasion for each in plan.held.get(hex, ())):
                appeal[hex] = 0 if self.view.unit(block).invasion else appraisal.hex_value(hex)
        if block.steps <= FULL_STEPS // 2 and self.view.at_sea(block.hex):
            # Too weak to land against anybody, and nothing is repaired at sea.
            appeal = {hex: 1.0 for hex in plan.ports if hex in appraisal.supply.sources} or appeal
        marches = {hex: self._march(block, hex) for hex in appeal if appeal[hex]}
        reachable = [hex for hex in marches if block.hex in marches[hex]]
        goal = max(
            reachable, key=lambda h: appeal[h] / (2 + marches[h][block.hex]) ** 2, default=""
        )
        return marches.get(goal, {})

    def close_up(self) -> None:
        plan, main = self.plan, self._main_effort()
        goals = {block: self._goal(block, main) for block in plan.free(Arm.ARMY)}
        # Those in front go first, and leave room behind them.
        for block in sorted(goals, key=lambda each: goals[each].get(each.hex, FAR)):
            hexes = (h for h in (block.hex, *plan.moves(block)) if h not in self.view.enemy)
            plan.go_to_best(block, {h: self._footing(block, h, goals[block]) for h in hexes})

    def _footing(self, block: Block, hex: str, goal: dict[str, int]) -> float:
        view, appraisal, plan = self.view, self.appraisal, self.plan
        unit, land, friends = view.unit(block), view.map.hexes[hex].land, plan.armies(hex)
        worth = -0.6 * max(1, goal.get(hex, FAR) + 0.5)
        if land and hex not in appraisal.supply.supplied:
            worth -= 3
        if hex in appraisal.supply.sources and not appraisal.last_turn:
            worth += self._repairs(block, hex)
            building = view.map.settlements[hex].home is view.side
            worth -= 1.5 * (building and friends > 0)
        worth -= 0.35 * max(0.0, appraisal.threat(hex) - 1.5 * friends - block.steps / 3)
        worth += 0.3 * (land is not None and view.tables.terrain[land].double_defense)
        if hex in view.map.settlements and not friends and view.control.get(hex) is not view.side:
            worth += min(3, appraisal.hex_value(hex)) / 2
        if UnitTrait.CONVERTS_TO_STEPS in unit.notes:
            worth += sum(FULL_STEPS - each.steps for each in plan.held.get(hex, ())) / 2
            worth -= 2 * (not friends and appraisal.threat(hex) > 0)
        if hex != block.hex and plan.moves(block)[hex][0].by is MoveKind.AIRDROP:
            worth -= 3
        if unit.airdrop and view.land_capacity(hex):
            worth += 1.5
        return worth

    def _repairs(self, block: Block, city: str) -> float:
        affordable = self.view.map.cities[city] // max(1, self.view.unit(block).cost)
        missing = FULL_STEPS - block.steps
        return min(missing, affordable) * (0.5 + 0.5 * (missing > 1)) / (1 + self.plan.armies(city))

    def sail(self) -> None:
        """The fleet gathers off the port that is to be taken next, and covers armies at sea."""
        plan, view, appraisal = self.plan, self.view, self.appraisal
        ships = plan.free(Arm.NAVAL)
        waters = {hex: view.map.distances(hex, afloat=True) for hex in self.appeal}
        marines = [b for b in plan.view.blocks if view.unit(b).invasion and view.at_sea(b.hex)]

        def promise(port: str) -> float:
            near = (waters[port].get(block.hex, FAR) for block in (*ships, *marines, *marines))
            return self.appeal[port] * sum(1 / (2 + far) ** 2 for far in near)

        ports = [hex for hex in waters if view.map.hexes[hex].port]
        goal = waters.get(max(ports, key=promise, default=""), {})
        for block in ships:
            deck = view.unit(block).deck
            flown = any(b.moved is MoveKind.STRIKE and b.via == block.hex for b in plan.view.blocks)
            if deck and flown:
                plan.hold(block)
                continue
            worth = {}
            for hex in (block.hex, *plan.moves(block)):
                if hex not in view.enemy:
                    attendance = len(plan.held.get(hex, ()))
                    worth[hex] = (
                        -0.5 * abs(goal.get(hex, FAR) - (3 if deck else 1)) + 0.5 * attendance
                    )
                    worth[hex] -= (0.8 if deck else 0.2) * appraisal.threat(hex)
                    if hex in appraisal.supply.sources:
                        worth[hex] += 1.5 * self._repairs(block, hex)
            plan.go_to_best(block, worth)

    def rebase(self) -> None:
        """Idle aircraft go where they can be repaired, or else within reach of the enemy."""
        plan, view, appraisal = self.plan, self.view, self.appraisal
        for block in plan.free(Arm.AIR):
            worth = {}
            for hex in (block.hex, *plan.moves(block)):
                if hex in view.enemy:
                    continue
                nearest = min((distance(hex, each) for each in view.enemy), default=0)
                worth[hex] = -0.6 * max(0, nearest - view.unit(block).move + 1)
                worth[hex] -= appraisal.threat(hex) * (not plan.armies(hex))
                worth[hex] -= 3 * (
                    hex not in appraisal.supply.supplied and not plan.view.carrier_capacity(hex)
                )
                worth[hex] -= 5 * (not plan.view.can_base_all(hex, [view.unit(block)]))
                if hex in appraisal.supply.sources:
                    worth[hex] += 2 * self._repairs(block, hex)
            plan.go_to_best(block, worth)
