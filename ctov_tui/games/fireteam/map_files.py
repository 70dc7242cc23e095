"""Reading a battle map from a file of its own."""

from pathlib import Path

from ctov_tui.fireteam.maps.errors import map_problems
from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import reading
from ctov_tui.storage.toml.parsing import long_texts

MAP_FORMAT = FileFormat(1)


def load_map(path: Path) -> BattleMap:
    """Raises `FileError`, listing every problem."""
    # Texts are measured last, so that a huge grid is told the limit in columns and rows.
    with reading(path, limit_texts=False) as data:
        battle_map = CODEC.read(MAP_FORMAT.read(data), BattleMap)
        if problems := map_problems(battle_map) or list(long_texts(data)):
            raise Problems(problems)
    return battle_map
