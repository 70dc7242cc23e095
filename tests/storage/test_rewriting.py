"""Editing a file that someone wrote keeps their comments and layout."""

import random
import tomllib

import pytest

from ctov_tui import content
from ctov_tui.fireteam.model.campaign import Draft
from ctov_tui.fireteam.model.catalog import NO_HOMEBREW
from ctov_tui.fireteam.model.references import with_entry_ids, with_names
from ctov_tui.games.fireteam.files import load_mission, load_unfinished, save_mission
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.toml.parsing import comments_in
from ctov_tui.storage.toml.rewriting import rewritten
from tests.fireteam.game import Game
from tests.randomplay import filled

TEXT = """\
# Top.
Name = 'Fence'  # why this name
people = [
    # The elder.
    { name = "A", text = "old" },  # after A
    { name = "B" },  # after B
]

# Before one.
[[scenes]]
id = "one"
text = \"\"\"
# Not a comment.
x = 1\"\"\"
then.delay = 1  # an hour

# Before two.
[[scenes]]
id = "two"

[scenes.then]
# Inside.
delay = 2

# The end.
"""


def edited(change):
    old, new = ({k.lower(): v for k, v in tomllib.loads(TEXT).items()} for _ in range(2))
    change(new)
    text = rewritten(TEXT, old, new)
    assert {k.lower(): v for k, v in tomllib.loads(text).items()} == new
    assert sorted(comments_in(text)) == sorted(comments_in(TEXT))
    return text


def test_no_change_changes_nothing():
    assert edited(lambda data: None) == TEXT


def test_only_the_line_that_changes_is_rewritten():
    text = edited(lambda data: data["scenes"][0]["then"].update(delay=3))
    assert text == TEXT.replace("delay = 1", "delay = 3")


def test_a_table_that_moves_takes_its_comments_along():
    text = edited(lambda data: data["scenes"].reverse())
    assert text.index('# Before two.\n[[scenes]]\nid = "two"') < text.index(
        "# Before one.\n[[scenes]]"
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda data: data["scenes"].pop(0),
        lambda data: data.pop("scenes"),
        lambda data: data["people"].pop(0),
        lambda data: data["people"].reverse(),
        lambda data: data["people"][0].update(text="new", hidden=True),
        lambda data: data["people"].append({"name": "C"}),
        lambda data: data["scenes"][1]["then"].update(give=["x", {"name": "y"}]),
        lambda data: data["scenes"][1].update(title="T", choices=[{"label": "Go"}]),
        lambda data: data["scenes"][0].update(id="uno", text="long " * 40),
        lambda data: data.update(name="Wall", reward=3, enemies=[{"name": "E"}]),
    ],
)
def test_no_edit_drops_a_comment(change):
    edited(change)


@pytest.mark.parametrize("name", ["demo", "sabotage", "escort"])
def test_a_written_mission_survives_any_edits(tmp_path, name):
    rng, path = random.Random(name), tmp_path / "mission.toml"
    rows = (content.MISSIONS / f"{name}.toml").read_text().split("\n")
    path.write_text(
        "\n".join(f"# {n}\n{row}" if row.startswith("[") else row for n, row in enumerate(rows))
    )
    comments = sorted(comments_in(path.read_text()))
    game = Game().set(drafts=(Draft(with_entry_ids(load_mission(path))),))
    edits = sorted(id for id in game.actions() if id.startswith("draft-"))
    for _ in range(3):
        for id in rng.choices([*edits, *["draft-hub-scenes"] * 10], k=12):
            if command := filled(
                lambda c: game.engine.form(game.state, COMMANDER, c), Command(id), rng, 0.6
            ):
                game.apply(command)
        draft = game.state.drafts[0].mission
        save_mission(path, draft, replace=True)
        assert with_names(with_entry_ids(load_unfinished(path, NO_HOMEBREW))) == with_names(draft)
        assert sorted(comments_in(path.read_text())) == comments
