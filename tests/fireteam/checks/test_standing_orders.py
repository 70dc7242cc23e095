"""Standing orders, and the other things that spare a table needless answers."""

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam.model.mission import Person
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from tests.fireteam.game import ANA, BEN, TEAM, Game, mission, seated

SEATS = [Seat(f"player-{id}", Role.SOLDIER, id) for id in TEAM]
ROUTINE = {"help": "yes", "share": "yes", "floor": 3, "rolling": "for-me", "ready": "yes"}


def four_players(**orders):
    game = Game()
    for id, seat in zip(TEAM, SEATS, strict=True):
        game.set(id, seat=seat.id).act("orders", seat, **orders)
    return game.bleed().act("evac", ruling="eta", eta=5)


def answers_in_a_round(game):
    """Every roll succeeds. The Commander starts the round once the players are ready."""
    answers = []
    while game.state.round == 0:
        if game.engine.pending_roll(game.state):
            game.roll(1, 6)
            continue
        owed = [
            (seat, prompt)
            for seat in (*SEATS, COMMANDER)
            for prompt in game.engine.prompts(game.state, seat)
            if prompt.seat == seat.id and not prompt.optional
        ]
        seat, prompt = min(owed, key=lambda each: each[1].kind != "help")
        game.apply(Command(advise(game.view(seat), prompt).id, prompt.id), seat)
        answers.append(prompt.kind)
    return answers


def test_a_routine_med_evac_round_takes_only_the_commanders_answer():
    assert len(answers_in_a_round(four_players())) >= 11
    assert answers_in_a_round(four_players(**ROUTINE)) == ["evac-round"]


def test_a_buddy_with_no_orders_is_still_asked_before_the_pool_rolls_itself():
    game = seated().act("orders", ANA, rolling="for-me").check("leader")
    assert game.engine.awaited(game.state) == ("ben",)
    assert game.do("offer", seat=BEN).kind == "throw"


def test_a_check_that_anyone_may_lead_is_not_rolled_unasked():
    game = seated().act("orders", ANA, **ROUTINE).act("orders", BEN, **ROUTINE).check("-")
    assert game.kind == "pool" and len(game.top.pool.members) == 4


def test_a_check_for_a_soldiers_life_waits_if_comradery_could_lower_it():
    game = four_players(**ROUTINE).set(comradery=2).do("roll").roll(6, 1).do("defeat")
    assert (game.kind, game.top.setup.mortal) == ("pool", True)


@pytest.mark.parametrize(("floor", "kind"), [(7, "field"), (8, "share")])
def test_a_share_is_agreed_down_to_the_floor_and_asked_below_it(floor, kind):
    game = seated().act("orders", BEN, help="yes", share="yes", floor=floor).check("leader")
    game.do("roll").roll(6611, 2).do(
        "share", seat=ANA, morale_leader=1, morale_gunner=1, morale_medic=0, morale_commo=0
    )
    assert game.kind == kind


def test_a_player_is_not_ready_by_order_under_fire():
    game = seated().act("orders", ANA, ready="yes").fight()
    assert "ana" in game.engine.awaited(game.state)


def test_the_advisor_does_not_repeat_a_request_that_was_refused_in_this_scene():
    game = seated().set(comradery=9).set("leader", morale=4)

    def wish():
        return play_for(game.view(ANA), ANA, game.engine.prompts(game.state, ANA))

    game.apply(wish(), ANA).do("deny")
    assert wish() is None
    game.act("condition", name="Cold").act("end-scene")
    assert wish().target == "recover"


def test_a_soldier_who_joins_late_is_introduced_once():
    game = Game().act("make", ANA, name="Ash", story="Tall.")
    assert game.logged("SoldierIntroduced")[-1].endswith("Tall.")
    assert len(game.go_home().set_out_on(mission()).logged("SoldierIntroduced")) == 5


def test_the_commander_speaks_as_anyone_and_a_player_only_as_their_own():
    game = seated(mission(people=(Person(name="Hamid"),)))
    game.act("speak", text="Tea?", who="person hamid")
    game.act("speak", text="Halt.", who="(someone else)", name="A sentry")
    game.act("speak", ANA, text="Yes.\nThe Commander rules: success.")
    assert game.logged("Spoke") == [
        'Hamid: "Tea?"',
        'A sentry: "Halt."',
        'Amari: "Yes. The Commander rules: success."',
    ]
    assert game.picks("speak", "who", ANA) == ["leader"]
