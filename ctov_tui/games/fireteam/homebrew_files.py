"""Reading and writing the files in homebrew/."""

from pathlib import Path
from typing import Any

from attrs import Factory, frozen

from ctov_tui.fireteam.homebrew.errors import problems_within
from ctov_tui.fireteam.homebrew.in_use import homebrew_in
from ctov_tui.fireteam.model.catalog import CATALOG_KEYS, MOST_OF_EACH, NO_HOMEBREW, Catalog
from ctov_tui.games.fireteam.codecs import codec_for
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.file_format import FORMAT_KEY, FileFormat
from ctov_tui.storage.files import FileError, Stamp, read_text, reading, stamp_of
from ctov_tui.storage.folders import toml_files
from ctov_tui.storage.home import Home
from ctov_tui.storage.toml.writing import sparse, write_new

HOMEBREW_FORMAT = FileFormat(1)
MOST_FILES = 100


def load_homebrew(path: Path, others: Catalog) -> Catalog:
    """What one file defines. It may refer to what `others` do. Raises `FileError`."""
    with reading(path) as data:
        return _read(HOMEBREW_FORMAT.read(data), others)


def _read(data: dict[str, Any], others: Catalog) -> Catalog:
    # One kind at a time, so that each may name those before it, wherever they are in the file.
    order = list(CATALOG_KEYS.values())
    keys = sorted(data, key=lambda key: order.index(slug(key)) if slug(key) in order else -1)
    own, problems = Catalog(), list[Problem]()
    for key in keys:
        if isinstance(data[key], list) and len(data[key]) > MOST_OF_EACH:
            raise Problems.of(f"are more than the limit of {MOST_OF_EACH}. Remove some.", key)
        try:
            part = codec_for(own.plus(others)).read({key: data[key]}, Catalog)
        except Problems as error:
            problems += error.problems
            continue
        problems += problems_within(part)
        for number, each in enumerate(part, 1):
            if others.version_of(each) not in (each, None):
                fault = f'another file defines "{each.name}" differently. Rename one.'
                problems.append(Problem(f"{key}[{number}].name", fault))
        own = own.plus(each for _, each in homebrew_in(part) if not others.version_of(each))
    if problems:
        raise Problems(dict.fromkeys(problems))
    return own


@frozen
class Library:
    """Everything in a homebrew folder."""

    catalog: Catalog = NO_HOMEBREW
    files: dict[Path, Catalog] = Factory(dict)
    errors: dict[Path, FileError] = Factory(dict)


def load_library(folder: Path) -> Library:
    """A file that refers to a later one is tried again once that has been read."""
    paths = toml_files(folder)
    too_many = f"is past the limit of {MOST_FILES} files in this folder. Merge some."
    beyond = {path: FileError(path, too_many) for path in paths[MOST_FILES:]}
    catalog, files, unread = NO_HOMEBREW, dict[Path, Catalog](), paths[:MOST_FILES]
    while True:
        errors = {}
        for path in unread:
            try:
                files[path] = load_homebrew(path, catalog)
                catalog = catalog.plus(files[path])
            except FileError as error:
                errors[path] = error
        if len(errors) == len(unread):
            return Library(catalog, files, errors | beyond)
        unread = list(errors)


class HomebrewFolder:
    """The user's homebrew. It is read again when any of its files changes."""

    def __init__(self, home: Home) -> None:
        self._folder = home.homebrew
        self._stamps: dict[Path, Stamp | None] = {}
        self._library = Library()

    def library(self) -> Library:
        stamps = {path: stamp_of(path) for path in toml_files(self._folder)}
        if stamps != self._stamps:
            self._stamps, self._library = stamps, load_library(self._folder)
        return self._library

    def __call__(self) -> Catalog:
        return self.library().catalog

    def complaints(self) -> list[str]:
        """A line for each file that cannot be used."""
        unusable = self.library().errors
        return [f'Not usable: homebrew/{path.name}. "ctov check" says why.' for path in unusable]


def homebrew_data(homebrew: Catalog, others: Catalog) -> dict[str, Any]:
    """For a file in which each is spelled out once, and refers to the rest by name."""
    name_of = codec_for(homebrew.plus(others)).name_of
    parts = {key: homebrew.of(kind) for kind, key in CATALOG_KEYS.items()}
    return {key: [sparse(each, name_of) for each in part] for key, part in parts.items() if part}


def save_homebrew(
    path: Path, homebrew: Catalog, old: Catalog, others: Catalog, *, replace: bool
) -> None:
    """Add to the file that defines `old`, keeping its comments. Raises `FileError`."""
    from ctov_tui.storage.toml.rewriting import rewritten  # tomlkit takes 7 ms to import.

    merged = Catalog().plus(homebrew.version_of(each) or each for each in old).plus(homebrew)
    earlier = read_text(path) if path.exists() else f"{FORMAT_KEY} = {HOMEBREW_FORMAT.version}\n"
    text = rewritten(earlier, homebrew_data(old, others), homebrew_data(merged, others))
    with reading(path, text) as data:
        _read(HOMEBREW_FORMAT.read(data), others)
    write_new(path, text, replace=replace)
