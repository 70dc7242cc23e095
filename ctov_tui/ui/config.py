"""`config.toml`: the theme and the keys."""

import json
import re
from pathlib import Path

from attrs import frozen

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.files import blaming, read_text, reading, take_format
from ctov_tui.storage.replacing import write_whole
from ctov_tui.storage.toml.settings import keyed, texts_of
from ctov_tui.ui.keymap import BINDINGS, Keymap
from ctov_tui.ui.themes import DEFAULT_THEME

CONFIG_FORMAT = 1
_SETTING = re.compile(r"""^([^=#\n]++)=\s*+("{3}|'{3}|"|').*?\2""", re.M | re.S)


@frozen
class Config:
    theme: str
    keymap: Keymap


def load_config(path: Path) -> Config:
    """A file that is not there means the defaults. Raises `FileError`."""
    with blaming(path):
        return _parsed(path, read_text(path) if path.exists() else "")


def _parsed(path: Path, text: str) -> Config:
    with reading(path, text) as data:
        take_format(data, CONFIG_FORMAT)
        problems: list[Problem] = []
        top = keyed(data, ("theme", "keys"), "", problems)
        keys = texts_of(top.pop("keys", {}), tuple(BINDINGS), "keys.", problems)
        theme = texts_of(top, ("theme",), "", problems).get("theme", DEFAULT_THEME)
        try:
            keymap = Keymap(keys)
        except Problems as error:
            problems += error.problems
        if problems:
            raise Problems(problems)
    return Config(theme, keymap)


def remember_theme(path: Path, name: str) -> None:
    """Only the theme's line is touched, so that the user's comments stay."""
    with blaming(path):
        text = read_text(path) if path.exists() else f"format = {CONFIG_FORMAT}\n"
        _parsed(path, text)
        edited = _with_theme(text, name)
        _parsed(path, edited)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, edited)


def _with_theme(text: str, name: str) -> str:
    setting = f"theme = {json.dumps(name, ensure_ascii=False)}"
    for old in _SETTING.finditer(text):
        if slug(old[1]) == "theme":
            return text[: old.start()] + setting + text[old.end() :]
    # Above every heading, but inside a code fence that came with a paste.
    fence = re.match(r"\s*```.*\n", text)
    top = fence.end() if fence else 0
    return f"{text[:top]}{setting}\n{text[top:]}"
