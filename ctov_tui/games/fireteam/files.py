"""Reading and writing The Cost of Victory's files: saves, missions and Soldiers."""

from pathlib import Path
from typing import Any

from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.campaign.war_room import MissionFile
from ctov_tui.fireteam.commander.edit_hub import MOST_ENTRIES
from ctov_tui.fireteam.homebrew.errors import problems_within
from ctov_tui.fireteam.maps.errors import fatal_problems
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import NO_HOMEBREW, Catalog
from ctov_tui.fireteam.model.mission import MOST_MAPS, MOST_SCENES, SECTIONS, Mission
from ctov_tui.fireteam.model.references import with_entry_ids, with_ids, with_names
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.fireteam.validation import validate
from ctov_tui.games.fireteam.codecs import CODEC, codec_for
from ctov_tui.games.fireteam.homebrew_files import HomebrewFolder
from ctov_tui.games.fireteam.migrations import MIGRATIONS
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import (
    FileError,
    Stamp,
    check_size,
    file_errors,
    read_text,
    reading,
    stamp_of,
)
from ctov_tui.storage.folders import toml_files, unread_files
from ctov_tui.storage.home import Home
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.saves.schema import SAVE_FORMAT, Schema, check_room
from ctov_tui.storage.toml.writing import sparse, toml_text, write_new

MISSION_FORMAT = FileFormat(1)
SOLDIER_FORMAT = FileFormat(1)
SURELY_FITS = 100_000
"""A mission file of up to this many characters always fits in a save."""
BUILT_IN = "built in"


def _with_hub_ids(state: Campaign) -> Campaign:
    """Refer to Hub entries by id. A save of format 1, or one edited by hand, may use names."""
    if state.mission is None:
        return state
    mission, rest = with_ids(state.mission, evolve(state, mission=None))
    return evolve(rest, mission=mission)


SCHEMA = Schema(
    "fireteam", Campaign, CODEC, validate, FileFormat(SAVE_FORMAT, MIGRATIONS), _with_hub_ids
)


def read_mission(data: dict[str, Any], homebrew: Catalog = NO_HOMEBREW) -> Mission:
    """A mission from the parsed data of its file. Raises `Problems`."""
    mission = _decoded(data, homebrew)
    tips = {slug(kind): tip for kind, tip in mission.tips.items()}
    problems = list(problems_within(mission))
    if len(tips) < len(mission.tips):
        problems.append(Problem("tips", "names a prompt twice. Remove one."))
    problems += [
        Problem(f"{section}[{number}].revealed", 'is for saves. In a mission, use "hidden".')
        for section in SECTIONS
        for number, entry in enumerate(mission.entries(section), 1)
        if entry.revealed
    ]
    mission = evolve(mission, tips=tips)
    if problems := problems + mission_errors(mission):
        raise Problems(problems)
    return mission


def _decoded(data: dict[str, Any], homebrew: Catalog) -> Mission:
    data = MISSION_FORMAT.read(data)
    limits = {"scenes": MOST_SCENES, "maps": MOST_MAPS, **dict.fromkeys(SECTIONS, MOST_ENTRIES)}
    for key, value in data.items():
        most = limits.get(slug(key))
        if most and isinstance(value, list) and len(value) > most:
            raise Problems.of(f"are more than the limit of {most}. Split the mission.", key)
    return codec_for(homebrew).read(data, Mission)


def mission_text(mission: Mission, homebrew: Catalog = NO_HOMEBREW) -> str:
    return toml_text(MISSION_FORMAT.with_version(sparse(mission, codec_for(homebrew).name_of)))


def load_mission(path: Path, homebrew: Catalog = NO_HOMEBREW) -> Mission:
    """It may name whatever is in `homebrew`. Raises `FileError`, listing every problem."""
    text = read_text(path)
    with reading(path, text) as data:
        mission = read_mission(data, homebrew)
        # A save stores the defaults that a mission file leaves out, so it can be much longer.
        if len(text) > SURELY_FITS:
            check_room({"mission": CODEC.write(with_entry_ids(mission))})
    return mission


def load_unfinished(path: Path, homebrew: Catalog, text: str | None = None) -> Mission:
    """A mission that may have mistakes, such as a missing scene. Raises `FileError`."""
    with reading(path, text) as data:
        return _decoded(data, homebrew)


def save_mission(
    path: Path,
    mission: Mission,
    *,
    replace: bool,
    homebrew: Catalog = NO_HOMEBREW,
    original: Path | None = None,
) -> None:
    """The mission may be unfinished, but must be within a file's limits. Raises `FileError`.

    It keeps the comments and layout of the file that it replaces, or else of `original`. The
    file that it replaces is also kept, with ".bak" after its name.
    """
    named = with_names(mission)
    earlier = path if replace and path.exists() else original
    text = _rewritten(earlier, named, homebrew) if earlier else mission_text(named, homebrew)
    with file_errors(path):
        check_size(text)
    if _as_written(load_unfinished(path, homebrew, text)) != _as_written(named):
        raise FileError(path, "cannot be edited as it is laid out. Save it under another name.")
    if earlier == path:
        with file_errors(path):
            write_whole(path.with_name(f"{path.name}.bak"), path.read_bytes(), like=path)
    write_new(path, text, replace=replace)


