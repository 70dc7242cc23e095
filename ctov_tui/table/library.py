"""The Cost of Victory's files: how its saves are stored, and the missions on the shelf."""

from pathlib import Path
from typing import Any

from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.audit import audit
from ctov_tui.fireteam.dossier import SOLDIER_FORMAT, Dossier
from ctov_tui.fireteam.frames import FRAME_KINDS
from ctov_tui.fireteam.hub import MOST_ENTRIES
from ctov_tui.fireteam.mission import MISSION_FORMAT, MOST_SCENES, SECTIONS, Mission
from ctov_tui.fireteam.proofread import proofread
from ctov_tui.fireteam.scenes import SCENE_KINDS, Scene
from ctov_tui.fireteam.state import Campaign, Frame
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.codec import Codec
from ctov_tui.storage.files import FileError, reading, take_format
from ctov_tui.storage.folders import toml_files
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves import Schema
from ctov_tui.storage.writing import sparse, toml_text

CODEC = Codec({Frame: FRAME_KINDS, Scene: SCENE_KINDS})
SCHEMA = Schema("fireteam", Campaign, CODEC, audit)


def read_mission(data: dict[str, Any]) -> Mission:
    take_format(data, MISSION_FORMAT)
    for key, value in data.items():
        most = {"scenes": MOST_SCENES, **dict.fromkeys(SECTIONS, MOST_ENTRIES)}.get(slug(key))
        if most and isinstance(value, list) and len(value) > most:
            raise Problems.of(f"are more than the limit of {most}. Split the mission.", key)
    mission = CODEC.read(data, Mission)
    tips = {slug(kind): tip for kind, tip in mission.tips.items()}
    problems = [Problem("tips", "names a prompt twice. Remove one.")] * (
        len(tips) < len(mission.tips)
    )
    problems += [
        Problem(f"{section}[{number}].revealed", 'is for saves. In a mission, use "hidden".')
        for section in SECTIONS
        for number, entry in enumerate(mission.entries(section), 1)
        if entry.revealed
    ]
    mission = evolve(mission, tips=tips)
    if problems := problems + proofread(mission):
        raise Problems(problems)
    return mission


def mission_text(mission: Mission) -> str:
    return toml_text({"format": MISSION_FORMAT, **sparse(mission)})


def load_mission(path: Path) -> Mission:
    """Raises `FileError`, listing every problem."""
    with reading(path) as data:
        return read_mission(data)


def soldier_text(dossier: Dossier) -> str:
    return toml_text({"format": SOLDIER_FORMAT, **sparse(dossier), "age": dossier.age})


def load_soldier(path: Path) -> Dossier:
    """Raises `FileError`, listing every problem."""
    with reading(path) as data:
        take_format(data, SOLDIER_FORMAT)
        dossier = CODEC.read(data, Dossier)
        if problems := list(dossier.problems()):
            raise Problems(problems)
    return dossier


class Shelf:
    """The user's missions, then the packaged ones. A file is read again when it changes."""

    def __init__(self, home: Home) -> None:
        self._folders = (home.missions, content.MISSIONS)
        self._read: dict[Path, tuple[int, Mission | str]] = {}

    def __call__(self) -> list[Mission | str]:
        """Each mission, or a line to say that its file cannot be used."""
        paths = [path for folder in self._folders for path in toml_files(folder)]
        self._read = {path: self._fresh(path) for path in paths}
        return [mission for _, mission in self._read.values()]

    def _fresh(self, path: Path) -> tuple[int, Mission | str]:
        stamp = path.stat().st_mtime_ns if path.exists() else 0
        if (known := self._read.get(path)) and known[0] == stamp:
            return known
        try:
            return stamp, load_mission(path)
        except FileError:
            # One row: a problem in full would crowd the missions off the screen.
            return stamp, f'Not usable: missions/{path.name}. "ctov check" says why.'
