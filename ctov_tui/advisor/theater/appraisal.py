"""What `hard` makes of the map: threats, prizes, supply lines and likely battles.

Worth is counted in steps of infantry.
"""

from collections.abc import Sequence
from functools import cached_property

from attrs import evolve

from ctov_tui.theater.battles.firepower import ROUNDS, firepower
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.state import Block
from ctov_tui.theater.model.tables import Arm, Group
from ctov_tui.theater.rules.movement import BlockMove
from ctov_tui.theater.rules.routes import Supply, supply
from ctov_tui.theater.views.view import TheaterView

CITY_POINT = 5.0
_THREAT_AT = (1.0, 1.0, 0.8, 0.4)
_GUESSED_STEPS = 2.9


class Appraisal:
    def __init__(self, view: TheaterView) -> None:
        self.view = view
        self.supply = supply(view)
        self.last_turn = view.turn == view.terms.turns
        self.moves_last = self.last_turn and view.initiative is not view.side
        """The enemy will not move again."""
        self._threats: dict[str, float] = {}

    def threat(self, hex: str) -> float:
        """Roughly how many enemy blocks could attack here."""
        if hex not in self._threats:
            map, total = self.view.map, 0.0
            overland = map.distances(hex)
            for there, blocks in () if self.moves_last else self.view.enemy.items():
                if (far := distance(hex, there)) >= len(_THREAT_AT):
                    continue
                if overland.get(there, 99) < len(_THREAT_AT):
                    total += self.defenders(there) * _THREAT_AT[overland[there]]
                elif map.hexes[hex].water and map.hexes[there].water:
                    total += blocks * _THREAT_AT[far] / 2
            self._threats[hex] = total
        return self._threats[hex]

    def defenders(self, hex: str) -> int:
        """Blocks beyond the stacking limit must be aircraft or ships."""
        arm = Arm.NAVAL if self.view.at_sea(hex) else Arm.ARMY
        return min(self.view.enemy.get(hex, 0), self.view.stacking_limit(hex, arm))

    def hex_value(self, hex: str) -> float:
        if (place := self.view.map.settlements.get(hex)) is None:
            return 0.0
        if place.value:
            return place.value * CITY_POINT * (2 if self.last_turn else 1)
        return 1.0 + 2 * place.resource + self.view.map.hexes[hex].port

    def own_supply_gained(self, hex: str) -> float:
        """What its own supply gains if the enemy is cleared from here."""
        view = self.view
        if not self.supply.isolated and all(h in self.supply.supplied for h in view.stacks):
            return 0.0
        freed = supply(evolve(view, enemy={h: n for h, n in view.enemy.items() if h != hex}))
        own = view.shown[view.side]
        return self._supply_value(freed, own) - self._supply_value(self.supply, own)

    def _supply_value(self, lines: Supply, stacks: dict[str, int]) -> float:
        fed = sum(blocks for hex, blocks in stacks.items() if hex in lines.supplied)
        return fed + sum(self.view.map.cities[hex] for hex in lines.sources)

    @cached_property
    def _enemy_side(self) -> tuple[Position, Supply]:
        view = self.view
        theirs = evolve(view, side=view.side.enemy, blocks=(), enemy={}, cuts=())
        return theirs, supply(theirs)

    def enemy_supply_lost(self, hex: str, held: Sequence[str]) -> float:
        """What the enemy's supply loses to a block here, beside those already `held`."""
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
        """The hits that it should score in a round of attacking there."""
        unit, group = self.view.unit(block), Group.NAVAL if self.view.at_sea(hex) else Group.GROUND
        rating = firepower(self.view, unit, hex, group, False)
        return block.steps * unit.strength_per_step * rating / 6

    def attack(self, hex: str, party: Sequence[tuple[Block, BlockMove]], stake: float) -> float:
        """The worth of an attack, from a battle fought with average dice."""
        view, land = self.view, self.view.map.hexes[hex].land
        seen = [each.steps for each in view.sightings if each.hex == hex]
        city = hex in view.map.cities
        strength = sum(seen) or self.defenders(hex) * (_GUESSED_STEPS + 0.3 * city)
        aim = (2.8 if city else 2.1 if land else 1.6) / 6
        cover = 2 if land and view.tables.terrain[land].double_defense else 1
        line_arm = Arm.ARMY if land else Arm.NAVAL
        line = [(b, move) for b, move in party if view.unit(b).arm is line_arm]
        support = [b for b, _ in party if view.unit(b).arm is not line_arm]
        steps = sum(block.steps for block, _ in line)
        covering = sum(self.expected_hits(block, hex) for block in support) / cover
        fire = sum(self.expected_hits(block, hex) for block, _ in line) / cover
        late = sum(self.expected_hits(block, hex) for block, move in line if move.forfeits) / cover
        dealt = lost = flak = 0.0
        for round in range(ROUNDS):
            flak += (
                max(0.0, strength - dealt) / 6 * any(view.unit(b).arm is Arm.AIR for b in support)
            )
            dealt += covering * 0.85**round
            if steps:
                lost = min(steps, lost + max(0.0, strength - dealt) * aim)
                dealt += (fire - late * (not round)) * (1 - lost / steps)
        chance = min(0.97, max(0.0, (dealt / strength - 0.6) / 0.85)) if line else 0.0
        price = sum(b.steps * view.unit(b).cost for b, _ in line) / (steps or 1)
        exchange = 1.4 * min(dealt, strength) - price * lost - 2 * flak
        return chance * (stake + 1) + exchange * (0.1 if self.moves_last else 1)
