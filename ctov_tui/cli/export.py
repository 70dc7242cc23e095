"""`ctov export`: a campaign's story, sheets, Hub and playtest report."""

import sys
from argparse import Namespace
from pathlib import Path

from ctov_tui.cli import Failure
from ctov_tui.cli.output import complain
from ctov_tui.kernel.words import count
from ctov_tui.storage.files import blaming
from ctov_tui.storage.folders import JOURNAL_FILE, find_campaign
from ctov_tui.storage.home import Home
from ctov_tui.table.records.formats import FORMATS
from ctov_tui.table.records.record import read_record

_ENDINGS = {".html": "html", ".htm": "html", ".json": "json"}
_OUR_OWN = (".toml", ".jsonl")


def run(arguments: Namespace) -> None:
    folder = find_campaign(Home.find(), arguments.campaign)
    output = None if arguments.output in (None, "-") else Path(arguments.output)
    ending = output.suffix.lower() if output else ""
    if output and (ending in _OUR_OWN or (output.exists() and not ending and _in(folder, output))):
        raise Failure(f"{output}: an export there could overwrite a game's file. Use another name.")
    record, unreadable = read_record(folder, arguments.edition)
    text = FORMATS[arguments.format or _ENDINGS.get(ending, "markdown")](record)
    # Every format is UTF-8, whatever the terminal's encoding.
    data = text.encode(errors="replace")
    if output:
        with blaming(output):
            output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
    if unreadable:
        lines = count(unreadable, "line")
        complain(f"{folder / JOURNAL_FILE}: {lines} could not be read; the export goes without.")
    elif not (folder / JOURNAL_FILE).exists():
        complain(f"{folder / JOURNAL_FILE}: is missing, so there is no story and nothing to count.")


def _in(folder: Path, path: Path) -> bool:
    return path.resolve().is_relative_to(folder.resolve())
