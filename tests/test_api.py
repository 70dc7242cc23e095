"""The Python interface, which later releases must keep."""

from fractions import Fraction

import pytest

import ctov_tui


def test_what_is_exported():
    assert set(ctov_tui.__all__) >= {"Judgment", "__version__", "odds", "resolve"}


def test_odds():
    assert ctov_tui.odds(1, "Low") == {0: Fraction(7, 12), 1: Fraction(5, 12)}
    assert ctov_tui.odds(1, "low", bonus=5, pairing="ranked") == {0: 1, 1: 0}


def test_resolve():
    assert ctov_tui.resolve([6, 4, 2], [5, 3, 2, 1]) == ctov_tui.Judgment(3, 1, "victory")
    assert ctov_tui.resolve([4, 3, 2], [5, 3, 2, 1], pairing="ranked", bonus=-1).cost == 2


@pytest.mark.parametrize(
    "call",
    [
        lambda: ctov_tui.odds(7),
        lambda: ctov_tui.odds(0),
        lambda: ctov_tui.odds(3, "dire"),
        lambda: ctov_tui.resolve([7], [1]),
        lambda: ctov_tui.resolve([1], []),
    ],
)
def test_what_is_illegal_is_a_value_error(call):
    with pytest.raises(ValueError):
        call()
