"""The log and the company at a table, in either game."""

from collections.abc import Iterable
from functools import lru_cache

from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.kernel.words import count, listing
from ctov_tui.table.session import Attendance
from ctov_tui.ui.text import BLANK, Ink, Line, prose, width_of

TALK_KINDS = ("Talked", "Whispered")
_OPENS_A_CHAPTER = ("SceneBegan", "MissionBriefed", "ReviewBegan", "IntroductionsBegan")
_INKS = {
    Tone.PLAIN: Ink.TEXT,
    Tone.HEADING: Ink.HEADING,
    Tone.GOOD: Ink.GOOD,
    Tone.BAD: Ink.BAD,
    Tone.ASIDE: Ink.FAINT,
}


def wording(event: Event) -> str:
    return f"[secret] {event.text}" if len(event.audience) == 1 else event.text


def ink_of(event: Event) -> Ink:
    return Ink.SECRET if event.audience else _INKS[event.tone]


def tips(prompt: Prompt) -> list[str]:
    return [f"Tip: {tip}" for tip in prompt.tips]


def log(events: Iterable[Event], width: int, *, marked: bool = True) -> list[Line]:
    """Unless `marked`, secrets read like the rest."""
    return [row for event in events for row in rows_of(event, width, marked)]


@lru_cache(maxsize=2048)
def rows_of(event: Event, width: int, marked: bool = True) -> tuple[Line, ...]:
    gap = (BLANK,) if event.kind in _OPENS_A_CHAPTER else ()
    if marked and event.audience:
        return (*gap, *prose(wording(event), width, ink_of(event)))
    hang = 2 if event.text.startswith("  ") else 0
    return (*gap, *prose(event.text, width, _INKS[event.tone], hang=hang))


def presence(attendance: Attendance, width: int) -> str:
    here = f"Here: {', '.join(attendance.here)}"
    if width_of(both := f"{here}  {absence(attendance)}".rstrip()) <= width:
        return both
    return f"{len(attendance.here)} here, {len(attendance.away) + len(attendance.silent)} away"


def absence(attendance: Attendance) -> str:
    groups = {"Link silent": attendance.silent, "Away": attendance.away}
    return "  ".join(f"{why}: {', '.join(names)}" for why, names in groups.items() if names)


def table_line(attendance: Attendance, width: int, my_turn: bool) -> str:
    """Who is there and whom the table waits for, in as much detail as fits."""
    others = max(0, len(attendance.awaited) - my_turn)
    brief = f"Waiting for {'you and ' if my_turn else ''}{count(others, 'other')}."
    whom = "Your turn." if my_turn and not others else f"{waiting(attendance)}."
    whom = whom if width_of(whom) <= width else brief
    # What changes most goes last, where it shifts nothing.
    both = f"{presence(attendance, width - width_of(whom) - 3)}.  {whom}"
    return both if width_of(both) <= width else whom


def waiting(attendance: Attendance | None) -> str:
    return (
        f"Waiting for {listing(attendance.awaited)}" if attendance else "Waiting for the Commander"
    )
