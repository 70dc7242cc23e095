"""What each seat may do without being asked."""

from ctov_tui.fireteam.engine import Fireteam
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, GUEST, Game, mission, seated

ANY_PLAYERS = ("boundary", "journal-note", "orders")


def test_a_spectator_can_only_set_a_boundary():
    assert seated().actions(GUEST) == {"boundary"}


def test_a_player_can_act_for_their_soldier_but_not_call_up_another_in_the_field():
    assert seated().actions(ANA) == {"check", "reload", "hand-over", "speak", "edit", *ANY_PLAYERS}
    assert "make" in seated(afield=False).actions(ANA)


def test_a_latecomer_can_make_a_soldier_in_the_field():
    assert Game().actions(ANA) == {"make", "ready", *ANY_PLAYERS}


def test_the_commander_can_edit_and_add_soldiers_at_any_time():
    assert {
        "numbers",
        "hub-mission",
        "hub-scenes",
        "veteran",
        "make",
        "secret",
        "end",
    } <= Game().actions()
    assert not {"end", "hub-scenes", "fight", "hazard"} & Game(afield=False).do("cancel").actions()
    assert not {"secret", "check"} & Game(afield=False).set(team=()).actions()


def test_a_team_holds_eight():
    game = Game().act("ready").act("ready").act("ready")
    assert "veteran" in game.actions() and "veteran" not in game.act("ready").actions()


def test_the_commander_can_jump_to_a_scene_when_nothing_is_half_done():
    game = Game(mission(scenes=(script.NarrationScene(id="a"), script.NarrationScene(id="b"))))
    assert game.act("scene", scene="b").top.id == "b" and "goes to" not in game.log(ANA)
    assert game.do("leave").kind == "field"
    assert game.act("scene", scene="a").do("leave").kind == "field"
    assert "scene" not in game.check().actions() | Game().actions()


def test_a_soldier_can_be_handed_over_if_there_is_a_player_or_taken_back():
    game = Game()
    assert "seat" not in game.actions()
    assert seated().act("seat", who="leader")["leader"].seat == COMMANDER.id
    game.engine = Fireteam(players=lambda: {"ana": "Ana"})
    assert game.act("seat", who="medic")["medic"].seat == "ana"
    assert "seat" not in game.set(team=()).actions()
