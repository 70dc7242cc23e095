"""Seeded games, written down step by step. To record them: python -m tests.golden.playthroughs

Each step is a command, the events that it caused, and a checksum of the state and of everything
that each seat is then asked or offered. Record them again only when a rule or a wording is meant
to change, and read the difference.
"""

import json
import random
from functools import partial
from pathlib import Path
from zlib import crc32

from attrs import astuple

from ctov_tui import content
from ctov_tui.advisor.initiative import play_for
from ctov_tui.advisor.theater import decide
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.rulings import BY_THE_BOOK, TUNED
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.games.theater import theaters
from ctov_tui.kernel.prompts import Roll
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.theater.engine import BlocksOfWar
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.ui.wording.narration import tips
from tests.fireteam.game import ANA, BEN
from tests.fireteam.test_random_play import start as in_trouble
from tests.randomplay import random_command

FOLDER = Path(__file__).parent
_HOW_THE_ENGINE_KEEPS_ITS_PLACE = ("stack", "step")


def told(prompt):
    return (*prompt.lines, *tips(prompt))


def answers(prompt):
    return map(astuple, (*prompt.options, *prompt.dice))


def offered(engine, state, seat):
    prompts = [
        (p.kind, p.seat, p.title, told(p), p.rule, p.secret, p.optional, p.shared, *answers(p))
        for p in engine.prompts(state, seat)
    ]
    return prompts, list(map(astuple, engine.actions(state, seat)))


def written(engine, state, seat, command, seats):
    """The next state, and the lines that record the step."""
    if isinstance(command, Roll):
        did, form = "rolls " + " v ".join("".join(map(str, each)) for each in command.faces), None
    else:
        did = f"{command.target} {json.dumps(command.values) if command.values else ''}".strip()
        form = astuple(engine.form(state, seat, command))
    applied = engine.apply(state, seat, command)
    stored = CODEC.write(applied.state)
    for key in _HOW_THE_ENGINE_KEEPS_ITS_PLACE:
        stored.pop(key, None)
    seen = [offered(engine, applied.state, each) for each in seats]
    facts = [stored, seen, form, list(map(astuple, applied.events)), applied.revealed]
    checksum = crc32(json.dumps(facts, sort_keys=True).encode())
    events = (f"  {ascii(event.text[:90])[1:-1]}".rstrip() for event in applied.events)
    return applied.state, [f"{checksum:08x} {seat.id}: {did}", *events]


def rolled(prompt, rng):
    faces = (tuple(rng.randint(1, 6) for _ in range(each.count)) for each in prompt.dice)
    return Roll(prompt.id, tuple(faces))


def mission(name, seed, rulings=BY_THE_BOOK, solo=False):
    """The advisor plays a mission to its end. In solo play, the player answers at random."""
    rng, engine = random.Random(seed), Fireteam()
    chosen = load_mission(content.MISSIONS / f"{name}.toml") if name else generate(None, "", seed)
    state = new_campaign(f"Golden {seed}", rulings, chosen, alone=solo)
    seats = (COMMANDER, BUDDIES, PLAYER) if solo else (COMMANDER,)
    for _ in range(600):
        if state.history:
            return
        seat, command = next(_advised(engine, state, seats, rng), (None, None))
        if command:
            state, lines = written(engine, state, seat, command, seats)
            yield from lines


def _advised(engine, state, seats, rng):
    if prompt := engine.pending_roll(state):
        yield COMMANDER, rolled(prompt, rng)
    for seat in seats:
        prompts = [each for each in engine.prompts(state, seat) if not each.dice]
        if seat is PLAYER:
            # Taking command would end the solo game that is being recorded.
            yield seat, random_command(engine, state, seat, rng, meddling=0.05, tried={"command"})
        elif command := play_for(engine.view(state, seat), seat, prompts):
            yield seat, command


def meddling(seed, steps=220):
    """Three seats do anything that they are offered."""
    rng, state = random.Random(seed), in_trouble(seed)
    engine = Fireteam(players=lambda: {each.id: each.name for each in (ANA, BEN)})
    for _ in range(steps):
        seat = rng.choice((*[COMMANDER] * 8, ANA, BEN))
        if command := random_command(engine, state, seat, rng):
            state, lines = written(engine, state, seat, command, (COMMANDER, ANA))
            yield from lines


def war(scenario, seed, first, second, steps=260):
    rng, engine = random.Random(seed), BlocksOfWar()
    state = new_theater(theaters.load_scenario(scenario), theaters.tables())
    levels = {Side.FIRST: Level(first), Side.SECOND: Level(second)}
    for _ in range(steps):
        if not (awaited := engine.awaited(state)):
            return
        if prompt := engine.pending_roll(state):
            seat, command = COMMANDER, rolled(prompt, rng)
        else:
            seat = SEATS[Side(awaited[0])]
            (prompt,) = engine.prompts(state, seat)
            command = decide(engine.view(state, seat), prompt, levels[Side(seat.id)], str(seed))
        state, lines = written(engine, state, seat, command, SEATS.values())
        yield from lines


PLAYTHROUGHS = {
    "demo": partial(mission, "demo", 1),
    "extraction": partial(mission, "extraction", 2),
    "search-and-destroy-tuned": partial(mission, "search-and-destroy", 3, TUNED),
    "counterinsurgency": partial(mission, "counterinsurgency", 4),
    "generated-tuned": partial(mission, "", 5, TUNED),
    "demo-solo": partial(mission, "demo", 6, solo=True),
    "interdiction-solo": partial(mission, "interdiction", 7, TUNED, solo=True),
    **{f"meddling-{seed}": partial(meddling, seed) for seed in (1, 2, 3, 6, 7, 8, 11, 15)},
    "war-varda-crossing": partial(war, "varda-crossing", 1, "hard", "easy"),
    "war-road-to-uralinsk": partial(war, "road-to-uralinsk", 2, "random", "easy"),
    "war-kestrel-islands": partial(war, "kestrel-islands", 3, "hard", "random"),
}

if __name__ == "__main__":
    for name, play in PLAYTHROUGHS.items():
        (FOLDER / f"{name}.txt").write_text("".join(f"{line}\n" for line in play()))
