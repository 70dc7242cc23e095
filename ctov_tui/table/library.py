"""The Cost of Victory's files: how its saves are stored, and the missions on the shelf."""

from pathlib import Path
from typing import Any

from ctov_tui import content
from ctov_tui.fireteam.audit import audit
from ctov_tui.fireteam.frames import FRAME_KINDS
from ctov_tui.fireteam.mission import MISSION_FORMAT, SCENE_KINDS, Mission, Scene
from ctov_tui.fireteam.proofread import proofread
from ctov_tui.fireteam.state import Campaign, Frame
from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.codec import Codec
from ctov_tui.storage.files import FileError, blaming, read_toml, take_format
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves import Schema
from ctov_tui.storage.writing import sparse, toml_text

MOST_SCENES = 500

CODEC = Codec({Frame: FRAME_KINDS, Scene: SCENE_KINDS})
SCHEMA = Schema("fireteam", Campaign, CODEC, audit)


def read_mission(data: dict[str, Any]) -> Mission:
    take_format(data, MISSION_FORMAT)
    mission = CODEC.read(data, Mission)
    if len(mission.scenes) > MOST_SCENES:
        raise Problems.of(f"are more than the limit of {MOST_SCENES}. Split the mission.", "scenes")
    if problems := proofread(mission):
        raise Problems(problems)
    return mission


def mission_text(mission: Mission) -> str:
    return toml_text({"format": MISSION_FORMAT, **sparse(mission)})


def load_mission(path: Path) -> Mission:
    """Raises `FileError`, listing every problem."""
    data = read_toml(path)
    with blaming(path):
        return read_mission(data)


class Shelf:
    """The user's missions, then the packaged ones. A file is read again when it changes."""

    def __init__(self, home: Home) -> None:
        self._folders = (home.missions, content.MISSIONS)
        self._read: dict[Path, tuple[int, Mission | str]] = {}

    def __call__(self) -> list[Mission | str]:
        """Each mission, or a line about why its file cannot be used."""
        paths = [
            path for folder in self._folders for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))
        ]
        self._read = {path: self._fresh(path) for path in paths}
        return [mission for _, mission in self._read.values()]

    def _fresh(self, path: Path) -> tuple[int, Mission | str]:
        stamp = path.stat().st_mtime_ns if path.exists() else 0
        if (known := self._read.get(path)) and known[0] == stamp:
            return known
        try:
            return stamp, load_mission(path)
        except FileError as error:
            return stamp, f'Not usable (see "ctov check"): {path.name}, {error.problems[0]}'
