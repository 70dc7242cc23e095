"""Homebrew follows the same rules as the book's equipment, and so do the odds and the advisor."""

import pytest
from attrs import evolve

from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam.commander.edit_homebrew import homebrew_command
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import (
    Background,
    Catalog,
    Condition,
    EnemyKind,
    Firearm,
    Item,
    Mos,
    Weapon,
)
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.model.pool import Use
from ctov_tui.fireteam.model.scenes import Branch, NarrationScene
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, Game, mission

CUTTERS = Item(name="Bolt cutters", slots=2, uses=3, adds_die=(Skill.ENGINEERING,))
LEDGER = Item(name="The ledger", text="Names and sums.", plot=True)


def with_homebrew(*definitions, **options):
    return Game(**options).set(homebrew=Catalog().plus(definitions))


def giving(**effects):
    return mission(scenes=(NarrationScene(id="a", then=Branch(**effects)), NarrationScene(id="b")))


def advice(game):
    return play_for(game.view(), COMMANDER, game.engine.prompts(game.state, COMMANDER))


def test_an_item_adds_its_die_and_wears_out():
    game = Game().set("medic", gear=[CUTTERS]).set("commo", gear=[]).check(skill="engineering")
    before = game.view().pool
    after = game.do("gear-bolt-cutters", "medic").view().pool
    assert after.total.dice == before.total.dice + 1 and after.odds.free > before.odds.free
    assert game.do("roll")["medic"].gear[0].label == "Bolt cutters (2 left)"


def test_an_item_is_not_offered_for_another_skill():
    game = Game().set("medic", gear=[CUTTERS]).check(skill="diplomacy")
    assert "gear-bolt-cutters" not in game.options()


def test_the_advisor_uses_a_tool_that_improves_the_odds():
    game = Game().set("medic", gear=[CUTTERS]).set("commo", gear=[]).check(skill="engineering")
    assert advice(game).target == "gear-bolt-cutters"
    assert advice(game.apply(advice(game))).target == "roll"


def test_gear_that_never_wears_out_is_in_the_suggested_pool():
    map_case = Item(name="Map case", lowers_risk=(Skill.DISCIPLINE,))
    game = Game().set("medic", gear=[map_case]).check()
    assert game.top.pool.gear == (Use("medic", map_case),)
    assert game.view().pool.total.risk is Risk.SIGNIFICANT


def test_a_medical_kit_heals_its_own_amount_and_the_advisor_uses_it():
    bag = Item(name="Aid bag", uses=2, heals=3)
    game = Game().set("medic", gear=[bag]).set("gunner", damage=5)
    assert game.act("heal", item="aid-bag")["gunner"].damage == 2
    game.set("gunner", damage=5).set("leader", gear=[])
    assert game.apply(advice(game))["medic"].gear == ()


@pytest.mark.parametrize(("face", "dealt"), [(1, 4), (2, 3)])
def test_a_weapon_hits_for_its_own_damage(face, dealt):
    rifle = Firearm(name="M110", ammunition=book.MAGAZINE, damage=3)
    game = Game().set("leader", issued=rifle).fight(toughness=9).shoot(6, face).do("trade")
    assert game.enemy().damage == dealt


def test_a_machine_gun_rolls_two_dice_and_loads_its_own_ammunition():
    box = Item(name="SAW box", slots=2, uses=1, bullets=40)
    saw = Firearm(name="M249", ammunition=box, machine_gun=True)
    game = with_homebrew(box, saw).act("make", name="Ash", mos="driver", weapon="m249")
    assert (game["ash"].ammo, game.gear("ash")[0]) == (40, "saw-box")
    assert game.fight().do("one", who="ash").dice == [1, 2]


def test_a_soldier_is_made_with_a_homebrew_mos_and_background():
    sapper = Mos(name="Sapper", specialty=Skill.ENGINEERING, extra_morale=1, extra_threshold=2)
    farm = Background(name="Farm", bonus=(Skill.FIELDCRAFT,), extra_slots=2)
    ash = with_homebrew(sapper, farm).act("make", name="Ash", mos="sapper", background="farm")[
        "ash"
    ]
    assert (ash.dice(Skill.ENGINEERING), ash.pips(Skill.FIELDCRAFT)) == (2, 1)
    assert (ash.max_morale, ash.threshold, ash.capacity) == (9, 8, 6)


def test_an_enemy_kind_gives_a_fight_its_numbers():
    sniper = EnemyKind(name="Sniper", toughness=1, weapon=Weapon(damage=4))
    enemy = with_homebrew(sniper).fight(kind="sniper", count=1).enemy()
    assert (enemy.name, enemy.toughness, enemy.weapon.damage) == ("Sniper", 1, 4)


