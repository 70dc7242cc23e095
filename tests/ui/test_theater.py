"""Blocks of War, played by keys."""

import errno
import re
import subprocess
import sys
from unittest.mock import Mock

import pytest
from attrs import evolve

from ctov_tui.games.fireteam.campaigns import start_demo
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import Role
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.theater.model.sides import SEATS, Side
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import destinations
from ctov_tui.ui.config import load_config
from ctov_tui.ui.keymap import MAP_BINDINGS, Keymap
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.plain import Plain
from tests.warplay import MapScreen, campaign_with_theater, deployed, war

pytestmark = pytest.mark.usefixtures("quick_disk")


def blocks_at(table, hex, side=Side.FIRST):
    return [block.unit for block in table.state.forces[side].blocks if block.hex == hex]


def test_enter_alone_goes_from_the_start_screen_to_the_end_of_the_war(home):
    screen = MapScreen(home).go_to("Theater").press("enter", "enter")
    assert "A first battle" in screen.prose
    assert "Tip: Press r to take the army" in screen.press("enter").prose
    screen.enter_until("- News -").enter_until("Fenland's blocks")
    screen.enter_until("The war is over")
    assert screen.lobby.table.state.phase is Phase.OVER
    assert "wins the war" in screen.text or "The war is drawn" in screen.text


def test_the_map_shows_ground_roads_rivers_and_only_the_backs_of_the_enemy(home):
    screen = MapScreen(home, deployed(home))
    assert screen.text.isascii()
    for sign in ("ALD3)", "HES3]", "ESK1", "IN4+1", "[??]", "&&", "^^", ",,", "--#--", "~", "|"):
        assert sign in screen.chart
    assert "bridge: E4" in screen.point_at("D4").text
    assert re.search(r"Ostrava: \d blocks?", screen.point_at("H5").text)


def test_close_up_the_map_names_every_block_and_a_large_window_starts_there(home):
    screen = MapScreen(home, deployed(home)).press("+")
    assert "ALDMAR3)" in screen.text and "IN4 AR3" in screen.text and "DB3" in screen.text
    assert "ALD3" in screen.press("-").text
    assert "HESPER3]" in MapScreen(home, deployed(home), size=(120, 40)).text


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (150, 26), (200, 50)])
def test_the_whole_of_the_largest_map_is_on_show(home, size):
    table = war(home, "kestrel-islands")
    chart = MapScreen(home, table, size=size).chart
    assert not re.search(r"<<|>>|^vv", chart, re.MULTILINE)
    homes = [each for each in table.state.map.settlements.values() if each.home is Side.SECOND]
    assert len(re.findall(r"\w\](?<!\[\d\])", chart)) == len(homes)


def test_close_up_a_large_map_scrolls_to_its_far_corner(home):
    screen = MapScreen(home, war(home, "kestrel-islands")).press("+")
    assert ">>" in screen.rows[0]
    screen.press(*["end"] * 3, *["pagedown"] * 2)
    assert screen.cursor == "P11"
    assert "<<" in screen.rows[0] and ">>" not in screen.rows[0] and "PORTSO3]" in screen.text


def test_a_block_is_picked_up_refused_moved_and_taken_back(home):
    table = deployed(home)
    screen = MapScreen(home, table).point_at("B1").press(" ")
    view = screen.session.seat_view().view
    reach = destinations(view, next(block for block in view.blocks if block.hex == "B1"))
    assert sum(row[:60].count("*") for row in screen.rows[2:17]) == len(reach) > 0
    assert "H1 is 6 hexes away" in screen.point_at("H1").press("enter").prose
    screen.point_at("D2").press("enter")
    assert blocks_at(table, "D2") == ["infantry"] and "in3" in screen.text
    screen.press("u")
    assert blocks_at(table, "B1") == ["infantry"]
    assert "Undo stops at" in screen.press("u").text


def test_enter_offers_the_nearest_block(home):
    screen = MapScreen(home, deployed(home))
    assert "at C4" in screen.point_at("E4").selected
    assert "at B6" in screen.point_at("C7").selected


def test_no_command_of_the_map_is_clipped(home):
    assert not re.search(r"\w\.\.\w", MapScreen(home, deployed(home)).press(":").text)


