"""What each type of mission does to the war, and what its failure costs."""

from collections.abc import Callable

from attrs import frozen

from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.kernel.words import count
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Theater
from ctov_tui.theater.model.tables import FULL_STEPS
from ctov_tui.theater.rules import mission_effects


class WarChange:
    """The changes that one mission makes near its `hex`, and what the team's side is told."""

    def __init__(self, state: Theater, side: Side, hex: str) -> None:
        self.state, self.us, self.them, self.hex = state, side, side.enemy, hex
        self.told: list[str] = []

    def _name(self, side: Side) -> str:
        return self.state.terms.names[side]

    def _nearest(self, hexes: list[str]) -> str:
        return min(hexes, key=lambda hex: (distance(hex, self.hex), hex), default=self.hex)

    def expose(self, side: Side, radius: int) -> "WarChange":
        """Turn face up the side's nearest stack, and its blocks within `radius` of that."""
        centre = self._nearest(list(self.state.forces[side].shown))
        self.state = mission_effects.reveal(self.state, side.enemy, centre, radius)
        where = self.state.map.place(centre)
        self.told.append(f"{self._name(side)}'s blocks around {where} are face up for a turn")
        return self

    def cut(self, side: Side) -> "WarChange":
        """Cut the side's routes at its nearest settlement."""
        hex = self._nearest([hex for hex, holder in self.state.control.items() if holder is side])
        self.state = mission_effects.cut_route(self.state, side, hex)
        self.told.append(
            f"{self._name(side)}'s routes are cut at {self.state.map.place(hex)} for a turn"
        )
        return self

    def stop(self, side: Side) -> "WarChange":
        """Stop the production of the side's nearest city."""
        cities = [hex for hex in self.state.map.cities if self.state.control.get(hex) is side]
        if cities:
            city = self._nearest(cities)
            self.state = mission_effects.stop_production(self.state, city)
            self.told.append(f"{self.state.map.place(city)} produces nothing this turn")
        return self

    def steps(self, side: Side, steps: int) -> "WarChange":
        """Give the side steps or, if negative, take them, each at the nearest block that can."""
        gaining, done = steps > 0, 0
        for _ in range(abs(steps)):
            blocks = self.state.forces[side].blocks
            if able := [each.hex for each in blocks if not gaining or each.steps < FULL_STEPS]:
                hex, change = self._nearest(able), 1 if gaining else -1
                self.state = mission_effects.change_steps(self.state, side, hex, change)
                done += 1
        if side is self.them and gaining:
            # No number, since it would show whether the enemy's blocks were damaged.
            self.told.append(f"{self._name(side)} sends up reinforcements")
        elif done:
            verb = "gains" if gaining else "loses"
            self.told.append(f"{self._name(side)} {verb} {count(done, 'step')} nearby")
        return self


@frozen
class Stakes:
    summary: str
    """What success does, in a few words for the list of missions."""
    success: Callable[[WarChange], WarChange]
    failure: Callable[[WarChange], WarChange]


STAKES = {
    MissionType.RECONNAISSANCE: Stakes(
        "shows enemy blocks",
        success=lambda war: war.expose(war.them, 1),
        failure=lambda war: war.expose(war.us, 1),
    ),
    MissionType.SPECIAL_RECONNAISSANCE: Stakes(
        "shows the front",
        success=lambda war: war.expose(war.them, 3),
        failure=lambda war: war.expose(war.us, 2),
    ),
    MissionType.EXTRACTION: Stakes(
        "shows their plans",
        success=lambda war: war.expose(war.them, 2),
        failure=lambda war: war.expose(war.us, 1),
    ),
    MissionType.SABOTAGE: Stakes(
        "idles their city",
        success=lambda war: war.stop(war.them),
        failure=lambda war: war.steps(war.us, -1),
    ),
    MissionType.INTERDICTION: Stakes(
        "cuts their supply",
        success=lambda war: war.cut(war.them),
        failure=lambda war: war.cut(war.us),
    ),
    MissionType.ESCORT: Stakes(
        "strengthens our side",
        success=lambda war: war.steps(war.us, 3),
        failure=lambda war: war.steps(war.us, -1),
    ),
    MissionType.SEARCH_AND_DESTROY: Stakes(
        "weakens the enemy",
        success=lambda war: war.steps(war.them, -3),
        failure=lambda war: war.steps(war.us, -1),
    ),
    MissionType.ASSASSINATION: Stakes(
        "hurts and isolates them",
        success=lambda war: war.steps(war.them, -2).cut(war.them),
        failure=lambda war: war.steps(war.us, -2),
    ),
    MissionType.SEARCH_AND_RESCUE: Stakes(
        "returns a step to us",
        success=lambda war: war.steps(war.us, 1).expose(war.them, 0),
        failure=lambda war: war.steps(war.us, -1),
    ),
    MissionType.CIVILIAN_PROTECTION: Stakes(
        "brings volunteers",
        success=lambda war: war.steps(war.us, 2),
        failure=lambda war: war.stop(war.us),
    ),
    MissionType.COUNTERINSURGENCY: Stakes(
        "hurts and exposes them",
        success=lambda war: war.steps(war.them, -1).expose(war.them, 0),
        failure=lambda war: war.cut(war.us),
    ),
    MissionType.GUERRILLA_WARFARE_SUPPORT: Stakes(
        "hurts and isolates them",
        success=lambda war: war.steps(war.them, -1).cut(war.them),
        failure=lambda war: war.steps(war.them, 2).expose(war.us, 0),
    ),
}


def apply_result(
    state: Theater, side: Side, kind: MissionType, hex: str, success: bool
) -> tuple[Theater, str]:
    """The theater after a mission by `side` at `hex`, and what changed, in words."""
    effect = STAKES[kind].success if success else STAKES[kind].failure
    change = effect(WarChange(state, side, hex))
    if not change.told:
        # There was no step to add, or no city to stop.
        change.expose(change.them if success else change.us, 0)
    return change.state, "; ".join(change.told)
