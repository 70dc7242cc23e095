"""What each type of mission does to the war, and what its failure costs."""

from collections.abc import Callable

from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.kernel.words import count
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Theater
from ctov_tui.theater.model.tables import FULL_STEPS
from ctov_tui.theater.rules import mission_effects


class Change:
    """One mission's mark on the theater, and what the team's side is told of it."""

    def __init__(self, state: Theater, side: Side, hex: str) -> None:
        self.state, self.us, self.them, self.hex = state, side, side.enemy, hex
        self.told: list[str] = []

    def _name(self, side: Side) -> str:
        return self.state.terms.names[side]

    def _nearest(self, hexes: list[str]) -> str:
        return min(hexes, key=lambda hex: (distance(hex, self.hex), hex), default=self.hex)

    def expose(self, side: Side, radius: int) -> "Change":
        centre = self._nearest(list(self.state.forces[side].shown))
        self.state = mission_effects.reveal(self.state, side.enemy, centre, radius)
        where = self.state.map.place(centre)
        self.told.append(f"{self._name(side)}'s blocks around {where} are face up for a turn")
        return self

    def cut(self, side: Side) -> "Change":
        hex = self._nearest([hex for hex, holder in self.state.control.items() if holder is side])
        self.state = mission_effects.cut_route(self.state, side, hex)
        self.told.append(
            f"{self._name(side)}'s routes are cut at {self.state.map.place(hex)} for a turn"
        )
        return self

    def stop(self, side: Side) -> "Change":
        cities = [hex for hex in self.state.map.cities if self.state.control.get(hex) is side]
        if cities:
            self.state = mission_effects.stop_production(self.state, city := self._nearest(cities))
            self.told.append(f"{self.state.map.place(city)} produces nothing this turn")
        return self

    def steps(self, side: Side, steps: int) -> "Change":
        """At the nearest blocks that can take the change, or give it."""
        done = 0
        for _ in range(abs(steps)):
            blocks = self.state.forces[side].blocks
            if able := [each.hex for each in blocks if steps < 0 or each.steps < FULL_STEPS]:
                one = 1 if steps > 0 else -1
                self.state = mission_effects.change_steps(
                    self.state, side, self._nearest(able), one
                )
                done += 1
        if side is self.them and steps > 0:
            # Whether any of the enemy's blocks had room for it is the enemy's secret.
            self.told.append(f"{self._name(side)} sends up reinforcements")
        elif done:
            verb = "gains" if steps > 0 else "loses"
            self.told.append(f"{self._name(side)} {verb} {count(done, 'step')} nearby")
        return self


Effect = Callable[[Change], Change]
_M = MissionType
EFFECTS: dict[MissionType, tuple[str, Effect, Effect]] = {
    _M.RECONNAISSANCE: (
        "shows enemy units",
        lambda c: c.expose(c.them, 1),
        lambda c: c.expose(c.us, 1),
    ),
    _M.SPECIAL_RECONNAISSANCE: (
        "shows the front",
        lambda c: c.expose(c.them, 3),
        lambda c: c.expose(c.us, 2),
    ),
    _M.EXTRACTION: (
        "shows their plans",
        lambda c: c.expose(c.them, 2),
        lambda c: c.expose(c.us, 1),
    ),
    _M.SABOTAGE: ("idles their city", lambda c: c.stop(c.them), lambda c: c.steps(c.us, -1)),
    _M.INTERDICTION: ("cuts their supply", lambda c: c.cut(c.them), lambda c: c.cut(c.us)),
    _M.ESCORT: ("strengthens ours", lambda c: c.steps(c.us, 3), lambda c: c.steps(c.us, -1)),
    _M.SEARCH_AND_DESTROY: (
        "weakens theirs",
        lambda c: c.steps(c.them, -3),
        lambda c: c.steps(c.us, -1),
    ),
    _M.ASSASSINATION: (
        "weakens and cuts off",
        lambda c: c.steps(c.them, -2).cut(c.them),
        lambda c: c.steps(c.us, -2),
    ),
    _M.SEARCH_AND_RESCUE: (
        "aids ours, shows theirs",
        lambda c: c.steps(c.us, 1).expose(c.them, 0),
        lambda c: c.steps(c.us, -1),
    ),
    _M.CIVILIAN_PROTECTION: (
        "brings volunteers",
        lambda c: c.steps(c.us, 2),
        lambda c: c.stop(c.us),
    ),
    _M.COUNTERINSURGENCY: (
        "weakens and exposes",
        lambda c: c.steps(c.them, -1).expose(c.them, 0),
        lambda c: c.cut(c.us),
    ),
    _M.GUERRILLA_WARFARE_SUPPORT: (
        "weakens, cuts off",
        lambda c: c.steps(c.them, -1).cut(c.them),
        lambda c: c.steps(c.them, 2).expose(c.us, 0),
    ),
}
"""For each type: what it promises, what success does, and what failure does."""


def apply_result(
    state: Theater, side: Side, kind: MissionType, hex: str, success: bool
) -> tuple[Theater, str]:
    change = Change(state, side, hex)
    _, reward, price = EFFECTS[kind]
    (reward if success else price)(change)
    return change.state, "; ".join(change.told) or "every block there was at full strength already"
