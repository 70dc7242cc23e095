"""What each screen shows for its job."""

import pytest
from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.mission import MOST_SCENES
from ctov_tui.fireteam.model.scenes import NarrationScene
from ctov_tui.fireteam.model.tour import SoloStyle
from ctov_tui.games.fireteam.campaigns import console, start, start_demo, start_solo
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.seats import Role
from ctov_tui.table.session import Session
from ctov_tui.ui.reading import STORY_KINDS
from tests.playing import (
    act,
    advance_to,
    demo_at,
    demo_with_no_map_at,
    in_the_field,
    seat_players,
    take_advice,
)
from tests.screens import Screen
from tests.warplay import deployed

pytestmark = pytest.mark.usefixtures("quick_disk")


@pytest.mark.parametrize(
    ("prompt", "name"),
    [
        ("choice", "StoryScreen"),
        ("pool", "CheckScreen"),
        ("reaction", "CombatScreen"),
        ("exchange", "CombatScreen"),
        ("evac-round", "BleedingOutScreen"),
        ("review", "ReviewScreen"),
    ],
)
def test_each_activity_has_its_screen(home, prompt, name):
    assert type(Screen(home, demo_at(home, prompt)[0]).app.screen).__name__ == name


def test_making_a_soldier_explains_each_choice_beside_a_live_sheet(home):
    table, _ = demo_at(home, "muster")
    screen = Screen(home, table).press("m", "Okafor", "enter")
    assert "Name > [MOS] > Why you joined > Gear > Vehicle > Review" in screen.text
    assert "Medic Walsh is one" in screen.prose and "Driver the team has none" in screen.prose
    assert "Rolls 2 dice in Mechanics" in screen.press("down").text
    assert "Okafor, 24, Driver" in screen.text
    screen.press("enter", "i")
    assert "1 more equipment" in screen.text and "4 of 5 slots" in screen.text
    assert "[Binoculars      ]" in screen.press("enter", "b").text
    assert "[Why you joined]" in screen.press("escape").text
    screen.press("ctrl+r", "enter")
    okafor = table.state.soldier("okafor")
    chosen = (okafor.mos, okafor.background, okafor.loadout[0])
    assert [each.id for each in chosen] == ["driver", "income", "binoculars"]


def test_the_sheet_says_what_the_team_lacks(home):
    screen = Screen(home, start(home, new_campaign("Test"), 1)).press("enter", "m")
    assert "The team has no Gunner, Medic or" in screen.text


def test_a_step_with_a_fault_is_not_left(home):
    screen = Screen(home, demo_at(home, "muster")[0]).press("m", "Walsh", "enter")
    assert "[Name]" in screen.text and "already has a Walsh" in screen.text


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_a_fight_says_whose_turn_it_is_and_who_is_in_danger_from_whom(home, size):
    table, commander = demo_with_no_map_at(home, "round")
    walsh, raider = table.state.soldier("walsh"), table.state.fight.standing[-1]
    act(commander, "enemy", which=raider.id, flanks=walsh.id)
    screen = Screen(home, table, size=size)
    assert "Reaction > [Fire Fight, round 1] > Med Evac" in screen.text
    (row,) = (row for row in screen.rows if "Walsh" in row and "<-" in row)
    assert "FLANKED" in row and raider.name in row
    assert screen.style_of("FLANKED").color.name == "red"
    assert "Tolliver's turn" in screen.press("r").text


def test_in_the_reaction_phase_it_is_the_turn_of_whoever_rolls(home):
    screen = Screen(home, demo_with_no_map_at(home, "reaction")[0]).press("r")
    assert "Tolliver's turn" in screen.text and screen.text.count("IN DANGER") == 3


def test_bleeding_out_shows_the_casualty_the_duties_and_the_helicopter(home):
    screen = Screen(home, demo_with_no_map_at(home, "evac-round")[0])
    assert "Ueda is BLEEDING OUT" in screen.text and "has not been called" in screen.text
    screen.enter_until("Ueda holds on: ")
    assert "First Aid for Ueda First Aid Walsh done" in screen.prose
    assert "Ueda holds on Discipline Ueda NOW" in screen.prose
    assert "Radio the Med Evac Communications Zamora to come" in screen.prose
    assert "Helicopter >.....| 5 rounds away" in screen.enter_until("rounds away").text


def test_an_attack_shows_only_those_whom_it_threatens_as_in_danger(home):
    table, commander = in_the_field(home)
    act(commander, "fight")
    team = table.state.team
    screen = Screen(home, table).press("w", " ", "right", " ", "right", " ", "enter")
    (row,) = (row for row in screen.rows if "IN DANGER" in row)
    assert team[-1].name in row and "<-" not in screen.text and "Enemy: Enemy" in screen.text


