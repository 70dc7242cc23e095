"""Random edits to the scenes of a mission that is being played."""

import random

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import slug
from tests.randomplay import filled


@pytest.mark.parametrize("seed", range(2))
def test_no_edit_stops_the_game(seed):
    rng, engine = random.Random(seed), Fireteam()
    state, edits = new_campaign("Test", mission=generate(None, "", seed)), 0
    while state.mission and edits < 60:
        ids = [scene.id for scene in state.mission.scenes]
        here = state.progress.bookmark
        values = {"which": slug(here)} if here in ids and rng.random() < 0.6 else {}
        command = filled(
            lambda c, s=state: engine.form(s, COMMANDER, c), Command("hub-scenes", "", values), rng
        )
        if command:
            state, edits = engine.apply(state, COMMANDER, command).state, edits + 1
        prompt = engine.prompts(state, COMMANDER)[0]
        if prompt.dice:
            faces = (tuple(rng.choices(range(1, 7), k=each.count)) for each in prompt.dice)
            command = Roll(prompt.id, tuple(faces))
        elif prompt.kind == "field":
            command = Command("scene" if state.mission.scenes else "end")
        else:
            command = Command(advise(engine.view(state, COMMANDER), prompt).id, prompt.id)
        state = engine.apply(state, COMMANDER, command).state
    assert edits > 5 and SCHEMA.read(CODEC.write(state)) == state
