"""Mission Details: playing a written mission, scene by scene."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import Injury, Risk, Skill, Standing, VehicleState
from ctov_tui.fireteam.model.mission import EnemyGroup, Location, Objective
from ctov_tui.fireteam.model.scenes import Branch
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, TEAM, Game, alone, mission, seated

NEXT, LAST = script.NarrationScene(id="next"), script.NarrationScene(id="last")
WON, LOST = Branch(set=("won",)), Branch(set=("lost",))
FOUR_DICE = dict.fromkeys(
    (Skill.DISCIPLINE, Skill.MECHANICS, Skill.ENGINEERING, Skill.SIGNALING), ""
)


def play(scene, start=Game, **hub):
    return start(mission(scenes=(scene, NEXT, LAST), **hub))


def flags(game):
    return game.state.progress.flags


def test_scenes_follow_in_order_and_the_last_leads_back_to_base():
    game = play(script.NarrationScene(id="a"))
    assert game.do("go").do("go").state.progress.visited == ("a", "next", "last")
    assert game.do("go").kind == "review"


def test_a_scene_is_read_out_and_reveals_its_place_but_not_its_notes():
    scene = script.NarrationScene(
        id="a", title="Gate", text="Dust.", notes="A trap.", location="Kel"
    )
    game = play(scene, locations=(Location(name="Kel", hidden=True),))
    assert (
        "Gate\nDust." in game.log(ANA)
        and "A trap." in game.log()
        and "A trap." not in game.log(ANA)
    )
    assert (game.state.progress.location, game.state.location("kel").hidden, game.view().phase) == (
        "kel",
        False,
        "Gate",
    )
    assert game.engine.apply(game.state, COMMANDER, Command("go", game.prompt().id)).revealed


@pytest.mark.parametrize(("length", "scene"), [(160, "next"), (161, "a")])
def test_a_long_ending_waits_to_be_read(length, scene):
    game = play(script.NarrationScene(id="a", then=Branch(text="x" * length))).do("go")
    assert (game.top.id, game.state.progress.bookmark) == (scene, "next")
    assert game.do("go").top.id == {"a": "next", "next": "last"}[scene]


@pytest.mark.parametrize(("mos", "scene"), [(book.MEDIC, "last"), (book.DRIVER, "a")])
def test_a_detour_replaces_the_scene_if_its_condition_holds(mos, scene):
    detour = script.Detour(when=script.When(mos=mos), next="last")
    assert play(script.NarrationScene(id="a", detours=(detour,))).state.progress.visited == (scene,)


def test_detours_cannot_loop():
    scenes = (
        script.NarrationScene(id=id, detours=(script.Detour(when=script.When(), next=other),))
        for id, other in ("ab", "ba")
    )
    assert Game(mission(scenes=tuple(scenes))).top.id == "a"


def test_the_commander_can_leave_the_script_and_come_back():
    game = play(script.NarrationScene(id="a")).do("go").do("leave")
    assert (
        game.kind == "field" and "leaves the script" in game.log() and "script" not in game.log(ANA)
    )
    assert game.do("script").top.id == "next"
    assert "script" not in Game().options()


def test_a_script_that_has_run_out_goes_back_to_its_ending():
    game = Game(mission(scenes=(script.NarrationScene(id="a", then=Branch(text="x" * 200)),)))
    assert game.do("go").do("leave").do("script").kind == "review"


def test_a_branch_to_a_scene_that_has_been_removed_leaves_the_script():
    game = play(script.NarrationScene(id="a", next="gone")).do("go")
    assert (game.kind, game.state.progress.bookmark) == ("field", "")


@pytest.mark.parametrize(
    ("mine", "answer", "paid_next", "set", "scene"),
    [
        (6661, "succeed", "last", {"won"}, "next"),
        (6611, "pay", "", {"won", "paid"}, "next"),
        (6611, "pay", "last", {"won", "paid"}, "last"),
        (6611, "defeat", "last", {"lost"}, "next"),
    ],
)
@pytest.mark.parametrize("kind", [script.CheckScene, script.HazardScene])
def test_a_check_or_a_hazard_ends_won_bought_or_lost(kind, mine, answer, paid_next, set, scene):
    paid = Branch(set=("paid",), next=paid_next)
    game = (
        play(kind(id="a", skills=FOUR_DICE, success=WON, defeat=LOST, paid=paid))
        .set("leader", bonus_skill=None)
        .do("go")
    )
    if kind is script.HazardScene:
        game.do("who", who="medic").do("begin")
    game.do("roll").roll(6, mine).do(answer)
    assert (sorted(flags(game)), game.top.id) == (sorted(set), scene)


def test_a_bought_success_goes_where_success_does_unless_it_says_otherwise():
    game = play(script.CheckScene(id="a", success=Branch(next="last"))).do("go")
    assert game.do("roll").roll(6, 1).do("pay").top.id == "last"


@pytest.mark.parametrize(("first", "flag"), [("defeat", "lost"), ("pay", "paid")])
def test_one_soldiers_defeat_or_payment_in_a_hazard_is_the_teams(first, flag):
    hazard = script.HazardScene(
        id="a",
        threatens=2,
        first=book.MEDIC,
        risk=Risk.MODERATE,
        defeat=LOST,
        paid=Branch(set=("paid",)),
    )
    game = play(hazard).do("go")
    assert game.top.queue == ("medic", "leader")
    assert flags(game.do("begin").do("roll").roll(6, 1).do(first).win()) == (flag,)


def test_a_hazard_threatens_everyone_unless_it_says_and_announces_what_is_at_risk():
    game = play(script.HazardScene(id="a", defeat=Branch(civilians=1), paid=Branch(delay=1))).do(
        "go"
    )
    assert (game.top.queue, game.top.setup.at_risk, game.top.setup.if_paid) == (
        TEAM,
        "civilians are harmed",
        "it costs time",
    )


@pytest.mark.parametrize(
    ("won", "lost", "said"),
    [
        ({}, {}, ""),
        ({}, {"miss": ("Win",)}, "it costs an objective"),
        ({"meet": ("Win",)}, {}, "it costs an objective"),
        ({"meet": ("Win",)}, {"meet": ("Win",)}, ""),
        ({}, {"strain": 1, "set": ("x",)}, "it costs Morale"),
        ({"reputation": {"Kel": 1}}, {}, "it costs reputation"),
        (
            {},
            {"vehicle": VehicleState.DAMAGED, "delay": 1},
            "it costs time; the vehicle is damaged",
        ),
        ({}, {"next": "last"}, "the story goes another way"),
        ({}, {"injury": Injury.LEG, "delay": 1}, "it costs time; a Soldier is injured"),
    ],
)
def test_ruling_1_what_a_defeat_would_cost_is_announced(won, lost, said):
    scene = script.CheckScene(id="a", success=Branch(**won), defeat=Branch(**lost))
    game = play(scene, objectives=(Objective(name="Win"),), locations=(Location(name="Kel"),))
    assert game.do("go").top.setup.at_risk == said


def meeting(standing):
    standings = {
        Standing.HOSTILE: script.Reception(text="Shots.", next="last"),
        Standing.ALLIES: script.Reception(text="Tea.", risk=Risk.LOW, set=("tea",)),
        Standing.DISTRUSTING: script.Reception(text="Stares."),
    }
    scene = script.MeetingScene(id="a", location="Kel", standings=standings)
    return play(scene, locations=(Location(name="Kel", actual=Standing(standing)),)).do("go")


@pytest.mark.parametrize(
    ("standing", "risk", "set"),
    [("allies", "low", ("tea",)), ("distrusting", "high", ()), ("indifferent", "high", ())],
)
def test_a_meeting_goes_by_the_true_standing(standing, risk, set):
    game = meeting(standing)
    assert (
        game.top.setup.risk,
        game.top.setup.location,
        game.top.pool.skill in game.top.setup.fits,
    ) == (risk, "kel", True)
    assert (flags(game), game.log().count("Tea.")) == (set, len(set))


def test_there_is_no_talking_to_hostile_locals():
    game = meeting("hostile")
    assert (game.top.id, game.log().count("Shots.")) == ("last", 1)


def test_only_a_meeting_moves_a_standing():
    game = play(script.CheckScene(id="a", location="Kel"), locations=(Location(name="Kel"),))
    assert game.do("go").top.setup.location == ""


def test_the_leaders_player_makes_the_choice_from_those_that_are_open():
    ways = (
        script.SceneChoice(label="Drive", when=script.When(mos=book.DRIVER)),
        script.SceneChoice(label="Treat", spend=book.IFAK, next="last"),
    )
    game = play(script.ChoiceScene(id="a", choices=ways)).set("gunner", seat="ben")
    assert game.prompt().seat == "ben"
    game.set("medic", seat="ana", mos=book.TEAM_LEADER)
    assert (list(game.options(ANA)), game.kinds(BEN)) == (["way-2"], [])
    assert game.do("way-2", seat=ANA).top.id == "last"
    assert (game.gear("medic").count("ifak"), game.gear("leader").count("ifak")) == (2, 1)


def test_a_choice_with_no_way_open_is_left_to_the_commander():
    way = script.SceneChoice(label="Drive", when=script.When(mos=book.DRIVER))
    game = play(script.ChoiceScene(id="a", choices=(way,)), seated)
    assert (game.prompt().seat, list(game.options())) == (COMMANDER.id, ["leave"])


@pytest.mark.parametrize("start", [Game, alone])
@pytest.mark.parametrize(
    ("mos", "progress", "flag"), [(book.MEDIC, "met", "won"), (book.DRIVER, "missed", "lost")]
)
def test_an_objective_is_met_if_its_condition_holds(start, mos, progress, flag):
    scene = script.ObjectiveScene(
        id="a", text="Well?", objective="Win", when=script.When(mos=mos), success=WON, defeat=LOST
    )
    game = play(scene, start, objectives=(Objective(name="Win"),))
    assert game.top.id == "a"
    assert (progress in game.options()["go"].detail) == (start is Game)
    assert (game.do("go").state.mission.objectives[0].progress, flags(game)) == (progress, (flag,))


@pytest.mark.parametrize(("start", "scene"), [(Game, "a"), (alone, "next")])
def test_in_solo_play_an_objective_with_nothing_to_read_settles_itself(start, scene):
    game = play(
        script.ObjectiveScene(id="a", objective="Win"), start, objectives=(Objective(name="Win"),)
    )
    assert game.top.id == scene


def combat(start=Game, **scene):
    groups = (EnemyGroup(name="Foe"), EnemyGroup(name="Late", arrives=2), EnemyGroup(name="Other"))
    return play(script.CombatScene(id="a", enemies=("Foe", "Late"), **scene), start, enemies=groups)


def test_a_written_fight_begins_with_the_groups_that_are_there_from_the_start():
    game = combat(threatens=1, cover=9, risk=Risk.LOW).do("go")
    fight = game.state.fight
    assert ([each.name for each in fight.enemies], [each.name for each in fight.reserves]) == (
        ["Foe"],
        ["Late"],
    )
    assert (fight.to_cover, fight.risk, game.top.queue) == (9, "low", ("leader",))
    assert combat().do("go").top.queue == TEAM


@pytest.mark.parametrize(("mos", "kind"), [(book.MEDIC, "round"), (book.DRIVER, "reaction")])
def test_a_written_fight_can_be_foreseen(mos, kind):
    assert combat(foreseen=script.When(mos=mos)).do("go").kind == kind


def test_a_solo_player_is_not_told_who_lies_in_wait():
    assert (combat().options()["go"].detail, combat(alone).options(PLAYER)["go"].detail) == (
        "Foe and Late",
        "",
    )


def test_a_written_check_has_the_skills_that_it_lists():
    assert play(script.CheckScene(id="a", skills=FOUR_DICE)).do("go").top.setup.fits == FOUR_DICE


def test_a_choice_is_logged_and_spends_the_item_of_whoever_has_one():
    ways = (script.SceneChoice(label="Walk"), script.SceneChoice(label="Feed", spend=book.RATION))
    walked, fed = (
        play(script.ChoiceScene(id="a", choices=ways)).do(way) for way in ("way-1", "way-2")
    )
    assert (walked.logged("ChoiceMade"), walked.logged("GearUsed")) == (
        ["The team's choice: Walk"],
        [],
    )
    assert fed.logged("GearUsed") == ["Quinn uses their Food Ration."]


def test_the_first_scene_is_bookmarked_and_setting_out_into_it_cannot_be_undone():
    game = Game(mission(scenes=(NEXT,)), afield=False)
    assert game.engine.apply(game.state, COMMANDER, Command("go", game.prompt().id)).revealed
    assert game.do("go").do("leave").do("script").top.id == "next"


def test_an_improvised_check_does_not_settle_the_scene():
    game = play(script.CheckScene(id="a", success=WON)).check().do("override", result="success")
    assert (game.top.id, flags(game)) == ("a", ())


def test_a_bookmark_for_a_scene_that_has_been_removed_leads_to_the_ending():
    game = play(script.NarrationScene(id="a")).do("leave")
    assert game.options()["script"].detail == "A"
    game.set(progress=evolve(game.state.progress, bookmark="gone"))
    assert game.options()["script"].detail == "its ending"
    assert game.do("script").kind == "review"
