"""The game, by keys alone, at 80x24."""

import pytest

from ctov_tui.games.fireteam.campaigns import start_demo
from ctov_tui.ui.text import width_of
from tests.playing import act, demo_at, in_the_field, said
from tests.screens import Screen


def field(home):
    table, _ = in_the_field(home)
    return table, Screen(home, table)


@pytest.mark.parametrize("seed", range(4))
def test_enter_alone_carries_the_demo_through_every_phase(home, quick_disk, seed):
    screen = Screen(home, start_demo(home, seed))
    phases = ("Introductions", "Briefing", "Reaction phase", "Fire Fight", "BLEEDING OUT", "Pickup")
    for phase in (*phases, "'s place?", "After Action Review", "Downtime", "At base"):
        screen.enter_until(phase)
    assert screen.lobby.table.state.history[0].evacuations >= 1


def test_an_improvised_evening_with_real_dice_then_quit_and_resume(home):
    screen = Screen(home)
    screen.go_to("New campaign").press("enter", "Alpha", "down", "right", "enter")
    screen.press("a", "harm to animals", "enter").go_to("We agree").press("enter")
    screen.press("m", "Okafor", "down", "31", "enter", "m")
    assert "PVT Okafor, 31, Medic" in screen.text and "First Aid 2 dice" in screen.prose
    screen.press("ctrl+r", "enter", "a", "w", "m", "s", "s", "enter")
    assert "BLACKOUT" in screen.text
    screen.enter_until("What happens next?")
    screen.press("n", "The bridge is dark.", "enter")

    screen.press("f").go_to("How many").press("1", "enter")
    assert "Reaction phase" in screen.text
    screen.press("b")
    for _ in range(4):
        screen.press("1111", "666666", "enter")
    screen.enter_until("Roll the round")
    screen.command("wound").press("down", "s", "enter")
    assert "BLEEDING OUT" in screen.text
    screen.enter_until("'s place?").press("enter").enter_until("What happens next?")
    screen.press("x", "enter").go_to("Objective").press("left", "a")
    assert "earns 8 Promotion Points" in screen.prose
    screen.press("b").go_to("Price").press("8", "enter")
    before = screen.rows
    screen.press("q")
    assert screen.finished
    screen.leave()

    again = Screen(home).press("enter")
    assert "Previously: The team is on Operation Blackout." in again.prose
    assert again.press("escape").rows == before
    okafor = again.lobby.table.state.soldier("okafor")
    assert (okafor.points, okafor.boosts.skills) == (0, ("first-aid",))
    again.enter_until("At base")
    assert "PVT Okafor" in again.text and "BLEEDING" not in again.text


def test_a_routine_check_takes_four_keys(home):
    table, screen = field(home)
    screen.press("c", "enter", "enter", "enter")
    assert len(table.state.stack) == 2
    assert "Cost. " in screen.text


def test_the_odds_follow_the_pool(home):
    screen = Screen(home, demo_at(home, "pool")[0])
    assert "Your 4 dice +1 against 4  [Ueda][Tolliver][Walsh][Zamora][ ][ ]" in screen.text
    assert "[#################...] 84% nothing to pay, 13% Cost 2" in screen.text
    screen.go_to("Multi-Tool").press("right")
    assert "[Zamora][Multi-Tool][ ]" in screen.text and "[##################..] 91%" in screen.text
    assert "Multi-Tool" in screen.selected


def test_escape_never_destroys_work(home):
    _, screen = field(home)
    screen.press("n", "Half a thought", "escape", "h", "escape", "n")
    assert "Half a thought" in screen.text
    screen.press("enter", "n")
    assert "Half a thought" not in screen.selected


def test_a_refused_form_says_why_and_keeps_what_was_typed(home):
    _, screen = field(home)
    screen.command("numbers").go_to("Morale").press("50", "enter")
    assert "Morale cannot be above full Morale (12)" in screen.text
    assert "50" in screen.selected


def test_an_edit_for_one_soldier_does_not_follow_to_the_next(home):
    table, screen = field(home)
    screen.command("numbers").go_to("Ammunition").press("3").go_to("Who").press("right", "enter")
    assert [each.ammo for each in table.state.team] == [15, 50, 15, 15]


@pytest.mark.parametrize(
    "text", ["a [/ b", "[bold]x[/]", "Zoë", "中文" * 60, "w" * 900, "what?! q"]
)
def test_users_text_stays_text(home, text):
    _, screen = field(home)
    screen.press("n", text, "enter")
    assert said(screen.session)[-1] == text
    assert text[:30] in screen.text
    assert all(width_of(row) <= 80 for row in screen.rows)


def test_a_paste_is_text_and_its_escapes_are_shown(home):
    table, screen = field(home)
    screen.paste("cq\r")
    assert "ignored" in screen.text and len(table.state.stack) == 2
    screen.press("n").paste("one\r\ntwo \x1b[2J\x9b\u202e")
    screen.press("enter")
    assert " one\n two ^[[2J??" in screen.text


