"""How `hard` judges the map: threats, the value of hexes, supply routes and likely battles.

Every value is measured in steps of infantry.
"""

from collections.abc import Sequence
from functools import cached_property
from statistics import fmean

from attrs import evolve

from ctov_tui.advisor.theater.weights import WEIGHTS
from ctov_tui.theater.battles.firepower import ROUNDS, firepower
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.state import Block, LastSeen, MoveKind
from ctov_tui.theater.model.tables import Arm, Group
from ctov_tui.theater.rules.movement import BlockMove
from ctov_tui.theater.rules.routes import Supply, supply
from ctov_tui.theater.views.view import TheaterView

_THREAT_RANGE = 3
_REPAIR_A_TURN = 0.6
"""How fast a block that was seen weak is taken to be repaired, or swapped for a sound one."""


def _threat_from(hexes: int) -> float:
    return (1.0, 1.0, 0.8, WEIGHTS.threat_from_three_hexes)[hexes]


class Appraisal:
    def __init__(self, view: TheaterView) -> None:
        self.view = view
        self.supply = supply(view)
        self.turns_left = view.terms.turns - view.turn
        self.last_turn = not self.turns_left
        self.moves_last = self.last_turn and view.initiative is not view.side
        """Whether the enemy will not move again in this war."""
        self._threats: dict[str, float] = {}

    def threat(self, hex: str) -> float:
        """Roughly how many enemy blocks could attack here."""
        if self.moves_last:
            return 0.0
        if hex not in self._threats:
            map, total = self.view.map, 0.0
            overland = map.distances(hex)
            for there, blocks in self.view.enemy.items():
                if (far := distance(hex, there)) > _THREAT_RANGE:
                    continue
                if there in overland and overland[there] <= _THREAT_RANGE:
                    total += self.defenders(there) * _threat_from(overland[there])
                elif map.hexes[hex].water and map.hexes[there].water:
                    total += blocks * _threat_from(far) / 2
            self._threats[hex] = total
        return self._threats[hex]

    def defenders(self, hex: str) -> int:
        """How many enemy blocks could hold the hex. Any beyond its limit are aircraft or ships."""
        arm = Arm.NAVAL if self.view.at_sea(hex) else Arm.ARMY
        return min(self.view.enemy.get(hex, 0), self.view.stacking_limit(hex, arm))

    def hex_value(self, hex: str) -> float:
        if (place := self.view.map.settlements.get(hex)) is None:
            return 0.0
        if place.value:
            urgency = max(0.0, 1 - self.turns_left / 2)
            return place.value * (WEIGHTS.city_point + urgency * WEIGHTS.city_point_at_the_end)
        value = 3.0 if place.resource else 1.0
        return value + 1 if self.view.map.hexes[hex].port else value

    def own_supply_gained(self, hex: str) -> float:
        """What its own supply gains if the enemy is cleared from here."""
        view = self.view
        if not self.supply.isolated and all(h in self.supply.supplied for h in view.stacks):
            return 0.0
        freed = supply(evolve(view, enemy={h: n for h, n in view.enemy.items() if h != hex}))
        own = view.shown[view.side]
        return self._supply_value(freed, own) - self._supply_value(self.supply, own)

    def _supply_value(self, lines: Supply, stacks: dict[str, int]) -> float:
        """One for each block in supply, plus the value of the cities that produce."""
        supplied = sum(blocks for hex, blocks in stacks.items() if hex in lines.supplied)
        return supplied + sum(self.view.map.cities[hex] for hex in lines.sources)

    @cached_property
    def _enemy_side(self) -> tuple[Position, Supply]:
        view = self.view
        theirs = evolve(view, side=view.side.enemy, blocks=(), enemy={}, cuts=())
        return theirs, supply(theirs)

    def enemy_supply_lost(self, hex: str, held: Sequence[str]) -> float:
        """What the enemy's supply loses to own blocks here and in the hexes already `held`."""
        theirs, lines = self._enemy_side
        if hex not in lines.routes:
            return 0.0
        cut = supply(evolve(theirs, enemy=dict.fromkeys((hex, *held), 1)))
        return self._supply_value(lines, self.view.enemy) - self._supply_value(cut, self.view.enemy)

    @property
    def enemy_routes(self) -> frozenset[str]:
        return self._enemy_side[1].routes

    def own_supply_lost(self, hex: str) -> float:
        """What its own supply would lose to an enemy block here."""
        view = self.view
        own, cut = view.shown[view.side], supply(evolve(view, cuts=(*view.cuts, hex)))
        return self._supply_value(self.supply, own) - self._supply_value(cut, own)

    def expected_hits(self, block: Block, hex: str) -> float:
        """The hits that the block scores in an average round of attacking there."""
        unit, group = self.view.unit(block), Group.NAVAL if self.view.at_sea(hex) else Group.GROUND
        rating = firepower(self.view, unit, hex, group, False)
        return block.steps * unit.strength_per_step * rating / 6

    def attack_value(
        self, hex: str, attackers: Sequence[tuple[Block, BlockMove]], stake: float
    ) -> float:
        """The value of an attack, fought with average dice. `stake` is the value of winning."""
        view, land = self.view, self.view.map.hexes[hex].land
        strength, hits_per_step = self._enemy_steps(hex), self._enemy_rating(hex) / 6
        cover = 2 if land and view.tables.terrain[land].double_defense else 1
        # Only blocks of the main arm can take the hex. The others give supporting fire.
        main_arm = Arm.ARMY if land else Arm.NAVAL
        main = [(b, move) for b, move in attackers if view.unit(b).arm is main_arm]
        support = [b for b, _ in attackers if view.unit(b).arm is not main_arm]
        draws_flak = any(view.unit(block).arm is Arm.AIR for block in support)
        steps = sum(block.steps for block, _ in main)
        support_fire = sum(self.expected_hits(block, hex) for block in support) / cover
        fire = sum(self.expected_hits(block, hex) for block, _ in main) / cover
        forfeited = sum(self.expected_hits(b, hex) for b, move in main if move.forfeits) / cover
        enemy_support = WEIGHTS.supporting_fire * (view.enemy[hex] - self.defenders(hex))
        dealt = lost = flak = 0.0
        for round in range(ROUNDS):
            if draws_flak:
                flak += max(0.0, strength - dealt) / 6
            dealt += support_fire * 0.85**round
            if steps:
                left = max(0.0, strength - dealt)
                lost = min(steps, lost + left * hits_per_step + (enemy_support if left else 0))
                dealt += (fire - forfeited if round == 0 else fire) * (1 - lost / steps)
        landing = any(move.by is MoveKind.INVASION for _, move in main) and self.turns_left > 2
        needed = WEIGHTS.even_odds_for_a_landing if landing else WEIGHTS.even_odds
        chance = min(0.97, max(0.0, 0.5 + (dealt / strength - needed) / 0.85)) if main else 0.0
        step_cost = sum(b.steps * view.unit(b).cost for b, _ in main) / (steps or 1)
        exchange = WEIGHTS.step_destroyed * min(dealt, strength) - WEIGHTS.flak_loss * flak
        exchange -= WEIGHTS.step_lost * step_cost * lost
        if main and self.turns_left > 1:
            exchange -= WEIGHTS.impatience * (1 - chance) * stake
        # Losses hardly matter once the enemy cannot take advantage of them.
        return chance * (stake + 1) + exchange * (0.1 if self.moves_last else 1)

    def _enemy_steps(self, hex: str) -> float:
        """The defenders' strength, as seen or else as guessed."""
        view, noted, blocks = self.view, self._noted_defenders(hex), self.defenders(hex)
        if any(each.hex == hex for each in view.sightings):
            return max(0.5, sum(each.steps for each in noted))
        growth = _REPAIR_A_TURN * (2 if hex in view.map.cities else 1)
        grown = (each.steps + growth * (view.turn - each.turn) for each in noted)
        known = [
            max(each.steps, min(WEIGHTS.hidden_steps, n))
            for each, n in zip(noted, grown, strict=True)
        ]
        others = sum(each.hex == hex for each in view.last_seen) - len(noted)
        hidden = max(0, min(blocks - len(known), view.enemy[hex] - len(known) - others))
        return max(1.0, sum(known[:blocks]) + hidden * WEIGHTS.hidden_steps)

    def _noted_defenders(self, hex: str) -> list[LastSeen]:
        """The strongest first."""
        view = self.view
        group = Group.NAVAL if view.at_sea(hex) else Group.GROUND
        here = (each for each in view.last_seen if each.hex == hex)
        noted = (each for each in here if view.group(view.tables.units[each.unit], hex) is group)
        return sorted(noted, key=lambda each: -each.steps)

    def _enemy_rating(self, hex: str) -> float:
        """The defenders' average rating, as seen or else as guessed."""
        view, noted = self.view, self._noted_defenders(hex)
        if noted and len(noted) >= self.defenders(hex):
            group = Group.NAVAL if view.at_sea(hex) else Group.GROUND
            units = (view.tables.units[each.unit] for each in noted)
            return fmean(u.strength_per_step * firepower(view, u, hex, group, True) for u in units)
        if hex in self.view.map.cities:
            return 2.8
        return 1.6 if self.view.at_sea(hex) else 2.1