def test_the_last_turn_is_told_with_the_result(home):
    table = deployed(home)
    table.state = evolve(table.state, turn=6)
    screen = MapScreen(home, table).enter_until("The war is over")
    assert "Ostrava's blocks leave" in screen.text and "wins the war. Cities" in screen.text
    assert "Read the log" in screen.press("enter").selected


def test_tab_visits_every_block_that_can_move(home):
    screen = MapScreen(home, deployed(home))
    assert {screen.press("tab").cursor for _ in range(8)} == {"A3", "B1", "B6", "C4"}


def test_an_attack_shows_its_odds_and_then_the_board_in_firing_order(home):
    table = deployed(home, first="armor C2", second="infantry D2")
    screen = MapScreen(home, table).point_at("C2").press(" ").point_at("D2")
    assert "Attack Dorna (D2)" in screen.text and "% to clear it" in screen.prose
    assert "% to clear it" in screen.press("enter").prose
    assert screen.press("enter", "left", "left", "j").cursor == "D2"
    screen.press("x")
    assert "Battle at Dorna (D2)" in screen.rows[1]
    assert "Armor" in screen.rows[3] and "Infantry" in screen.rows[4]
    assert "1v1" in screen.press("J").text and "face up: Infantry 4" in screen.prose, (
        "with Caps Lock on"
    )
    assert "Blocks of War: Battle" in screen.press("j", "?").rows[0]
    assert "wins at Dorna (D2)" in screen.press("escape", "o").enter_until("- News -").prose


def test_the_supply_overlay_names_what_is_cut_off(home):
    screen = MapScreen(home, deployed(home, first="armor H1")).press("S")
    assert "Cut off: Armor 4 at H1." in screen.prose
    assert "SALD3)" in screen.chart and "!" in screen.rows[3] and "&&" not in screen.chart


def test_a_turn_does_not_end_unwarned_with_blocks_cut_off_or_points_unspent(home):
    table = deployed(home, first="armor H1")
    screen = MapScreen(home, table).press("x")
    assert "about to lose a step" in " ".join(screen.text.split())
    assert table.state.active is Side.FIRST and table.state.phase is Phase.MOVEMENT
    screen.enter_until("PP to spend").press("x")
    assert "Unspent, and about to be lost: 3 PP at Aldmark" in screen.text
    assert table.state.phase is Phase.PRODUCTION
    assert "about to lose a step" in Talker(home, deployed(home, first="armor H1")).type("x")


def test_the_enemys_turn_is_marked_and_can_be_stepped_through(home):
    screen = MapScreen(home, deployed(home)).press("x")
    happenings = screen.session.seat_view().view.happenings
    assert "o" in screen.chart.replace("Gorsk", "") and len(happenings) > 3
    for number, happening in enumerate(happenings, 1):
        assert screen.press("j").cursor == happening.hex
        assert f"{number} of {len(happenings)}: {happening.text}" in screen.prose


def test_the_map_remembers_blocks_that_were_face_up(home):
    table = deployed(home, computer={}, first="supply C2", second="armor D2")
    ours, theirs = (
        MapScreen(home, session=TheaterSession(table, table.side_seat(side))) for side in Side
    )
    assert "{AR" not in ours.rows[3] + ours.rows[4]
    ours.move("C2", "D2").press("x")
    while table.state.active is Side.FIRST:
        (ours if "first" in table.engine.awaited(table.state) else theirs).press("enter")
    assert "{AR4}" in ours.point_at("D3").chart
    assert "seen on turn 1: Armor 4" in ours.point_at("D2").prose


def test_real_dice_are_typed_for_initiative_and_for_fire(home):
    table = deployed(home, first="armor C2", second="supply D2")
    screen = MapScreen(home, table).press("d").move("C2", "D2").press("x")
    screen.enter_until("Type the faces").press("1118", "enter")
    assert table.state.battle and "8" in screen.rows[-1]
    screen.press("backspace", "1", "enter")
    assert any("1 1 1 1" in line.event.text for line in screen.session.log())
    screen.enter_until("Initiative").enter_until("Type the faces").press("1166", "enter")
    assert (table.state.turn, table.state.initiative) == (2, Side.SECOND)


def test_undo_outlasts_a_change_of_setting_and_the_other_sides_deployment(home):
    table = war(home, computer={})
    ours, theirs = (
        MapScreen(home, session=TheaterSession(table, table.side_seat(side))) for side in Side
    )
    ours.press("enter", "a", "d")
    theirs.press("enter", "a")
    ours.press("u", "u")
    assert not table.state.forces[Side.FIRST].blocks and table.state.forces[Side.SECOND].blocks
    ours.press("U", "U")
    assert table.state.forces[Side.FIRST].blocks and table.state.forces[Side.SECOND].blocks


