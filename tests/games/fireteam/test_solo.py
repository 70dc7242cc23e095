"""Play with no Commander."""

import random

import pytest
from attrs import evolve

from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.games.fireteam.campaigns import console, resume, seat_solo, start, start_solo
from ctov_tui.kernel.prompts import OPTION_KEYS, Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role
from ctov_tui.table.session import Session
from tests.fireteam.game import Game
from tests.playing import act, advance_to, answer, demo_at, in_the_field, kind, said, take_advice
from tests.randomplay import filled
from tests.screens import Screen

COMMANDERS_OWN = {
    "reaction",
    "round",
    "evac-round",
    "consequence",
    "reputation",
    "blackout",
    "crash",
    "approve",
    "field",
}


def test_from_the_start_screen_enter_alone_plays_missions_in_a_row(home, quick_disk):
    screen = Screen(home).go_to("Play solo").press("enter", "enter")
    table = screen.lobby.table
    table.bookkeeping = evolve(table.bookkeeping, seed="1")
    for _ in range(600):
        assert "[secret]" not in screen.text and "- Waiting" not in screen.text
        if len(table.state.history) == 3:
            break
        screen.press("enter")
    assert len({record.name for record in table.state.history}) == 3


@pytest.mark.parametrize("seed", range(3))
def test_a_player_who_does_anything_is_never_stuck_nor_asked_the_commanders_questions(
    home, quick_disk, seed
):
    rng, table = random.Random(seed), start_solo(home, seed)
    session = console(table)
    for _ in range(250):
        prompt = session.seat_view().prompts[0]
        keys = [option.key for option in prompt.options if option.key]
        assert prompt.kind not in COMMANDERS_OWN and not prompt.optional
        assert len(set(keys)) == len(keys) and set(keys) <= OPTION_KEYS
        option = session.advice(prompt) if rng.random() < 0.7 else rng.choice(prompt.options)
        values = {"value": rng.choice(option.choices).value} if option.choices else {}
        command = Command(option.id, prompt.id, values)
        if command := filled(session.form, command, rng) if option.has_form else command:
            session.submit(command)
    assert not any(line.event.audience for line in session.log())


def solo_fight(home, **fight):
    table, commander = in_the_field(home)
    act(commander, "fight", arrival="quiet", **fight)
    return table, commander


def test_the_automatic_commander_waits_for_orders_then_sends_an_enemy_round_the_flank(home):
    table, _ = solo_fight(home, count="8", toughness="4")
    seat_solo(table, at_console=True, wanted=True)
    session = console(table)
    assert (kind(session), table.state.round) == ("orders", 0)
    while table.state.round < 3:
        take_advice(session)
    assert any("moving to flank" in text for text in said(session))


def test_an_outflanked_enemy_moves_to_new_cover(home):
    table, commander = solo_fight(home, count="2", toughness="20")
    act(commander, "post", flanking="g1")
    seat_solo(table, at_console=True, wanted=True)
    session = console(table)
    while table.state.round < 2:
        take_advice(session)
    assert any("to new cover" in text for text in said(session))
    assert not table.state.fight.post(table.state.team[0].id).flanking


def test_buddies_heal_resupply_and_call_the_med_evac(home):
    table, commander = in_the_field(home)
    leader, gunner, _, _ = (each.id for each in table.state.team)
    act(commander, "numbers", who=leader, damage="4", ammo="1")
    act(commander, "gear", who=leader, take=book.MAGAZINE.label)
    act(commander, "wound", who=gunner, what="bleed")
    act(commander, "solo", pace="stepwise")
    session = console(table)
    assert table.state.soldier(leader).damage == 0
    assert table.state.soldier(leader).has(book.MAGAZINE)
    while not table.state.progress.evacuations + table.state.progress.losses:
        take_advice(session)
    assert any(text.startswith("Radio the Med Evac") for text in said(session))


def test_buddies_decide_from_their_own_view_alone(home, tmp_path):
    decisions = []
    for place, hidden in (("one", "1"), ("other", "20")):
        table, commander = solo_fight(home.at(tmp_path / place))
        act(commander, "fight", arrival="hidden", count=hidden)
        seen = []

        def spy(view, seat, prompts, seen=seen):
            command = play_for(view, seat, prompts)
            seen += [(view, prompts, command)] * (seat == BUDDIES)
            return command

        table.computer_move = spy
        seat_solo(table, at_console=True, wanted=True)
        decisions.append(seen)
    assert decisions[0] == decisions[1] != []


def test_the_automatic_commander_refuses_a_skill_that_the_scene_does_not_list(home):
    table, _ = demo_at(home, "pool")
    session = console(table)
    answer(session, f"help-{table.state.team[0].id}", value="diplomacy")
    seat_solo(table, at_console=True, wanted=True)
    answer(session, "roll")
    assert "Diplomacy does not fit" in said(session)[-1]
    assert kind(session) == "pool"


