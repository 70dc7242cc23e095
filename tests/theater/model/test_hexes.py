"""The hex grid."""

import pytest

from ctov_tui.theater.model.hexes import column_row, distance, hex_name, neighbours
from tests.theater.sandtable import Sandtable


def test_hexes_are_named_by_column_and_row():
    assert (hex_name(2, 6), column_row("C7"), column_row("Z30")) == ("C7", (2, 6), (25, 29))


@pytest.mark.parametrize(
    ("hex", "around"),
    [("C4", "C3 D3 D4 C5 B4 B3"), ("D4", "D3 E4 E5 D5 C5 C4"), ("A1", "B1 A2"), ("Z30", "Z29 Y30")],
)
def test_neighbours_go_clockwise_from_north_and_stop_at_the_edge(hex, around):
    assert neighbours(hex) == tuple(around.split())


def test_distance_is_the_length_of_the_shortest_path():
    paths = Sandtable().state.map.distances("D4")
    assert {hex: distance("D4", hex) for hex in paths} == paths
    assert (paths["D4"], paths["D5"], paths["A1"], len(paths)) == (0, 1, 5, 64)
