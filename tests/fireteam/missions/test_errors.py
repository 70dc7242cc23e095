"""Mission Details: the mistakes that keep a mission from being played."""

import pytest

from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.toml.parsing import MOST_VALUES, parse_toml
from tests.fireteam.game import mission

TOP = 'name = "Test"\ntype = "escort"\n'
HUB = """name = "Test"
type = "escort"
objectives = [{ name = "Win" }]
locations = [{ name = "Kel" }, { name = "Mast", size = "site" }]
"""


def narration(id, **parts):
    return script.NarrationScene(id=id, **parts)


def scene(kind="narration", id="a", keys=""):
    return f'[[scenes]]\nkind = "{kind}"\nid = "{id}"\n{keys}\n'


def refusals(text):
    with pytest.raises(Problems) as refusal:
        read_mission(parse_toml(text))
    return str(refusal.value).split("\n")


def with_scene(kind, keys):
    return f'{HUB}[[scenes]]\nkind = "{kind}"\nid = "a"\n{keys}'


@pytest.mark.parametrize(
    ("scenes", "said"),
    [
        ((narration("a", next="b"),), 'no scene "b"'),
        ((narration("a"), narration("a")), "used twice"),
        ((narration("a", next="end"), narration("b")), "nothing leads here"),
        ((narration("a", next="a"),), "no way out"),
        ((narration("a", location="Kel"),), "not among the locations"),
        ((script.CheckScene(id="a"),), "List the skills"),
    ],
)
def test_each_mistake_in_the_scenes_is_named(scenes, said):
    (problem,) = mission_errors(mission(scenes=scenes))
    assert said in problem.message


def test_a_wrong_name_does_not_hide_a_scene_that_nothing_leads_to():
    first, second = refusals(TOP + scene(keys='next = "end"\nlocation = "x"') + scene(id="b"))
    assert "not among the locations" in first and "nothing leads here" in second


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            with_scene("objective", 'objective = "Win"\ndefeat.text = "x"'),
            "defeat: is never played",
        ),
        (with_scene("narration", "then.reputation.Mast = 1"), "is a site"),
        (with_scene("narration", "then.reputation.Kel = 10"), "Make it -4 to 4"),
        (with_scene("narration", "then.reputation = { Kel = 1, KEL = 1 }"), "a place twice"),
        (with_scene("narration", 'then = { meet = "Win", miss = "win" }'), 'also in "meet"'),
        (with_scene("narration", 'detours = { when = {}, next = "end" }'), "tests nothing"),
        (with_scene("meeting", 'location = "Mast"'), "is a site"),
        (
            with_scene(
                "meeting", 'location = "Kel"\nstandings.allies = { next = "end", risk = "low" }'
            ),
            "risk: has no effect",
        ),
        (HUB.replace('"site"', '"site", briefed = "allies"'), "has no standing"),
        (HUB + 'routes = { name = "Road", end = "Mats" }', 'Did you mean "Mast"?'),
        (HUB + 'hazards = { name = "Mine", on = "Road" }', "not among the routes or locations"),
        (HUB + 'people = { name = "Oda", revealed = true }', "is for saves"),
        (HUB + '[[people]]\nname = "Oda"\n' * 101, "limit of 100"),
        (HUB + "a = [" + "1," * MOST_VALUES + "]", "limit of 200,000 values"),
        (HUB + "a = { " + "a\t." * 50_000 + "a = 1 }", "nested deeper"),
    ],
    ids=lambda value: value[-24:],
)
def test_what_would_do_nothing_or_is_too_much_is_refused(text, said):
    with pytest.raises(Problems) as refusal:
        read_mission(parse_toml(text))
    assert said in str(refusal.value)
