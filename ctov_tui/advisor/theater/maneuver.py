"""A turn of movement by `hard`. Each task in turn takes the blocks that it needs."""

from ctov_tui.advisor.theater.appraisal import Appraisal
from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.fleet import landing_place, rebase, repair_value, sail
from ctov_tui.advisor.theater.needs import Needs
from ctov_tui.advisor.theater.plan import FAR, Plan
from ctov_tui.advisor.theater.weights import WEIGHTS
from ctov_tui.theater.model.state import Block, MoveKind
from ctov_tui.theater.model.tables import FULL_STEPS, Arm, UnitTrait
from ctov_tui.theater.rules.movement import BlockMove, after_move
from ctov_tui.theater.views.view import TheaterView

Attackers = list[tuple[Block, BlockMove]]

_LEANING = 0.4


def plan_movement(view: TheaterView, chance: SeededChance) -> Answer:
    planner = _MovementPlanner(view, chance)
    planner.garrison()
    planner.occupy()
    planner.attack()
    planner.reinforce()
    planner.work_on_supply()
    planner.ship_resources()
    planner.advance()
    sail(view, planner.plan, planner.appraisal, planner.appeal)
    rebase(view, planner.plan, planner.appraisal)
    return planner.plan.answer()


class _MovementPlanner:
    def __init__(self, view: TheaterView, chance: SeededChance) -> None:
        self.view, self.plan, self.appraisal = view, Plan(view), Appraisal(view)
        self.overseas = Needs(view, chance).overseas
        self.appeal: dict[str, float] = {}
        """How attractive a target each city that it does not hold is."""
        for hex in self.plan.objectives:
            # It differs from game to game, so that an opponent cannot learn where it attacks.
            value = self.appraisal.hex_value(hex) * (1 + _LEANING * chance.leaning(hex))
            self.appeal[hex] = value / (1 + WEIGHTS.defender_deters * self.appraisal.defenders(hex))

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
            if self._station(block, hex):
                return

    def _send_caretaker(self, hex: str) -> bool:
        """Any block holds a conquest. Leave it to the one that a landing needs least."""
        plan, view = self.plan, self.view
        spare = [b for b in (*plan.free(Arm.NAVAL), *plan.free(Arm.AIR)) if not view.unit(b).deck]
        spare += [b for b in plan.free(Arm.ARMY) if not view.unit(b).invasion]

        def cost(block: Block) -> float:
            unit = view.unit(block)
            if unit.arm is Arm.ARMY and not unit.airdrop:
                return block.hex != hex  # It is of no other use on an island.
            return block.steps * (unit.ground + unit.airdrop + unit.naval / 3) + (block.hex != hex)

        return any(self._station(block, hex) for block in sorted(spare, key=cost))

    def _station(self, block: Block, hex: str) -> bool:
        if block.hex == hex:
            self.plan.hold(block)
        elif move := self.plan.legal(block, hex):
            self.plan.order(block, move)
        else:
            return False
        return True

    def _own_places(self) -> list[str]:
        held = (hex for hex in self.view.map.settlements if self.view.friendly(hex))
        return sorted(held, key=lambda hex: -self.appraisal.hex_value(hex))

    def garrison(self) -> None:
        """Hold threatened cities, and conquests that would revert if they were left empty."""
        for hex in self._own_places():
            place, threat = self.view.map.settlements[hex], self.appraisal.threat(hex)
            conquered = place.home is not self.view.side
            quiet = conquered and threat < WEIGHTS.threat_for_an_army and self.overseas
            if place.value and quiet and self._send_caretaker(hex):
                continue
            needed = conquered or threat >= WEIGHTS.threat_for_a_garrison
            if (place.value and needed) or (conquered and place.resource):
                self._send_army(hex, sturdy=threat > 1)
            if place.value and threat >= WEIGHTS.threat_for_two_before_attacks:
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
            hex: appraisal.hex_value(hex) + WEIGHTS.route_opened * appraisal.own_supply_gained(hex)
            for hex in self.view.enemy
            if any(hex in plan.moves(block) for block in blocks)
        }
        while stakes:
            attacks = {hex: self._best_attack(hex, stake) for hex, stake in stakes.items()}
            stakes = {hex: stakes[hex] for hex in stakes if attacks[hex][0] > WEIGHTS.least_attack}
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
                value -= WEIGHTS.attacker * len(attackers)
                if value > best[0]:
                    best = (value, list(attackers))
        return best

    def reinforce(self) -> None:
        """Give a second army to each threatened city that has only one."""
        for hex in self.view.map.cities:
            ours = self.plan.armies(hex) == 1 and hex not in self.view.enemy
            if ours and self.appraisal.threat(hex) >= WEIGHTS.threat_for_two:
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
        for posts, least in ((cuts, WEIGHTS.least_cut), (guards, WEIGHTS.least_guard)):
            hex = max(posts, key=lambda each: posts[each] - appraisal.threat(each), default="")
            if hex and posts[hex] - appraisal.threat(hex) / 2 >= least:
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
        if self.overseas:
            return landing_place(self.view, self.plan, self.appeal)

        def prospects(goal: str) -> float:
            distances = (self._distances(b, goal).get(b.hex, FAR) for b in armies)
            return self.appeal[goal] * sum(1 / (2 + far) ** 2 for far in distances)

        return max(self.appeal, key=prospects, default="")

    def _distances(self, block: Block, goal: str) -> dict[str, int]:
        return self.plan.distances_to(goal, bool(self.view.unit(block).invasion))

    def _goal(self, block: Block, main: str) -> dict[str, int]:
        """Distances to where this army should be heading."""
        plan, appraisal, unit = self.plan, self.appraisal, self.view.unit(block)
        appeal = {
            h: a * (WEIGHTS.main_effort if h == main else 1)
            for h, a in self.appeal.items()
            if not plan.armies(h)
        }
        for hex in self.view.map.cities:
            threat = appraisal.threat(hex)
            shortfall = min(2, threat + 1) - plan.armies(hex)
            if self.overseas and unit.invasion and not threat:
                continue
            if hex not in appeal and shortfall > 0:
                relief = WEIGHTS.relieving_a_city * appraisal.hex_value(hex) * shortfall
                exposed = threat or self.view.map.settlements[hex].home is not self.view.side
                appeal[hex] = relief if exposed else 0
        for hex in plan.ports:
            # If a Marine holds a port, another army should take over so that it can invade again.
            if any(self.view.unit(each).invasion for each in plan.held.get(hex, ())):
                appeal[hex] = 0 if self.view.unit(block).invasion else appraisal.hex_value(hex)
        sails = self.view.at_sea(block.hex) or (self.overseas and unit.invasion)
        if block.steps <= FULL_STEPS // 2 and sails:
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
        worth = WEIGHTS.company * friends - WEIGHTS.hex_nearer * max(1, goal.get(hex, FAR) + 0.5)
        if goal.get(hex) == 1 and not friends:
            worth += WEIGHTS.next_to_goal  # One more hexside to attack over.
        if land and hex not in appraisal.supply.supplied:
            worth -= WEIGHTS.unsupplied
        if hex in appraisal.supply.sources and not appraisal.last_turn:
            worth += WEIGHTS.repair * repair_value(view, plan, block, hex)
            if friends and view.map.settlements[hex].home is view.side:
                # It would take the room in which a new block could be built.
                worth -= WEIGHTS.crowding_a_city
        worth -= WEIGHTS.exposure * max(
            0.0, appraisal.threat(hex) - 1.5 * friends - block.steps / 3
        )
        if land and view.tables.terrain[land].double_defense:
            worth += WEIGHTS.cover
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
