"""What every event of the rules can say about itself."""

from collections.abc import Iterable
from typing import ClassVar

from attrs import define

from ctov_tui.kernel.events import Event, Tally, Tone


class RuleEvent:
    __slots__ = ()

    kind: ClassVar[str] = ""
    """Its name in journals and exports, which never changes. By default, the class's name."""

    def words(self) -> str:
        raise NotImplementedError

    def tone(self) -> Tone:
        return Tone.PLAIN

    def tallies(self) -> Iterable[Tally]:
        """What it adds to the counts of the playtest report and the lab."""
        return ()

    def worded(self) -> Event:
        kind = self.kind or type(self).__name__
        return Event(kind, self.words(), self.tone(), tallies=tuple(self.tallies()))


@define
class LoggedText:
    """An event that is only text, such as narration or an edit."""

    kind: str
    text: str
    tone: Tone
    audience: tuple[str, ...]

    def tallies(self) -> Iterable[Tally]:
        return ()

    def worded(self) -> Event:
        return Event(self.kind, self.text, self.tone, self.audience)


class GoodNews(RuleEvent):
    __slots__ = ()

    def tone(self) -> Tone:
        return Tone.GOOD


class BadNews(RuleEvent):
    __slots__ = ()

    def tone(self) -> Tone:
        return Tone.BAD


class LogHeading(RuleEvent):
    __slots__ = ()

    def tone(self) -> Tone:
        return Tone.HEADING