def test_deploying_and_building_begin_at_the_cursor(home):
    table = war(home)
    screen = MapScreen(home, table).press("enter").point_at("B6").press("p", "enter")
    assert len(blocks_at(table, "B6")) == 1
    screen.press("r").enter_until("PP to spend").point_at("B6").press("b", "enter")
    assert "at Brenn (B6) is built" in screen.prose


def test_enter_spends_production_before_it_ends_it(home):
    table = deployed(home)
    before = sum(block.steps for block in table.state.forces[Side.FIRST].blocks)
    MapScreen(home, table).enter_until("Turn 2/6")
    assert sum(block.steps for block in table.state.forces[Side.FIRST].blocks) > before


def test_one_enter_makes_the_purchase_that_it_names(home):
    table = deployed(home)
    screen = MapScreen(home, table).enter_until("as advised")
    block = re.search(r"Add 1 step to (.*), as advised", screen.selected)[1]
    assert f"{block} gains 1 step" in screen.press("enter").prose


def test_news_leaves_the_map_on_show_and_ends_on_a_fact(home):
    screen = MapScreen(home, deployed(home)).point_at("A7").press("x")
    assert "- News -" in screen.text and screen.rows[1].startswith(" 1 ")
    assert "Turn 1: production" not in "".join(screen.panel)


def test_the_log_under_the_map_never_begins_in_the_middle_of_a_sentence(home):
    screen = MapScreen(home, war(home, "kestrel-islands"))
    assert "within reach" in screen.prose
    assert "within reach" not in screen.press("enter").prose


def test_a_response_that_no_block_can_make_takes_one_enter_with_the_news(home):
    table = deployed(home, computer={}, second="infantry B2, infantry C2")
    first, second = (
        MapScreen(home, session=TheaterSession(table, table.side_seat(side))) for side in Side
    )
    first.point_at("B1").press(" ", "down", "enter", "enter", "x")
    assert table.state.phase is Phase.RESPONSE and "Go on" in second.selected
    assert "Battle at B2" in second.press("enter").text


def test_a_battle_that_asks_nothing_yet_does_not_flash_by(home):
    table = deployed(home, first="supply C2", second="infantry D2")
    table.opponent.is_paused = lambda: True
    screen = MapScreen(home, table).move("C2", "D2").press("x")
    while table.state.phase is not Phase.BATTLES:
        (prompt,) = table.engine.prompts(table.state, SEATS[Side.SECOND])
        table.play(SEATS[Side.SECOND], Command("done", prompt.id))
    assert "is thinking" in screen.prose and "In firing order" not in screen.text
    table.opponent.is_paused = lambda: False
    screen.refresh()
    assert "In firing order" in screen.text


def test_the_map_does_not_flash_by_while_the_computer_thinks_after_a_battle(home):
    table = deployed(home, first="armor C2", second="supply D2")
    screen = MapScreen(home, table).move("C2", "D2").press("x").enter_until("Fight it out")
    table.opponent.is_paused = lambda: table.state.battle is None
    assert "In firing order" in screen.press("o").text and table.state.battle is None
    table.opponent.is_paused = lambda: False
    screen.refresh()
    assert "- News -" in screen.text and "ALD3" in screen.text


def test_a_key_means_one_thing_in_both_games(home):
    screen = MapScreen(home, deployed(home))
    assert "Gear is for the role-playing game. L lists" in screen.press("g").text
    assert "Fight is for the role-playing game" in screen.press("f").text
    assert "Gear is for the role-playing game" in Talker(home, deployed(home)).type("g")
    screen, talker = MapScreen(home, start_demo(home, 1)), Talker(home, start_demo(home, 1))
    for binding in MAP_BINDINGS.values():
        assert "It is for the theater's map" in screen.press(binding.key).text
        assert "It is for the theater's map" in talker.type(binding.key)


def remapped(home, keys):
    home.config.parent.mkdir(parents=True, exist_ok=True)
    home.config.write_text(f"[keys]\n{keys}")
    return MapScreen(home, deployed(home), keymap=load_config(home.config).keymap)


