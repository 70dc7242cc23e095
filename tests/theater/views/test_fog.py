"""Nothing that a side is shown, and nothing that the computer does, depends on hidden facts."""

from random import Random

import pytest
from attrs import evolve

from ctov_tui.advisor.theater import decide
from ctov_tui.games.theater.selfplay import play_out
from ctov_tui.games.theater.theaters import SCENARIOS, load_scenario, tables
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.theater.views.pages import PAGES
from tests.theater.sandtable import FIRST, SECOND, Sandtable

SPECTATOR = Seat("watcher", Role.SPECTATOR)
ENGINE = BlocksOfWar()


def seen(state, seat):
    prompts = ENGINE.prompts(state, seat)
    forms = [ENGINE.form(state, seat, Command(o.id, p.id)) for p in prompts for o in p.options]
    pages = [ENGINE.page(state, seat, name) for name in PAGES]
    actions, awaited = ENGINE.actions(state, seat), ENGINE.awaited(state)
    return ENGINE.view(state, seat), prompts, forms, pages, actions, awaited


def disguised(state, side, chance):
    """The same blocks in the same hexes, as other units with other strengths and ids."""
    force, fighting = state.forces[side], state.battle and state.battle.hex

    def disguise(number, block):
        if block.hex == fighting:
            return block
        arm = tables().units[block.unit].arm
        unit = chance.choice([id for id, each in tables().units.items() if each.arm is arm])
        return evolve(block, id=f"x{number}", unit=unit, steps=chance.randint(1, 4))

    blocks = tuple(disguise(*each) for each in enumerate(force.blocks))
    blocks = blocks if fighting else blocks[::-1]
    force = evolve(force, blocks=blocks, answers=force.answers + 7, city_pp={}, resource_pp={})
    setup = evolve(state.deployments[side], deployment={})
    return evolve(
        state, forces=state.forces | {side: force}, deployments=state.deployments | {side: setup}
    )


@pytest.mark.parametrize("name", SCENARIOS)
def test_hidden_facts_change_neither_the_other_sides_view_nor_the_computers_move(name):
    chance, kinds = Random(name), []
    start = new_theater(evolve(load_scenario(name), turns=4), tables())
    for state in play_out(start, dict.fromkeys(Side, Level.HARD), "fog"):
        if ENGINE.pending_roll(state) or not ENGINE.awaited(state):
            continue
        side = Side(ENGINE.awaited(state)[-1])
        (prompt,) = ENGINE.prompts(state, SEATS[side])
        if kinds.count(prompt.kind) >= 5:
            continue
        kinds.append(prompt.kind)
        other = disguised(state, side.enemy, chance)
        assert other.forces != state.forces
        for seat in (SEATS[side], SPECTATOR, COMMANDER):
            assert seen(other, seat) == seen(state, seat)
        for level in Level:
            one, two = (decide(ENGINE.view(s, SEATS[side]), prompt, level) for s in (state, other))
            assert one == two
    assert {"movement", "response", "combat", "production"} <= set(kinds)


def heard(war, seat):
    return [event for event in war.events if event.reaches(seat)]


def test_different_hidden_blocks_make_the_same_events_and_prompts():
    wars = [
        Sandtable("infantry 4 H3, armor 2 H1", f"supply 4 H4, {reserves}")
        for reserves in ("mechanized 4 H5, fighter 1 H7", "infantry 2 H5, heavy-bomber 3 H7")
    ]
    for war in wars:
        war.move("in1 H4").do("done")
    assert seen(wars[0].state, SEATS[FIRST]) == seen(wars[1].state, SEATS[FIRST])
    for war in wars:
        war.do("done").miss()
    assert heard(wars[0], SEATS[FIRST]) == heard(wars[1], SEATS[FIRST]) != []
    assert seen(wars[0].state, SEATS[FIRST]) == seen(wars[1].state, SEATS[FIRST])


def test_moves_stay_secret_until_movement_ends_and_then_cannot_be_told_apart():
    one, two = (Sandtable("infantry 4 G1, armor 2 G2", "supply 1 H8") for _ in range(2))
    before = seen(one.state, SEATS[SECOND])
    one.move("in1 H1, ar1 H2")
    assert (seen(one.state, SEATS[SECOND]), one.applied.revealed) == (before, False)
    assert "Infantry" not in one.applied.label
    assert one.do("done").applied.revealed
    two.move("ar1 H1").move("in1 H2").do("done")
    assert seen(one.state, SEATS[SECOND]) == seen(two.state, SEATS[SECOND])
    assert heard(one, SEATS[SECOND]) == heard(two, SEATS[SECOND])
    assert "Blue's blocks leave G1 and G2." in one.view(SECOND).account


def test_production_is_secret_until_both_have_finished():
    war = Sandtable("resource 2 H2").produce()
    before = seen(war.state, SEATS[SECOND])
    assert seen(war.do("cash").do("build").state, SEATS[SECOND]) == before
    assert war.do("done").do("done").view(SECOND).enemy == {"H1": 1}


def test_a_battle_shows_its_blocks_without_their_ids_and_hides_them_again():
    war = Sandtable("infantry 4 H3", "armor 3 H4").attack("in1 H4")
    assert [(r.id, r.unit, r.steps) for r in war.view().board.rows] == [
        ("", "armor", 3),
        ("in1", "infantry", 4),
    ]
    assert not any(row.id for row in ENGINE.view(war.state, SPECTATOR).board.rows)
    war.miss()
    assert (war.view().board, war.view().enemy) == (None, {"H4": 1})


@pytest.mark.parametrize(
    "seat", [COMMANDER, SPECTATOR, SEATS[SECOND], Seat("first", Role.SPECTATOR)]
)
def test_nobody_else_can_answer_for_a_side(seat):
    war = Sandtable("infantry 4 H3")
    assert ENGINE.prompts(war.state, seat) == ENGINE.view(war.state, seat).blocks == ()
    with pytest.raises(Refusal):
        ENGINE.apply(war.state, seat, Command("done", war.prompt.id))
