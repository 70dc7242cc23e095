"""A save that has been edited by hand: what keeps it from loading, and what does not."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.validation import beyond_the_rules, validate
from tests.fireteam.game import Game


def places(problems):
    return [problem.place for problem in problems]


@pytest.mark.parametrize("id", ["leader", "", "-", "a,b"])
def test_an_id_must_be_usable_and_the_soldiers_own(id):
    game = Game()
    assert places(validate(game.set(bench=(evolve(game["medic"], id=id),)).state)) == [
        f'bench[1 "{id}"].id'
    ]


def test_a_soldier_who_is_named_must_exist():
    (problem,) = validate(Game().fight().set_enemy("e2", flanks="medik").state)
    assert problem.place == "fight.enemies[2].flanks" and "medic" in str(problem)


@pytest.mark.parametrize(("dice", "sound"), [((6, 1), True), ((7, 1), False), ((6, 0), False)])
def test_a_die_shows_1_to_6(dice, sound):
    game = Game().cost(2)
    game.set(stack=(*game.state.stack[:-1], evolve(game.top, dice=dice)))
    assert places(validate(game.state)) == ([] if sound else ["stack[3].dice"])


@pytest.mark.parametrize("afield", [True, False])
def test_the_stack_begins_at_base_and_a_mission_under_way_is_there(afield):
    state = Game(afield=afield).state
    assert (
        places(validate(evolve(state, stack=state.stack[1:])))
        == places(validate(evolve(state, stack=())))
        == ["stack"]
    )
    assert places(validate(evolve(state, mission=None))) == ["mission"]


def test_nobody_bleeds_out_between_missions():
    assert places(validate(Game(afield=False).set("medic", status=Status.BLEEDING_OUT).state)) == [
        "team"
    ]


def test_a_question_that_cannot_be_asked_is_reported_with_its_place():
    assert places(validate(Game().fight().do("one").set(fight=None).state)) == ["stack[4]"]


@pytest.mark.parametrize(
    "excess", [{"morale": 9}, {"damage": 6}, {"gear": ["ifak"] * 5}, {"loadout": (book.DRUM,) * 3}]
)
def test_a_value_beyond_the_rules_loads_and_is_pointed_out(excess):
    state = Game().set("gunner", **excess).state
    assert (validate(state), places(beyond_the_rules(state))) == (
        [],
        [f'team[2 "gunner"].{key}' for key in excess],
    )
