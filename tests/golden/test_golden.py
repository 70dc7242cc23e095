"""Both games play exactly as they were recorded."""

import pytest

from tests.golden.playthroughs import FOLDER, PLAYTHROUGHS


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_it_plays_as_recorded(name):
    recorded = (FOLDER / f"{name}.txt").read_text().splitlines()
    for number, lines in enumerate(zip(PLAYTHROUGHS[name](), recorded, strict=True), 1):
        assert lines[0] == lines[1], f"{name}.txt, line {number}"