def test_a_mission_copies_its_homebrew_into_the_campaign():
    assert Game(giving(give=(CUTTERS,))).state.homebrew.items == (CUTTERS,)


def test_the_campaigns_own_version_comes_before_a_missions():
    game = with_homebrew(evolve(CUTTERS, slots=1)).go_home().set_out_on(giving(give=(CUTTERS,)))
    assert game.state.mission.scenes[0].then.give[0].slots == 1


def test_a_plot_object_takes_no_slot_and_is_kept_even_if_its_bearer_is_lost():
    game = Game(giving(give=(LEDGER,))).do("go")
    (bearer,) = (each for each in game.state.team if each.has(LEDGER))
    assert bearer.free_slots == 0 and "takes the ledger.\nNames and sums." in game.log(ANA)
    game.act("wound", who=bearer.id, what="lose").do("ready").go_home()
    assert sum(each.has(LEDGER) for each in game.state.team) == 1
    assert not game[bearer.id].has(LEDGER)


def test_a_plot_object_is_made_on_the_spot_and_is_never_issued_as_kit():
    game = Game().act("gear", who="medic", give="(new)", name="Brass key")
    assert "brass-key" in game.gear("medic")
    assert "brass-key" not in game.picks("make", "carry-1")


def test_a_choice_that_spends_a_plot_object_gives_it_up():
    ways = (script.SceneChoice(label="Keep"), script.SceneChoice(label="Sell", spend=LEDGER))
    game = Game(mission(scenes=(script.ChoiceScene(id="a", choices=ways),)))
    assert game.set("medic", gear=[LEDGER]).do("way-2").gear("medic") == []


def test_a_condition_changes_the_odds_of_its_skills_only():
    game = Game().act("condition", name="Winded", modifier=-2, skills="heroics", who="medic")
    assert (game["medic"].pips(Skill.HEROICS), game["medic"].pips(Skill.SECURITY)) == (-2, 0)
    assert game.check(skill="heroics").view().pool.total.pips == -2
    assert "Winded (-2 to Heroics; this scene)" in game.page("team", ANA)


def test_a_condition_runs_out_by_rounds():
    game = Game().fight(toughness=20).act("condition", name="Deaf", lasts="round", count=2)
    assert game.quiet_round()["leader"].conditions
    assert not game.quiet_round()["leader"].conditions
    assert game.logged("ConditionEnded") == ["Deaf ends for Amari."]


def test_a_condition_from_a_branch_lasts_through_the_next_scene():
    game = Game(giving(condition=Condition(name="Soaked"))).do("go")
    assert all(each.conditions for each in game.state.team)
    assert not any(each.conditions for each in game.do("go").state.team)


@pytest.mark.parametrize(("count", "left"), [(1, 0), (2, 1)])
def test_a_condition_runs_out_by_missions(count, left):
    game = Game().act("condition", name="Flu", lasts="mission", count=count).act("end-scene")
    assert game["leader"].conditions
    assert len(game.go_home().set_out_on(mission())["leader"].conditions) == left


def test_a_condition_does_not_stack_and_can_be_ended():
    game = Game().act("condition", name="Cold", modifier=-1).act("condition", which="give cold")
    assert game["leader"].pips(Skill.SECURITY) == -1
    assert game.act("condition", which="end cold")["leader"].conditions == ()


@pytest.mark.parametrize("model", list(BOOK), ids=lambda each: each.id)
def test_the_form_can_make_a_twin_of_everything_in_the_book(model):
    twin = evolve(model, name="Twin", aliases=())
    assert list(Game().apply(homebrew_command(twin, BOOK)).state.homebrew) == [twin]


def test_a_change_reaches_whoever_carries_it_and_what_is_in_use_cannot_be_removed():
    game = with_homebrew(CUTTERS).set("medic", gear=[CUTTERS])
    game.act("homebrew", which="bolt-cutters", name="Shears", uses=5)
    assert game["medic"].gear[0].label == "Shears (5 left)"
    assert "in use" in game.form("homebrew", which="shears", remove="yes").problem
    assert (
        not game.set("medic", gear=[]).act("homebrew", which="shears", remove="yes").state.homebrew
    )


@pytest.mark.parametrize("name", ["ifak", "First aid kit", "bolt  CUTTERS"])
def test_a_name_that_is_taken_is_refused(name):
    assert "is taken" in with_homebrew(CUTTERS).form("homebrew", name=name).problem
