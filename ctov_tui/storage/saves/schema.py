"""What `campaign.toml` holds, and how it is read in this format and every earlier one."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, Generic, TypeVar
from zlib import crc32

import attrs
import tomli_w

from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import slug
from ctov_tui.storage.files import MOST_BYTES, read_text, reading, take_format
from ctov_tui.storage.folders import THEATER
from ctov_tui.storage.toml.codec import Codec
from ctov_tui.storage.toml.parsing import MOST_VALUES, count_values

State = TypeVar("State")
Data = dict[str, Any]

SAVE_FORMAT = 2
_BYTES_FOR_PLAY = 256 * 1024
_VALUES_FOR_PLAY = 10_000


@attrs.frozen
class Bookkeeping:
    """What the table keeps beside the game. No view holds any of it."""

    seed: str
    serial: int = 0
    """The number of the last journal entry."""
    drawn: int = 0
    drawn_in_secret: int = 0
    rewinds: int = 0
    typed_dice: bool = False
    paused: bool = False
    advised: tuple[str, ...] = ()
    """Seats that the advisor answers for."""
    seen: dict[str, int] = attrs.Factory(dict)
    """The last entry that each seat was there for."""


@attrs.frozen
class Loaded(Generic[State]):
    state: State
    bookkeeping: Bookkeeping
    text: str
    data: Data
    """The state as the file has it, before any migration."""
    format: int

    @property
    def checksum(self) -> int:
        return checksum(self.text)


@attrs.frozen
class Schema(Generic[State]):
    """How one game's state is stored."""

    game: str
    state: type[State]
    codec: Codec
    audit: Callable[[State], Iterable[Problem]]
    migrations: Mapping[int, Callable[[Data], Data]] = attrs.Factory(dict)
    """From a format to the one after it. A format that changed nothing for this game has none."""
    normalise: Callable[[State], State] = lambda state: state

    def read(self, data: Data, format: int = SAVE_FORMAT) -> State:
        for version in range(format, SAVE_FORMAT):
            if version in self.migrations:
                data = self.migrations[version](deepcopy(data))
        state = self.normalise(self.codec.read(data, self.state))
        if problems := list(self.audit(state)):
            raise Problems(problems)
        return state

    def load(self, path: Path) -> Loaded[State]:
        """Raises `FileError`."""
        text = read_text(path)
        # An earlier release put no limit on a text, and its saves must open.
        with reading(path, text, limit_texts=False) as data:
            format = take_format(data, SAVE_FORMAT, required=True)
            game = slug(str(data.pop("game", "")))
            if game == THEATER != self.game and "musters" in data:
                raise Problems.of("is a theater of Blocks of War. Name a campaign instead.")
            if game != self.game:
                raise Problems.of(f'must be "{self.game}", not "{game}". Correct it.', "game")
            try:
                bookkeeping = self.codec.read(data.pop("table", {}), Bookkeeping)
            except Problems as error:
                raise Problems(error.inside("table")) from None
            return Loaded(self.read(data, format), bookkeeping, text, data, format)


def checksum(text: str) -> int:
    return crc32(text.encode())


def check_room(part: Data) -> None:
    """Raises `Problems` if a save that holds `part` would have no room left to play in."""
    text = tomli_w.dumps(part)
    if len(text.encode()) + _BYTES_FOR_PLAY > MOST_BYTES:
        limit = f"{MOST_BYTES >> 20} MB"
    elif count_values(text) + _VALUES_FOR_PLAY > MOST_VALUES:
        limit = f"{MOST_VALUES:,} values"
    else:
        return
    raise Problems.of(f"would take a campaign's save past its limit of {limit}. Shorten it.")