@pytest.mark.parametrize("keys", ["", "h", "t", "l", "?", ":", "/", "c", "g"])
def test_the_safety_pause_is_one_key_from_every_screen(home, keys):
    _, screen = field(home)
    before = screen.press(keys).rows
    assert "SAFETY PAUSE" in screen.press("!").text
    assert "SAFETY PAUSE" in screen.press("enter", "escape", "c").text
    screen.press("r")
    assert (screen.rows[-4:], screen.rows[0]) == (before[-4:], before[0])


def test_the_safety_pause_from_a_text_field(home):
    _, screen = field(home)
    screen.press("n", "Halt!", "ctrl+p")
    assert "SAFETY PAUSE" in screen.text
    assert "Halt!" in screen.press("r").text


def test_the_rules_key_explains_the_rule_in_play_and_marks_ours(home):
    screen = Screen(home, demo_at(home, "cost")[0]).press("?")
    assert "Paying" in screen.rows[0] and "Our ruling" in screen.text
    screen.press("/", "tundrograd", "enter")
    assert screen.rows[0].startswith(" Setting") and "Donovia" in screen.text


def test_the_gunners_odds_are_shown_where_the_option_is_chosen(home):
    screen = Screen(home).go_to("New campaign").press("enter").go_to("Gunner")
    assert "fires first 9.3% (an M4: 41.7%)" in screen.prose
    assert "fires first 57.9%" in screen.press("right").prose


def test_the_hub_is_edited_in_place(home):
    table, screen = field(home)
    screen.press("h", "right", "right").go_to("(add one)").press("enter", "Kolva")
    screen.go_to("Truly").press("h").go_to("Secret notes").press("They lie.", "enter")
    assert "Kolva, a village: briefed as Indifferent" in screen.text
    assert "[secret] Truly Hostile. They lie." in screen.text
    assert table.state.mission.locations[0].actual == "hostile"


def test_a_long_log_scrolls_and_says_when_there_is_more(home):
    _, screen = field(home)
    screen.press("n").paste("First words. " + "filler " * 200 + "Last words.")
    screen.press("enter")
    assert "more lines" in screen.text and "First words" not in screen.text
    assert "First words" in screen.press("pageup", "pageup").text


def test_a_window_that_is_too_small_says_so_and_recovers(home):
    table, screen = field(home)
    before, state = screen.rows, table.state
    screen.resize(40, 10)
    assert "This window is 40x10" in screen.press("c", "enter").text
    screen.resize(80, 24)
    assert (screen.rows, table.state) == (before, state)


def test_a_damaged_save_on_the_start_screen(home):
    table, _ = demo_at(home, "pool")
    table.save.close()
    path = table.save.folder / "campaign.toml"
    path.write_text(path.read_text().replace("morale = 12", "morale = twelve"))
    screen = Screen(home).press("enter")
    assert "campaign.toml" in screen.prose.replace(" ", "") and "column 10" in screen.prose
    assert "last good copy" in screen.selected
    assert "The flooded road" in screen.press("enter").text


def test_a_campaign_in_use_on_the_start_screen(home):
    demo_at(home, "pool")
    assert "is open in process" in Screen(home).press("enter").prose


def test_a_large_team_leaves_room_for_the_question_and_long_names_keep_their_ends(home):
    table, session = in_the_field(home)
    for name in (
        "Featherstonehaugh-Smythe",
        "Featherstonehaugh-Smith",
        "山田太郎左衛門尉長宗我部",
        "Vo",
    ):
        act(session, "make", name=name)
    act(session, "fight", name="Mountain irregulars of the north", count="24", arrival="quiet")
    screen = Screen(home, table)
    assert "Roll the round" in screen.selected and "more: t shows everyone" in screen.text
    targets = [row.split(">")[0][-9:] for row in screen.rows if "fires at" in row]
    assert len(targets) == len(set(targets)) == 8


def test_a_form_goes_to_the_field_that_is_wrong(home):
    screen = Screen(home, demo_at(home, "muster")[0]).press("m", "x" * 30, "down", "down", "enter")
    assert "Last name" in screen.selected


def test_undo_says_what_no_longer_holds(home):
    _, screen = field(home)
    screen.press("f", "enter", "u", "enter")
    assert "The Commander takes back 1 action." in screen.prose
    assert screen.rows[-1] == " Undone: Start a fight. U redoes it."
    assert "Contact" not in screen.prose


def test_the_demo_says_when_it_is_over_and_asks_nothing_idle(home, quick_disk):
    screen = Screen(home, start_demo(home, 1))
    for _ in range(200):
        assert "It stays" not in screen.text
        if "That is the whole game" in screen.press("enter").text:
            return
    raise AssertionError(screen.text)


def test_the_field_teaches_the_keys_that_work_everywhere(home):
    screen = Screen(home, in_the_field(home)[0])
    assert all(row in screen.text for row in ("n  Narrate", "c  Call for", "f  Start a fight"))
    assert "- Start a fight -" in screen.press("f").text


def test_a_face_too_many_is_not_dropped_in_silence(home):
    screen = Screen(home, in_the_field(home)[0]).press("d", "c", "enter", "enter", "1" * 12)
    assert "you typed 12" in screen.press("enter").prose