def test_under_fire_every_duty_is_shown_and_none_is_now_during_an_exchange(home):
    table, commander = demo_with_no_map_at(home, "round")
    act(commander, "wound", who="ueda", what="bleed")
    screen = Screen(home, table)
    assert all(duty in screen.text for duty in ("Ueda holds on", "Radio the Med Evac   "))
    screen.enter_until("Duck")
    assert "NOW" not in screen.text and screen.text.count("to come") == 3


def test_a_flanked_soldier_of_a_large_team_stays_listed_and_the_team_page_has_the_rest(home):
    table, commander = in_the_field(home)
    for name in "WXYZ":
        act(commander, "make", name=name * 5)
    act(commander, "fight", count="12", arrival="quiet")
    act(commander, "enemy", which=table.state.fight.standing[-1].id, flanks="zzzzz")
    screen = Screen(home, table)
    assert "ZZZZZ" in next(row for row in screen.rows if "FLANKED" in row)
    assert "Also: " in screen.text
    assert "FLANKED by Enemy 12. Faces Enemy 8 at" in screen.press("t", "end").prose


def test_a_player_who_is_reading_is_told_of_talk_and_of_their_turn(home):
    table, commander = in_the_field(home)
    screen = Screen(home, session=seat_players(table, "Ana")[0]).press("h")
    act(commander, "table-talk", text="psst")
    assert "psst" in screen.rows[-1]
    act(commander, "check", lead=table.state.team[1].id)
    assert "It is your turn." in screen.rows[-1]


def test_a_refusal_goes_when_the_table_moves_on(home):
    table, commander = in_the_field(home)
    screen = Screen(home, session=seat_players(table, "Ana")[0]).press("enter")
    assert "Pause" not in screen.rows[-1]
    act(commander, "narrate", text="On.")
    assert "Pause" in screen.rows[-1]


def test_dice_are_shown_in_pairs(home):
    screen = Screen(home, demo_at(home, "cost")[0])
    assert "Commander [6] [5] [4] Zamora [3] [2] [6] Cost Cost Victory" in screen.prose


def test_a_result_that_the_story_pushes_out_of_the_log_stays_beside_the_question(home):
    mission = load_mission(content.DEMO)
    told = NarrationScene(id="long", text="The water goes down. " * 20)
    scenes = [
        evolve(s, success=evolve(s.success, text=told.text * 2)) if s.tag == "check" else s
        for s in mission.scenes
    ]
    table = start(
        home, new_campaign("Test", mission=evolve(mission, scenes=tuple(scenes), tips={})), 1
    )
    advance_to(console(table), "victory")
    screen = Screen(home, table).press("enter")
    while "Enter  " in screen.selected:
        screen.press("enter")
    assert "Last check: " in screen.text


def test_enter_alone_shows_every_word_of_the_story_before_it_scrolls_away(home):
    table = start_solo(home, 1)
    screen, seen = Screen(home, table), set()
    while not table.state.history:
        seen.update(screen.text.split())
        screen.press("enter")
    seen.update(screen.text.split())
    story = [each.event.text for each in screen.session.log() if each.event.kind in STORY_KINDS]
    assert len(story) > 10 and set(" ".join(story).split()) <= seen


def test_a_question_with_one_answer_always_comes_with_something_to_read(home):
    table = start_solo(home, 2, style=SoloStyle())
    session, read, forced = console(table), 0, 0
    while len(table.state.history) < 3:
        log = session.log()
        if len(session.seat_view().prompts[0].options) == 1:
            kinds = {each.event.kind for each in log if each.serial > read and each.event.text}
            assert kinds & {*STORY_KINDS, "PointsAwarded"}
            forced += 1
        read = log[-1].serial
        take_advice(session)
    assert forced > 10


def test_a_long_passage_is_read_a_page_at_a_time_before_its_question(home):
    table, commander = in_the_field(home)
    screen = Screen(home, table)
    act(commander, "narrate", text="First. " + "filler " * 400 + "Last.")
    before = table.state
    assert "First." in screen.text and "Read on: " in screen.selected
    assert "more to read first" in screen.press("x").text
    assert "Last." in screen.enter_until("What happens next?").text and table.state is before


