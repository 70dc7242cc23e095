"""What a solo player is asked, whom they order, and trying something of their own."""

from attrs import evolve

from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.model.mission import EnemyGroup
from ctov_tui.fireteam.model.scenes import (
    CheckScene,
    ChoiceScene,
    CombatScene,
    NarrationScene,
    SceneChoice,
)
from ctov_tui.fireteam.model.tour import Orders, SoloStyle
from ctov_tui.fireteam.solo import NEW_STYLE, PLAYER
from tests.fireteam.game import Game, mission
from tests.playing import YARD

WAYS = tuple(SceneChoice(label=f"Way {n}", delay=n, next="fight") for n in range(3))
FORK = ChoiceScene(id="fork", choices=WAYS)
FIGHT = CombatScene(id="fight", enemies=("Foe",), map=YARD.name)


def alone(*scenes, style=NEW_STYLE, **changes):
    written = mission(scenes=scenes, clock="hour", enemies=(EnemyGroup(name="Foe"),), maps=(YARD,))
    game = Game(written, afield=False).act("solo").set(style=style, **changes)
    return game.do("go", seat=PLAYER)


def check(risk, skill=Skill.DIPLOMACY):
    return CheckScene(id="talk", risk=risk, skills={skill: ""})


def test_narration_and_a_routine_check_run_on_to_the_next_choice():
    game = alone(NarrationScene(id="a", text="Dawn.", tip="Read."), check(Risk.LOW), FORK, FIGHT)
    game.roll(1, 6)
    assert game.prompt(PLAYER).kind == "choice"
    assert all(each in game.log(PLAYER) for each in ("Dawn.", "Tip: Read.", "Rolled 6"))


def test_a_player_who_asks_builds_every_pool():
    game = alone(check(Risk.LOW), style=SoloStyle()).do("go", seat=PLAYER)
    assert game.prompt(PLAYER).kind == "pool"


def test_a_hard_check_is_asked_about_only_if_something_could_be_spent_on_it():
    assert alone(check(Risk.MODERATE)).kind == "throw"
    assert alone(check(Risk.MODERATE, Skill.MECHANICS)).prompt(PLAYER).kind == "pool"


def test_the_order_of_the_choices_tells_nothing():
    firsts = {next(iter(alone(FORK, FIGHT, salt=salt).options(PLAYER))) for salt in range(12)}
    assert firsts == {"way-1", "way-2", "way-3"}


def tried(hope, *faces):
    game = alone(FORK, FIGHT).do("try", seat=PLAYER, what="climb the mast", hope=hope)
    if game.kind == "pool":
        game.do("roll", seat=PLAYER)
    return game.roll(*faces)


def test_the_oracle_can_waive_the_price_of_a_way():
    game = tried("way-3", 1, 6)
    assert game.state.progress.delay == 0 and game.state.fight


def test_a_failed_attempt_loses_time_and_cannot_be_made_again():
    game = tried("edge", 6, 1).do("defeat", seat=PLAYER)
    while game.kind != "choice":
        game.do(next(iter(game.options())))
    assert game.state.progress.delay >= 1 and game.state.progress.tried == ("edge",)
    assert "upper hand" not in str(game.form("try", PLAYER))


def test_the_upper_hand_is_had_in_the_next_fight():
    assert "can fire for a round" in tried("edge", 1, 6).do("way-1", seat=PLAYER).log(PLAYER)
    assert "can fire for a round" not in alone(FORK, FIGHT).do("way-1", seat=PLAYER).log(PLAYER)


def test_who_orders_the_buddies():
    def fighting(orders):
        game = tried("edge", 1, 6).set(style=evolve(NEW_STYLE, orders=orders))
        game.do("way-1", seat=PLAYER)
        view, prompts = (
            game.engine.view(game.state, BUDDIES),
            game.engine.prompts(game.state, BUDDIES),
        )
        aims = [id for id in game.options(PLAYER) if "medic" in id]
        return play_for(view, BUDDIES, prompts).target, bool(aims)

    assert fighting(Orders.TEAM) == ("ready", True)
    assert fighting(Orders.PROPOSED) == ("plan", True)
    assert fighting(Orders.OWN) == ("plan", False)


def test_a_choice_shows_the_odds_of_the_check_that_it_leads_to():
    ways = (SceneChoice(label="Talk", next="talk"), SceneChoice(label="Fight", next="fight"))
    options = alone(evolve(FORK, choices=ways), check(Risk.LOW), FIGHT).options(PLAYER)
    assert options["way-1"].about.endswith("leads with Diplomacy, 58% to pay nothing.")
    assert options["way-2"].about == ""


def test_a_buddy_who_has_no_skill_to_help_with_gets_no_dial():
    game = alone(check(Risk.HIGH), FORK, FIGHT, style=SoloStyle())
    while game.prompt(PLAYER).kind != "pool":
        game.do(game.prompt(PLAYER).options[0].id, seat=PLAYER)
    assert not [each.id for each in game.prompt(PLAYER).options if each.id.startswith("help-")]
