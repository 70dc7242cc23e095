"""Any damaged file is either refused, with its cause and untouched, or can be played on."""

import contextlib
import os
import random
import shutil
from pathlib import Path

import pytest

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games import either
from ctov_tui.games.fireteam import campaigns
from ctov_tui.games.fireteam.files import load_mission, load_soldier
from ctov_tui.games.theater import theaters
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.files import FileError
from ctov_tui.table.opening import Damaged
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.ui.config import load_config, remember_theme
from ctov_tui.ui.themes import load_theme
from tests.playing import act
from tests.randomplay import random_command
from tests.screens import Screen
from tests.storage.spoiling import spoiled_journal, spoiled_toml
from tests.theater.computer import play_one

CASES = int(os.environ.get("CTOV_SPOILED_FILES", "8"))
KEPT = Path(__file__).parent.parent / "kept/format-1"
THEATERS = [KEPT / "saves/theater-in-battle", KEPT / "saves/solo-with-theater/theater"]
CAMPAIGNS = [each for each in sorted(KEPT.glob("saves/*")) if each not in THEATERS]
JOURNALS = [each for each in CAMPAIGNS if (each / "journal.jsonl").exists()]
MISSIONS = [KEPT / "mission.toml", *sorted(content.MISSIONS.glob("*.toml"))]
SCENARIOS = [KEPT / "scenario.toml", theaters.CONTENT / "scenarios/varda-crossing.toml"]
THEMES = [KEPT / "theme.toml", *sorted(content.THEMES.glob("*.toml"))]
PAGES = ("h", "escape", "t", "escape", "l", "escape", ":", "escape", "?", "escape")


class Refused(Exception):
    pass


def spoil(source, path, rng, spoiled=spoiled_toml):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(spoiled(source.read_bytes(), rng))
    return path


def loaded(path, load):
    """`ctov check` must agree with the loader."""
    before = path.read_bytes()
    try:
        return load(path)
    except (FileError, Damaged) as error:
        assert str(error).startswith(f"{path}: ")
        assert main(["check", str(path)]) == 1
        assert path.read_bytes() == before
        raise Refused from None


def press(screen, *keys):
    for key in keys:
        screen.press(key).check_the_picture()
    screen.stop()


def meddle(table, rng):
    command = random_command(table.engine, table.state, COMMANDER, rng, meddling=0.4)
    if isinstance(command, Command):
        table.play(COMMANDER, command)


def play_on(home, table, rng, *first):
    with contextlib.closing(table):
        either.assign_seats(table, at_console=True)
        keys = rng.choices(("enter", "down"), (4, 1), k=16)
        press(Screen(home, table), *first, *PAGES, *keys)
        for _ in range(12):
            with contextlib.suppress(Refusal):
                play_one(table) if table.game == "theater" else meddle(table, rng)
    # What play has written must open again.
    either.resume(home, table.save.folder).close()


def export(folder, rng):
    format = rng.choice(("markdown", "html", "json"))
    assert main(["export", str(folder), "--edition", "commander", "--format", format]) == 0


def saved(home, rng, source):
    folder = shutil.copytree(source, home.saves / "spoiled")
    path = spoil(source / "campaign.toml", folder / "campaign.toml", rng)
    return loaded(path, lambda _: either.resume(home, folder))


def campaign(home, rng):
    table = saved(home, rng, rng.choice(CAMPAIGNS))
    export(table.save.folder, rng)
    play_on(home, table, rng)


def journal(home, rng):
    folder = shutil.copytree(rng.choice(JOURNALS), home.saves / "spoiled")
    path = spoil(folder / "journal.jsonl", folder / "journal.jsonl", rng, spoiled_journal)
    lines = path.read_bytes().split(b"\n")
    main(["check", str(folder)])
    export(folder, rng)
    play_on(home, either.resume(home, folder), rng, *["u", "enter"] * 2)
    kept = b"\n".join(each.read_bytes() for each in folder.glob("journal*.jsonl"))
    assert all(line in kept for line in lines)


def theater(home, rng):
    play_on(home, saved(home, rng, rng.choice(THEATERS)), rng)


def mission(home, rng):
    read = loaded(spoil(rng.choice(MISSIONS), home.root / "m.toml", rng), load_mission)
    state = new_campaign("Test", mission=read, alone=rng.random() < 0.5)
    play_on(home, campaigns.start(home, state, rng.randrange(99)), rng, *["enter"] * 3)


def soldier(home, rng):
    loaded(spoil(KEPT / "soldier.toml", home.soldiers / "s.toml", rng), load_soldier)
    table = campaigns.start(home, new_campaign("Test"), 1)
    act(campaigns.console(table), "table-load-soldier")
    assert len(table.state.team) == 1
    play_on(home, table, rng)


def scenario(home, rng):
    read = loaded(spoil(rng.choice(SCENARIOS), home.root / "s.toml", rng), theaters.load_scenario)
    play_on(home, theaters.start(home, new_theater(read, theaters.tables()), 1), rng)


def theme(home, rng):
    loaded(spoil(rng.choice(THEMES), home.themes / "mine.toml", rng), load_theme)
    screen = Screen(home, theme="mine")
    press(screen, ":", "theme", "enter", "enter")
    assert all(each.render("x") for each in screen.sitting.preferences.theme.styles.values())


def config(home, rng):
    before = spoil(KEPT / "config.toml", home.config, rng).read_bytes()
    with contextlib.suppress(FileError):
        remember_theme(home.config, "rich")
    changed = home.config.read_bytes() != before
    try:
        read = loaded(home.config, load_config)
    except Refused:
        assert not changed
        raise
    assert read.theme == "rich"
    keys = read.keymap.keys
    press(Screen(home, keymap=read.keymap), *(keys[id] for id in keys if id != "quit"))


KINDS = (campaign, journal, theater, mission, soldier, scenario, theme, config)


def loads(kind, home, seed):
    shutil.rmtree(home.root, ignore_errors=True)
    try:
        kind(home, random.Random(f"{kind.__name__}/{seed}"))
        return True
    except Refused:
        return False
    except BaseException as error:
        error.add_note(f"The seed is {seed}.")
        raise
    finally:
        assert not home.reports.exists(), f"A command crashed. The seed is {seed}."


@pytest.mark.parametrize("kind", KINDS)
def test_a_spoiled_file_is_refused_or_played(home, quick_disk, kind):
    outcomes = [loads(kind, home, seed) for seed in range(CASES)]
    # Most damage is refused, and a run in which nothing was played would prove little.
    assert any(outcomes) or any(loads(kind, home, seed) for seed in range(CASES, CASES + 50))
