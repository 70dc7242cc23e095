"""Seeded play through every form finds no crash, dead end or illegal position."""

import tomllib
from random import Random

import pytest
import tomli_w
from attrs import evolve

from ctov_tui.advisor.theater import advise, decide
from ctov_tui.games.theater.theaters import CODEC, CONTENT, SCENARIOS, SCHEMA, load_scenario, tables
from ctov_tui.kernel.forms import FieldKind
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.theater.model.state import Options, Phase
from ctov_tui.theater.rules.movement import reach, why_not
from ctov_tui.theater.validation import validate
from tests.theater.invariants import broken_limits, is_settled

ENGINE = BlocksOfWar()
TOPICS = tomllib.loads((CONTENT / "rules.toml").read_text())["topics"]


def fill(state, seat, command, chance):
    """Answer a form's fields in turn, as a line-mode player would."""
    values = {}
    while True:
        form = ENGINE.form(state, seat, evolve(command, values=values))
        field = next((each for each in form.fields if each.id not in values), None)
        if field is None:
            return evolve(command, values=values), form.problem
        choices = [choice.value for choice in field.choices]
        if field.kind is FieldKind.PICK:
            battles = [each.value for each in field.choices if each.label.endswith("battle")]
            values[field.id] = chance.choice(battles or choices)
        elif field.kind is FieldKind.MANY:
            values[field.id] = ",".join(each for each in choices if chance.random() < 0.6)
        elif field.kind is FieldKind.NUMBER:
            values[field.id] = str(chance.randint(field.low, field.high))
        else:
            values[field.id] = chance.choice(["in1 C4", "in1", ",", "zz9 A1 land", "ar1 d4 x"])


def step(state, chance):
    if prompt := ENGINE.pending_roll(state):
        faces = tuple(tuple(chance.choices(range(1, 7), k=each.count)) for each in prompt.dice)
        assert prompt.rule in TOPICS
        return ENGINE.apply(state, COMMANDER, Roll(prompt.id, faces)).state
    seat = SEATS[Side(chance.choice(ENGINE.awaited(state)))]
    (prompt,) = ENGINE.prompts(state, seat)
    view = ENGINE.view(state, seat)
    assert prompt.rule in TOPICS
    advice = advise(view, prompt)
    assert not advice.has_form or not ENGINE.form(state, seat, Command(advice.id, prompt.id)).fields
    # The computer must cope with any position, and brings the armies into contact.
    if chance.random() < (0.25 if prompt.kind == "movement" else 0.1):
        command, problem = decide(view, prompt, chance.choice(list(Level)), chance.random()), ""
    else:
        weights = [8 if each.id in ("move", "place") else 1 for each in prompt.options]
        (option,) = chance.choices(prompt.options, weights)
        command, problem = fill(state, seat, Command(option.id, prompt.id), chance)
    if problem:
        with pytest.raises(Refusal):
            ENGINE.apply(state, seat, command)
        return state
    after = ENGINE.apply(state, seat, command).state
    assert prompt.id not in [each.id for each in ENGINE.prompts(after, seat)]
    return after


def random_game(name, seed, turns=10):
    chance, scenario = Random(f"{name}/{seed}"), load_scenario(name)
    options = Options(*(chance.random() < 0.5 for _ in range(3)))
    state = new_theater(evolve(scenario, turns=turns), tables(), options=options)
    for _ in range(20_000):
        yield state
        if state.phase is Phase.OVER:
            return
        state = step(state, chance)
    raise AssertionError("The game did not end.")


def through_text(value):
    return tomllib.loads(tomli_w.dumps(CODEC.write(value)))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", SCENARIOS)
def test_random_play_ends_and_every_position_is_legal(name, seed):
    for state in random_game(name, seed):
        assert validate(state) == list(broken_limits(state)) == []
        assert is_settled(state)
    assert ENGINE.awaited(state) == ()


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_state_survives_a_round_trip_through_toml(name):
    first, *rest = random_game(name, "saved", turns=4)
    assert SCHEMA.read(through_text(first)) == first
    assert SCHEMA.read(through_text(rest[-1])) == rest[-1]
    # The parts that never change were read above; a stub of them keeps the rest quick.
    stubs = {
        "map": evolve(first.map, rows=(), settlements={}, roads=(), rivers=()),
        "tables": evolve(first.tables, units={}, terrain={}),
        "deployments": {},
    }
    for state in rest:
        slim = evolve(state, **stubs)
        assert CODEC.read(through_text(slim), type(state)) == slim


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_hex_has_a_reason_exactly_when_it_is_out_of_reach(name):
    moving = [state for state in random_game(name, "why", 3) if state.phase is Phase.MOVEMENT]
    view = ENGINE.view(moving[-1], SEATS[moving[-1].active])
    for block in view.blocks[::2]:
        unexplained = {hex for hex in view.map.hexes if not why_not(view, block, hex)}
        assert unexplained == set(reach(view, block))
