"""The Mission Hub: editing and revealing its entries."""

import pytest

from ctov_tui.fireteam.model.campaign import MissionProgress
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.references import with_names
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER
from ctov_tui.ui.wording.status import totals
from tests.fireteam.game import Game, mission
from tests.playing import act, advance_to, demo_at, in_the_field, said, seat_players
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


def revealed(mission):
    return [
        type(each).__name__ for each in mission.hub if each.name == "Viktor" and not each.hidden
    ]


def test_ruling_38_twelve_types():
    game = Game()
    types = {game.act("hub-mission", type=each).state.mission.type for each in MissionType}
    assert len(types) == 12


@pytest.mark.parametrize(
    ("unit", "two"),
    [("hour", "hours"), ("hours", "hours"), ("watch", "watches"), ("passes", "passes")],
)
def test_a_clock_counts_in_its_unit_however_that_was_typed(unit, two):
    game = Game(mission(clock=unit)).set(progress=MissionProgress(delay=2))
    assert totals(game.engine.view(game.state, COMMANDER))[0].endswith(f"2 {two}")


def test_revealing_a_person_leaves_an_enemy_of_that_name_hidden(home):
    table, session = in_the_field(home)
    act(session, "hub-people", name="Viktor", hidden="yes", text="The miller")
    act(session, "hub-enemies", name="Viktor", hidden="yes", text="The sniper")
    (ana,) = seat_players(table, "Ana")
    Screen(home, session=session).command("Reveal something").press("enter")
    assert revealed(table.state.mission) == ["Person"]
    assert "miller" in str(ana.page("hub")) and "sniper" not in str([ana.page("hub"), said(ana)])


def test_a_place_is_renamed_and_its_scenes_follow(home):
    table, session = demo_at(home, "choice")
    before = str(with_names(table.state.mission).scenes)
    act(session, "hub-locations", which="lesko-ford", name="Mill Ford")
    after = str(with_names(table.state.mission).scenes)
    assert after.count("'Mill Ford'") == before.count("'Lesko Ford'") > 2
    act(session, "table-save-mission", name="Renamed")
    assert load_mission(home.missions / "renamed.toml").locations[0].name != "Lesko Ford"
    advance_to(session, "downtime")
    assert "Mill Ford" in table.state.standings


def test_an_edit_reaches_the_entry_that_was_chosen_after_another_is_removed(home):
    table, session = in_the_field(home)
    for name in ("Baker", "Miller", "Priest"):
        act(session, "hub-people", name=name)
    edit = next(i.edit for s in session.page("hub") for i in s.items if "Miller" in i.heading)
    act(session, "hub-people", which="baker", remove="yes")
    session.submit(Command(edit.target, values={**edit.values, "text": "Floury"}))
    assert [(each.name, each.text) for each in table.state.mission.people] == [
        ("Miller", "Floury"),
        ("Priest", ""),
    ]


def test_two_groups_of_one_name_are_flanked_apart(home):
    table, session = in_the_field(home)
    for _ in range(2):
        act(session, "fight", name="Raider", count="1", arrival="quiet")
    assert len({enemy.group for enemy in table.state.fight.enemies}) == 2


def test_mysteries_are_typed_into_the_missions_form_and_outlast_other_edits():
    game = Game().act("hub-mission", secrets=" hideout:at-mill,  at-farm ; spy: cook, clerk;")
    expected = {"hideout": ("at-mill", "at-farm"), "spy": ("cook", "clerk")}
    assert game.act("hub-mission", reward="3").state.mission.secrets == expected
    assert not game.act("hub-mission", secrets="").state.mission.secrets
    assert "secrets" in game.log() and "secrets" not in game.log(ONLOOKER)


@pytest.mark.parametrize("typed", ["hideout:", "x: a, b; x: c, d"])
def test_a_mystery_needs_its_own_name_and_flags(typed):
    with pytest.raises(Refusal, match="its own name"):
        Game().act("hub-mission", secrets=typed)