def test_a_watcher_who_presses_nothing_is_not_left_behind(home):
    table, commander = in_the_field(home)
    screen = Screen(home, session=Session(table, table.access.invite(Role.SPECTATOR)[0].seat))
    act(commander, "narrate", text="First. " + "filler " * 250 + "Last.")
    assert "First." in screen.text
    act(commander, "narrate", text="And then.")
    assert "Last." in screen.text and "And then." in screen.text


@pytest.mark.parametrize("key", ["r", "enter"])
def test_a_double_tap_spends_nothing(home, key):
    table, commander = in_the_field(home, seed=2)
    act(commander, "comradery", total="5")
    act(commander, "check")
    screen = Screen(home, table).press(key)
    assert screen.session.seat_view().prompts[0].kind == "cost"
    before = table.state
    assert "double tap" in screen.key(key).text and table.state is before
    screen.press(key)
    assert table.state.comradery == 4


def test_a_double_tap_fires_no_round_but_keys_typed_ahead_all_count(home):
    table, _ = demo_with_no_map_at(home, "round")
    screen, before = Screen(home, table).press("down", "enter"), table.state
    assert "double tap" in screen.key("enter").text and table.state is before
    screen.press("down").send(b"\r\r\r")
    assert "double tap" not in screen.text and table.state.soldier("tolliver").damage == 2


def test_a_double_tap_buys_nothing_in_the_theater(home):
    table = deployed(home)
    screen = Screen(home, table).enter_until("as advised").press("enter")
    before = table.state
    assert "double tap" in screen.key("enter").text and table.state is before


def interdiction(home):
    mission = load_mission(content.MISSIONS / "interdiction.toml")
    table = start(home, new_campaign("Test", mission=mission, team=True), 1)
    return table, advance_to(console(table), "choice")


def test_the_hub_gives_the_time_the_reward_and_its_reasons_at_a_glance(home):
    table, commander = interdiction(home)
    act(commander, "clock", delay="2")
    progress = evolve(table.state.progress, evacuations=1)
    table.state = evolve(table.state, progress=progress)
    table.changed()
    screen = Screen(home, table).press("h")
    reward = table.state.mission.reward
    assert "Time lost 2 of 4 hours" in screen.rows[0] and "[####....]" in screen.text
    assert (
        f"Reward {reward - 2} of {reward}" in screen.text and "-2 for 1 evacuation" in screen.text
    )
    assert "Hostile - - - O - Allies" in screen.text and "+--" in screen.text


def test_a_players_hub_has_no_secret_on_any_tab(home):
    table, _ = interdiction(home)
    mission = table.state.mission
    screen = Screen(home, session=seat_players(table, "Ana")[0], size=(200, 100)).press("h")
    shown = " ".join(screen.press("right").prose for _ in range(6))
    secrets = [each.name for each in mission.hub if each.hidden] + [mission.notes[:40]]
    assert len(secrets) > 2 and not [each for each in secrets if each in shown]
    assert "secret" not in shown and "Scenes" not in shown


def test_the_hubs_cursor_stays_put_after_an_edit_and_on_each_tab(home):
    table, _ = interdiction(home)
    second = table.state.mission.objectives[1].name
    screen = Screen(home, table).press("h", "down", "down", "enter").go_to("Progress")
    assert f"[x] {second[:20]}" in screen.press("right", "enter").selected
    assert second[:20] in screen.press("right", "down", "left").selected


def test_a_key_on_a_hub_of_500_scenes_builds_no_page(home, monkeypatch):
    scenes = tuple(NarrationScene(id=f"s{n}", text="On.") for n in range(MOST_SCENES))
    mission = evolve(load_mission(content.DEMO), scenes=scenes)
    table = start(home, new_campaign("Test", mission=mission), 1)
    screen = Screen(home, table).press("h", "left")
    monkeypatch.delattr(type(table.engine), "page")
    assert "s499 -> end" in screen.press("end", "up").selected


def test_another_campaign_gets_screens_of_its_own(home):
    screen = Screen(home, start_demo(home, 1)).enter_until("Your 4 dice")
    screen.command("start screen").go_to("Play solo").press("enter", "enter")
    assert "PORCH LIGHT" not in screen.text and screen.session.seat_view().view.solo


def test_a_new_theme_reaches_our_panels_the_stock_editors_and_screens_not_on_show(home):
    screen = Screen(home, demo_at(home, "pool")[0]).enter_until("Reputation in")
    screen.command("theme").press(" ", "rich", "enter", "enter", "n", "Olive")
    assert screen.style_of("Olive").color.name == "#9fd3e0"
    screen.press("escape", "u", "enter")
    assert {each.style.bgcolor.name for row in screen.image.lines for each in row[-1:]} == {
        "#171b14"
    }
