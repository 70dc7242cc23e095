"""The engine: who is asked what, and when an answer has gone stale."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.mission import Objective
from ctov_tui.fireteam.phases import Base, Boundaries
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, GUEST, Game, alone, mission, seated


def applied(game, option, seat=COMMANDER, **values):
    return game.engine.apply(game.state, seat, Command(option, game.prompt(seat).id, values))


@pytest.mark.parametrize(
    ("options", "size", "solo"),
    [({}, 0, False), ({"team": True}, 4, False), ({"alone": True}, 4, True)],
)
def test_a_new_campaign_begins_with_the_boundaries_and_no_comradery(options, size, solo):
    state = new_campaign("Test", **options)
    assert (len(state.team), state.solo, state.comradery, state.round) == (size, solo, 0, 0)
    assert ([frame.tag for frame in state.stack], state.mission) == (["base", "boundaries"], None)


def test_a_prompt_outlasts_a_dial_and_an_aside_but_not_an_answer():
    game = Game().check()
    first = game.prompt().id
    assert game.do("help-leader", "-").act("narrate", text="Wind.").prompt().id == first
    with pytest.raises(Refusal, match="moved on"):
        game.do("override", risk="low").apply(Command("roll", first))


def test_a_prompt_goes_stale_when_an_edit_moves_the_game_on():
    game = Game().fight(count=1)
    step = game.state.step
    assert game.act("enemy", damage=2).state.step == step + 1


def test_a_player_cannot_answer_for_another_and_a_spectator_is_asked_nothing():
    game = seated().cost(2, lead="leader")
    assert (game.kinds(ANA), game.kinds(BEN), game.kinds(GUEST)) == (["cost"], [], [])
    with pytest.raises(Refusal):
        game.apply(Command("pay", game.prompt().id), BEN)
    assert Game().kinds(ANA) == []


def test_the_log_says_when_the_commander_answers_for_a_player():
    game = seated()
    game.engine = Fireteam(players=lambda: {"ana": "Ana"})
    game.check("leader").do("skill", "discipline").do("roll", seat=ANA).roll(6, 1)
    assert game.logged("AnsweredFor") == []
    assert game.do("pay").logged("AnsweredFor") == ["The Commander answers for Ana."]


def test_a_player_with_no_soldier_is_asked_once_to_make_one_and_the_commander_is_told():
    at_base, afield = (Game(afield=afield).set("gunner", seat="ben") for afield in (False, True))
    for game in (at_base, afield):
        game.engine = Fireteam(players=lambda: {"ana": "Ana", "ben": "Ben"})
        assert game.kinds(ANA) == ["own-soldier"]
    assert (at_base.prompt().lines[-1], list(afield.prompt().lines)) == ("No Soldier yet: Ana.", [])
    assert afield.kinds(BEN) == [] and "No Soldier" not in "".join(
        Game(afield=False).prompt().lines
    )


def test_a_request_waits_until_what_is_half_done_is_finished():
    game = seated().act("check", ANA, title="Look around")
    assert (game.kinds(), game.view().asking) == (["request", "field"], True)
    assert game.check().kinds()[0] == "pool" and game.kinds()[-1] == "request"


def test_the_game_waits_only_for_what_is_neither_optional_nor_secret():
    game = seated().check("leader").do("pass", seat=BEN)
    assert (game.engine.awaited(game.state), game.engine.pending_roll(game.state)) == (
        ("ana",),
        None,
    )
    game.act("secret")
    assert (game.engine.awaited(game.state), game.engine.pending_roll(game.state).kind) == (
        ("ana",),
        "secret",
    )


def test_a_tip_is_shown_until_its_kind_of_prompt_has_been_answered():
    game = Game(mission(tips={"pool": "Get help."})).check()
    assert (game.do("help-leader", "-").prompt().tips, game.view().guided) == (("Get help.",), True)
    assert game.do("roll").prompt().tips == ()
    assert game.roll(6, 1).do("pay").check().prompt().tips == ()
    assert game.do("roll").state.progress.taught == ("pool",)


def test_a_label_says_what_was_done_and_to_what():
    assert applied(Game().cost(2), "pay").label == "Discipline: 2 Victories, 2 Cost: Pay 2 Morale"
    assert applied(Game(), "end").label == "Return to base"


def test_an_ordinary_answer_can_be_undone_and_is_signed():
    result = applied(Game().cost(2), "pay")
    assert (result.revealed, result.anonymous) == (False, False)
    assert [(each.what, each.who, each.amount) for each in result.tallies()] == [
        ("morale", "medic", 2)
    ]


def test_the_war_room_shows_the_files_as_they_are_now():
    game, shelf = Game(afield=False).do("cancel").do("mission"), []
    game.engine = Fireteam(lambda: list(shelf))
    before = game.prompt()
    shelf.append("broken.toml cannot be read.")
    assert "broken.toml" in repr(game.prompt()) and "broken.toml" not in repr(before)


def test_scenes_that_go_round_in_a_circle_are_refused(monkeypatch):
    monkeypatch.setattr("ctov_tui.fireteam.engine.MOST_STEPS", 50)
    scene = script.ObjectiveScene(id="a", objective="Win", next="a")
    with pytest.raises(Refusal, match="circle"):
        alone(mission(objectives=(Objective(name="Win"),), scenes=(scene,)))


def test_a_soldier_off_the_team_is_found_and_changed_on_the_bench():
    game = Game()
    bench = tuple(evolve(game["medic"], id=id) for id in "abc")
    transition = Transition(evolve(game.state, bench=bench))
    transition.put_soldier(evolve(transition.soldier("b"), points=3))
    assert [(each.id, each.points) for each in transition.state.bench] == [
        ("a", 0),
        ("b", 3),
        ("c", 0),
    ]


def test_a_spectator_is_not_asked_even_what_every_seat_is():
    game = Game().set(stack=(Base(), Boundaries()))
    assert (game.kinds(ANA), game.kinds(GUEST)) == (["boundaries"], [])


def test_a_form_points_to_its_own_rule_or_else_to_its_prompts():
    game = Game().fight()
    assert [game.form(id).rule for id in ("move", "stance")] == ["movement", "fire-fight"]
    assert game.form("narrate").rule == "narrative"


def test_a_casualty_in_a_state_with_no_med_evac_gets_one_and_a_needless_one_ends():
    game = Game().set("medic", status=Status.BLEEDING_OUT).act("narrate", text="Wind.")
    assert (game.state.evac, game.kind) == (Evacuation(), "evac-round")
    assert Game().set(evac=Evacuation()).act("narrate", text="Wind.").state.evac is None
