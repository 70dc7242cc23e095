"""Converting the game's records to and from plain data, in which a definition may be a name."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from attrs import frozen

from ctov_tui.fireteam.frames import FRAME_KINDS
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import NO_HOMEBREW, Catalog, Definition
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.memory import RECORD_KINDS, Record
from ctov_tui.fireteam.model.scenes import SCENE_KINDS, Scene
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.words import closest, did_you_mean
from ctov_tui.storage.toml.codec import Codec
from ctov_tui.storage.toml.scalars import brief


@frozen
class CatalogNames:
    """Lets a file name whatever is in `catalog`. Anything else is written out in full."""

    catalog: Catalog
    base: type = Definition

    def find(self, kind: type[Definition], name: str) -> Definition:
        if found := self.catalog.find(kind, name):
            return found
        known = [self.name_of(each) or each.name for each in self.catalog.of(kind)]
        advice = did_you_mean(name, known)
        if closest(name, known) is None:
            advice += " Or define it in homebrew/."
        raise Problems.of(f'"{brief(name)}" is not known here. {advice}')

    def name_of(self, record: Definition) -> str | None:
        if BOOK.version_of(record) == record:
            return record.id
        return record.name if self.catalog.version_of(record) == record else None


@lru_cache(maxsize=4)
def codec_for(homebrew: Catalog) -> Codec:
    families: dict[type, Sequence[Any]] = {
        Frame: FRAME_KINDS,
        Scene: SCENE_KINDS,
        Record: RECORD_KINDS,
    }
    return Codec(families, CatalogNames(BOOK.plus(homebrew)))


CODEC = codec_for(NO_HOMEBREW)
"""For saves, which depend on no other file."""
