"""What happened, in words, and who may know it."""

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
    """Something that an event adds to a count, for reports that must not parse its words."""

    what: str
    who: str
    amount: int = 1


@frozen
class Event:
    """One entry of the log. It keeps its wording, so that old journals never need the rules."""

    kind: str
    text: str
    tone: Tone = Tone.PLAIN
    audience: tuple[str, ...] = EVERYONE
    tallies: tuple[Tally, ...] = ()

    def reaches(self, seat: Seat) -> bool:
        return not self.audience or seat.id in self.audience
