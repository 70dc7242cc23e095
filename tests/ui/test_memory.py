"""A screen that has closed leaves nothing behind."""

import gc
from collections import Counter

import pytest
from textual.dom import DOMNode
from textual.strip import Strip

from tests.playing import demo_at
from tests.screens import Screen, outlast_cancelled_timers

pytestmark = pytest.mark.usefixtures("quick_disk")


def widgets_and_drawn_lines():
    outlast_cancelled_timers()
    # A finalizer that runs in one pass can leave garbage for the next.
    while gc.collect():
        pass
    kinds = map(type, gc.get_objects())
    return Counter(kind.__name__ for kind in kinds if issubclass(kind, DOMNode | Strip))


@pytest.mark.parametrize(
    ("prompt", "key", "name"),
    [
        ("choice", "n", "FormScreen"),
        ("muster", "m", "SoldierScreen"),
        ("choice", ":", "Palette"),
        ("choice", "h", "HubScreen"),
    ],
)
def test_opening_and_closing_a_screen_keeps_no_more_widgets_or_lines(home, prompt, key, name):
    screen = Screen(home, demo_at(home, prompt)[0])
    beneath = screen.app.screen

    def left_after(visits):
        for _ in range(visits):
            assert type(screen.press(key).app.screen).__name__ == name
            screen.check_the_picture()
            assert screen.press("escape").app.screen is beneath
            screen.check_the_picture()
        return widgets_and_drawn_lines()

    before = left_after(2)
    assert left_after(4) - before == Counter()
