"""Generated missions: whole, repeatable, varied, and winnable."""

import random
import tomllib
from itertools import product

import pytest

from ctov_tui.advisor.fireteam import advise
from ctov_tui.cli import main
from ctov_tui.fireteam.campaign.war_room import REGIONS, Contact
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.scenes import END, ChoiceScene
from ctov_tui.games.fireteam.files import mission_text, read_mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.kernel.prompts import Command, Roll
from ctov_tui.kernel.seats import COMMANDER

EVERY = list(product(MissionType, REGIONS))


@pytest.fixture(scope="module")
def missions():
    return [generate(kind, region, seed) for seed in range(2) for kind, region in EVERY]


def test_each_is_whole_and_reads_back_from_its_file(missions):
    for mission, (kind, region) in zip(missions, EVERY, strict=False):
        text = mission_text(mission)
        assert read_mission(tomllib.loads(text)) == mission
        assert (mission.type, mission.region) == (kind, region)
        assert "{" not in text and " | " not in text
        assert {"choice", "meeting", "hazard", "combat"} <= {each.tag for each in mission.scenes}
        assert all(person.demeanor for person in mission.people)
        ends = [s for s in mission.scenes if any(mission.after(s, b) == END for b in s.ways_out)]
        assert len(ends) > 2 and len(mission.routes) > 1


def test_the_words_fit_the_screen(missions):
    for mission in missions:
        texts = [(mission.briefing, 330), *((force.name, 14) for force in mission.enemies)]
        for scene in mission.scenes:
            texts += [(scene.text, 380), (scene.title, 26)]
            texts += [(branch.text, 240) for branch in scene.branches.values()]
            texts += [(how, 34) for how in getattr(scene, "skills", {}).values()]
            if isinstance(scene, ChoiceScene):
                texts += [pair for w in scene.choices for pair in ((w.label, 34), (w.detail, 38))]
        assert [text for text, most in texts if len(text) > most] == []


def test_they_differ_in_structure(missions):
    assert len({tuple(scene.id for scene in each.scenes) for each in missions}) > 20


def won(mission, seed):
    dice, engine, state = random.Random(seed), Fireteam(), new_campaign("Test", mission=mission)
    for _ in range(3000):
        if state.history:
            return state.history[0].success
        if prompt := engine.pending_roll(state):
            faces = (tuple(dice.choices(range(1, 7), k=each.count)) for each in prompt.dice)
            command = Roll(prompt.id, tuple(faces))
        else:
            prompt = engine.prompts(state, COMMANDER)[0]
            command = Command(advise(engine.view(state, COMMANDER), prompt).id, prompt.id)
        state = engine.apply(state, COMMANDER, command).state
    raise AssertionError("the mission never ended")


def test_the_advisor_wins_most_but_not_all(missions):
    wins = sum(won(mission, seed) for seed, mission in enumerate(missions))
    assert 0.6 * len(missions) < wins < len(missions)


def test_the_command_repeats_itself_and_check_accepts_it(home, tmp_path, capsys):
    def new(*flags):
        assert main(["mission", "new", *flags]) == 0
        return capsys.readouterr().out

    text = new("--type", "Search and Rescue", "--region", "ariana", "--seed", "5")
    assert text == new(*text.splitlines()[0].split()[4:])
    assert new("--seed", "5") == new("--seed", "5") != new("--seed", "6")
    (tmp_path / "new.toml").write_text(text)
    assert main(["check", str(tmp_path / "new.toml")]) == 0
    assert "Search and Rescue" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flag", "typed", "meant"), [("--type", "escrot", "escort"), ("--region", "Zovna", "Zovena")]
)
def test_a_misspelling_gets_a_suggestion(home, capsys, flag, typed, meant):
    assert main(["mission", "new", flag, typed]) == 1
    assert f'Did you mean "{meant}"?' in capsys.readouterr().err


def test_a_contact_who_returns_is_not_given_a_new_trade_or_manner():
    contact = Contact("Hamid", "Kel", "Keeps the granary.", "Gruff")
    mission = generate(None, "", 1, contact)
    (hamid,) = (each for each in mission.people if each.name == "Hamid")
    assert (hamid.text, hamid.demeanor) == ("Keeps the granary.", "Gruff")
    assert "Hamid, whom you have met before," in mission.scene("village").text
