"""Soldier Creation: bringing a Soldier in from another campaign."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.soldier import Boosts
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.games.fireteam.files import soldier_text
from ctov_tui.kernel.prompts import Command
from tests.fireteam.game import Game
from tests.fireteam.looking import (
    form,
)

ASH = SoldierFile(name="Ash", mos=book.MEDIC, background=book.DIVERSITY)
VETERAN = evolve(
    ASH,
    background=book.EDUCATION,
    bonus_skill=Skill.MECHANICS,
    age=31,
    story="Tall.",
    loadout=(book.IFAK,),
    packed=(book.FIELD_GEAR, book.RATION),
    points=7,
    boosts=Boosts((Skill.SECURITY, Skill.SECURITY, Skill.HEROICS), -2, -1, ("Cook", "Night eyes")),
)


@pytest.mark.parametrize(
    "file",
    [ASH, VETERAN, evolve(ASH, background=book.RESPECT, bonus_skill=Skill.DIPLOMACY)],
)
def test_a_file_entered_through_the_form_gives_the_same_soldier_rested(file):
    game = Game()
    ash = game.apply(Command("veteran", values=file.answers(game.state)))["ash"]
    assert SoldierFile.of(ash) == file
    assert ash == evolve(file.soldier(), id="ash", introduced=True) and ash.morale == ash.max_morale


def test_what_a_file_or_a_form_leaves_out_is_as_for_a_recruit():
    soldier = evolve(ASH, background=book.RESPECT).soldier()
    assert (soldier.bonus_skill, soldier.age, soldier.points) == ("diplomacy", 20, 0)
    entered = Game().act("veteran", name="Ash")["ash"]
    assert (entered.points, entered.boosts) == (0, Boosts())


def test_ruling_35_a_veteran_leaves_behind_what_the_vehicle_has_no_room_for():
    state = Game(vehicle_slots="shared").set("gunner", packed=()).state
    assert VETERAN.fitted(state).packed == (book.FIELD_GEAR,)


@pytest.mark.parametrize(
    ("changes", "places"),
    [
        ({"name": "x" * 24, "story": "x" * 400, "loadout": (book.DRUM,) * 2}, []),
        ({"name": " "}, ["name"]),
        ({"name": "x" * 25, "story": "x" * 401}, ["name", "story"]),
        ({"background": book.RESPECT}, []),
        ({"background": book.EDUCATION}, ["bonus_skill"]),
        ({"background": book.EDUCATION, "bonus_skill": Skill.MECHANICS}, []),
        ({"bonus_skill": Skill.MECHANICS}, ["bonus_skill"]),
        ({"loadout": (book.IFAK,) * 5, "packed": (book.IFAK,) * 5}, ["loadout", "packed"]),
        ({"boosts": Boosts(morale=99, abilities=("x", "x" * 200))}, []),
        ({"boosts": Boosts(morale=100, threshold=-100)}, ["boosts.morale", "boosts.threshold"]),
        ({"boosts": Boosts(skills=(Skill.HEROICS,) * 100)}, ["boosts.skills"]),
        ({"boosts": Boosts(abilities=("Cook", " "))}, ["boosts.abilities"]),
        ({"boosts": Boosts(abilities=("x" * 201,))}, ["boosts.abilities"]),
    ],
)
def test_a_file_is_held_to_the_limits_of_a_sheet(changes, places):
    assert [problem.place for problem in evolve(ASH, **changes).problems()] == places


def test_a_ticked_skill_is_one_pip_and_the_preview_shows_it():
    assert "Security        1 die +1" in form(Game(), "veteran", boosted="security").sheet


def test_a_file_with_the_most_abilities_allowed_is_entered_whole():
    file = evolve(ASH, boosts=Boosts(abilities=("Cook",) * 99))
    game = Game()
    assert (
        game.apply(Command("veteran", values=file.answers(game.state)))["ash"].boosts == file.boosts
    )


def test_a_soldier_file_is_written_in_format_1():
    assert soldier_text(ASH).startswith("format = 1\n")
