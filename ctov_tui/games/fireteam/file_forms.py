"""The forms that save a mission or a Soldier as a file, and that load a Soldier or a map.

The Commander may be connected over SSH, so a form never accepts a path or shows a full one.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from attrs import evolve

from ctov_tui.fireteam.commander.edit_homebrew import homebrew_command
from ctov_tui.fireteam.commander.edit_maps import EDIT_MAPS
from ctov_tui.fireteam.commander.form_fields import NEW, NONE, ask_one
from ctov_tui.fireteam.commander.map_forms import map_answers
from ctov_tui.fireteam.homebrew.describing import NOUNS
from ctov_tui.fireteam.homebrew.in_use import homebrew_in, with_versions
from ctov_tui.fireteam.maps.drawing import preview
from ctov_tui.fireteam.missions.battle_maps import free_name
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.catalog import NO_HOMEBREW, Catalog
from ctov_tui.fireteam.model.mission import MOST_MAPS, Mission
from ctov_tui.fireteam.model.references import HubIndex
from ctov_tui.fireteam.soldiers.sheet import sheet
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam.files import MissionFolder, load_soldier, save_mission, save_soldier
from ctov_tui.games.fireteam.homebrew_files import Library, save_homebrew
from ctov_tui.games.fireteam.map_files import load_map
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
    questions: Questions, path: Path, write: Callable[..., None], next_step: str
) -> Effect:
    """Say where the file will go, and ask before replacing one. `next_step` is shown afterwards."""
    shown, replace = f"{path.parent.name}/{path.name}", False
    questions.note(f"It is saved as {shown}.")
    if path.exists() and not (replace := questions.yes_no("replace", "Replace the old file")):
        questions.problem(f"{shown} exists. Give another name, or choose to replace it.")

    def save(reply_holder: ReplyHolder) -> None:
        write(path, replace=replace)
        reply_holder.reply = Reply("Saved", (f"Saved as {shown}.", next_step))

    return save


def ask_save_mission(
    home: Home, files: MissionFolder, played: Mission, source: str, questions: Questions
) -> Effect:
    """`source` is the id of the file that it came from. If that is empty, its name finds one."""
    mission = played.unplayed()
    name = questions.text("name", "Mission's name", mission.name, limit=NAME_LENGTH, required=True)
    if errors := mission_errors(mission):
        next_step = f"It cannot be played until {count(len(errors), 'thing')} listed on the Hub"
        next_step += f" {'is' if len(errors) == 1 else 'are'} mended."
        questions.note(next_step)
    else:
        next_step = "It is in the war room of every campaign, with its progress reset."
    namesakes = (each.id for each in files.editable() if each.mission.name == mission.name)
    original = files.path_of(source or next(namesakes, ""))
    path = file_for(home.missions, name)
    if original and original.parent == home.missions and name == mission.name:
        path = original
    if path.exists():
        questions.note("Its comments are kept, and so is the old file, as a .bak file.")
    named = evolve(mission, name=name)
    write = partial(save_mission, mission=named, homebrew=files.homebrew(), original=original)
    return _ask_file(questions, path, write, next_step)


def ask_save_homebrew(
    home: Home, library: Library, state: Campaign, questions: Questions
) -> Effect:
    """What another file already defines is left out, since two files may not disagree."""
    name = questions.text("name", "File name", state.name, limit=NAME_LENGTH, required=True)
    path = file_for(home.homebrew, name)
    in_file = library.files.get(path, NO_HOMEBREW)
    others = Catalog().plus(each for each in library.catalog if not in_file.version_of(each))
    own = Catalog().plus(each for each in state.homebrew if not others.version_of(each))
    if not own:
        questions.problem("All of this campaign's homebrew is in other files already.")
    if path in library.errors:
        questions.problem(
            f"File name: homebrew/{path.name} has mistakes. Mend it, or give another."
        )
    questions.note(f"{listing(each.name for each in own)}.")
    write = partial(save_homebrew, homebrew=own, old=in_file, others=others)
    return _ask_file(questions, path, write, "Every campaign and mission here can now use it.")


def ask_save_soldier(
    home: Home, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    state = table.state
    who = questions.pick("who", "Who", names((*state.team, *state.bench)), leads=True)
    soldier_file = SoldierFile.of(state.soldier(who))
    name = questions.text("name", "File name", soldier_file.name, limit=NAME_LENGTH, required=True)
    next_step = 'In another campaign, choose "Bring in a Soldier from a file".'
    return _ask_file(
        questions,
        file_for(home.soldiers, name),
        partial(save_soldier, soldier_file=soldier_file),
        next_step,
    )


def ask_load_soldier(
    home: Home, library: Catalog, table: Table[Campaign, FireteamView], questions: Questions
) -> Effect:
    files = {path.name: path for path in toml_files(home.soldiers)}
    if not files:
        questions.problem("There are no files in soldiers/ yet.")
        questions.note("Save a Soldier from another campaign, or put a file in soldiers/.")
        return lambda _: None
    name = questions.pick("file", "File", {name: name for name in files}, leads=True)
    try:
        from_file = load_soldier(files[name], table.state.homebrew.plus(library))
    except FileError as error:
        questions.problem(f"{name}: {error.problems[0]}")
        questions.note('This file cannot be used; "ctov check" lists why.')
        return lambda _: None
    state, first = table.state, []
    for _, definition in homebrew_in(from_file):
        if not state.homebrew.version_of(definition):
            if not library.version_of(definition):
                first.append(homebrew_command(definition, state.catalog.plus(library)))
                questions.note(f"It adds the {NOUNS[type(definition)]} {definition.name}.")
            state = evolve(state, homebrew=state.homebrew.plus([definition]))
    from_file = with_versions(from_file, lambda each: state.homebrew.version_of(each) or each)
    soldier_file = from_file.fitted(state)
    if left_behind := from_file.packed[len(soldier_file.packed) :]:
        questions.note(
            f"The vehicle has no room for: {listing(item.label for item in left_behind)}."
        )
    soldier_file = evolve(
        soldier_file, name=questions.text("name", "Last name", soldier_file.name, required=True)
    )
    questions.sheet(sheet(soldier_file.soldier()))
    command = Command("veteran", values=soldier_file.answers(state))
    questions.problem(table.engine.form(state, COMMANDER, command).problem)
    return lambda _: table.play(COMMANDER, command, first=first)


def ask_load_map(
    home: Home,
    table: Table[Campaign, FireteamView],
    mission: Mission,
    prefix: str,
    questions: Questions,
) -> Effect:
    """`prefix` begins the ids of the actions that edit this mission."""
    files = {path.name: path for path in toml_files(home.maps)}
    if not files:
        questions.problem("There are no files in maps/ yet.")
        questions.note("Put a map file in maps/, which goes beside saves/ and missions/.")
        return lambda _: None
    name = questions.pick("file", "File", {name: name for name in files}, leads=True)
    try:
        battle_map = load_map(files[name])
    except FileError as error:
        questions.problem(f"{name}: {error.problems[0]}")
        questions.note('This file cannot be used; "ctov check" lists why.')
        return lambda _: None
    if len(mission.maps) >= MOST_MAPS:
        questions.problem(f"A mission holds at most {MOST_MAPS} maps. Remove one first.")
    called = questions.text("name", "Name", free_name(mission, battle_map.name), required=True)
    battle_map = _ask_groups(questions, mission, evolve(battle_map, name=called))
    questions.sheet(preview(battle_map))
    questions.note('To fight on it, choose it as the "Battle map" of a combat scene.')
    command = Command(prefix + EDIT_MAPS, values={"which": NEW, **map_answers(battle_map)})
    questions.problem(table.engine.form(table.state, COMMANDER, command).problem)
    return lambda _: table.play(COMMANDER, command)


def _ask_groups(questions: Questions, mission: Mission, battle_map: BattleMap) -> BattleMap:
    """Ask which of this mission's enemies takes the squares of each group that the file names."""
    index, groups, placements = HubIndex(mission), mission.labels("enemies"), []
    for number, placement in enumerate(battle_map.enemies, 1):
        group = ""
        if placement.group:
            namesakes = index.find(("enemies",), placement.group)
            label = f"Squares of {placement.group[:NAME_LENGTH]}"
            default = namesakes[0].id if namesakes else NONE
            group = ask_one(questions, f"group-{number}", label, groups, default, "any enemies")
        placements.append(evolve(placement, group=group))
    return evolve(battle_map, enemies=tuple(placements))
