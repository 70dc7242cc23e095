"""What a mission's author has for making choices matter, and what `ctov check` says of them."""

import random

import pytest
from attrs import evolve

from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.missions.fairness import unfair_parts
from ctov_tui.fireteam.missions.summary import minutes
from ctov_tui.fireteam.model.boundaries import touches
from ctov_tui.fireteam.model.mission import EnemyGroup, Objective
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.model.scenes import (
    Branch,
    ChoiceScene,
    CombatScene,
    Detour,
    NarrationScene,
    SceneChoice,
    Start,
    When,
)
from ctov_tui.games.fireteam.lab.story import Choosing, StoryPolicy
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.squares import Square
from tests.fireteam.game import ANA, Game, mission
from tests.playing import YARD

SECRETS = {"spy": ("cook", "clerk", "driver")}


def fork(*choices, **parts):
    return mission(scenes=(ChoiceScene(id="fork", choices=choices),), **parts)


def cautions(written):
    return [each.message for each in unfair_parts(with_entry_ids(written))]


def drawn(salt):
    game = Game(fork(SceneChoice(label="On"), secrets=SECRETS), afield=False).set(salt=salt)
    while game.kind != "choice":
        game.do("go")
    return game


def test_a_secret_differs_between_campaigns_and_only_the_commander_is_told():
    assert {drawn(salt).state.progress.flags for salt in range(12)} == {
        (flag,) for flag in SECRETS["spy"]
    }
    game = drawn(1)
    (flag,) = game.state.progress.flags
    assert drawn(1).state.progress.flags == (flag,)
    assert f"is: {flag}" in game.log() and "secret" not in game.log(ANA)


def test_a_secrets_flags_must_differ():
    (problem,) = mission_errors(fork(SceneChoice(label="On"), secrets={"spy": ("cook", "Cook")}))
    assert problem.place == "secrets.spy"


def test_a_branch_can_cost_bullets_and_give_morale_back():
    game = Game(fork(SceneChoice(label="Blaze away", bullets=20, rest=3, next="fork")))
    game.set("medic", morale=2).do("way-1")
    assert [each.ammo for each in game.state.team] == [0, 30, 0, 0]
    assert [each.morale for each in game.state.team] == [12, 8, 5, 8]


def test_a_choice_can_ask_for_a_team_that_is_fresh():
    game = Game(fork(SceneChoice(label="Walk"), SceneChoice(label="Run", when=When(morale=9))))
    assert "way-2" in game.options()
    assert "way-2" not in game.set("medic", morale=7).options()


def ambush(*flags):
    squares = tuple(Square(x, 0) for x in range(1, 5))
    fight = CombatScene(
        id="fight",
        enemies=("Foe", "More"),
        map=YARD.name,
        scouted=When(flag="watched"),
        start=Start(when=When(flag="guided"), team=squares, text="By the goat path."),
    )
    walled = evolve(YARD, grid="\n".join(row[:15] + "#" + row[16:] for row in YARD.rows))
    enemies = (EnemyGroup(name="Foe"), EnemyGroup(name="More", count=2, arrives=3))
    scenes = (NarrationScene(id="before", then=Branch(set=flags)), fight)
    return Game(mission(scenes=scenes, enemies=enemies, maps=(walled,))).do("go").do("go"), squares


def test_what_was_earned_before_a_fight_decides_where_the_team_starts():
    game, squares = ambush("guided")
    assert set(game.state.fight.board.soldiers.values()) == set(squares)
    assert set(ambush()[0].state.fight.board.soldiers.values()) != set(squares)


def test_scouting_shows_enemies_who_are_out_of_sight_and_those_still_to_come():
    def known(game):
        return [bool(each.last_seen) for each in game.state.fight.board.figures.values()]

    game = ambush("watched")[0]
    assert (known(game), known(ambush()[0])) == ([True], [False])
    assert "More enemies are due after round 3: 2 (More)." in game.log(ANA)


@pytest.mark.parametrize(
    ("parts", "hidden"),
    [
        ({}, True),
        ({"clock": "hour", "time_limit": 4}, True),
        ({"briefing": "You have 3 hours."}, True),
        ({"clock": "hour", "time_limit": 3}, False),
        ({"clock": "hour", "briefing": "You have 3 hours."}, False),
    ],
)
def test_a_limit_that_the_players_are_not_told_gets_a_caution(parts, hidden):
    scene = NarrationScene(id="a", detours=(Detour(when=When(delay=3), next="end"),))
    assert bool(cautions(mission(scenes=(scene,), **parts))) == hidden


def test_choices_that_differ_only_in_words_or_an_unread_flag_get_a_caution():
    left = SceneChoice(label="Left", text="Mud.", next="end")
    assert "does the same" in cautions(fork(left, SceneChoice(label="Right", set=("unread",))))[0]
    assert cautions(fork(left, SceneChoice(label="Right", strain=1))) == []


def test_the_lab_may_not_be_told_a_secret():
    peeking = SceneChoice(label="The cook", sensible_when=When(flag="cook"))
    assert "players do not know" in cautions(fork(peeking, secrets=SECRETS))[0]


def test_the_lab_chooses_by_the_authors_marks_at_random_or_as_it_is_told():
    game = Game(
        fork(
            SceneChoice(label="Give up", miss=("Win",)),
            SceneChoice(label="Walk", sensible=True),
            SceneChoice(label="Run", sensible_when=When(morale=9)),
            objectives=(Objective(name="Win"),),
        )
    )

    def taken(policy):
        ask = game.engine.asks(game.state, COMMANDER)[0]
        return {policy.choose(game.state, ask, random.Random(seed)) for seed in range(20)}

    assert taken(StoryPolicy()) == {"way-3"}
    game.set("medic", morale=0)
    assert taken(StoryPolicy()) == {"way-2"}
    assert taken(StoryPolicy(Choosing.RANDOM)) == {"way-2", "way-3"}
    assert taken(StoryPolicy(Choosing.FIRST)) == taken(StoryPolicy(forced={"fork": 1})) == {"way-1"}


@pytest.mark.parametrize(
    ("topic", "text", "expected"),
    [
        ("No harm to children, please", "A girl in a barrow.", True),
        ("No harm to children, please", "No harm comes to the bridge.", False),
        ("Spiders", "A spider's web.", True),
        ("dogs", "The goats scatter.", True),
    ],
)
def test_a_boundary_covers_related_words(topic, text, expected):
    assert touches(text, [topic]) == expected


def test_a_missions_length_counts_one_of_two_fights_that_stand_in_for_each_other():
    other = (Detour(when=When(flag="late"), next="b"),)
    fights = (
        CombatScene(id="a", enemies=(), detours=other, next="end"),
        CombatScene(id="b", enemies=()),
    )
    assert minutes(mission(scenes=fights)) == 10
    assert minutes(mission(scenes=(evolve(fights[0], next=""), fights[1]))) == 20


def test_a_clock_that_counts_alarms_does_not_speak_of_time():
    game = Game(fork(SceneChoice(label="Knock", delay=1), clock="alarm", time_limit=5)).do("way-1")
    assert "That makes 1 of 5 alarms." in game.log() and "Time lost" not in game.log()
