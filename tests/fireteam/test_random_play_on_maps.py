"""Whatever anyone does on a map, the fight goes on, everyone has a square and it can be saved."""

import os
import random
import tomllib

import pytest
import tomli_w

from ctov_tui.fireteam.battlefield.deployment import BREAKS_AT
from ctov_tui.fireteam.battlefield.grid import Grid, on_a_map
from ctov_tui.fireteam.engine import Fireteam
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.fireteam.validation import beyond_the_rules, validate
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, GUEST
from tests.fireteam.mapped import MapGame, on
from tests.fireteam.test_random_play import MAP_FRAMES, look
from tests.randomplay import filled, random_command

GAMES = int(os.environ.get("CTOV_RANDOM_FIGHTS", "8"))
PICTURE = """
    ..........#####...a.
    .=..."....+.b.#..=..
    1=..."....#...+..=c.
    .L=..~~...#####.....
    V...................
    ....G...........=d..
    M.=...#..."".~~.=...
    C2=...#...""......e.
"""
FOES = {
    "a": {"toughness": 1, "leader": True},
    "b": {"toughness": 2, "tactic": "advance"},
    "c": {"toughness": 4, "tactic": "flank", "weapon": Weapon(dice=2, damage=2)},
    "d": {"toughness": 4, "weapon": Weapon(reach=8)},
    "e": {"toughness": 2, "arrives": 2, "hidden": True},
}
EDITS = ("place", "place", "paint", "hide", "ally", "allies", "enemy", "wound", "suggest", "draw-1")
ORDERS = ("move", "move", "covering", "smoke", "drag", "drive", "plan", "withdraw")


def start(seed):
    game = MapGame(PICTURE, foes=FOES, react=seed % 5 == 4, massed_fire=("on", "off")[seed % 2])
    game.set("leader", gear=["smoke-grenade"] * 3).set(comradery=4)
    if seed % 2:
        game.place("commo", (0, 5)).place("gunner", (1, 4))
    if seed % 4 == 1:
        game.place("leader", (2, 5))
    if seed % 4 == 3:
        game.set_board(vehicle_damage=BREAKS_AT - 1).do("drive", **on((8, 4))).do("roll")
    if seed % 8 == 7:
        game.fail()
    if seed % 4 == 2:
        game.bleed("medic").act("evac", eta=seed % 3)
    if seed % 3 == 1:
        game.set("leader", seat="ana").set("commo", seat="ben")
    return game.act("solo").state if seed % 3 == 2 else game.state


def on_the_map(engine, state, seat, rng):
    """An order or an edit, about any square or one just off the map."""
    prompts = engine.prompts(state, seat)
    commands = [Command(o.id, p.id) for p in prompts for o in p.options if o.id in ORDERS]
    if not commands or rng.random() < 0.3:
        commands = [Command(each.id) for each in engine.actions(state, seat) if each.id in EDITS]
    if not commands:
        return None
    command = rng.choice(commands)
    if (form := engine.form(state, seat, command)).spot and rng.random() < 0.7:
        values = on((rng.randrange(21), rng.randrange(9)))
        values[form.fields[0].id] = rng.choice(form.fields[0].choices).value
        command = Command(command.target, command.prompt, values)
        return None if engine.form(state, seat, command).problem else command
    return filled(lambda each: engine.form(state, seat, each), command, rng)


def check_the_map(state):
    """`validate` has already seen to it that each figure has a square of its own to stand on."""
    real, known = Grid(state), Grid(state, known=True)
    assert real.team_sight == known.team_sight, "the team knows of every door that it sees through"
    in_view = [each for each in real.enemies if real.team_sight & real.sight.bit(each.square)]
    assert in_view == known.enemies


def fight(seed, steps, seen):
    rng, state = random.Random(seed), start(seed)
    engine = Fireteam(tuple, lambda: {each.id: each.name for each in (ANA, BEN)})
    seen["frames"] |= {frame.tag for frame in state.stack}
    for number in range(steps):
        if not on_a_map(state):
            state = start(seed + number)
        player = PLAYER if state.solo else rng.choice((ANA, BEN))
        seat = player if rng.random() < 0.2 else COMMANDER
        between_rounds = state.stack[-1].tag == "fire-fight"
        if rng.random() < (0.55 if between_rounds else 0.1):
            command = on_the_map(engine, state, seat, rng)
        else:
            command = random_command(engine, state, seat, rng, meddling=0.05)
        if command is None:
            continue
        state = engine.apply(state, seat, command).state
        assert [*validate(state), *beyond_the_rules(state)] == []
        assert engine.awaited(state), "somebody can always act"
        watcher = (COMMANDER, player, GUEST)[number % 3]
        look(engine, state, watcher, seen)
        if on_a_map(state):
            check_the_map(state)
            assert engine.view(state, watcher).shown() and engine.page(state, watcher, "team")
        if number % 25 == 0 or state.stack[-1].tag not in seen["frames"]:
            assert SCHEMA.read(tomllib.loads(tomli_w.dumps(CODEC.write(state)))) == state
        seen["frames"] |= {frame.tag for frame in state.stack}


@pytest.fixture(scope="module")
def seen():
    seen = {"frames": set(), "rules": set()}
    for seed in range(GAMES):
        fight(seed, 150, seen)
    return seen


def test_every_frame_of_a_map_is_visited(seen):
    assert seen["frames"] >= {*MAP_FRAMES, "withdrawal"}
