"""Response."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from tests.theater.sandtable import FIRST, SECOND, Sandtable, town


def responding(defenders: str, moves: str = "in1 D4", **options) -> Sandtable:
    places = {"D1": town(FIRST)}
    war = Sandtable("infantry 4 D3, airborne 4 D1", defenders, places=places, **options)
    return war.move(moves).do("done")


def test_the_larger_bombers_cannot_respond():
    war = responding("infantry 4 D4, heavy-bomber 4 D5, medium-bomber 4 D5, dive-bomber 4 D6")
    assert [war.reach(id, SECOND) for id in ("hb1", "mb1", "db1")] == [set(), set(), {"D4"}]


def test_heavy_armor_may_respond_like_mechanized():
    war = responding("infantry 4 D4, heavy-armor 4 D5, heavy-armor 4 D6, armor 4 D5")
    assert [war.reach(id, SECOND) for id in ("ha1", "ha2", "ar1")] == [{"D4"}, set(), set()]


def test_jet_fighters_may_air_respond_three_hexes():
    war = responding(
        "infantry 4 D4, jet-fighter 4 D7, fighter 4 D7, jet-fighter 4 D8, fighter 4 D6"
    )
    able = [id for id in ("jf1", "ft1", "jf2", "ft2") if war.reach(id, SECOND)]
    assert able == ["jf1", "ft2"]


def test_air_response_to_airdrops_starts_a_battle_even_in_an_empty_hex():
    war = responding("fighter 4 D6", "ab1 D4 airdrop")
    assert war.do("move", block="ft1", to="D4").do("done").state.battle.hex == "D4"


def test_without_air_response_to_airdrops_only_a_ground_attack_draws_aircraft():
    defenders = "infantry 4 D4, fighter 4 D6"
    alone = responding(defenders, "ab1 D4 airdrop", airdrop_response=False)
    joined = responding(defenders, "ab1 D4 airdrop, in1 D4", airdrop_response=False)
    assert (alone.reach("ft1", SECOND), joined.reach("ft1", SECOND)) == (set(), {"D4"})


@pytest.mark.parametrize(("reserve", "asked"), [("D7", True), ("D8", False), ("D4", False)])
def test_the_defender_is_asked_if_any_block_is_near_enough_that_it_might_respond(reserve, asked):
    war = responding(f"infantry 4 D4, supply 1 {reserve}")
    assert (war.state.phase is Phase.RESPONSE) is asked


@pytest.mark.parametrize("option", [True, False])
def test_a_drop_in_an_empty_hex_draws_a_response_only_with_the_option(option):
    war = responding("fighter 4 D6", "ab1 D4 airdrop", airdrop_response=option)
    assert (war.state.phase is Phase.RESPONSE) is option


@pytest.mark.parametrize("option", [True, False])
def test_blocks_respond_only_to_battles(option):
    war = responding("infantry 4 D4, fighter 4 D2, mechanized 4 D2", airdrop_response=option)
    assert (war.reach("ft1", SECOND), war.reach("me1", SECOND)) == ({"D4"}, set())
    assert war.choices("move", "block") == ["ft1"]
    assert war.prompt.lines == ()


def test_a_block_in_a_battle_cannot_respond_to_another():
    war = responding("fighter 4 D4, infantry 4 D2, supply 1 D5", "in1 D4, ab1 D2")
    assert war.reach("ft1", SECOND) == set()
    assert "No block can respond" in war.prompt.lines[0]


def test_a_response_is_reported_when_it_ends():
    war = responding("infantry 4 D4, mechanized 4 D5").do("move").do("done")
    assert war.said("BlocksMoved")[-1] == "Red's blocks arrive at D4."


def test_an_air_strike_draws_a_response_even_without_the_airdrop_option():
    war = Sandtable("fighter 4 H1", "supply 1 H4, fighter 4 H6", airdrop_response=False)
    assert war.move("ft1 H4").do("done").reach("ft1", SECOND) == {"H4"}


def test_a_refused_response_is_not_explained_by_the_rules_of_movement():
    with pytest.raises(Refusal, match="not one of the choices"):
        responding("infantry 4 D4, mechanized 4 D5").do("move", block="me1", to="H1")