def test_the_maps_keys_can_be_remapped(home):
    screen = remapped(home, 'zoom_in = "]"\nzoom_out = "["\nlegend = "K"\nsupply = "$"')
    assert "ALDMAR3)" not in screen.press("+=").text
    assert "ALDMAR3)" in screen.press("]").text and "ALDMAR3)" not in screen.press("[").text
    assert "$ Supply" in screen.text and "Cut off" in screen.press("$").text
    assert "] shows the map close up" in screen.press("K", "pagedown").text


@pytest.mark.parametrize("id", MAP_BINDINGS)
def test_a_config_that_took_one_of_the_maps_keys_still_loads(home, id):
    key = MAP_BINDINGS[id].key
    screen = remapped(home, f'team = "{key}"\nhub = "A"')
    assert screen.app.keymap.keys[id] == "B"
    assert screen.press(key).rows[0] == " Forces"


def test_a_stray_enter_does_not_lift_the_fog(home):
    screen = MapScreen(home, war(home, computer={})).press("enter", "r")
    screen.key("enter")
    assert "HAND OVER" in screen.text and "Not so fast" in screen.text


def test_a_computer_that_cannot_save_says_so_and_tries_again(home, monkeypatch):
    table = war(home)
    table.play(SEATS[Side.FIRST], Command("ready", "0.setup."))
    with monkeypatch.context() as full_disk:
        full_disk.setattr(table.save, "commit", Mock(side_effect=OSError(errno.ENOSPC, "")))
        screen = MapScreen(home, table)
        assert "The computer cannot move" in screen.text
    assert "Turn 1/6" in screen.press("left").text


def test_continue_resumes_a_theater_and_the_computer_takes_up_its_turn(home):
    table = deployed(home)
    table.state = evolve(table.state, active=Side.SECOND, initiative=Side.SECOND)
    table.state = evolve(table.state, waiting=(Side.SECOND,))
    table.announce()
    table.close()
    screen = MapScreen(home).press("enter")
    assert "Ostrava's blocks leave" in screen.prose
    assert screen.lobby.table.state.active is Side.FIRST


def test_a_damaged_theater_offers_its_last_good_copy(home):
    table = war(home)
    table.close()
    (table.save.folder / SAVE_FILE).write_text("not a save")
    screen = MapScreen(home).press("enter")
    assert "has not been touched" in screen.text
    assert "WESTMARK" in screen.press("r").rows[0]


def test_a_hand_over_carries_nothing_across(home):
    screen = MapScreen(home, war(home, computer={}))
    assert "Hand the screen to Westmark" in screen.text
    screen.press("enter", "enter", "a", "b", "enter", "p", "down", "right", "escape")
    assert "is taken back" in screen.text and screen.sitting.drafts
    screen.press("r")
    assert "Hand the screen to Ostrava" in screen.text and not screen.sitting.drafts
    for keys in ("l", "t", "h", "u", ["enter"], "l", "t"):
        text = screen.press("escape", *keys).text
        assert "Infantry" not in text and "You take" not in text and "IN4+" not in text
    assert "OSTRAVA" in screen.press("escape").rows[0]


def test_at_one_screen_a_battle_is_fought_in_the_open(home):
    table = deployed(home, computer={}, first="armor C2", second="infantry D2")
    screen = MapScreen(home, table).press("enter").move("C2", "D2").press("enter", "x")
    screen.enter_until("Battle at")
    assert "BOTH SIDES" in screen.rows[0] and "for Westmark" in screen.text
    assert "goes to" not in screen.text and "IN4+" not in screen.press("j").text
    assert "for Ostrava" in screen.press("j").enter_until("for Ostrava").text
    assert "wins at Dorna" in screen.enter_until("HAND OVER").prose


def tour(home, table, seat):
    screen = MapScreen(home, session=TheaterSession(table, seat))
    keys = "enter tab right right S S j end end down h escape t escape l escape : escape L escape"
    return [screen.press(key).text for key in keys.split()]


@pytest.mark.parametrize("watching", [False, True])
def test_hidden_facts_change_nothing_on_the_other_screens(home, watching):
    tours = []
    for unit in ("infantry", "armor"):
        table = deployed(home, computer={}, first=f"{unit} D4")
        mover = MapScreen(home, session=TheaterSession(table, table.side_seat(Side.FIRST)))
        if unit == "armor":
            mover.move("D4", "D5").move("B1", "C2").press("u")
            assert blocks_at(table, "D5") == ["armor"]
        seat = table.seat_of(table.access.invite(Role.SPECTATOR, "First")[0]) if watching else None
        tours.append(tour(home, table, seat or table.side_seat(Side.SECOND)))
    assert tours[0] == tours[1]


