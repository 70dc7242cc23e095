"""`config.toml`: the theme, the keys, and the host's command for an absent seat."""

import os
import shutil
from pathlib import Path

from attrs import field, frozen

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.stored import within
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import file_errors, read_text, reading
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.toml.settings import known_texts, known_values
from ctov_tui.ui.keymap import BINDINGS, Keymap
from ctov_tui.ui.themes import DEFAULT_THEME

CONFIG_FORMAT = FileFormat(1)


@frozen
class Notify:
    """What a host runs when the table starts waiting for someone who is away."""

    command: tuple[str, ...]
    """A program, and any arguments to put before ours."""
    minutes: int = field(default=10, metadata=within(1, 7 * 24 * 60))
    """The least time between two runs for one seat."""


@frozen
class Config:
    theme: str
    keymap: Keymap
    notify: Notify | None = None


def load_config(path: Path) -> Config:
    """A file that is not there means the defaults. Raises `FileError`."""
    with file_errors(path):
        return _parsed(path, read_text(path) if path.exists() else "")


def _parsed(path: Path, text: str) -> Config:
    with reading(path, text) as data:
        problems: list[Problem] = []
        top = known_values(CONFIG_FORMAT.read(data), ("theme", "keys", "notify"), "", problems)
        notify = _notify(top.pop("notify"), problems) if "notify" in top else None
        keys = known_texts(top.pop("keys", {}), tuple(BINDINGS), "keys.", problems)
        theme = known_texts(top, ("theme",), "", problems).get("theme", DEFAULT_THEME)
        try:
            keymap = Keymap(keys)
        except Problems as error:
            problems += error.problems
        if problems:
            raise Problems(problems)
    return Config(theme, keymap, notify)


def _notify(data: object, problems: list[Problem]) -> Notify | None:
    from ctov_tui.storage.toml.codec import Codec  # The start screen does not need cattrs.

    try:
        notify = Codec().read(data, Notify)
    except Problems as error:
        problems += error.inside("notify")
        return None
    program = next(iter(notify.command), "")
    if not program.strip() or any("\0" in each for each in notify.command):
        problems.append(Problem("notify.command", 'must name a program, as in ["notify-send"].'))
    elif " " in program and not shutil.which(os.path.expanduser(program)):
        advice = 'No shell is used, so list its words: ["program", "argument"].'
        problems.append(Problem("notify.command", f'there is no program "{program}". {advice}'))
    return notify


def remember_theme(path: Path, name: str) -> None:
    """Set the config's theme, keeping its comments. A config that is not valid is left alone."""
    from ctov_tui.storage.toml.editing import with_setting  # tomlkit takes 7 ms to import.

    with file_errors(path):
        text = read_text(path) if path.exists() else f"format = {CONFIG_FORMAT.version}\n"
        _parsed(path, text)
        edited = with_setting(text, CONFIG_FORMAT, "theme", name)
        _parsed(path, edited)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, edited)
