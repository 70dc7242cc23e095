"""Reading and writing The Cost of Victory's files: saves, missions and Soldiers."""

from pathlib import Path
from typing import Any

from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.campaign.war_room import MissionFile
from ctov_tui.fireteam.commander.edit_hub import MOST_ENTRIES
from ctov_tui.fireteam.frames import FRAME_KINDS
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.mission import MOST_MAPS, MOST_SCENES, SECTIONS, Mission
from ctov_tui.fireteam.model.references import with_entry_ids, with_ids, with_names
from ctov_tui.fireteam.model.scenes import SCENE_KINDS, Scene
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.fireteam.validation import validate
from ctov_tui.games.fireteam.migrations import MIGRATIONS
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import FileError, Stamp, check_size, read_text, reading, stamp_of
from ctov_tui.storage.folders import toml_files, unread_files
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.schema import SAVE_FORMAT, Schema, check_room
from ctov_tui.storage.toml.codec import Codec
from ctov_tui.storage.toml.writing import sparse, toml_text, write_new

MISSION_FORMAT = FileFormat(1)
SOLDIER_FORMAT = FileFormat(1)
SURELY_FITS = 100_000
"""A mission file of up to this many characters always fits in a save."""
CODEC = Codec({Frame: FRAME_KINDS, Scene: SCENE_KINDS})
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


def read_mission(data: dict[str, Any]) -> Mission:
    """A mission from the parsed data of its file. Raises `Problems`."""
    data = MISSION_FORMAT.read(data)
    limits = {"scenes": MOST_SCENES, "maps": MOST_MAPS, **dict.fromkeys(SECTIONS, MOST_ENTRIES)}
    for key, value in data.items():
        most = limits.get(slug(key))
        if most and isinstance(value, list) and len(value) > most:
            raise Problems.of(f"are more than the limit of {most}. Split the mission.", key)
    mission = CODEC.read(data, Mission)
    tips = {slug(kind): tip for kind, tip in mission.tips.items()}
    problems = []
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


def mission_text(mission: Mission) -> str:
    return toml_text(MISSION_FORMAT.with_version(sparse(mission)))


def load_mission(path: Path) -> Mission:
    """Raises `FileError`, listing every problem."""
    return _mission_in(path, read_text(path))


def _mission_in(path: Path, text: str) -> Mission:
    with reading(path, text) as data:
        mission = read_mission(data)
        # A save stores the defaults that a mission file leaves out, so it can be much longer.
        if len(text) > SURELY_FITS:
            check_room({"mission": CODEC.write(with_entry_ids(mission))})
    return mission


def save_mission(path: Path, mission: Mission, *, replace: bool) -> None:
    """Raises `FileError`. The mission may be unfinished, but must be within a file's limits."""
    text = mission_text(with_names(mission))
    with reading(path, text) as data:
        check_size(text)
        CODEC.read(MISSION_FORMAT.read(data), Mission)
    write_new(path, text, replace=replace)


def soldier_text(soldier_file: SoldierFile) -> str:
    return toml_text(SOLDIER_FORMAT.with_version({**sparse(soldier_file), "age": soldier_file.age}))


def load_soldier(path: Path) -> SoldierFile:
    """Raises `FileError`, listing every problem."""
    return _soldier_in(path, read_text(path))


def save_soldier(path: Path, soldier_file: SoldierFile, *, replace: bool) -> None:
    """Raises `FileError`, also if the file could not be read again."""
    text = soldier_text(soldier_file)
    _soldier_in(path, text)
    write_new(path, text, replace=replace)


def _soldier_in(path: Path, text: str) -> SoldierFile:
    with reading(path, text) as data:
        soldier_file = CODEC.read(SOLDIER_FORMAT.read(data), SoldierFile)
        if problems := list(soldier_file.problems()):
            raise Problems(problems)
    return soldier_file


class MissionFolder:
    """The user's missions, then the packaged ones. A file is read again when it changes."""

    def __init__(self, home: Home) -> None:
        self._own = home.missions
        self._cache: dict[Path, tuple[Stamp | None, MissionFile | str]] = {}

    def __call__(self) -> list[MissionFile | str]:
        """Each mission, or a line to say that its file cannot be used."""
        paths = (*toml_files(self._own), *toml_files(content.MISSIONS))
        self._cache = {path: self._load(path) for path in paths}
        unread = [
            f"Not read: missions/{path.name}. A mission is a file whose name ends in .toml."
            for path in unread_files(self._own)
        ]
        return [*(mission for _, mission in self._cache.values()), *unread]

    def _load(self, path: Path) -> tuple[Stamp | None, MissionFile | str]:
        stamp = stamp_of(path)
        if (known := self._cache.get(path)) and known[0] == stamp:
            return known
        try:
            mission = load_mission(path)
        except FileError:
            # Kept to one row, since the full problems would push the missions off the screen.
            return stamp, f'Not usable: missions/{path.name}. "ctov check" says why.'
        if path.parent == self._own:
            return stamp, MissionFile(f"own/{path.name}", path.name, mission)
        return stamp, MissionFile(path.stem, BUILT_IN, mission)
