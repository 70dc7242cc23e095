"""Ratings, G3 and double defense."""

import pytest

from ctov_tui.games.theater.theaters import tables
from ctov_tui.theater.battles.firepower import double_defense, firepower, flak
from ctov_tui.theater.model.tables import Group
from tests.theater.sandtable import Sandtable, city, town

SETTING = {"ground": {"m": "A1", "~": "A2"}, "places": {"A3": city()}}


@pytest.mark.parametrize(
    ("setting", "rating"),
    [
        ({}, 3),
        ({"ground": {"d": "D4"}}, 3),
        ({"ground": {"f": "D4"}}, 2),
        ({"places": {"D4": town()}}, 2),
        ({"places": {"D4": city()}}, 2),
    ],
)
def test_armor_gets_g3_attacking_or_defending_in_clear_or_desert_without_city_or_town(
    setting, rating
):
    war = Sandtable("armor 4 D3", "armor 4 D4", **setting).attack("ar1 D4")
    war.do("fire-ground").roll("3666")
    assert war.steps() == {"ar1": 3 if rating == 3 else 4}
    assert war.do("fire-ground").dice[0][0] == f"Blue's Armor G{rating}"


@pytest.mark.parametrize(
    ("unit", "hex", "ratings", "flak_rating"),
    [
        ("artillery", "D4", (0, 2, 2), 2),
        ("artillery", "A2", (0, 0, 0), 0),
        ("cruiser", "A2", (0, 2, 1), 2),
        ("fighter", "A2", (2, 0, 1), 0),
        ("armor", "D4", (0, 0, 3), 1),
        ("infantry", "A3", (0, 0, 3), 1),
        ("infantry", "A1", (0, 0, 2), 1),
        ("marine", "A3", (0, 0, 2), 0),
    ],
)
def test_a_defenders_air_naval_and_ground_ratings_and_its_flak(unit, hex, ratings, flak_rating):
    view, unit = Sandtable(**SETTING).view(), tables().units[unit]
    assert tuple(firepower(view, unit, hex, group, defending=True) for group in Group) == ratings
    assert flak(view, unit, hex) == flak_rating


@pytest.mark.parametrize(
    ("unit", "hex", "defending", "doubled"),
    [
        ("infantry", "A1", True, True),
        ("infantry", "A1", False, False),
        ("fighter", "A1", True, False),
        ("infantry", "A2", True, False),
        ("infantry", "A3", True, False),
    ],
)
def test_double_defense_is_for_defending_armies_and_a_city_gives_none(
    unit, hex, defending, doubled
):
    view = Sandtable(**SETTING).view()
    assert double_defense(view, tables().units[unit], hex, defending) is doubled
