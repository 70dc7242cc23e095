"""Mission rewards, and the After Action Review."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.campaign.after_action import reward, reward_line, succeeded
from ctov_tui.fireteam.model.campaign import (
    MissionProgress,
    MissionRecord,
    Vehicle,
)
from ctov_tui.fireteam.model.enums import (
    MissionType,
    Progress,
    Size,
    Standing,
)
from ctov_tui.fireteam.model.mission import (
    Deductions,
    Location,
    Objective,
)
from tests.fireteam.game import ANA, Game, mission
from tests.fireteam.looking import (
    logged,
    option_form,
)


@pytest.mark.parametrize(("civilians", "points"), [(1, 2), (3, 0)])
def test_ruling_39_deductions(civilians, points):
    game = Game(mission(objectives=(Objective(name="Win"),))).act("civilians", number=civilians)
    assert game.bleed().act("end").do("award")["medic"].points == points


GOAL = Objective(name="Win")


@pytest.mark.parametrize(
    ("progress", "points"),
    [
        (MissionProgress(), 40),
        (MissionProgress(evacuations=2), 38),
        (MissionProgress(losses=2), 36),
        (MissionProgress(civilians=2), 30),
        (MissionProgress(adjustment=3), 43),
        (MissionProgress(adjustment=-41), 0),
    ],
)
def test_each_deduction_has_its_own_rate(progress, points):
    rates = Deductions(evacuation=1, loss=2, objective=4, civilian=5)
    assert reward(mission(reward=40, deductions=rates), progress) == points


def test_ruling_39_the_usual_rates():
    written = mission(objectives=(evolve(GOAL, progress=Progress.MISSED),))
    assert reward_line(written, MissionProgress(losses=1)) == (
        "The reward is 10, less 5 for 1 Soldier lost, less 3 for 1 objective missed,"
        " which leaves 2."
    )
    assert reward_line(mission(), MissionProgress()) == "The reward is 10."


@pytest.mark.parametrize(
    ("objective", "points", "success"),
    [
        (GOAL, 10, False),
        (evolve(GOAL, progress=Progress.MET), 10, True),
        (evolve(GOAL, progress=Progress.MISSED), 5, False),
        (evolve(GOAL, progress=Progress.MISSED, optional=True), 10, True),
        (evolve(GOAL, progress=Progress.MISSED, hidden=True), 10, True),
    ],
)
def test_only_a_required_objective_that_the_team_knows_of_counts(objective, points, success):
    written = mission(objectives=(objective, Objective(name="Done", progress=Progress.MET)))
    assert (reward(written, MissionProgress()), succeeded(written, MissionProgress())) == (
        points,
        success,
    )


def test_returning_to_base_drops_whatever_was_going_on():
    game = Game().set("gunner", seat=ANA.id).act("check", ANA).fight().bleed("medic")
    game.set(round=2, acted=("leader",), assisted=("commo",), ready=(ANA.id,))
    state = game.act("end").state
    assert (state.fight, state.evac, state.requests) == (None, None, ())
    assert (state.round, state.acted, state.assisted, state.ready) == (0, (), (), ())
    assert (game["medic"].status, state.progress.evacuations) == ("evacuated", 1)
    assert [frame.tag for frame in state.stack] == ["base", "review"]


def test_an_open_objective_is_missed_unless_hidden_and_the_commander_may_overrule_that():
    others = Objective(name="Done", progress=Progress.MET), Objective(name="Secret", hidden=True)
    game = Game(mission(objectives=(GOAL, *others))).act("end")
    assert [each.progress for each in game.state.mission.objectives] == ["missed", "met", "open"]
    assert list(game.options()) == ["award", "objective-win", "objective-done", "adjust"]
    assert game.do("objective-win", "met").do("award")["medic"].points == 10


def test_the_commander_can_correct_every_count():
    game = Game(mission(reward=40)).act("end")
    game.do("adjust", evacuations=1, losses=2, civilians=3, adjustment=-4)
    assert option_form(game, "adjust").notes[0].endswith("leaves 15.")
    game.do("adjust", evacuations=0, losses=0, civilians=0)
    assert game.do("award")["medic"].points == 36


def test_the_award_adds_to_what_a_soldier_has_and_is_given_once():
    game = Game().set("medic", points=3).act("end")
    step = game.state.step
    assert game.do("award")["medic"].points == 13
    assert game.state.step == step + 1 and "award" not in game.options()
    assert f"{game['medic'].name} 13" in game.prompt().lines[0]


def test_a_lost_soldier_earns_nothing_and_leaves_the_team():
    game = Game().act("wound", who="gunner", what="lose").act("end").do("ready").do("award")
    assert [(s.id, s.status, s.points) for s in game.state.bench] == [("gunner", "lost", 0)]


@pytest.mark.parametrize(
    ("progress", "record"),
    [
        (Progress.MET, MissionRecord("Test", MissionType.ESCORT, True, 8, 1, 0, ("Good",))),
        (Progress.MISSED, MissionRecord("Test", MissionType.ESCORT, False, 5, 1, 0, ("Bad",))),
    ],
)
def test_the_campaign_records_how_it_went_and_what_follows(progress, record):
    goal = evolve(GOAL, progress=progress)
    written = mission(objectives=(goal,), after_success=("Good",), after_failure=("Bad",))
    assert Game(written).bleed().act("end").do("award").state.history == (record,)


@pytest.mark.parametrize(("progress", "standing"), [("met", "distrusting"), ("missed", "hostile")])
def test_ruling_37_a_mission_moves_each_known_city_by_one_step(progress, standing):
    city = Location(name="Ural", size=Size.CITY, briefed=Standing.UP_IN_ARMS)
    places = (city, evolve(city, name="Hidden", hidden=True), Location(name="Village"))
    goal = evolve(GOAL, progress=Progress(progress))
    game = Game(mission(objectives=(goal,), locations=places)).act("end").do("award").do("move")
    assert (game.kind, game.state.mission.locations[0].standing) == ("boosts", standing)


def test_a_failed_mission_costs_a_city_exactly_one_step():
    city = Location(name="Ural", size=Size.CITY)
    game = Game(mission(objectives=(GOAL,), locations=(city,))).act("end").do("award").do("move")
    assert game.state.mission.locations[0].standing == "distrusting"


def test_closing_the_review_keeps_the_standings_and_resets_the_rest():
    places = (
        Location(name="KEL", actual=Standing.HOSTILE),
        Location(name="Mast", size=Size.SITE),
        Location(name="Orlec"),
    )
    game = Game(mission(locations=places)).act("hub-vehicle", condition="damaged")
    game.set(standings={"Far": Standing.ALLIES, "Kel": Standing.ALLIES})
    state = game.act("end").do("award").do("close").state
    assert state.standings == {"Far": "allies", "Kel": "hostile", "Orlec": "indifferent"}
    assert (state.mission, state.progress, state.vehicle) == (None, MissionProgress(), Vehicle())


def test_each_step_from_the_field_to_downtime_is_logged():
    game = Game().bleed().act("evac", ruling="lift").do("ready").bleed("medic")
    logged(game)
    assert logged(game.act("end")) == ["ReviewBegan", "Evacuated"]
    assert logged(game.do("adjust").do("award")) == ["Overridden", "PointsAwarded"]
    returned = [e.text.split()[0] for e in game.do("close").events if e.kind == "SoldierReturned"]
    assert returned == [game["gunner"].name, game["medic"].name]
    assert logged(game) == [
        "SoldierReturned", "SoldierBenched", "SoldierReturned", "DowntimeBegan", "Healed",
    ]  # fmt: skip
