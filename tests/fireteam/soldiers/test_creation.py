"""Soldier Creation, Military Occupational Specialty and Background."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Injury, Skill, Status
from ctov_tui.fireteam.soldiers.creation import ready_soldier, reserve_soldiers, rested
from ctov_tui.fireteam.soldiers.templates import STORIES, SURNAMES
from tests.fireteam.game import Game
from tests.fireteam.looking import choices, defaults, form, items


def made(**values):
    return Game().act("make", name="New", **values)["new"]


@pytest.mark.parametrize(
    ("mos", "morale", "ammo", "trained"),
    [("team-leader", 12, 15, []), ("linguist", 8, 15, ["diplomacy"]),
     ("gunner", 8, 50, ["marksmanship"]), ("driver", 8, 15, ["mechanics"]),
     ("medic", 8, 15, ["first-aid"]), ("commo", 8, 15, ["communications"])],
)  # fmt: skip
def test_mos_and_ruling_36_it_may_be_shared(mos, morale, ammo, trained):
    soldier = made(mos=mos)
    assert (soldier.threshold, soldier.morale, soldier.ammo) == (6, morale, ammo)
    assert [skill for skill in Skill if soldier.dice(skill) == 2] == trained


@pytest.mark.parametrize(
    ("background", "skills"),
    [("service-to-country", ["heroics"]), ("occupation", ["mechanics"]),
     ("leadership", ["discipline"]), ("diversity", []), ("income", []),
     ("education", ["communications"]), ("respect", ["diplomacy"])],
)  # fmt: skip
def test_background(background, skills):
    soldier = made(mos="driver", background=background)
    assert [skill for skill in Skill if soldier.pips(skill) == 1] == skills
    assert soldier.capacity == (5 if background == "income" else 4)


def test_a_rested_soldier_is_whole_again():
    game = Game().set(
        "gunner", damage=2, morale=1, ammo=3, shaken=1, injuries=(Injury.ARM,), gear=[]
    )
    gunner = rested(game["gunner"])
    assert (gunner.damage, gunner.morale, gunner.ammo, gunner.shaken) == (0, 8, 50, 0)
    assert (gunner.injuries, items(gunner.gear)) == ((), [each.id for each in gunner.loadout])


def test_a_ready_soldier_has_the_mos_that_the_team_lacks_unless_one_is_asked_for():
    state = Game().state
    assert [each.mos.id for each in state.team] == ["team-leader", "gunner", "medic", "commo"]
    assert (ready_soldier(state).mos.id, ready_soldier(state, book.MEDIC).mos.id) == (
        "linguist",
        "medic",
    )


def test_ready_soldiers_depend_only_on_the_campaigns_name():
    def team(name):
        return [(each.name, each.age) for each in new_campaign(name, team=True).team]

    assert (
        team("Test")
        == [("Amari", 23), ("Doyle", 22), ("Quinn", 20), ("Rahman", 25)]
        != team("Other")
    )
    assert [STORIES.index(each.story) for each in Game().state.team] == [5, 6, 0, 1]


def test_once_every_surname_is_in_use_a_number_is_added():
    state = Game().state
    veterans = tuple(evolve(state.team[0], id=name, name=name) for name in SURNAMES)
    assert ready_soldier(evolve(state, bench=veterans)).name == f"{state.team[0].name} 2"


def test_every_part_of_the_form_reaches_the_sheet():
    kit = {
        "carry_1": "field-gear",
        "carry_2": "-",
        "carry_3": "ifak",
        "pack_1": "-",
        "pack_2": "ifak",
    }
    soldier = made(
        age=40, mos="gunner", background="education", bonus="mechanics", story="Hi", **kit
    )
    assert (soldier.name, soldier.age, soldier.story) == ("New", 40, "Hi")
    assert (soldier.mos.id, soldier.background.id) == ("gunner", "education")
    assert soldier.bonus_skill == "mechanics"
    assert (soldier.loadout, soldier.packed) == ((book.FIELD_GEAR, book.IFAK), (book.IFAK,))


def test_a_new_soldiers_defaults_follow_the_mos_and_an_old_soldiers_do_not():
    game = Game()
    new = defaults(form(game, "make", mos="gunner"))
    assert (new["name"], new["story"], new["carry-1"]) == ("", "", "m240b-drum")
    old = defaults(form(game, "edit", who="medic", mos="gunner"))
    assert (old["name"], old["story"]) == (game["medic"].name, game["medic"].story)
    assert (old["background"], old["carry-1"]) == ("income", "ifak")


def test_a_name_may_be_left_empty_only_for_a_new_soldier():
    game = Game()
    suggested = ready_soldier(game.state).name
    assert game.act("make").state.team[-1].name == suggested
    assert "cannot be empty" in form(game, "edit", name="").problem
    assert "already has" in form(game, "make", name=suggested.upper()).problem


def test_a_name_with_no_letters_still_gives_an_id():
    assert Game().act("make", name="???").state.team[-1].id == "soldier"


def test_the_bonus_is_asked_for_only_where_the_background_gives_a_choice():
    assert "bonus" not in defaults(form(Game(), "make", background="respect"))


def test_a_medium_item_needs_two_free_slots():
    shown = form(Game(), "make", mos="linguist")
    assert "field-gear" in choices(shown, "carry-3")
    assert "field-gear" not in choices(shown, "carry-4") and "ifak" in choices(shown, "carry-4")
    assert "carry-5" not in defaults(shown)
    assert "Carries: 4 of 4 slots" in shown.sheet


@pytest.mark.parametrize(
    ("ruling", "packed"), [("per-soldier", [2, 1, 2, 1]), ("shared", [2, 1, 0, 0])]
)
def test_ruling_35_a_ready_soldier_packs_only_what_fits(ruling, packed):
    assert [len(each.packed) for each in Game(vehicle_slots=ruling).state.team] == packed


def test_ruling_35_shared_slots_are_those_that_the_others_leave():
    game = Game(vehicle_slots="shared").set("leader", packed=(book.IFAK,))
    assert ready_soldier(game.state, book.MEDIC).packed == (book.IFAK,)
    slots = [id for id in defaults(form(game, "edit", who="leader")) if id.startswith("pack")]
    assert slots == ["pack-1", "pack-2"]


def test_only_a_reserve_whose_name_is_free_can_be_called_on():
    state = Game().state
    spare = evolve(state.team[0], id="spare", name="Spare", status=Status.RESERVE)
    twin = evolve(spare, id="twin", name=state.team[0].name)
    retired = evolve(spare, id="old", name="Old", status=Status.RETIRED)
    assert reserve_soldiers(evolve(state, bench=(twin, retired, spare))) == [spare]
