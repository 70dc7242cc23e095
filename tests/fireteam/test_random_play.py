"""Whatever anyone does, the game goes on, stays in range and can be saved."""

import random
import tomllib

import pytest
import tomli_w

from ctov_tui import content
from ctov_tui.advisor.fireteam import advise
from ctov_tui.fireteam.audit import audit
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.rulings import BY_THE_BOOK, TUNED
from ctov_tui.kernel.prompts import OPTION_KEYS, Command
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.table.library import CODEC, SCHEMA, load_mission
from tests.randomplay import random_command

PLAYERS = (Seat("ana", Role.SOLDIER, "Ana"), Seat("ben", Role.SOLDIER, "Ben"))
SPECTATOR = Seat("guest", Role.SPECTATOR, "Guest")
MISSIONS = [load_mission(path) for path in sorted(content.MISSIONS.glob("*.toml"))]


def wander(seed, steps):
    rng = random.Random(seed)
    shared = seed % 2
    engine = Fireteam(lambda: MISSIONS, lambda: {s.id: s.name for s in PLAYERS * shared})
    state = new_campaign("Random", rng.choice((BY_THE_BOOK, TUNED)), team=True)
    for _ in range(steps):
        seat = rng.choice((COMMANDER, COMMANDER, COMMANDER, *PLAYERS)) if shared else COMMANDER
        if command := random_command(engine, state, seat, rng):
            before, state = state, engine.apply(state, seat, command).state
            yield engine, before, state


@pytest.mark.parametrize("seed", range(16))
def test_random_play(seed):
    for number, (engine, before, state) in enumerate(wander(seed, 500)):
        assert audit(state) == []
        assert state.comradery >= 0
        assert all(soldier.ammo >= 0 for soldier in state.team)
        assert state.step >= before.step
        assert engine.awaited(state), "somebody can always act"
        for seat in (COMMANDER, PLAYERS[0], SPECTATOR):
            view, prompts = engine.view(state, seat), engine.prompts(state, seat)
            assert len({prompt.id for prompt in prompts}) == len(prompts)
            for prompt in prompts:
                keys = [option.key for option in prompt.options if option.key]
                assert len(set(keys)) == len(keys) and set(keys) <= OPTION_KEYS
                option = advise(view, prompt)
                if option and not ((option.has_form and prompt.kind == "field") or prompt.optional):
                    engine.apply(state, seat, Command(option.id, prompt.id))
            if number % 25 == 0:
                assert engine.page(state, seat, "team")
                assert bool(engine.page(state, seat, "hub")) == (view.reward is not None)
        if number % 5 == 0 or type(state.stack[-1]) is not type(before.stack[-1]):
            assert SCHEMA.read(tomllib.loads(tomli_w.dumps(CODEC.write(state)))) == state
