"""The manual's examples and its lists of names."""

import re
from pathlib import Path

import pytest

from ctov_tui.cli import main
from ctov_tui.fireteam.missions.errors import TIP_KINDS
from ctov_tui.fireteam.model import enums

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("page", ["missions.md", "preparing.md", "formats.md", "maps.md"])
def test_the_manuals_examples_pass(home, tmp_path, capsys, page):
    examples = re.findall(r"```toml\n(format = 1\n.*?)```", (DOCS / page).read_text(), re.S)
    for number, text in enumerate(examples):
        (tmp_path / f"{number}.toml").write_text(text)
    assert main(["check", str(tmp_path)]) == 0
    assert "Caution" not in capsys.readouterr().out


def test_the_manual_lists_every_name_that_a_file_may_use():
    text = (DOCS / "missions.md").read_text() + (DOCS / "preparing.md").read_text()
    kinds = "Skill Mos Background Item Tactic Standing Risk Setting Injury MissionType Size Stake"
    names = [*TIP_KINDS, *(name for kind in kinds.split() for name in getattr(enums, kind))]
    assert [name for name in names if f"`{name}`" not in text] == []
