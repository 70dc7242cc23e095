"""Soldier Creation: no two Soldiers on a team have the same name."""

import unicodedata

import pytest

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import console, start
from ctov_tui.kernel.refusal import Refusal
from tests.playing import act, advance_to, answer

pytestmark = pytest.mark.usefixtures("quick_disk")


def test_names_that_differ_only_in_a_vowel_sign_are_two_names(home):
    table = start(home, new_campaign("Test"), 1)
    session = advance_to(console(table), "muster")
    for name in ("मीना", "मोना"):
        answer(session, "make", name=name)
    assert len({each.id for each in table.state.team}) == 2


@pytest.mark.parametrize("twin", ["ZOË", unicodedata.normalize("NFD", "Zoë"), "Ｚｏë", "Zo\u200bë"])
@pytest.mark.parametrize("way_in", ["new", "edit", "veteran", "file"])
def test_one_name_is_one_soldier_on_every_way_in(home, twin, way_in):
    table = start(home, new_campaign("Test"), 1)
    session = advance_to(console(table), "muster")
    for name in ("Zoë", "Other"):
        answer(session, "make", name=name)
    home.soldiers.mkdir(parents=True)
    (home.soldiers / "z.toml").write_text(f'name = "{twin}"\nmos = "medic"\nbackground = "income"')
    action, values = {
        "new": ("make", {"name": twin}),
        "edit": ("edit", {"who": "other", "name": twin}),
        "veteran": ("veteran", {"name": twin}),
        "file": ("table-load-soldier", {}),
    }[way_in]
    with pytest.raises(Refusal, match="already"):
        act(session, action, **values)
