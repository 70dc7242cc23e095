"""What a save must be for it to open: playable, but not within the limits of today's rules."""

import pytest
from attrs import evolve

from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import BattleStage, Deployment, Hits, Phase
from ctov_tui.theater.model.tables import Group
from ctov_tui.theater.validation import validate
from tests.theater.invariants import broken_limits
from tests.theater.sandtable import FIRST, SECOND, Sandtable


def problems(state):
    return " ".join(map(str, validate(state)))


@pytest.mark.parametrize(
    "blocks", ["infantry 4 H1, " * 3, "fighter 4 H1, " * 3, "engineer 4 H3, " * 3, "armor 6 H1"]
)
def test_a_position_beyond_the_rules_limits_is_accepted_and_played_on(blocks):
    war = Sandtable(blocks)
    assert list(broken_limits(war.state)) and not problems(war.state)
    assert "repair" not in war.produce().options
    assert not problems(war.next_turn().state)


@pytest.mark.parametrize(
    ("blocks", "said"),
    [
        ("cruiser 4 D4", "D4 cannot hold naval blocks"),
        ("marine 4 A1", "A1 cannot hold army blocks"),
    ],
)
def test_a_block_where_none_can_be_is_refused(blocks, said):
    assert said in problems(Sandtable(blocks, ground={"A": "A1"}).state)


def test_the_sides_share_a_hex_only_while_there_may_be_battles():
    state = Sandtable("marine 4 D4", "marine 4 D4").state
    assert not problems(state)
    assert "outside a battle" in problems(evolve(state, phase=Phase.PRODUCTION))


@pytest.mark.parametrize(
    "edit",
    [
        {"hex": "A1"},
        {"acted": ("first/ma1", "second/ma1")},
        {"hits": (Hits(FIRST, Group.AIR, 1),)},
        {"stage": BattleStage.OVERSTACK, "winner": SECOND},
    ],
)
def test_a_battle_with_nothing_to_ask_is_refused(edit):
    state = Sandtable("marine 4 D3", "marine 4 D4").attack("ma1 D4").state
    assert not problems(state)
    assert "nobody anything to decide" in problems(
        evolve(state, battle=evolve(state.battle, **edit))
    )


def test_a_battle_phase_with_no_battle_is_refused():
    state = evolve(Sandtable().state, phase=Phase.BATTLES, waiting=())
    assert "nobody anything to decide" in problems(state)


def test_a_ready_deployment_still_to_be_used_must_name_real_units_but_may_break_a_limit():
    def with_deployment(listed):
        state = Sandtable().state
        deployments = state.deployments | {FIRST: Deployment("Blue", {"H1": listed}, budget=1)}
        return evolve(state, deployments=deployments, phase=Phase.SETUP, waiting=SIDES)

    assert not problems(with_deployment("armor 6"))
    assert 'Did you mean "armor"' in problems(with_deployment("armour 4"))


def test_a_battle_may_be_waiting_for_its_dice_but_needs_both_sides():
    war = Sandtable("marine 4 D3, marine 4 A1", "marine 4 D4").attack("ma1 D4")
    one_sided = evolve(war.state, battle=evolve(war.state.battle, hex="A1"))
    assert "nobody anything to decide" in problems(one_sided)
    assert not problems(war.do("fire-ground").state)
