"""A tour of duty: its choices, its enemy, and what it does to the Soldiers."""

import pytest
from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.missions.summary import told_texts
from ctov_tui.fireteam.missions.warnings import mission_warnings
from ctov_tui.fireteam.model.boundaries import touches
from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.model.enums import Injury, Size
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.fireteam.model.tour import Aim, Bond, SoloStyle, Tour
from ctov_tui.fireteam.rulings import TUNED
from ctov_tui.fireteam.solo import NEW_STYLE, PLAYER
from ctov_tui.fireteam.tour.nemesis import with_his_answer
from ctov_tui.games.fireteam.campaigns import console, resume, start, start_solo, tour_missions
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import Game
from tests.playing import act, advance_to, answer, kind, said, take_advice


def at_the_war_room(home, seed=1, boundaries=(), **tour):
    session = console(table := start_solo(home, seed, TUNED))
    answer(session, "agree")
    answer(session, "mission")
    state = evolve(table.state, tour=Tour(**tour) if tour else None, boundaries=boundaries)
    return console(table := start(home, state, seed)), table


def options(session):
    return {each.id: each for each in session.seat_view().prompts[0].options}


@pytest.mark.parametrize("name", ["opening", "finale"])
def test_its_own_missions_pass_the_check(name):
    mission = load_mission(content.TOUR / f"{name}.toml")
    assert list(mission_warnings(mission)) == [] and mission.synopsis


def test_a_whole_tour_asks_nothing_that_has_one_answer_and_ends_with_epilogues(home, quick_disk):
    table = start_solo(home, 2, TUNED, tour=True)
    session, single = console(table), []
    while table.state.tour.under_way or table.state.mission:
        single += [kind(session)] * (len(options(session)) == 1)
        take_advice(session)
    names = [each.name for each in table.state.history]
    assert single == [] and len(set(names)) == 7
    assert (names[0], names[-1]) == ("Operation First Light", "Operation Closed Account")
    story = said(session)
    epilogue = " ".join(story[story.index("The end of the tour") :])
    assert session.seat_view().prompts[0].title == "The tour is over"
    served = [each for each in (*table.state.team, *table.state.bench) if each.introduced]
    assert all(each.title in epilogue for each in served)
    table.close()
    assert resume(home, table.save.folder).state == table.state


def test_any_solo_campaign_can_begin_a_tour_and_give_it_up(home):
    session, table = at_the_war_room(home)
    answer(session, "tour")
    assert options(session)["mission-tour"].label == "First Light"
    answer(session, "tour-leave")
    assert "generated" in options(session) and not table.state.tour.under_way


def test_taking_one_mission_lets_the_other_go(home):
    session, table = at_the_war_room(home, played=1, told=1)
    one, other = (each for id, each in options(session).items() if id.startswith("mission-"))
    assert one.about and "min" in one.detail
    answer(session, one.id)
    advance_to(session, "downtime")
    tour = table.state.tour
    assert tour.let_go == {Aim(other.id.removeprefix("mission-")): 1}
    assert any(f"Operation {other.label}" in line for line in said(session))
    assert any(line.startswith("A note comes from Colonel Varga") for line in said(session))
    answer(session, "done-plan")
    assert {one.label, other.label}.isdisjoint(each.label for each in options(session).values())
    assert [bool(each.conditions) for each in table.state.team] == [True, False, False, False]


def test_the_war_room_warns_before_an_aim_is_lost(home):
    ones = dict.fromkeys(Aim, 1)
    session, _ = at_the_war_room(home, played=4, told=4, won=ones, let_go=ones)
    assert "loses your hold on" in next(iter(options(session).values())).about


