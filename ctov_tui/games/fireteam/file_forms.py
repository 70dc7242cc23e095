"""Missions and Soldiers into files of their own, and Soldiers back out of them.

A seat may be remote, so it deals in names: it never gives a path, and is never shown one.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.soldiers.sheet import sheet
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam.files import load_soldier, save_mission, save_soldier
from ctov_tui.kernel.desk import Outbox, Reply
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import count, listing
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import toml_files
from ctov_tui.storage.home import Home
from ctov_tui.storage.toml.writing import file_for
from ctov_tui.table.table import Table
from ctov_tui.table.undo import Effect


def _ask_file(
    questions: Questions, folder: Path, name: str, write: Callable[..., None], then: str
) -> Effect:
    path = file_for(folder, name)
    shown, replace = f"{folder.name}/{path.name}", False
    questions.note(f"It is saved as {shown}.")
    if path.exists() and not (replace := questions.yes_no("replace", "Replace the old file")):
        questions.problem(f"{shown} exists. Give another name, or choose to replace it.")

    def save(outbox: Outbox) -> None:
        write(path, replace=replace)
        outbox.reply = Reply("Saved", (f"Saved as {shown}.", then))

    return save


def ask_save_mission(
    home: Home, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    assert table.state.mission is not None
    mission = table.state.mission.unplayed()
    name = questions.text("name", "Mission's name", mission.name, limit=NAME_LENGTH, required=True)
    if findings := mission_errors(mission):
        then = f"It cannot be played until {count(len(findings), 'thing')} listed on the Hub"
        then += f" {'is' if len(findings) == 1 else 'are'} mended."
        questions.note(then)
    else:
        then = "It is in the war room of every campaign, with its progress reset."
    named = evolve(mission, name=name)
    return _ask_file(questions, home.missions, name, partial(save_mission, mission=named), then)


def ask_save_soldier(
    home: Home, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    state = table.state
    who = questions.pick("who", "Who", names((*state.team, *state.bench)), leads=True)
    soldier_file = SoldierFile.of(state.soldier(who))
    name = questions.text("name", "File name", soldier_file.name, limit=NAME_LENGTH, required=True)
    then = 'In another campaign, choose "Bring in a Soldier from a file".'
    return _ask_file(
        questions, home.soldiers, name, partial(save_soldier, soldier_file=soldier_file), then
    )


def ask_load_soldier(
    home: Home, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    files = {path.name: path for path in toml_files(home.soldiers)}
    if not files:
        questions.problem("There are no files in soldiers/ yet.")
        questions.note("Save a Soldier from another campaign, or put a file in soldiers/.")
        return lambda _: None
    name = questions.pick("file", "File", {name: name for name in files}, leads=True)
    try:
        whole = load_soldier(files[name])
    except FileError as error:
        questions.problem(f"{name}: {error.problems[0]}")
        questions.note('This file cannot be used; "ctov check" lists why.')
        return lambda _: None
    soldier_file = whole.fitted(table.state)
    if left := whole.packed[len(soldier_file.packed) :]:
        questions.note(f"The vehicle has no room for: {listing(item.label for item in left)}.")
    soldier_file = evolve(
        soldier_file, name=questions.text("name", "Last name", soldier_file.name, required=True)
    )
    questions.sheet(sheet(soldier_file.soldier()))
    command = Command("veteran", values=soldier_file.answers(table.state))
    questions.problem(table.engine.form(table.state, COMMANDER, command).problem)
    return lambda _: table.play(COMMANDER, command)
