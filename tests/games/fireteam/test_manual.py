"""The manual's examples and its lists of names."""

import re
from pathlib import Path

import pytest
from attrs import fields

from ctov_tui.cli import main
from ctov_tui.fireteam.missions.errors import TIP_KINDS
from ctov_tui.fireteam.model import enums
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import CATALOG_KEYS

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("page", ["missions", "preparing", "formats", "maps", "homebrew"])
def test_the_manuals_examples_pass(home, tmp_path, capsys, page):
    examples = re.findall(r"```toml\n(format = 1\n.*?)```", (DOCS / f"{page}.md").read_text(), re.S)
    for number, text in enumerate(examples):
        (tmp_path / f"{number}.toml").write_text(text)
    assert main(["check", str(tmp_path)]) == 0
    assert "Caution" not in capsys.readouterr().out


def test_the_manual_lists_every_name_that_a_file_may_use():
    text = (DOCS / "missions.md").read_text() + (DOCS / "preparing.md").read_text()
    kinds = "Skill Tactic Standing Risk Setting Injury MissionType Size Stake"
    names = [*TIP_KINDS, *(name for kind in kinds.split() for name in getattr(enums, kind))]
    names += [each.id for each in (*BOOK.items, *BOOK.mos, *BOOK.backgrounds)]
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_manual_lists_every_key_of_homebrew():
    text = (DOCS / "homebrew.md").read_text()
    keys = {each.name for kind in CATALOG_KEYS for each in fields(kind)}
    assert [key for key in keys if f"`{key}`" not in text] == []
