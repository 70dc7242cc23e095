"""What one seat may know of the campaign journal's entries."""

from ctov_tui.fireteam.journal.memory import Memory, Remark, Subject
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat


def as_known(subject: Subject | None, seat: Seat) -> Subject | None:
    """The only way from an entry of the journal to a seat. None if it may not know of it."""
    if subject is None or seat.commands:
        return subject
    if subject.hidden:
        return None
    history = tuple(each for each in subject.history if not each.secret)
    return evolve(subject, notes="", history=history)


def known_subjects(memory: Memory, seat: Seat, part: Part) -> list[Subject]:
    return [known for each in memory.subjects(part) if (known := as_known(each, seat))]


def remark_words(remark: Remark) -> str:
    return f"{remark.mission or 'At base'}: {remark.text}"
