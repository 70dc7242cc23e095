"""The forms that save a mission or a Soldier as a file, and that load a Soldier from one.

The Commander may be connected over SSH, so a form never accepts a path or shows a full one.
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
from ctov_tui.kernel.desk import Reply, ReplyHolder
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
    questions: Questions, folder: Path, name: str, write: Callable[..., None], next_step: str
) -> Effect:
    """Say where the file will go, and ask before replacing one. `next_step` is shown afterwards."""
    path = file_for(folder, name)
    shown, replace = f"{folder.name}/{path.name}", False
    questions.note(f"It is saved as {shown}.")
    if path.exists() and not (replace := questions.yes_no("replace", "Replace the old file")):
        questions.problem(f"{shown} exists. Give another name, or choose to replace it.")

    def save(reply_holder: ReplyHolder) -> None:
        write(path, replace=replace)
        reply_holder.reply = Reply("Saved", (f"Saved as {shown}.", next_step))

    return save


def ask_save_mission(
    home: Home, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    assert table.state.mission is not None
    mission = table.state.mission.unplayed()
    name = questions.text("name", "Mission's name", mission.name, limit=NAME_LENGTH, required=True)
    if errors := mission_errors(mission):
        next_step = f"It cannot be played until {count(len(errors), 'thing')} listed on the Hub"
        next_step += f" {'is' if len(errors) == 1 else 'are'} mended."
        questions.note(next_step)
    else:
        next_step = "It is in the war room of every campaign, with its progress reset."
    named = evolve(mission, name=name)
    return _ask_file(
        questions, home.missions, name, partial(save_mission, mission=named), next_step
    )


def ask_save_soldier(
    home: Home, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    state = table.state
    who = questions.pick("who", "Who", names((*state.team, *state.bench)), leads=True)
    soldier_file = SoldierFile.of(state.soldier(who))
    name = questions.text("name", "File name", soldier_file.name, limit=NAME_LENGTH, required=True)
    next_step = 'In another campaign, choose "Bring in a Soldier from a file".'
    return _ask_file(
        questions, home.soldiers, name, partial(save_soldier, soldier_file=soldier_file), next_step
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
        from_file = load_soldier(files[name])
    except FileError as error:
        questions.problem(f"{name}: {error.problems[0]}")
        questions.note('This file cannot be used; "ctov check" lists why.')
        return lambda _: None
    soldier_file = from_file.fitted(table.state)
    if left_behind := from_file.packed[len(soldier_file.packed) :]:
        questions.note(
            f"The vehicle has no room for: {listing(item.label for item in left_behind)}."
        )
    soldier_file = evolve(
        soldier_file, name=questions.text("name", "Last name", soldier_file.name, required=True)
    )
    questions.sheet(sheet(soldier_file.soldier()))
    command = Command("veteran", values=soldier_file.answers(table.state))
    questions.problem(table.engine.form(table.state, COMMANDER, command).problem)
    return lambda _: table.play(COMMANDER, command)