def test_the_finale_is_set_by_the_record(home):
    won, let_go = {Aim.SUPPLIES: 1, Aim.PEOPLE: 1}, {Aim.SUPPLIES: 1, Aim.PEOPLE: 2}
    session, table = at_the_war_room(home, played=6, told=6, won=won, let_go=let_go, losses=1)
    answer(session, "mission-tour")
    answer(session, "go")
    expected = {"supplies-cut", "lair-unknown", "people-afraid", "someone-lost"}
    drawn = {flag for flags in tour_missions().finale.secrets.values() for flag in flags}
    assert drawn & set(table.state.progress.flags) == expected
    table.close()
    assert resume(home, table.save.folder).state == table.state


@pytest.mark.parametrize("path", sorted(content.MISSIONS.glob("*.toml")), ids=lambda p: p.stem)
def test_he_answers_each_aim_in_his_own_way(path):
    def fights(mission):
        return [each for each in mission.scenes if isinstance(each, CombatScene)]

    def standings(mission):
        return [each.standing for each in mission.locations if each.size is Size.VILLAGE]

    usual, *answers = (with_his_answer(load_mission(path), aim) for aim in (None, *Aim))
    hired, hurried, feared = answers
    assert [mission_errors(each) for each in answers] == [[], [], []]
    assert [len(f.enemies) for f in fights(hired)] == [len(f.enemies) + 1 for f in fights(usual)]
    for old, new in zip(fights(usual), fights(hurried), strict=True):
        if old.deadline and old.deadline.rounds > 4:
            assert new.deadline.rounds == old.deadline.rounds - 1
    assert standings(feared) == [each.moved(-1) for each in standings(usual)]


@pytest.mark.parametrize("seed", range(3))
def test_no_mission_is_offered_that_crosses_a_boundary(home, seed):
    session, table = at_the_war_room(home, seed, ("children",), played=2, told=2)
    answer(session, next(id for id in options(session) if id.startswith("mission-")))
    assert not touches(" ".join(told_texts(table.state.mission)), ["children"])


def on_tour():
    game = Game().set(tour=Tour(played=1, told=1))
    for id in ("gunner", "medic", "commo"):
        game.set(id, seat=BUDDIES.id)
    return game


def test_a_bond_is_made_by_what_was_done_and_only_on_a_tour():
    def treated(game):
        return game.set("leader", damage=4).act("heal", patient="leader", owner="medic")

    assert treated(Game())["medic"].bonds == ()
    game = treated(on_tour())
    assert game["leader"].bond_with("medic") == game["medic"].bond_with("leader") == 2
    assert f"{game['medic'].name} treated {game['leader'].name}, on" in game.page("team")


def test_a_loss_costs_everyone_morale_and_a_close_friend_more():
    game = on_tour().set("medic", bonds=(Bond("gunner", 3, "They sat up."),))
    game.act("wound", who="gunner", what="lose")
    assert [game[id].morale for id in ("leader", "medic", "commo")] == [10, 6, 6]
    assert [bool(game[id].conditions) for id in ("leader", "medic")] == [False, True]
    assert f'{game["medic"].name}: "' in game.log()


def test_an_injury_heals_but_leaves_a_scar_that_downtime_is_about():
    game = on_tour().set("medic", injuries=(Injury.LEG,)).go_home()
    assert game["medic"].injuries == () and game["medic"].scars[0].startswith("a limp")
    assert f"The doctor has signed {game['medic'].name} fit." in game.log()
    assert f'{game["medic"].name}: "' in game.log(), "they confide in whoever sits with them"


def test_with_no_undo_nothing_is_taken_back_and_nobody_takes_command(home):
    for style, refused in ((NEW_STYLE, False), (SoloStyle(brisk=True, no_undo=True), True)):
        session = console(table := start_solo(home, 1, TUNED, style, tour=True))
        answer(session, "agree")
        answer(session, "claim", who=table.state.team[1].id)
        assert ("command" not in {each.id for each in session.actions()}) == refused
        if refused:
            with pytest.raises(Refusal, match="no undo"):
                act(session, "table-undo")
        else:
            act(session, "table-undo")
        assert (table.state.team[1].seat == PLAYER.id) == refused
