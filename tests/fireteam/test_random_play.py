"""Whatever anyone does, the game goes on, stays in range and can be saved."""

import random
import tomllib
from collections import defaultdict

import pytest
import tomli_w
from attrs import evolve

from ctov_tui.advisor.fireteam import advise
from ctov_tui.content.reference import topics
from ctov_tui.fireteam.checks.consequence import Consequence
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.frames import FRAME_KINDS
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.mission import EnemyGroup, Location, Objective
from ctov_tui.fireteam.rulings import BY_THE_BOOK, TUNED
from ctov_tui.fireteam.validation import beyond_the_rules, validate
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.kernel.prompts import OPTION_KEYS, Command
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, GUEST, Game, mission
from tests.randomplay import random_command

MISSION = mission(
    objectives=(Objective(name="Win"),),
    locations=(Location(name="Kel"),),
    enemies=(EnemyGroup(name="Foe"), EnemyGroup(name="More", arrives=2, hidden=True)),
    scenes=(
        script.ChoiceScene(id="fork", choices=(script.SceneChoice(label="On"),)),
        script.MeetingScene(id="talk", location="Kel"),
        script.HazardScene(id="mine", threatens=1),
        script.CombatScene(id="fight", enemies=("Foe", "More"), cover=6, threatens=1),
        script.ObjectiveScene(id="goal", objective="Win"),
    ),
)
ACTIONS = """narrate check fight hazard secret scene end seat heal ration reload hand-over donate
recover speak enemy bring-in post evac numbers gear wound comradery civilians tally rulings
hub-mission hub-objectives hub-locations hub-people hub-enemies hub-routes hub-hazards hub-vehicle
reveal make ready edit retire recall boundary hub-scenes veteran solo command claim clock
hub-maps whereabouts deadline condition end-scene homebrew split cut rejoin orders journal-note
journal-entry prepare discard style"""
MAP_ACTIONS = {"place", "paint", "hide", "ally", "allies", "suggest"}

MAP_FRAMES = {"covering-fire", "drive", "open-fire", "ally-exchange", "nerve", "breakdown"}
"""Chance seldom comes to these here, so they have a random test of their own."""


def start(seed):
    """Some games begin deep in trouble, which chance alone would seldom reach."""
    if seed == 16:
        return new_campaign("Random", TUNED, MISSION, alone=True)
    if seed % 4 == 0:
        return new_campaign("Random", TUNED if seed % 8 else BY_THE_BOOK, team=True)
    game = Game(MISSION).set(comradery=6).set("medic", morale=2, damage=5)
    if seed % 8 == 1:
        return evolve(game.state, stack=(*game.state.stack, Consequence("gunner", dire=seed > 8)))
    if seed % 8 == 5:
        game.do("leave").act("condition", name="Cold", lasts="mission")
        game.act("split", who="commo", to="the ridge")
    if seed == 19:
        game.do("leave").act("condition", name="Cold", lasts="mission")
        return game.act("split", who="commo", to="the ridge").state
    if seed % 4 > 1:
        game.fight().fight(arrival="hidden").bleed()
    if seed % 8 == 3:
        game.act("evac", eta=0).do("roll")
    return game.set("leader", seat="ana").state if seed % 3 == 0 else game.state


def look(engine, state, seat, seen):
    view, prompts = engine.view(state, seat), engine.prompts(state, seat)
    assert len({prompt.id for prompt in prompts}) == len(prompts)
    assert bool(engine.page(state, seat, "hub")) == (view.reward is not None)
    for prompt in prompts:
        seen["rules"].add(prompt.rule)
        keys = [option.key for option in prompt.options if option.key]
        assert len(set(keys)) == len(keys) and set(keys) <= OPTION_KEYS
        option = advise(view, prompt)
        if option and not ((option.has_form and prompt.kind == "field") or prompt.optional):
            engine.apply(state, seat, Command(option.id, prompt.id))


def wander(seed, steps, seen):
    rng, state = random.Random(seed), start(seed)
    engine = Fireteam(lambda: [MISSION], lambda: {each.id: each.name for each in (ANA, BEN)})
    for number in range(steps):
        seat = rng.choice((*[COMMANDER] * 8, ANA, BEN))
        if not (command := random_command(engine, state, seat, rng, tried=seen["actions"])):
            continue
        if isinstance(command, Command):
            seen["rules"].add(engine.form(state, seat, command).rule)
            seen["actions"].add("" if command.prompt else command.target)
        seen["frames"] |= {frame.tag for frame in state.stack}
        before, state = state, engine.apply(state, seat, command).state
        assert [*validate(state), *beyond_the_rules(state)] == []
        assert min(state.comradery, *(each.ammo for each in state.team), 0) == 0
        assert state.step >= before.step
        assert engine.awaited(state), "somebody can always act"
        look(engine, state, (COMMANDER, ANA, COMMANDER, GUEST)[number % 4], seen)
        if number % 20 == 0 or state.stack[-1].tag not in seen["frames"]:
            assert SCHEMA.read(tomllib.loads(tomli_w.dumps(CODEC.write(state)))) == state


@pytest.fixture(scope="module")
def seen():
    seen = defaultdict(set)
    for seed in range(20):
        wander(seed, 250, seen)
    return seen


def test_every_frame_is_visited(seen):
    # A homecoming is over within the command that begins it; a review is its trace.
    assert seen["frames"] | MAP_FRAMES == {kind.tag for kind in FRAME_KINDS} - {"homecoming"}


def test_every_action_is_taken(seen):
    taken = {each for each in seen["actions"] if each and not each.startswith(("draw-", "draft-"))}
    assert taken - MAP_ACTIONS == set(ACTIONS.split())


def test_every_rule_in_play_has_a_topic(seen):
    assert seen["rules"] - {""} - topics().keys() == set()
