"""Two fights that differ only in what the team has not seen are the same fight to a player."""

import random

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.views.board import Piece
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.squares import Square
from tests.fireteam.game import ANA, GUEST, TEAM
from tests.fireteam.mapped import MapGame, on

FARM = """
    L=.........=a.#......
    G=............#.=....
    M=....=.......+..###.
    .=.........=b.#..+.#.
    VC............#..###.
    ..............#.c....
"""
"""The enemy c, who is e3, is in the yard behind the door."""
IN_THE_YARD = [(15, 2), (16, 5), (17, 1), (17, 3), (18, 3), (20, 0)]
ORDERS = ("move", "covering", "smoke", "drive", "drag")


def farm(picture=FARM, **foes):
    """Ana plays everyone."""
    game = MapGame(picture, foes=foes, massed_fire="on")
    for id in TEAM:
        game.set(id, seat="ana")
    return game


def open_the_shed(game):
    return game.place("e3", (17, 3)).place("e3", (16, 5))


SECRETS = {
    "square": lambda game: game.place("e3", (15, 2)),
    "number": lambda game: game.fight(which="c", count=3, toughness=1),
    "damage": lambda game: game.act("enemy", which="e3", damage=19),
    "taken out": lambda game: game.act("enemy", which="e3", damage=20),
    "fled": lambda game: game.act("enemy", which="e3", fate="fled"),
    "tactic": lambda game: game.act("enemy", which="e3", tactic="advance"),
    "lying in wait": lambda game: game.act("hide", who="e3").place("e3", (8, 2)),
    "reserves": lambda game: game.fight(name="Foe", arrival="hidden"),
    "door": open_the_shed,
}


def shown(game, seat=ANA):
    """The view, the questions and the advice on them, the actions, the pages and the log."""
    engine, state = game.engine, game.state
    view, prompts = engine.view(state, seat), engine.prompts(state, seat)
    return {
        **view.shown(),
        "prompts": [(each.title, each.lines, each.options, each.dice) for each in prompts],
        "advice": [advise(view, each) for each in prompts],
        "actions": engine.actions(state, seat),
        "pages": [engine.page(state, seat, name) for name in ("hub", "team")],
        "log": game.log(seat),
    }


def tried(game, command):
    """Its form, and then its refusal or what it is seen to do."""
    form = game.engine.form(game.state, ANA, command)
    try:
        applied = game.engine.apply(game.state, ANA, command)
    except Refusal as refusal:
        return form, str(refusal)
    said = [event.text for event in applied.events if event.reaches(ANA)]
    return form, said, game.engine.view(applied.state, ANA).board


def orders(game, squares):
    """Every order as it opens, and then aimed at each of the squares."""
    id, offered = game.prompt(ANA).id, game.options(ANA)
    commands = [Command(each, id) for each in ("plan", *ORDERS) if each in offered]
    commands += [Command(each, id, on(at)) for at in squares for each in ORDERS if each in offered]
    return [tried(game, each) for each in (*commands, Command("suggest"))]


@pytest.fixture(scope="module")
def untouched():
    game = farm()
    return shown(game), shown(game, GUEST), orders(game, [*IN_THE_YARD, (8, 2), (9, 2)])


@pytest.mark.parametrize("secret", SECRETS)
def test_ruling_42_nothing_that_a_player_reads_or_tries_depends_on_the_unseen(secret, untouched):
    game = SECRETS[secret](farm())
    assert shown(game, COMMANDER) != shown(farm(), COMMANDER)
    assert (shown(game), shown(game, GUEST)) == untouched[:2]
    assert orders(game, [*IN_THE_YARD, (8, 2), (9, 2)]) == untouched[2]


def test_the_same_comparisons_notice_an_enemy_who_is_in_sight(untouched):
    game = farm().place("e3", (8, 2))
    differing = {part for part, value in shown(game).items() if value != untouched[0][part]}
    assert differing >= {"board", "enemies", "prompts", "log"}
    assert orders(game, [*IN_THE_YARD, (8, 2), (9, 2)]) != untouched[2]


def test_an_enemys_letter_does_not_tell_how_many_came_before_it():
    first_unseen = FARM.replace("a", "z").replace("c", "a").replace("b", "y")
    assert shown(farm(first_unseen))["board"] == shown(farm())["board"]
    assert farm(first_unseen).options(ANA) == farm().options(ANA)


