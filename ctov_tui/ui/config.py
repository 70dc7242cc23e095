"""`config.toml`: the theme and the keys."""

from pathlib import Path

from attrs import frozen

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import file_errors, read_text, reading
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.toml.settings import known_texts, known_values
from ctov_tui.ui.keymap import BINDINGS, Keymap
from ctov_tui.ui.themes import DEFAULT_THEME

CONFIG_FORMAT = FileFormat(1)


@frozen
class Config:
    theme: str
    keymap: Keymap


def load_config(path: Path) -> Config:
    """A file that is not there means the defaults. Raises `FileError`."""
    with file_errors(path):
        return _parsed(path, read_text(path) if path.exists() else "")


def _parsed(path: Path, text: str) -> Config:
    with reading(path, text) as data:
        problems: list[Problem] = []
        top = known_values(CONFIG_FORMAT.read(data), ("theme", "keys"), "", problems)
        keys = known_texts(top.pop("keys", {}), tuple(BINDINGS), "keys.", problems)
        theme = known_texts(top, ("theme",), "", problems).get("theme", DEFAULT_THEME)
        try:
            keymap = Keymap(keys)
        except Problems as error:
            problems += error.problems
        if problems:
            raise Problems(problems)
    return Config(theme, keymap)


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
