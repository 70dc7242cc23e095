"""Game Flow: from agreeing boundaries to setting out."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import (
    Size,
    Standing,
)
from ctov_tui.fireteam.model.mission import Location, Objective
from ctov_tui.fireteam.phases import take_mission
from ctov_tui.fireteam.rulings import VehicleSlots
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, GUEST, Game, mission


def new(*written, **options):
    game = Game(afield=False)
    game.state, game.events = new_campaign("Test", game.state.rulings, *written, **options), []
    return game


def taking(game, written):
    transition = Transition(game.do("cancel").state)
    take_mission(transition, written)
    return transition.state


def test_anyone_may_add_a_boundary_unnamed_and_only_the_commander_goes_on():
    game = new()
    assert (list(game.options(ANA)), game.prompt(ANA).optional, game.prompt().optional) == (
        ["boundary"],
        True,
        False,
    )
    result = game.engine.apply(game.state, GUEST, Command("boundary", values={"topic": "Fire"}))
    assert (result.state.boundaries, result.anonymous) == (("Fire",), True)
    assert game.engine.with_boundaries(game.state, result.state).boundaries == ("Fire",)


@pytest.mark.parametrize(
    ("listed", "topic", "reason"), [(0, "", "cannot be empty"), (40, "Fire", "holds 40")]
)
def test_a_boundary_needs_a_topic_and_room_on_the_list(listed, topic, reason):
    with pytest.raises(Refusal, match=reason):
        new().set(boundaries=("x",) * listed).act("boundary", topic=topic)


def test_a_mission_needs_a_team_and_a_ready_team_is_four():
    game = new().do("agree")
    assert "mission" not in game.options() and "make" in game.options()
    assert (len(game.do("team").state.team), "team" in game.options()) == (4, False)
    assert (game.kinds(ANA), game.prompt(ANA).optional) == (["own-soldier"], True)
    assert game.do("mission").kind == "war-room"


def test_each_soldier_is_introduced_once():
    game = new(mission())
    game.set(game.state.team[0].id, introduced=True, seat="ana").do("agree")
    assert (
        len(game.logged("SoldierIntroduced")),
        all(each.introduced for each in game.state.team),
    ) == (3, True)
    assert (list(game.options(ANA)), game.prompt(ANA).optional, game.kinds(BEN)) == (
        ["say"],
        True,
        [],
    )
    assert (list(game.options()), game.prompt().optional) == (["go", "say"], False)
    assert new(mission()).set(team=game.state.team).do("agree").kind == "briefing"


def test_the_briefing_gives_what_the_team_is_meant_to_know():
    objectives = (Objective(name="Win"), Objective(name="Spy", hidden=True))
    places = (
        Location(name="Kel", actual=Standing.HOSTILE),
        Location(name="Cove", hidden=True),
        Location(name="Mill", size=Size.SITE),
    )
    game = Game(
        mission(briefing="Go north.", objectives=objectives, locations=places), afield=False
    )
    assert list(game.options()) == ["brief", "pack", "cancel"]
    assert game.engine.apply(game.state, COMMANDER, Command("brief", game.prompt().id)).revealed
    assert game.do("brief").log(ANA).splitlines()[-4:] == [
        "Test: Escort",
        "Go north.",
        "Objective: Win.",
        "Kel is reported Indifferent. Reward: 10 Promotion Points each.",
    ]


def test_a_written_mission_briefs_itself():
    game = Game(mission(scenes=(script.NarrationScene(id="a"),)), afield=False)
    assert (list(game.options()), len(game.logged("MissionBriefed"))) == (
        ["go", "pack", "cancel"],
        1,
    )


def test_nobody_sets_out_without_a_team():
    assert list(Game(afield=False).do("brief").set(team=()).options()) == ["team", "cancel"]


def test_a_mission_that_is_called_off_leaves_nothing_behind():
    game = Game(afield=False).do("brief").do("cancel")
    assert (game.kind, game.state.mission, game.state.progress.briefed) == ("muster", None, False)
    assert "called off" in game.log(ANA)


def test_ruling_35_the_vehicle_takes_what_was_packed_as_far_as_it_fits():
    assert Game(vehicle_slots="shared").view().cargo == (book.MAGAZINE, book.RATION, book.DRUM)


def test_what_was_spent_at_base_comes_back_and_what_was_given_there_is_kept():
    game = (
        Game(afield=False)
        .set("leader", morale=1, gear=[], ammo=40)
        .set("medic", gear=["binoculars"], ammo=30, damage=2)
        .set("commo", gear=["ifak"], ammo=1)
    )
    team = taking(game, mission()).team
    assert [(each.morale, each.damage, each.ammo, len(each.gear)) for each in team] == [
        (12, 0, 15, 4),
        (8, 0, 50, 3),
        (8, 0, 30, 1),
        (8, 0, 15, 1),
    ]


def test_a_village_keeps_its_true_standing_from_mission_to_mission_but_a_site_has_none():
    game = Game(afield=False).set(standings={"KEL": Standing.HOSTILE, "Mill": Standing.HOSTILE})
    places = (Location(name="Kel"), Location(name="Mill", size=Size.SITE), Location(name="Ur"))
    locations = taking(game, mission(locations=places)).mission.locations
    assert [(each.briefed, each.actual) for each in locations] == [
        ("indifferent", "hostile"),
        ("indifferent", None),
        ("indifferent", None),
    ]


def test_only_solo_play_gives_scenes_to_a_mission_that_has_none():
    assert (
        new(mission()).state.mission.scenes,
        bool(new(mission(), alone=True).state.mission.scenes),
    ) == ((), True)


def test_the_commander_is_warned_that_a_casualty_will_count_as_evacuated():
    assert [
        "evacuated" in "".join(game.form("end").notes) for game in (Game(), Game().bleed())
    ] == [False, True]


@pytest.mark.parametrize(
    ("standing", "steps", "moved"),
    [
        ("hostile", -1, "hostile"),
        ("hostile", 1, "up-in-arms"),
        ("allies", 1, "allies"),
        ("allies", -2, "distrusting"),
    ],
)
def test_reputation_moves_along_its_track_and_stops_at_the_ends(standing, steps, moved):
    assert Standing(standing).moved(steps) == moved


def test_in_the_field_the_commander_can_start_anything():
    assert list(Game().options()) == ["narrate", "check", "fight", "hazard", "end"]


def test_a_player_sees_only_their_own_soldier_before_the_team_sets_out():
    game = Game(afield=False).set("leader", seat="ana")
    assert (
        game.kinds(ANA),
        game.prompt(ANA).title,
        game.prompt(BEN).title,
    ) == (["own-soldier"], "Your Soldier", "Make your Soldier")


def test_a_new_mission_starts_with_no_progress():
    game = Game(afield=False).do("cancel")
    transition = Transition(evolve(game.state, progress=evolve(game.state.progress, delay=3)))
    take_mission(transition, mission())
    assert (transition.progress.delay, list(transition.worded_events())) == (0, [])


def test_packing_that_no_longer_fits_is_left_behind():
    game = Game(afield=False).do("brief")
    game.set(rulings=evolve(game.state.rulings, vehicle_slots=VehicleSlots.SHARED))
    assert game.do("go").view().cargo == (book.MAGAZINE, book.RATION, book.DRUM)
