"""Log entries: what happened, and who may read it."""

from enum import StrEnum

from attrs import frozen

from ctov_tui.kernel.seats import COMMANDER, Seat

EVERYONE: tuple[str, ...] = ()
COMMANDER_ONLY = (COMMANDER.id,)


class Tone(StrEnum):
    PLAIN = "plain"
    HEADING = "heading"
    GOOD = "good"
    BAD = "bad"
    ASIDE = "aside"


@frozen
class Tally:
    """An amount that an event adds to a statistic, so that reports need not parse its text."""

    what: str
    who: str
    amount: int = 1


@frozen
class Event:
    """One entry of the log. Its text is stored, so a rule change does not alter old journals."""

    kind: str
    text: str
    tone: Tone = Tone.PLAIN
    audience: tuple[str, ...] = EVERYONE
    """The ids of the seats that may read it. Empty means everyone."""
    tallies: tuple[Tally, ...] = ()

    def reaches(self, seat: Seat) -> bool:
        return not self.audience or seat.id in self.audience
