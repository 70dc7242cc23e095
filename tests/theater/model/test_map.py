"""Map: what follows for each hexside from the map as it is written."""

import pytest

from ctov_tui.theater.model.map import Map, Settlement
from ctov_tui.theater.model.tables import Terrain
from tests.theater.sandtable import town


@pytest.mark.parametrize(
    ("rows", "written", "land", "water"),
    [
        ((". .", ". ."), None, "clear", None),
        ((". .", "d ."), None, "desert", None),
        (("f .", "d ."), None, "forest", None),
        (("f .", "w ."), None, "marsh", None),
        (("m .", "w ."), None, "mountain", None),
        (("m .", "m ."), "clear", "clear", None),
        (("A .", ". ."), "clear", None, None),
        ((". .", "A ."), "clear", None, None),
        ((". .", ". ."), "alpine", None, None),
        (("~ .", "~ ."), None, None, "sea"),
        (("~ .", "~ ."), "shoal", None, None),
        (("~ .", "x ."), None, None, None),
        ((". .", "~ ."), None, None, None),
        (("~ .", ".~ ."), None, None, "coastal"),
        ((".~ .", "~ ."), None, None, "coastal"),
        ((".~ ~", ".~ ."), None, "clear", "coastal"),
        ((".~ .", ".~ ~"), None, "clear", None),
        ((".~ .", ".~ ."), "coastal", "clear", "coastal"),
        ((".~ .", ".~ ."), "sea", None, "sea"),
    ],
)
def test_the_land_and_water_between_a1_and_a2(rows, written, land, water):
    map = Map(rows, {}, hexsides={"A2-A1": Terrain(written)} if written else {})
    assert (map.links["A1"]["A2"].land, map.links["A1"]["A2"].water) == (land, water)


def test_a_coastal_settlement_is_a_port():
    map = Map((".~ .~ .",), {"A1": town(), "C1": town()})
    assert [place.port for place in map.hexes.values()] == [True, False, False]


def test_a_settlement_is_a_town_with_no_resource_unless_it_says_otherwise():
    assert (Settlement("Pit").kind, Settlement("Pit").resource) == (Terrain.TOWN, False)


def test_paths_keep_to_land_or_to_water():
    map = Map((". .~ ~", "A A ~"), {"A1": town()})
    assert map.size == (3, 2)
    assert map.distances("B1") == {"B1": 0, "A1": 1}
    assert map.distances("B1", afloat=True) == {"B1": 0, "C1": 1, "C2": 1}
    assert map.distances("B1") is map.distances("B1")
    assert (map.place("A1"), map.place("B1")) == ("Town (A1)", "B1")
