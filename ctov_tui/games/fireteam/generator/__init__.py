"""Generates a whole mission from a seed and the tables in `content/generator/`.

The mission is planned, written out as the plain data of a mission file, and then read like any
other file. Changing the tables or the order of the random draws changes what every seed gives.
"""

from ctov_tui.games.fireteam.generator.assembly import draft, generate
from ctov_tui.games.fireteam.generator.tables import load_table

__all__ = ["draft", "generate", "load_table"]
