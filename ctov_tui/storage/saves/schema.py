"""What `campaign.toml` holds, and how it is read in this format and every earlier one."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Generic, TypeVar
from zlib import crc32

import attrs
import tomli_w

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.file_format import FORMAT_KEY, Data, FileFormat, find_key
from ctov_tui.storage.files import MOST_BYTES, read_text, reading
from ctov_tui.storage.folders import THEATER
from ctov_tui.storage.toml.codec import Codec
from ctov_tui.storage.toml.parsing import MOST_VALUES, count_values

State = TypeVar("State")

SAVE_FORMAT = 2
"""The version that both games' saves are written in. Each game has its own migrations."""
TABLE_KEY = "table"
"""Where a save holds its `Bookkeeping`."""
_BYTES_FOR_PLAY = 256 * 1024
_VALUES_FOR_PLAY = 10_000


@attrs.frozen
class Bookkeeping:
    """The table's own saved state, apart from the game's. No seat's view includes it."""

    seed: str
    serial: int = 0
    """The number of the last journal entry."""
    drawn: int = 0
    """How many dice have been drawn from the seed."""
    drawn_in_secret: int = 0
    rewinds: int = 0
    """How many undos and redos have changed what players see. It is part of a prompt's id."""
    typed_dice: bool = False
    paused: bool = False
    advised: tuple[str, ...] = ()
    """Seats that the advisor answers for."""
    seen: dict[str, int] = attrs.Factory(dict)
    """For each seat, the serial of the last entry that it was connected for."""


@attrs.frozen
class Loaded(Generic[State]):
    """A save as it was read from disk."""

    state: State
    bookkeeping: Bookkeeping
    text: str
    data: Data
    """The state as the file has it, before any migration."""
    version: int
    """The format version of `data`."""

    @property
    def checksum(self) -> int:
        return checksum(self.text)


@attrs.frozen
class Schema(Generic[State]):
    """How one game's state is stored."""

    game: str
    state: type[State]
    codec: Codec
    validate: Callable[[State], Iterable[Problem]]
    format: FileFormat
    normalise: Callable[[State], State] = lambda state: state
    """Applied to a state that has just been read, before `validate`."""

    def read(self, data: Data) -> State:
        """The state that `data`, of the current format, describes. Raises `Problems`."""
        state = self.normalise(self.codec.read(data, self.state))
        if problems := list(self.validate(state)):
            raise Problems(problems)
        return state

    def load(self, path: Path) -> Loaded[State]:
        """Raises `FileError`."""
        text = read_text(path)
        # Format 1 had no limit on the length of a string, and its saves must still open.
        with reading(path, text, limit_texts=False) as stored:
            if find_key(stored, FORMAT_KEY) is None:
                missing = "is missing: the file is empty, cut short or not a save."
                raise Problems.of(missing, FORMAT_KEY)
            version = self.format.pop_version(stored)
            game = slug(str(stored.pop("game", "")))
            if game == THEATER and self.game != THEATER and "musters" in stored:
                raise Problems.of("is a theater of Blocks of War. Name a campaign instead.")
            if game != self.game:
                raise Problems.of(f'must be "{self.game}", not "{game}". Correct it.', "game")
            current = self.format.migrate(stored, version)
            try:
                bookkeeping = self.codec.read(current.get(TABLE_KEY, {}), Bookkeeping)
            except Problems as error:
                raise Problems(error.inside(TABLE_KEY)) from None
            state = self.read(_without_bookkeeping(current))
            return Loaded(state, bookkeeping, text, _without_bookkeeping(stored), version)


def _without_bookkeeping(data: Data) -> Data:
    return {key: value for key, value in data.items() if key != TABLE_KEY}


def checksum(text: str) -> int:
    return crc32(text.encode())


def check_room(part: Data) -> None:
    """Raise `Problems` if a save that holds `part` would be too close to a file's limits."""
    text = tomli_w.dumps(part)
    if len(text.encode()) + _BYTES_FOR_PLAY > MOST_BYTES:
        limit = f"{MOST_BYTES >> 20} MB"
    elif count_values(text) + _VALUES_FOR_PLAY > MOST_VALUES:
        limit = f"{MOST_VALUES:,} values"
    else:
        return
    raise Problems.of(f"would take a campaign's save past its limit of {limit}. Shorten it.")
