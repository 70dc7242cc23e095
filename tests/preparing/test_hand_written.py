"""Files as people paste them, keys that would do nothing, and files past the limits."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.toml.codec import MOST_PROBLEMS
from ctov_tui.storage.toml.parsing import MOST_VALUES, parse_toml
from ctov_tui.storage.toml.writing import toml_text
from ctov_tui.ui.config import load_config, remember_theme
from ctov_tui.ui.themes import load_theme

HUB = """name = "Test"
type = "escort"
objectives = [{ name = "Win" }]
locations = [{ name = "Kel" }, { name = "Mast", size = "site" }]
"""


def scene(kind, keys):
    return f'{HUB}[[scenes]]\nkind = "{kind}"\nid = "a"\n{keys}'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (scene("objective", 'objective = "Win"\ndefeat.text = "x"'), "defeat: is never played"),
        (scene("narration", "then.reputation.Mast = 1"), "is a site"),
        (scene("narration", "then.reputation.Kel = 10"), "Make it -4 to 4"),
        (scene("narration", "then.reputation = { Kel = 1, KEL = 1 }"), "a place twice"),
        (scene("narration", 'then = { meet = "Win", miss = "win" }'), 'also in "meet"'),
        (scene("narration", 'detours = { when = {}, next = "end" }'), "tests nothing"),
        (scene("meeting", 'location = "Mast"'), "is a site"),
        (
            scene("meeting", 'location = "Kel"\nstandings.allies = { next = "end", risk = "low" }'),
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


def test_reading_stops_once_there_are_problems_enough():
    with pytest.raises(Problems) as refusal:
        read_mission({f"key{number}": 1 for number in range(10_000)})
    assert len(refusal.value.problems) == MOST_PROBLEMS + 1


def test_a_paste_from_a_web_page_is_read_with_its_text_untouched():
    pasted = "\n```toml\n\xa0a\xa0=\xa0\"x\xa0\\\"\xa0\" # it's\nb =\xa0'''\xa0'\n\xa0'''\n```\n"
    assert parse_toml(pasted) == {"a": 'x\xa0"\xa0', "b": "\xa0'\n\xa0"}
    with pytest.raises(Problems, match="line 4"):
        parse_toml("\n```toml\na = 1\nb = \n```")


def test_a_style_may_be_written_as_a_list_of_words(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[styles]\ngood = "Bold, Bright Red on rgb(1,2,3)."')
    assert str(load_theme(path).styles["good"]) == "bold bright_red on rgb(1,2,3)"


@pytest.mark.parametrize(
    "text", ['Theme_ = "amber" # mine', "theme\xa0= '''amber''' # mine", "```\n[keys] # mine\n```"]
)
def test_a_theme_is_remembered_in_any_config_that_can_be_read(tmp_path, text):
    path = tmp_path / "config.toml"
    path.write_text(text)
    remember_theme(path, "rich")
    assert load_config(path).theme == "rich" and "# mine" in path.read_text()


@given(st.text(), st.lists(st.text(' "\\\n\ta\x7fé'), max_size=40))
def test_any_text_is_written_so_that_it_reads_back(key, words):
    data = {"table": {key: " word".join(words)}, "list": [{"of": words}]}
    assert tomllib.loads(toml_text(data)) == parse_toml(toml_text(data)) == data