class Talker:
    def __init__(self, home, table):
        lobby, self.said = Lobby(home), []
        lobby.table = table
        self.plain = Plain(self.said.append, Keymap(), lobby)

    def type(self, *lines):
        self.said.clear()
        for each in lines:
            self.plain.feed(each)
        return "".join(self.said)


def test_plain_plays_to_the_end_on_enter_alone(home):
    table = war(home)
    assert "The war is over." in Talker(home, table).type(*[""] * 120)
    assert table.state.phase is Phase.OVER


def test_plain_takes_typed_dice(home):
    table = war(home)
    talker = Talker(home, table)
    assert "2 for Westmark" in talker.type("d", "r")
    assert "Initiative: Westmark 2, Ostrava 12." in talker.type("1166")


def test_plain_looks_refuses_and_gives_odds(home):
    table = deployed(home, first="armor C2", second="infantry D2")
    talker = Talker(home, table)
    assert "ALD3" in talker.type("map") and "bridge: E4" in talker.type("look d4")
    assert "Name a hex from A1 to H7" in talker.type("look Z9")
    assert "Cut off: nothing" in talker.type("supply")
    assert "hexes away" in talker.type("o", "x8 H7", "")
    assert "% to clear it" in talker.type("m", "Armor 4", "Dorna", "", "")
    assert blocks_at(table, "D2") == ["armor"] and "Odds:" in talker.type("battles")


def test_plain_pushes_secrets_away_at_a_hand_over(home):
    talker = Talker(home, war(home, computer={}))
    assert "Yours at Aldmark" in talker.type("", "a")
    after = talker.type("r", "l", "t", "", "l").rpartition("\n" * 100)[2]
    assert "Hand the screen to Ostrava" in after and "You are Ostrava" in after
    assert "Yours at Aldmark" not in after and "You take" not in after


def test_a_campaign_opens_its_theater_pauses_it_and_comes_back(home):
    campaign, folder = campaign_with_theater(home)
    screen = MapScreen(home, campaign)
    before = screen.rows[0]
    assert "WESTMARK" in screen.command("Visit the front").rows[0]
    with pytest.raises(Busy):
        theaters.resume(folder)
    assert "SAFETY PAUSE" in screen.press("!").text and campaign.bookkeeping.paused
    assert "WESTMARK" in screen.press("r").rows[0]
    assert screen.press("q").rows[0] == before and not screen.finished
    assert screen.command("Visit the front").command("Back to the campaign").rows[0] == before
    screen.command("Visit the front").leave()
    held = theaters.resume(folder)
    assert held.state.phase is Phase.SETUP


def test_a_theater_in_use_is_refused_without_its_path(home):
    campaign, folder = campaign_with_theater(home)
    held = theaters.resume(folder)
    screen = MapScreen(home, campaign).command("Visit the front")
    assert "open on another screen" in screen.text and str(held.save.folder) not in screen.text


def test_plain_visits_a_campaigns_theater(home):
    campaign, folder = campaign_with_theater(home)
    talker = Talker(home, campaign)
    assert "Deploy in secret" in talker.type(":visit")
    assert "SAFETY PAUSE" in talker.type("!") and campaign.bookkeeping.paused
    assert "Yours at Aldmark" in talker.type("r", "a")
    assert "Deploy in secret" not in talker.type("q") and not talker.plain.finished
    assert theaters.resume(folder).state.forces[Side.FIRST].blocks


@pytest.mark.parametrize(
    ("modules", "unwanted"),
    [
        ("ui.app ui.plain cli.screen", "fireteam theater"),
        ("ui.screens.theater ui.plain.theater cli.theater cli.play", "fireteam"),
        ("ui.screens.activities ui.plain.wording games.fireteam.campaigns", "theater"),
    ],
)
def test_a_game_is_imported_only_when_it_is_played(modules, unwanted):
    code = "".join(f"import ctov_tui.{each};" for each in modules.split())
    command = [sys.executable, "-c", f"{code}import sys; print(*sys.modules)"]
    loaded = subprocess.check_output(command, text=True).split()
    assert not {f"ctov_tui.{each}" for each in unwanted.split()} & set(loaded)
