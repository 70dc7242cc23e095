"""The Mission Hub's map of routes, places and hazards."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.mission import Hazard, Location, Route
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.views.route_map import WIDTH, route_map
from ctov_tui.games.fireteam.campaigns import start
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.ui.text import width_of
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


def test_the_map_keeps_its_spacing_on_screen(home):
    mission = generate(None, "", 3)
    screen = Screen(home, start(home, new_campaign("Test", mission=mission), 1)).press("h", "down")
    rows = route_map(with_entry_ids(mission), secrets=True)
    assert len(rows) > 2 and all(f"   {row}" in screen.rows for row in rows)


def test_a_players_map_is_that_of_a_hub_without_the_hidden_entries():
    base = evolve(
        generate(None, "", 3),
        locations=(Location(name="Camp"), Location(name="橋" * 40)),
        routes=(Route(name="Road", start="Camp", via=("Cave", "橋" * 40), end="Lair"),),
        hazards=(Hazard(name="Flood", on="Tunnel"),),
    )
    secret = evolve(
        base,
        locations=(*base.locations, *(Location(name=n, hidden=True) for n in ("Cave", "Lair"))),
        routes=(*base.routes, Route(name="Tunnel", start="Camp", hidden=True)),
        hazards=(*base.hazards, Hazard(name="Mine", on="Road", hidden=True)),
    )
    base, secret = with_entry_ids(base), with_entry_ids(secret)
    assert route_map(secret, secrets=False) == route_map(base, secrets=False)
    rows = route_map(secret, secrets=True)
    assert all(f"{name}(?)" in "".join(rows) for name in ("Cave", "Lair", "Tunnel", "Mine"))
    assert max(map(width_of, rows)) <= WIDTH
