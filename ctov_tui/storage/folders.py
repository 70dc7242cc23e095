"""Campaign folders: naming, finding and listing them."""

import contextlib
import json
import os
import re
from pathlib import Path

from ctov_tui.kernel.words import did_you_mean, same_name, slug, unused
from ctov_tui.storage.files import FileError, file_errors, read_toml
from ctov_tui.storage.home import Home

SAVE_FILE = "campaign.toml"
JOURNAL_FILE = "journal.jsonl"
ACCESS_FILE = "access.toml"
HOST_KEY_FILE = "host_key"
LOCK_FILE = "lock"
THEATER_FOLDER = "theater"
BACKUPS = "backups"
MOST_NAME_BYTES = 80
THEATER = "theater"
_GAME = re.compile(r"""^\s*game\s*=\s*["']([\w-]+)["']""", re.MULTILINE)
_TOML_ENDING = re.compile(r"\.toml(\.txt)?$", re.IGNORECASE)
_LEFT_BY_PROGRAMS = re.compile(r"(~|\.bak|\.orig|^thumbs\.db|^desktop\.ini)$", re.IGNORECASE)
_WINDOWS_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{p}{n}" for p in ("com", "lpt") for n in range(10)),
}


def folder_name(name: str) -> str:
    """A safe file name for any text: only letters, digits and hyphens."""
    short = slug(name).encode()[:MOST_NAME_BYTES].decode(errors="ignore").strip("-")
    try:
        os.fsencode(short)
    except UnicodeError:
        short = slug(short.encode("ascii", "ignore").decode())
    return f"campaign-{short}".strip("-") if short in ("", *_WINDOWS_DEVICES) else short


def make_folder(parent: Path, name: str) -> Path:
    """Create a folder for `name`, adding a number if that name is taken."""
    with file_errors(parent):
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            folder = parent / unused(folder_name(name), (each.name for each in parent.iterdir()))
            # Another process may take the name first.
            with contextlib.suppress(FileExistsError):
                folder.mkdir(mode=0o700)
                return folder


def is_toml(path: Path) -> bool:
    """Whether the name ends in .toml, or in .toml.txt as Notepad saves it."""
    return _TOML_ENDING.search(path.name) is not None


def toml_stem(path: Path) -> str:
    return _TOML_ENDING.sub("", path.name) if is_toml(path) else path.stem


def toml_files(folder: Path) -> list[Path]:
    """A folder's TOML files, except hidden ones, which editors and macOS leave behind."""
    return sorted(filter(is_toml, folder.glob("[!.]*")))


def unread_files(folder: Path) -> list[Path]:
    """A folder's other files, which a user may expect to be read. Backups are left out."""
    others = (path for path in folder.glob("[!.#]*") if not is_toml(path))
    return sorted(path for path in others if not _LEFT_BY_PROGRAMS.search(path.name))


def is_campaign(folder: Path) -> bool:
    return os.path.exists(folder / SAVE_FILE) or os.path.isdir(folder / BACKUPS)


def game_of(folder: Path) -> str:
    """Which game a folder's save holds, by its `game` key or a backup's. Empty if none has one."""
    copies = sorted((folder / BACKUPS).glob("*.toml"), reverse=True)
    for path in (folder / SAVE_FILE, *copies):
        with contextlib.suppress(OSError):
            raw = path.read_bytes() if path.is_file() else b""
            # The file is searched and not parsed, since it may be damaged.
            if found := _GAME.search(raw.decode(json.detect_encoding(raw), "replace")):
                return found[1]
    return ""


def campaigns(home: Home) -> list[tuple[Path, float]]:
    """Each campaign with when it was last played, the latest first."""
    found = []
    with contextlib.suppress(OSError):
        for folder in filter(is_campaign, home.saves.iterdir()):
            save = folder / SAVE_FILE
            found.append((folder, (save if save.exists() else folder).stat().st_mtime))
    return sorted(found, key=lambda each: (-each[1], each[0]))


def find_campaign(home: Home, named: str) -> Path:
    """Find a save by its folder's name, its path or its name in the game. Raises `FileError`."""
    path = Path(named).expanduser() if named.startswith("~/") else Path(named)
    candidates = [path.parent if path.name == SAVE_FILE else path, home.saves / folder_name(named)]
    if named == path.name and named not in ("", ".."):
        candidates.insert(0, home.saves / named)
    for candidate in candidates:
        if is_campaign(candidate):
            return candidate
    known = [folder.name for folder, _ in campaigns(home)]
    for folder in known:
        with contextlib.suppress(FileError):
            if same_name(str(read_toml(home.saves / folder / SAVE_FILE).get("name")), named):
                return home.saves / folder
    advice = did_you_mean(named, known) if known else 'Run "ctov" to start one.'
    raise FileError(home.saves, f'there is no campaign "{named}" here or at that path. {advice}')