def test_a_mission_with_only_a_hub_is_run_too(home):
    table, commander = in_the_field(home)
    act(commander, "hub-hazards", name="Minefield")
    act(commander, "hub-enemies", name="Sentry")
    seat_solo(table, at_console=True, wanted=True)
    session = advance_to(console(table), "boosts")
    assert {"Minefield", "No enemy is left standing.", "The objective"} <= set(said(session))


def test_solo_resumes_as_solo_and_command_can_be_taken_back(home):
    table = start_solo(home, 1)
    before = advance_to(console(table), "choice").seat_view()
    table.save.close()
    session = console(table := resume(home, table.save.folder))
    assert (session.seat, session.seat_view()) == (PLAYER, before)
    with pytest.raises(Refusal):
        act(session, "numbers")
    act(session, "command")
    assert session.seat == COMMANDER
    assert {each.seat for each in table.state.team} == {COMMANDER.id}


def test_at_a_shared_table_buddies_fill_the_seats_that_players_do_not(home, quick_disk):
    table = start_solo(home, 2)
    table.connected.clear()
    seat_solo(table, at_console=False)
    ana, ben = (
        Session(table, table.access.invite(Role.SOLDIER, name)[0].seat) for name in ("Ana", "Ben")
    )
    ana.arrive()
    ben.arrive()
    assert ana.seat_view().attendance.awaited == ("any player",)
    answer(ana, "agree")
    answer(ana, "claim")
    answer(ben, "make", name="Reyes", mos="medic")
    assert [each.seat for each in table.state.team] == ["ana", BUDDIES.id, BUDDIES.id, "ben"]
    advance_to(ben, "choice")
    ben.close()
    act(ana, "table-advisor", seats="ben")
    advance_to(ana, "downtime")
    assert len(table.state.history) == 1


def test_the_war_room_offers_first_what_follows_from_the_outcome(home, quick_disk):
    session = console(table := start_solo(home, 3))
    advance_to(advance_to(session, "downtime"), "war-room")
    suggested = session.advice(session.seat_view().prompts[0])
    assert f"Operation {suggested.label}" in table.state.history[0].sequels
    assert "a sequel" in suggested.detail
    assert table.state.standings


def alone(game):
    return game.go_solo()


def test_a_player_builds_the_check_that_their_life_hangs_on_every_round():
    game = Game().bleed("leader").do("roll").win().win().win().roll(6)
    game = alone(game).do("again").roll(1, 6)
    assert (game.kind, game.prompt().seat) == ("pool", PLAYER.id)


@pytest.mark.parametrize(("morale", "asked"), [(12, "field"), (5, "victory")])
def test_a_free_success_stops_only_where_a_reroll_could_gain(morale, asked):
    game = alone(Game().set(comradery=1).set("leader", morale=morale))
    assert game.check("leader", "diplomacy").do("roll").roll("6111", "5432").kind == asked


def test_the_automatic_commander_gives_no_orders_to_a_players_soldier():
    game = alone(Game().fight(cover=18))
    assert "withdraw" not in game.options()
    posts = game.do("cover").state.fight.posts
    assert posts["gunner"].move and not posts["leader"].move


def test_under_fire_a_med_evac_goes_one_round_at_a_time():
    game = Game().bleed().do("roll").win().win().win().roll(6)
    assert "advance" in alone(game).options()
    assert "advance" not in game.fight().options()


def test_a_first_soldier_takes_the_place_of_the_one_that_was_dealt(home):
    table = start_solo(home, 1)
    answer(advance_to(console(table), "muster"), "make", name="Mine", mos="team-leader")
    team = table.state.team
    assert [each.name for each in team if each.seat == PLAYER.id] == ["Mine"]
    assert {each.mos.id for each in team} == {"team-leader", "gunner", "medic", "commo"}


def test_nothing_is_offered_that_the_automatic_commander_would_refuse():
    game = alone(Game()).check("leader", "diplomacy")
    assert [choice.value for choice in game.options()["skill"].choices] == ["diplomacy"]


@pytest.mark.parametrize("paused", [False, True])
def test_a_save_left_at_the_automatic_commanders_question_plays_on(home, paused):
    table = start(home, alone(Game()).act("end").state)
    assert table.engine.awaited(table.state) == (COMMANDER.id,)
    table.set_paused(paused)
    seat_solo(table, at_console=True)
    if paused:
        assert not table.state.history
        console(table).resume()
    assert kind(console(table)) == "boosts"


def test_seating_the_table_afresh_plays_nothing_under_a_pause(home):
    table = start(home, alone(Game().fight()).state)
    table.set_paused(True)
    seat_solo(table, at_console=False)
    assert table.bookkeeping.paused and table.state.round == 0 and table.state.under_fire
