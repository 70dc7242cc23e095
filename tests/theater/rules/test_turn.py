"""The game turn, and control of settlements."""

import pytest
from attrs import evolve

from ctov_tui.theater.model.state import Phase
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, town


def test_initiative_ties_are_rolled_again():
    war = Sandtable("supply 1 H1", "supply 1 H8").produce().do("done").do("done")
    assert war.roll("34", "61").state.phase is Phase.INITIATIVE
    assert war.roll("12", "22").prompt.seat == SECOND


def test_a_vacated_settlement_reverts():
    war = Sandtable("infantry 4 D3", places={"D4": city(SECOND, 1)}).move("in1 D4").produce()
    assert war.state.control["D4"] is FIRST
    war.do("done").do("done").roll("66", "11").move("in1 D3").do("done")
    assert war.state.control["D4"] is SECOND


@pytest.mark.parametrize(
    ("rolls", "order"), [(("12", "11"), "Blue Red"), (("11", "12"), "Red Blue")]
)
def test_the_higher_of_two_dice_plays_first(rolls, order):
    war = Sandtable("supply 1 H1", "supply 1 H8").produce().do("done").do("done")
    war.events.clear()
    assert war.dice == [("Blue", 2), ("Red", 2)]
    war.roll(*rolls).produce()
    assert war.said("MovementBegan") == [f"Turn 2: {name} moves" for name in order.split()]
    assert len(war.said("InitiativeRolled")) == len(war.said("ProductionBegan")) == 1


def test_a_tie_for_initiative_is_logged():
    war = Sandtable().produce().do("done").do("done").roll("34", "61")
    assert war.said("InitiativeRolled") == ["Initiative: Blue 7, Red 7. Roll again."]
    assert war.said("TurnEnded") == ["Cities: Blue 6, Red 6; 9 to win. 9 turns to go."]


def test_a_side_with_no_blocks_is_not_asked_to_move():
    assert Sandtable("supply 1 H1").do("done").state.phase is Phase.PRODUCTION


def test_moves_are_reported_as_changes_to_stacks():
    blocks = "infantry 4 D2, infantry 4 D2, infantry 4 D2, airborne 4 H1, infantry 4 A1"
    war = Sandtable(blocks, "supply 1 D3").move("in1 D3, in2 D3, ab1 F1 airdrop").do("done")
    assert war.said("BlocksMoved", "AttackDeclared") == [
        "Blue's blocks leave D2 x2 and City (H1).",
        "Blue's blocks arrive at D3 x2 and F1.",
        "Blue drops Airborne at F1.",
        "Blue attacks D3.",
    ]


def test_standing_still_reports_nothing():
    assert Sandtable("supply 1 H1").do("done").said("BlocksMoved", "AttackDeclared") == []


def test_a_side_keeps_an_account_of_the_enemys_turns_until_it_next_moves():
    war = Sandtable("supply 1 H1", "supply 1 H8").move("su1 H2").do("done")
    assert (war.view().account, len(war.view(SECOND).account)) == (("Turn 1: Red moves",), 2)
    assert war.do("done").view(SECOND).account == ()
    without_blocks = Sandtable("supply 1 H1").move("su1 H2").do("done")
    assert len(without_blocks.view(SECOND).account) == 2


def test_a_player_turn_leaves_no_trace_of_how_blocks_moved():
    war = Sandtable("infantry 4 H2, airborne 4 H1", "supply 1 H3").attack("in1 H3, ab1 G1 airdrop")
    assert (war.state.approaches, war.state.drops) == ({"H3": ("H2",), "G1": ()}, ("G1",))
    war.miss()
    assert (war.state.approaches, war.state.drops) == ({}, ())
    assert {(block.moved, block.via) for block in war.view().blocks} == {(None, "")}


@pytest.mark.parametrize(
    ("unit", "held_before", "holder"),
    [
        ("infantry", None, FIRST),
        ("cruiser", None, None),
        ("cruiser", SECOND, None),
        ("cruiser", FIRST, FIRST),
        ("resource", FIRST, None),
    ],
)
def test_an_army_captures_and_any_block_but_a_resource_holds(unit, held_before, holder):
    war = Sandtable(f"{unit} 4 A1", "supply 1 H8", ground={".~": "A1"}, places={"A1": town()})
    if held_before:
        war.state = evolve(war.state, control=war.state.control | {"A1": held_before})
    assert war.do("done").state.control.get("A1", "neutral") == (holder or "neutral")
    said = "Town (A1) passes to Blue." if holder else "Town (A1) is neutral again."
    assert war.said("ControlChanged") == ([] if holder is held_before else [said])


def test_a_settlement_whose_last_block_starves_reverts_before_production():
    war = Sandtable("supply 1 H1", "infantry 1 A1", places={"A1": town()}).do("done")
    assert war.state.control["A1"] is SECOND
    assert "A1" not in war.produce().state.control