def test_an_unseen_enemys_weapon_and_rank_change_nothing(untouched):
    game = farm(c={"weapon": Weapon(dice=3, damage=4), "leader": True, "toughness": 1})
    assert shown(game) == untouched[0]


def play_on(game, rng):
    """One roll or the advisor's answer. The enemy's nerve holds, out of the players' sight."""
    prompt = game.prompt()
    if prompt.dice:
        faces = [[rng.randint(1, 6) for _ in range(each.count)] for each in prompt.dice]
        game.apply(Roll(prompt.id, tuple(map(tuple, faces))))
    else:
        game.do(advise(game.view(), prompt).id)
    return game.roll(6) if game.kind == "nerve" else game


def walled_in():
    return farm(FARM.replace("+..###", "#..###"))


@pytest.mark.parametrize("secret", ["square", "number", "taken out", "door"])
def test_whole_rounds_are_the_same_while_the_secret_keeps(secret):
    games = [(walled_in(), random.Random(1)), (SECRETS[secret](walled_in()), random.Random(1))]
    for _ in range(30):
        one, other = (shown(play_on(game, rng)) for game, rng in games)
        assert one == other
    assert games[0][0].state.round >= 2


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_edit_in_the_middle_of_a_round_shows_nothing(secret):
    """The Team Leader has just used their action, so the targets would change if picked afresh."""
    game = farm().check("leader", "heroics").do("roll")
    before = shown(game)
    assert shown(SECRETS[secret](game)) == before


def test_moving_an_enemy_who_ran_out_of_sight_leaves_its_trail_and_last_seen_mark():
    game = farm().place("e2", (15, 5)).set_figure("e2", trail=(Square(13, 3), Square(13, 2)))
    before = shown(game)
    assert game.tokens(Piece.LAST_SEEN, ANA) == [(12, 3)] and before["board"].trails
    assert shown(game.place("e2", (20, 0))) == before


@pytest.mark.parametrize("edit", [{"damage": 19}, {"fate": "fled"}, {"damage": 20}])
def test_what_befalls_an_enemy_after_it_was_last_seen_stays_unknown(edit):
    game = farm().place("e2", (15, 5))
    before = shown(game), orders(game, [(12, 3), (15, 5)])
    game.act("enemy", which="e2", **edit)
    assert (shown(game), orders(game, [(12, 3), (15, 5)])) == before


def test_a_move_that_is_stopped_shows_only_those_who_fired_on_it():
    picture = """
        L.#......
        ..#......
        ........a
        ..#######
        ........b
        ..#######
    """
    game = MapGame(picture, foes={"b": {"weapon": Weapon(reach=2)}})
    game.move("leader", (0, 5)).do("roll")
    assert "fired on by an enemy out of sight" in game.log(ANA)
    assert game.tokens(Piece.LAST_SEEN, ANA) == [(8, 2)]
    assert game.win().tokens(Piece.LAST_SEEN, ANA) == [(8, 2), (8, 4)]


def test_advice_does_not_follow_the_wounds_of_an_enemy_out_of_sight():
    advice = []
    for damage in (0, 19):
        game = MapGame("L=....=a#.\n.=....=b#.", foes={"a": {"toughness": 2}})
        game.set("leader", gear=[]).paint("brush", (5, 1)).paint("wall", (6, 1))
        assert game.tokens(Piece.LAST_SEEN, ANA) == [(7, 1)]
        advice.append(game.act("enemy", which="e2", damage=damage).view(ANA).should_break_contact)
    assert advice[0] == advice[1]


def test_the_nerve_roll_and_the_flight_of_an_unseen_enemy_are_secret():
    games = [walled_in().act("enemy", which="e1", damage=20) for _ in range(2)]
    for game, faces in zip(games, (66, 16), strict=True):
        game.set_enemy("e1", leader=True).set_enemy("e3", toughness=2).hold_fire(*TEAM).do("roll")
        assert (game.kind, game.kinds(ANA), game.view(ANA).rolled) == ("nerve", [], None)
        game.roll(faces)
    assert [game.enemy("e3").up for game in games] == [True, False]
    assert shown(games[0]) == shown(games[1])
