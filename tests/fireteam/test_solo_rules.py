"""Play with no Commander: who plays whom, and which questions pass to the players."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.model.enums import (
    Status,
)
from ctov_tui.fireteam.solo import PLAYER, misseated
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, GUEST, TEAM, Game, alone, mission, seated


def seats(game):
    return [each.seat for each in game.state.team]


def at_base():
    return alone(afield=False).do("cancel")


def test_at_the_console_the_player_has_one_soldier_and_the_rest_are_buddies():
    game = seated().go_solo()
    assert (seats(game), game.state.solo) == ([PLAYER.id] + [BUDDIES.id] * 3, True)
    assert len(game.logged("SoloBegan")) == 1
    assert game.state.progress.bookmark == game.state.mission.scenes[0].id
    assert seats(game.act("claim", PLAYER, who="medic").go_solo())[:3] == [
        BUDDIES.id,
        BUDDIES.id,
        PLAYER.id,
    ]
    assert len(game.logged("SoloBegan")) == 1


def test_a_written_mission_keeps_its_place_when_solo_play_begins():
    scenes = (script.NarrationScene(id="a"), script.NarrationScene(id="b"))
    assert Game(mission(scenes=scenes)).do("go").go_solo().state.progress.bookmark == "b"


def test_at_a_table_the_players_keep_their_soldiers():
    game = alone().set("gunner", seat="ben").act("solo", **{"for": "table"})
    assert seats(game) == [BUDDIES.id, "ben", BUDDIES.id, BUDDIES.id]
    assert game.picks("claim", "who", ANA) == ["leader", "medic", "commo"]
    assert (game.fields("claim", ANA)["who"].value, game.fields("claim", BEN)["who"].value) == (
        "leader",
        "gunner",
    )
    assert seats(game.act("claim", BEN, who="")) == [BUDDIES.id] * 4


def test_the_player_at_the_console_plays_at_least_one_soldier():
    with pytest.raises(Refusal, match="at least one"):
        alone().act("claim", PLAYER, who="")


@pytest.mark.parametrize(
    ("leader", "gunner", "at_console", "at_table"),
    [(PLAYER, BUDDIES, False, True), (ANA, BUDDIES, True, False), (PLAYER, BEN, True, True)],
)
def test_a_soldier_is_misseated_if_their_player_cannot_be_there(
    leader, gunner, at_console, at_table
):
    state = alone().set("leader", seat=leader.id).set("gunner", seat=gunner.id).state
    assert (misseated(state, at_console=True), misseated(state, at_console=False)) == (
        at_console,
        at_table,
    )


def test_only_the_console_can_take_command_and_it_takes_the_buddies_too():
    game = alone().set("gunner", seat="ben")
    offered = [
        game.actions(seat) & {"solo", "command", "claim", "check"}
        for seat in (PLAYER, BEN, GUEST, BUDDIES)
    ]
    assert offered == [{"command", "claim"}, {"claim"}, set(), set()]
    assert "command" in game.actions()
    assert seats(game.act("command", PLAYER)) == [COMMANDER.id, "ben", COMMANDER.id, COMMANDER.id]
    assert not game.state.solo and "command" not in game.actions()


def test_a_player_may_use_the_buddies_gear_but_not_another_players():
    assert alone().set("gunner", seat="ben").picks("reload", "who", PLAYER) == [
        "leader",
        "medic",
        "commo",
    ]


def test_the_pace_of_the_story_passes_to_the_players():
    game = alone(mission(scenes=(script.NarrationScene(id="a"),)))
    prompt = game.prompt(PLAYER)
    assert (list(game.options(PLAYER)), prompt.seat, prompt.shared, prompt.optional) == (
        ["go"],
        PLAYER.id,
        True,
        False,
    )
    assert (game.prompt().shared, game.kinds(GUEST), game.kinds(BUDDIES)) == (True, [], [])


def test_at_base_a_player_chooses_the_mission_and_whom_they_play():
    options = list(at_base().options(PLAYER))
    assert (options[0], options[-1], "make" in options, "ready" in options) == (
        "mission",
        "claim",
        True,
        False,
    )


def test_any_player_makes_the_teams_choice():
    game = alone(
        mission(scenes=(script.ChoiceScene(id="a", choices=(script.SceneChoice(label="Walk"),)),))
    )
    assert [game.prompt(seat).shared for seat in (PLAYER, BEN, COMMANDER)] == [True] * 3
    assert (game.kinds(BEN), game.kinds(BUDDIES)) == (["choice"], [])


def test_a_check_that_anyone_may_lead_is_the_players_to_direct():
    game = alone().check("-", "first-aid")
    assert (game.top.pool.lead, game.kinds(PLAYER), game.kinds(BUDDIES)) == ("medic", ["pool"], [])
    assert game.prompt(PLAYER).shared and "leader" in game.top.pool.members
    assert game.do("roll", seat=PLAYER).prompt().shared is False
    assert game.roll(6, 1).kinds(PLAYER) == ["cost"]


def test_a_check_that_names_a_buddy_is_the_advisors_and_the_player_may_help():
    game = alone().check("medic")
    assert (game.kinds(PLAYER), game.kinds(BUDDIES), game.prompt().shared) == (
        ["help"],
        ["pool"],
        False,
    )


def test_a_players_own_check_is_not_shared():
    game = alone().check("-")
    assert (game.top.pool.lead, game.kinds(PLAYER), game.prompt(PLAYER).shared) == (
        "leader",
        ["pool"],
        False,
    )


def test_a_buddy_of_the_same_mos_or_else_the_last_gives_up_their_place_to_a_players_soldier():
    for mos, benched in (("gunner", "gunner"), ("driver", "commo")):
        game = at_base().act("make", PLAYER, name="Novak", mos=mos)
        assert ([(each.id, each.status) for each in game.state.bench], len(game.state.team)) == (
            [(benched, "reserve")],
            4,
        )


def test_an_empty_place_is_filled_from_the_reserve_or_else_with_a_new_buddy():
    game = at_base()
    game.set(team=game.state.team[:3]).act("narrate", text="Later")
    assert (seats(game)[3], game.state.bench) == (BUDDIES.id, ())
    reserve = tuple(
        evolve(game["medic"], id=id, name=id, status=Status.RESERVE, seat="ana", damage=2)
        for id in "abc"
    )
    game.set(team=game.state.team[:3], bench=reserve).act("narrate", text="Later")
    assert (game.state.team[3].id, game["c"].seat, game["c"].damage) == ("c", BUDDIES.id, 0)


def test_the_team_is_left_as_it_is_in_the_field_or_if_it_is_all_players_or_all_buddies():
    assert len(alone(team=TEAM[:2]).state.team) == 2
    for seat in (ANA, BUDDIES):
        game = at_base()
        five = tuple(evolve(game["medic"], id=id, seat=seat.id) for id in "abcde")
        assert game.set(team=five).act("narrate", text="Later").state.team == five


def test_the_advisor_keeps_the_commanders_other_questions():
    game = alone().act("hazard")
    assert (game.prompt().shared, game.prompt().seat, game.kinds(PLAYER)) == (
        False,
        COMMANDER.id,
        [],
    )


def test_a_player_is_offered_each_option_once():
    game = Game(afield=False)
    game.state = new_campaign("Test", alone=True)
    assert [each.id for each in game.prompt(PLAYER).options] == ["agree", "boundary"]


def test_a_player_who_leads_a_check_may_be_helped_by_another():
    game = alone().set("gunner", seat="ben").check("leader")
    assert (game.kinds(PLAYER), game.kinds(BEN)) == (["pool"], ["help"])


def test_a_player_who_directs_a_buddys_check_is_not_also_asked_to_help():
    game = alone().set("gunner", seat="ben").check("-", "first-aid")
    assert (game.top.pool.lead, game.kinds(BEN)) == ("medic", ["pool"])


def test_a_player_who_leads_is_still_shown_no_question_of_anothers():
    game = alone().set("gunner", seat="ben").check("leader")
    assert (game.kinds(PLAYER), game.kinds(BEN)) == (["pool"], ["help"])


def test_a_passed_on_question_keeps_the_players_own_options_unless_their_key_is_taken():
    options = alone(afield=False).options(PLAYER)
    assert list(options) == ["go", "cancel", "make", "edit", "claim"]
    assert options["cancel"].key == "x"
