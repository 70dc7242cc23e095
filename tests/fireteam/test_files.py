"""The reference, and the checks on missions and saves."""

import re
import tomllib
from pathlib import Path

import pytest
from attrs import evolve

from ctov_tui.content import reference
from ctov_tui.content.reference import topics
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.validation import beyond_the_rules, validate
from tests.fireteam.game import Game, mission


def test_all_forty_rulings_are_in_the_reference():
    text = " ".join(each for topic in topics().values() for each in topic.rulings)
    assert set(map(int, re.findall(r"Our ruling (\d+):", text))) == set(range(1, 41))
    assert text.isascii()


def test_every_rule_that_the_source_names_has_a_topic():
    source = "".join(path.read_text() for path in Path(script.__file__).parents[1].rglob("*.py"))
    named = set(re.findall(r'rule ?= ?"([a-z-]+)"', source))
    assert len(named) > 25
    assert named - topics().keys() == set()


def told(id, **parts):
    return script.NarrationScene(id=id, **parts)


@pytest.mark.parametrize(
    ("scenes", "said"),
    [
        ((told("a", next="b"),), 'no scene "b"'),
        ((told("a"), told("a")), "used twice"),
        ((told("a", next="end"), told("b")), "nothing leads here"),
        ((told("a", next="a"),), "no way out"),
        ((told("a", location="Kel"),), "not among the locations"),
        ((script.CheckScene(id="a"),), "List the skills"),
    ],
)
def test_proofread(scenes, said):
    (problem,) = mission_errors(mission(scenes=scenes))
    assert said in problem.message


def test_audit_names_the_place():
    def places(state):
        return [problem.place for problem in validate(state)]

    too_cheerful = Game().set("medic", morale=9).state
    assert places(too_cheerful) == []
    assert [each.place for each in beyond_the_rules(too_cheerful)] == ['team[3 "medic"].morale']
    assert places(evolve(Game().state, mission=None)) == ["mission"]
    assert places(evolve(Game().fight().shoot(1, 4).state, fight=None)) == ["stack[4]"]


def test_no_topic_hides_another():
    content = Path(reference.__file__).parent
    files = (tomllib.loads((content / name).read_text("utf-8")) for name in reference.FILES)
    assert sum(len(each["topics"]) for each in files) == len(topics())
