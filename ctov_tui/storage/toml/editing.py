"""Changing one setting in a file that people write, keeping their comments and layout."""

import tomlkit

from ctov_tui.storage.file_format import FORMAT_KEY, FileFormat, find_key
from ctov_tui.storage.toml.parsing import without_paste_artifacts


def with_setting(text: str, file_format: FileFormat, name: str, value: str) -> str:
    """The text of a valid file, migrated to the current version, with a top-level key set."""
    text = without_paste_artifacts(text)
    document = tomlkit.parse(text)
    version = file_format.pop_version(document)
    if version < file_format.version:
        text = tomlkit.dumps(file_format.migrate(document, version))
        text = _with_key(text, FORMAT_KEY, file_format.version)
    return _with_key(text, name, value)


def _with_key(text: str, name: str, value: str | int) -> str:
    document = tomlkit.parse(text)
    key = find_key(document, name)
    if key is None:
        # tomlkit would put a new key between the first table and the comment above it.
        return tomlkit.dumps({name: value}) + text
    document[key] = value
    return tomlkit.dumps(document)
