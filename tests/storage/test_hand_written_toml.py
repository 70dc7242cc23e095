"""TOML as people paste it, and finding the line of a key."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.storage.toml.parsing import parse_toml, with_lines
from ctov_tui.storage.toml.writing import toml_text


@pytest.mark.parametrize(
    ("place", "line"),
    [
        ("Flank_Distance", 1),
        ('scenes[2 "a.b [3]"].choices[2].when.flag', 15),
        ("scenes[2].choices[1].label", 13),
        ("scenes[1].missing", 8),
        ("people[1].name", 17),
        ("list[2]", 5),
        ("nowhere", None),
    ],
)
def test_a_place_is_found_on_its_line(place, line):
    rows = (
        '"flank distance" = 1', 'text = """', "[[scenes]]", 'nowhere = 1"""', "list = [ # ]",
        "[1],", "]", "[[scenes]]", "[[scenes.choices]]", "label = 1", "[[ Scenes ]]",
        "[[Scenes.choices]]", "label = 1", "[[Scenes.choices]]", "when = { flag = 1 }", "[people]",
        "name = 1",
    )  # fmt: skip
    (found,) = with_lines([Problem(place, "")], "\n".join(rows))
    assert found.place == (f"line {line}, {place}" if line else place)


def test_a_paste_from_a_web_page_is_read_with_its_text_untouched():
    pasted = "\n```toml\n\xa0a\xa0=\xa0\"x\xa0\\\"\xa0\" # it's\nb =\xa0'''\xa0'\n\xa0'''\n```\n"
    assert parse_toml(pasted) == {"a": 'x\xa0"\xa0', "b": "\xa0'\n\xa0"}
    with pytest.raises(Problems, match="line 4"):
        parse_toml("\n```toml\na = 1\nb = \n```")


@given(st.text(), st.lists(st.text(' "\\\n\ta\x7fé'), max_size=40))
def test_any_text_is_written_so_that_it_reads_back(key, words):
    data = {"table": {key: " word".join(words)}, "list": [{"of": words}]}
    assert tomllib.loads(toml_text(data)) == parse_toml(toml_text(data)) == data