def _as_written(mission: Mission) -> Mission:
    """The same, however its file spelled the names that it refers to."""
    return with_names(with_entry_ids(mission))


def _rewritten(path: Path, mission: Mission, homebrew: Catalog) -> str:
    from ctov_tui.storage.toml.rewriting import rewritten  # tomlkit takes 7 ms to import.

    try:
        text, name_of = read_text(path), codec_for(homebrew).name_of
        old = _as_written(load_unfinished(path, homebrew, text))
    except FileError:
        return mission_text(mission, homebrew)  # Nothing in it can be matched to this mission.
    return rewritten(text, sparse(old, name_of), sparse(mission, name_of))


def soldier_text(soldier_file: SoldierFile) -> str:
    """Any homebrew is spelled out, so that the file can go to another machine."""
    data = {**sparse(soldier_file, CODEC.name_of), "age": soldier_file.age}
    return toml_text(SOLDIER_FORMAT.with_version(data))


def load_soldier(path: Path, homebrew: Catalog = NO_HOMEBREW) -> SoldierFile:
    """Raises `FileError`, listing every problem."""
    return _soldier_in(path, read_text(path), homebrew)


def save_soldier(path: Path, soldier_file: SoldierFile, *, replace: bool) -> None:
    """Raises `FileError`, also if the file could not be read again."""
    text = soldier_text(soldier_file)
    _soldier_in(path, text, NO_HOMEBREW)
    write_new(path, text, replace=replace)


def _soldier_in(path: Path, text: str, homebrew: Catalog) -> SoldierFile:
    with reading(path, text) as data:
        soldier_file = codec_for(homebrew).read(SOLDIER_FORMAT.read(data), SoldierFile)
        if problems := list(soldier_file.problems()):
            raise Problems(problems)
    return soldier_file


class MissionFolder:
    """The user's missions, then the packaged ones. A file is read again when it changes."""

    def __init__(self, home: Home) -> None:
        self._own = home.missions
        self.homebrew = HomebrewFolder(home)
        self._read_with = NO_HOMEBREW
        self._unfinished: dict[Path, tuple[Stamp | None, MissionFile | None]] = {}
        self._cache: dict[Path, tuple[Stamp | None, MissionFile | str]] = {}

    def __call__(self) -> list[MissionFile | str]:
        """Each mission, or a line to say that its file cannot be used."""
        paths = (*toml_files(self._own), *toml_files(content.MISSIONS))
        if (homebrew := self.homebrew()) is not self._read_with:
            self._read_with, self._cache, self._unfinished = homebrew, {}, {}
        self._cache = {path: self._load(path) for path in paths}
        unread = [
            f"Not read: missions/{path.name}. A mission is a file whose name ends in .toml."
            for path in unread_files(self._own)
        ]
        missions = (mission for _, mission in self._cache.values())
        return [*self.homebrew.complaints(), *missions, *unread]

    def editable(self) -> list[MissionFile]:
        """The missions that can be played, and those of the user's that are only unfinished."""
        self()
        files = []
        for path, (stamp, known) in self._cache.items():
            if isinstance(known, str) and self._unfinished.get(path, (None,))[0] != stamp:
                self._unfinished[path] = (stamp, self._load_unfinished(path))
            files.append(self._unfinished[path][1] if isinstance(known, str) else known)
        return list(filter(None, files))

    def _load_unfinished(self, path: Path) -> MissionFile | None:
        try:
            mission = load_unfinished(path, self._read_with)
        except FileError:
            return None
        if any(map(fatal_problems, mission.maps)) or any(problems_within(mission)):
            return None
        return MissionFile(f"own/{path.name}", f"{path.name}, unfinished", mission)

    def path_of(self, id: str) -> Path | None:
        """Of the file with this id, if it is still there."""
        own = id.removeprefix("own/")
        folder, name = (self._own, own) if own != id else (content.MISSIONS, f"{id}.toml")
        return next((path for path in toml_files(folder) if path.name == name), None)

    def _load(self, path: Path) -> tuple[Stamp | None, MissionFile | str]:
        stamp = stamp_of(path)
        if (known := self._cache.get(path)) and known[0] == stamp:
            return known
        try:
            mission = load_mission(path, self._read_with)
        except FileError:
            # Kept to one row, since the full problems would push the missions off the screen.
            return stamp, f'Not usable: missions/{path.name}. "ctov check" says why.'
        if path.parent == self._own:
            return stamp, MissionFile(f"own/{path.name}", path.name, mission)
        return stamp, MissionFile(path.stem, BUILT_IN, mission, built_in=True)
