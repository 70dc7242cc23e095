"""Giving orders to move, by form and by typing."""

import pytest

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from tests.theater.sandtable import Sandtable


def test_a_typed_move_may_name_a_block_by_its_hex_if_that_leaves_no_doubt():
    war = Sandtable("infantry 4 A1, infantry 4 A1, infantry 4 C1, armor 3 C1")
    assert {b.hex for b in war.move("a1 A2, A1 B1").view().blocks} == {"A2", "B1", "C1"}
    with pytest.raises(Refusal, match=r"in3 \(Infantry 4\), ar1 \(Armor 3\)"):
        war.move("C1 C2")
    with pytest.raises(Refusal, match="No block of yours at A2 has yet to move"):
        war.move("A2 A3")


def test_the_movement_prompt_offers_moves_while_a_block_has_yet_to_move():
    war = Sandtable("infantry 4 A1, infantry 4 A1").move("in1 A2")
    assert (war.options, war.choices("move", "block")) == (["move", "orders", "done"], ["in2"])
    assert war.prompt.options[-1].detail == "1 block unmoved"
    assert (war.move("in2 A2").options, war.prompt.options[-1].detail) == (["done"], "")
    assert war.said("BlockMoved") == ["Infantry 4 at A1 goes to A2."] * 2


def test_the_form_marks_battles_and_river_crossings():
    war = Sandtable("artillery 4 A1, airborne 4 H1", "supply 1 A2", rivers="A1-A2")

    def labels(id, **values):
        return [choice.label for choice in war.field("move", id, **values).choices]

    assert labels("to") == ["B1", "A2, battle"]
    assert labels("way", to="A2") == ["land from A1, over a river: loses round 1"]
    assert labels("way", block="ab1", to="G1") == ["land from H1", "airdrop"]


def test_a_block_with_nowhere_to_go_says_so():
    assert Sandtable("resource 1 D4").form("move").problem == "That block has nowhere to go."


def test_the_player_chooses_which_aircraft_ride():
    war = Sandtable("carrier 1 A1, fighter 4 A1, fighter 3 A1", ground={"~": "A1 A2"})
    assert war.field("move", "carry").value == "ft1"
    with pytest.raises(Refusal, match="It can take 1 aircraft there"):
        war.do("move", carry="ft1,ft2")
    assert war.do("move", carry="ft2").hexes() == {"cv1": "A2", "ft1": "A1", "ft2": "A2"}


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "cannot be empty"),
        ("in1", "Name a block or its hex"),
        ("in1 A2 land now", "Name a block or its hex"),
        ("in9 A2", 'You have no block "in9"'),
        ("in1 A2 airdrop", "The ways there are land-A1"),
        ("in1 A4", "3 hexes away"),
        ("in1 A2, in1 A3", "has moved this turn"),
    ],
)
def test_a_bad_typed_move_is_refused_with_its_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        Sandtable("infantry 4 A1").move(typed)


def test_typed_moves_can_end_the_phase():
    war = Sandtable("infantry 4 H1").do("orders", moves="in1 H2", end="yes")
    assert war.state.phase is Phase.PRODUCTION


def test_only_a_carrier_is_asked_about_aircraft():
    form = Sandtable("infantry 4 H1, fighter 4 H1").form("move")
    assert [field.id for field in form.fields] == ["block", "to", "way"]


@pytest.mark.parametrize("values", [{"to": "H8"}, {"block": "in9"}])
def test_a_half_filled_form_is_refused_in_the_forms_own_words(values):
    with pytest.raises(Refusal, match="not one of the choices"):
        Sandtable("infantry 4 A1").do("move", **values)
