"""`ctov export`: a campaign's story, sheets, Hub and playtest report."""

import errno
import os
from argparse import Namespace
from pathlib import Path

from ctov_tui.cli import Failure
from ctov_tui.cli.output import complain, write_document
from ctov_tui.games.fireteam.exports.formats import FORMATS
from ctov_tui.games.fireteam.exports.record import read_record
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.words import listing
from ctov_tui.storage.files import file_errors
from ctov_tui.storage.folders import JOURNAL_FILE, find_campaign
from ctov_tui.storage.home import Home
from ctov_tui.storage.replacing import write_whole

_ENDINGS = {".html": "html", ".htm": "html", ".json": "json"}
_UNSUPPORTED_ENDINGS = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub", ".csv", ".xlsx")
_GAME_FILE_ENDINGS = (".toml", ".toml.txt", ".jsonl")


def run(arguments: Namespace) -> None:
    folder = find_campaign(Home.find(), arguments.campaign)
    output = None if arguments.output in (None, "-") else Path(arguments.output)
    ending = output.suffix.lower() if output else ""
    if output and _is_game_file(folder, output):
        raise Failure(f"{output}: an export there could overwrite a game's file. Use another name.")
    record, faults = read_record(folder, arguments.edition)
    text = FORMATS[arguments.format or _ENDINGS.get(ending, "markdown")](record)
    if output:
        with file_errors(output):
            if not output.parent.exists():
                raise Problems.of(f"there is no folder {output.parent}. Make it first.")
            _write(output, text.encode(errors="replace"))
    else:
        write_document(text)
    if ending in _UNSUPPORTED_ENDINGS and not arguments.format:
        complain(f"{output}: holds Markdown. For a {ending} file, export .html and convert that.")
    if faults:
        complain(f"{folder / JOURNAL_FILE}: {listing(faults)}. The story may not be whole.")


def _write(output: Path, data: bytes) -> None:
    if output.exists() and not os.access(output, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    if output.exists() and not output.is_file():
        output.write_bytes(data)  # A pipe or a device, which has no contents to lose.
    else:
        write_whole(output, data, private=False)


def _is_game_file(folder: Path, output: Path) -> bool:
    """Whether `output`, or the file that it links to, could be one of the game's files."""
    target = Path(os.path.realpath(output))
    if any(path.name.lower().endswith(_GAME_FILE_ENDINGS) for path in (output, target)):
        return True
    return target.exists() and not target.suffix and target.is_relative_to(folder.resolve())
