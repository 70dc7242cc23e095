"""A scenario as it is written, and the theater that it begins."""

from collections.abc import Mapping

from attrs import Factory, field, frozen

from ctov_tui.kernel.stored import within
from ctov_tui.theater.model.map import Map
from ctov_tui.theater.model.sides import SIDES, Level, Side
from ctov_tui.theater.model.state import Deployment, Force, Options, ScenarioFacts, Theater
from ctov_tui.theater.model.tables import Tables


@frozen
class Scenario:
    title: str
    first: Deployment
    second: Deployment
    map: Map
    briefing: str = ""
    turns: int = field(default=10, metadata=within(1, 99))
    strategic_moves: int = field(default=2, metadata=within(0, 20))
    units: tuple[str, ...] = ()
    """The units that can be bought. An empty list means all of them."""
    options: Options = Factory(Options)
    tips: dict[str, str] = Factory(dict)


def new_theater(
    scenario: Scenario,
    tables: Tables,
    *,
    name: str = "",
    options: Options | None = None,
    computer: Mapping[Side, Level] | None = None,
) -> Theater:
    deployments = {Side.FIRST: scenario.first, Side.SECOND: scenario.second}
    terms = ScenarioFacts(
        scenario.title,
        {side: setup.name for side, setup in deployments.items()},
        scenario.turns,
        scenario.strategic_moves,
        scenario.units or tuple(tables.units),
        " ".join(scenario.briefing.split()),
        {kind: " ".join(tip.split()) for kind, tip in scenario.tips.items()},
    )
    return Theater(
        name=name or scenario.title,
        options=options or scenario.options,
        terms=terms,
        deployments=deployments,
        map=scenario.map,
        tables=tables,
        forces={side: Force() for side in SIDES},
        control={hex: place.home for hex, place in scenario.map.settlements.items() if place.home},
        computer=dict(computer or {}),
        waiting=SIDES,
    )
