"""Mission Details: warnings about missions that can still be played."""

import re

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.missions.warnings import mission_warnings
from ctov_tui.games.fireteam.files import load_mission

TOP = 'name = "Test"\ntype = "escort"\n'


def scene(kind="narration", id="a", keys=""):
    return f'[[scenes]]\nkind = "{kind}"\nid = "{id}"\n{keys}\n'


def test_check_cautions_about_what_plays_but_is_hardly_meant(home, tmp_path, capsys):
    hub = 'objectives = { name = "Win" }\nenemies = { name = "Sentry" }\n'
    keys = f'title = "{"x" * 27}"\ndetours = {{ when.delay = 1, next = "end" }}'
    (tmp_path / "m.toml").write_text(TOP + hub + scene(keys=keys))
    assert main(["check", str(tmp_path / "m.toml")]) == 0
    said = re.findall(r"Caution: line (\d+), .*: (\w+ \w+)", capsys.readouterr().out)
    assert said == [
        ("3", "no scene"), ("4", "no combat"), ("9", "waits for"), ("9", "turns on"),
        ("8", "has 27"),
    ]  # fmt: skip
    assert not [
        each for p in content.MISSIONS.glob("*.toml") for each in mission_warnings(load_mission(p))
    ]


def test_check_names_a_reference_that_could_mean_two_entries(tmp_path, capsys):
    text = (
        'name = "T"\ntype = "escort"\n'
        '[[people]]\nname = "Viktor"\nhidden = true\n{}'
        '[[enemies]]\nname = "Viktor"\nhidden = true\n'
        '[[scenes]]\nid = "a"\nkind = "narration"\ntext = "."\nthen.reveal = "{}"\n'
    )
    path = tmp_path / "m.toml"
    for id, reference, ambiguous in (("", "Viktor", True), ('id = "miller"\n', "miller", False)):
        path.write_text(text.format(id, reference))
        assert main(["check", str(path)]) == 0
        assert ("ambiguous" in capsys.readouterr().out) == ambiguous
