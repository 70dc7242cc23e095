"""A turn of movement by `hard`. Each task in turn takes the blocks that it needs."""

from ctov_tui.advisor.theater.appraisal import Appraisal
from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.plan import FAR, Plan
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.state import Block, MoveKind
from ctov_tui.theater.model.tables import FULL_STEPS, Arm, UnitTrait
from ctov_tui.theater.rules.movement import BlockMove, after_move
from ctov_tui.theater.views.view import TheaterView

Attackers = list[tuple[Block, BlockMove]]

_LEAST_ATTACK_VALUE = 1.0
_COST_PER_ATTACKER = 0.4
_LEAST_ROUTE_VALUE = 4
"""What cutting or guarding a supply route must be worth, for an army to be sent."""


def plan_movement(view: TheaterView, chance: SeededChance) -> Answer:
    planner = _MovementPlanner(view, chance)
    planner.garrison()
    planner.occupy()
    planner.attack()
    planner.reinforce()
    planner.work_on_supply()
    planner.ship_resources()
    planner.advance()
    planner.sail()
    planner.rebase()
    return planner.plan.answer()


class _MovementPlanner:
    def __init__(self, view: TheaterView, chance: SeededChance) -> None:
        self.view, self.plan, self.appraisal = view, Plan(view), Appraisal(view)
        self.appeal: dict[str, float] = {}
        """How attractive a target each city that it does not hold is."""
        for hex in self.plan.objectives:
            # Slightly random, so that an opponent cannot learn where it always attacks.
            value = self.appraisal.hex_value(hex) * (1 + chance.below(100) / 500)
            self.appeal[hex] = value / (1 + self.appraisal.defenders(hex))

    def _send_army(self, hex: str, *, sturdy: bool = False) -> None:
        """Put one more army here: the best defender if `sturdy`, else the one needed least."""
        plan, view = self.plan, self.view

        def cost(block: Block) -> float:
            unit = view.unit(block)
            needed_elsewhere = 2 * (unit.cost - 1)
            if unit.invasion and plan.ports:
                needed_elsewhere += 2
            rating = unit.ground + 1 if UnitTrait.G3_DEFENDING_CITIES in unit.notes else unit.ground
            defense = block.steps * rating / 3
            total = needed_elsewhere - defense if sturdy else needed_elsewhere + defense / 2
            return total if block.hex == hex else total + 1.5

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
        """Hold threatened cities, and conquests that would revert if they were left empty."""
        for hex in self._own_places():
            place, threat = self.view.map.settlements[hex], self.appraisal.threat(hex)
            conquered = place.home is not self.view.side
            if (place.value and (conquered or threat)) or (conquered and place.resource):
                self._send_army(hex, sturdy=threat > 1)
            if place.value and threat >= 3:
                self._send_army(hex, sturdy=True)

    def occupy(self) -> None:
        """Take the valuable settlements that nobody defends."""
        view = self.view
        available = [
            h for h in view.map.settlements if h not in view.enemy and not view.friendly(h)
        ]
        for hex in sorted(available, key=lambda hex: -self.appraisal.hex_value(hex)):
            if self.appraisal.hex_value(hex) >= 3:
                self._send_army(hex, sturdy=self.appraisal.threat(hex) > 1)

    def attack(self) -> None:
        """Order the best attack, and repeat with the blocks left until none is worth making."""
        plan, appraisal = self.plan, self.appraisal
        blocks = [*plan.free(Arm.ARMY), *plan.free(Arm.NAVAL), *plan.free(Arm.AIR)]
        stakes = {
            hex: appraisal.hex_value(hex) + 2 * appraisal.own_supply_gained(hex)
            for hex in self.view.enemy
            if any(hex in plan.moves(block) for block in blocks)
        }
        while stakes:
            attacks = {hex: self._best_attack(hex, stake) for hex, stake in stakes.items()}
            stakes = {hex: stakes[hex] for hex in stakes if attacks[hex][0] > _LEAST_ATTACK_VALUE}
            if stakes:
                target = max(stakes, key=lambda hex: attacks[hex][0])
                del stakes[target]
                for block, move in attacks[target][1]:
                    plan.order(block, move)

    def _best_attack(self, hex: str, stake: float) -> tuple[float, Attackers]:
        """The value of the best attack on a hex by the blocks still free, and who makes it."""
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
        attackers: Attackers = []
        best: tuple[float, Attackers] = (0.0, [])
        for block in sorted(able, key=lambda each: -appraisal.expected_hits(each, hex)):
            if move := plan.legal(block, hex, trial):
                attackers.append((block, move))
                trial = after_move(trial, block, move)
                value = appraisal.attack_value(hex, attackers, stake)
                value -= _COST_PER_ATTACKER * len(attackers)
                if value > best[0]:
                    best = (value, list(attackers))
        return best

    def reinforce(self) -> None:
        """Give a second army to each threatened city that has only one."""
        for hex in self.view.map.cities:
            ours = self.plan.armies(hex) == 1 and hex not in self.view.enemy
            if ours and self.appraisal.threat(hex) >= 1.5:
                self._send_army(hex, sturdy=True)

    def work_on_supply(self) -> None:
        """Stand on the enemy's routes, and on those of its own that the enemy could cut."""
        plan, appraisal, view = self.plan, self.appraisal, self.view
        if appraisal.last_turn:
            return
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
        for posts in (cuts, guards):
            hex = max(posts, key=lambda each: posts[each] - appraisal.threat(each), default="")
            if hex and posts[hex] - appraisal.threat(hex) / 2 >= _LEAST_ROUTE_VALUE:
                self._send_army(hex, sturdy=True)

    def ship_resources(self) -> None:
        """Move Resources to the most valuable source city, preferring a home one."""
        map, worth = self.view.map, dict[str, float]()
        for hex in self.appraisal.supply.sources:
            at_home = map.settlements[hex].home is self.view.side
            worth[hex] = map.cities[hex] + 1 if at_home else map.cities[hex]
        for block in self.plan.free(Arm.RESOURCE):
            if block.steps > 1 or self.appraisal.threat(block.hex) > 1:
                self.plan.go_to_best(block, worth)

    def _main_effort(self) -> str:
        """The one city that the whole army is best placed to take."""
        armies = [b for b in self.view.blocks if self.view.unit(b).arm is Arm.ARMY]

        def prospects(goal: str) -> float:
            distances = (self._distances(b, goal).get(b.hex, FAR) for b in armies)
            return self.appeal[goal] * sum(1 / (2 + far) ** 2 for far in distances)

        return max(self.appeal, key=prospects, default="")

    def _distances(self, block: Block, goal: str) -> dict[str, int]:
        return self.plan.distances_to(goal, bool(self.view.unit(block).invasion))

    def _goal(self, block: Block, main: str) -> dict[str, int]:
        """Distances to where this army should be heading."""
        plan, appraisal = self.plan, self.appraisal
        appeal = {
            h: a * (2.5 if h == main else 1) for h, a in self.appeal.items() if not plan.armies(h)
        }
        for hex in self.view.map.cities:
            threat = appraisal.threat(hex)
            shortfall = min(2, threat + 1) - plan.armies(hex)
            if hex not in appeal and shortfall > 0:
                exposed = threat or self.view.map.settlements[hex].home is not self.view.side
                appeal[hex] = appraisal.hex_value(hex) * shortfall / 3 if exposed else 0
        for hex in plan.ports:
            # If a Marine holds a port, another army should take over so that it can invade again.
            if any(self.view.unit(each).invasion for each in plan.held.get(hex, ())):
                appeal[hex] = 0 if self.view.unit(block).invasion else appraisal.hex_value(hex)
        if block.steps <= FULL_STEPS // 2 and self.view.at_sea(block.hex):
            # Too weak to land against anybody, and nothing is repaired at sea.
            appeal = {hex: 1.0 for hex in plan.ports if hex in appraisal.supply.sources} or appeal
        distances = {hex: self._distances(block, hex) for hex in appeal if appeal[hex]}
        reachable = [hex for hex in distances if block.hex in distances[hex]]
        goal = max(
            reachable, key=lambda h: appeal[h] / (2 + distances[h][block.hex]) ** 2, default=""
        )
        return distances.get(goal, {})

    def advance(self) -> None:
        """Move every remaining army towards its goal."""
        plan, main = self.plan, self._main_effort()
        goals = {block: self._goal(block, main) for block in plan.free(Arm.ARMY)}
        # Those in front go first, and leave room behind them.
        for block in sorted(goals, key=lambda each: goals[each].get(each.hex, FAR)):
            hexes = (h for h in (block.hex, *plan.moves(block)) if h not in self.view.enemy)
            plan.go_to_best(
                block, {h: self._army_position_value(block, h, goals[block]) for h in hexes}
            )

    def _army_position_value(self, block: Block, hex: str, goal: dict[str, int]) -> float:
        """How good a place to end its move the hex is. `goal` gives the distances to its goal."""
        view, appraisal, plan = self.view, self.appraisal, self.plan
        unit, land, friends = view.unit(block), view.map.hexes[hex].land, plan.armies(hex)
        worth = -0.6 * max(1, goal.get(hex, FAR) + 0.5)
        if land and hex not in appraisal.supply.supplied:
            worth -= 3
        if hex in appraisal.supply.sources and not appraisal.last_turn:
            worth += self._repair_value(block, hex)
            if friends and view.map.settlements[hex].home is view.side:
                # It would take the room in which a new block could be built.
                worth -= 1.5
        worth -= 0.35 * max(0.0, appraisal.threat(hex) - 1.5 * friends - block.steps / 3)
        if land and view.tables.terrain[land].double_defense:
            worth += 0.3
        if hex in view.map.settlements and not friends and view.control.get(hex) is not view.side:
            worth += min(3, appraisal.hex_value(hex)) / 2
        if UnitTrait.CONVERTS_TO_STEPS in unit.notes:
            worth += sum(FULL_STEPS - each.steps for each in plan.held.get(hex, ())) / 2
            if not friends and appraisal.threat(hex) > 0:
                worth -= 2
        if hex != block.hex and plan.moves(block)[hex][0].by is MoveKind.AIRDROP:
            worth -= 3
        if unit.airdrop and view.land_capacity(hex):
            worth += 1.5
        return worth

    def _repair_value(self, block: Block, city: str) -> float:
        affordable = self.view.map.cities[city] // max(1, self.view.unit(block).cost)
        missing = max(0, FULL_STEPS - block.steps)
        urgency = 1.0 if missing > 1 else 0.5
        return min(missing, affordable) * urgency / (1 + self.plan.armies(city))

    def sail(self) -> None:
        """The fleet gathers off the port that is to be taken next, and covers armies at sea."""
        plan, view, appraisal = self.plan, self.view, self.appraisal
        ships = plan.free(Arm.NAVAL)
        waters = {hex: view.map.distances(hex, afloat=True) for hex in self.appeal}
        marines = [b for b in plan.view.blocks if view.unit(b).invasion and view.at_sea(b.hex)]

        def prospects(port: str) -> float:
            # Marines count double.
            near = (waters[port].get(block.hex, FAR) for block in (*ships, *marines, *marines))
            return self.appeal[port] * sum(1 / (2 + far) ** 2 for far in near)

        ports = [hex for hex in waters if view.map.hexes[hex].port]
        goal = waters.get(max(ports, key=prospects, default=""), {})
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
                        worth[hex] += 1.5 * self._repair_value(block, hex)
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
                if not plan.armies(hex):
                    worth[hex] -= appraisal.threat(hex)
                if hex not in appraisal.supply.supplied and not plan.view.carrier_capacity(hex):
                    worth[hex] -= 3
                if not plan.view.can_base_all(hex, [view.unit(block)]):
                    worth[hex] -= 5
                if hex in appraisal.supply.sources:
                    worth[hex] += 2 * self._repair_value(block, hex)
            plan.go_to_best(block, worth)
