"""The rules reference that the game shows."""

import re
import tomllib
from pathlib import Path

from ctov_tui.content import reference
from ctov_tui.content.reference import topics
from ctov_tui.fireteam.model import scenes as script


def test_all_the_rulings_are_in_the_reference():
    text = " ".join(each for topic in topics().values() for each in topic.rulings)
    assert set(map(int, re.findall(r"Our ruling (\d+):", text))) == set(range(1, 52))
    assert text.isascii()


def test_every_rule_that_the_source_names_has_a_topic():
    source = "".join(path.read_text() for path in Path(script.__file__).parents[1].rglob("*.py"))
    named = set(re.findall(r'rule ?= ?"([a-z-]+)"', source))
    assert len(named) > 25
    assert named - topics().keys() == set()


def test_no_topic_hides_another():
    content = Path(reference.__file__).parent
    files = (tomllib.loads((content / name).read_text("utf-8")) for name in reference.FILES)
    assert sum(len(each["topics"]) for each in files) == len(topics())
