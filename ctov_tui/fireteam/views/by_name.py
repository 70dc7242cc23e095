"""Every page that a seat can open, by its name, such as "hub" or "mission/3"."""

from collections.abc import Callable

from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.fireteam.views.journal import (
    JOURNAL_PARTS,
    missions_page,
    part_page,
    past_hub_page,
    search_page,
    subject_page,
)
from ctov_tui.fireteam.views.pages import draft_page, hub_page, team_page
from ctov_tui.fireteam.views.recap import previously
from ctov_tui.fireteam.views.service import record_page, service_page
from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.seats import Seat


def page(
    state: Campaign, seat: Seat, name: str, recall: Callable[[], Memory]
) -> tuple[Section, ...]:
    """A page that the seat may not see, or that has since been undone, is empty."""
    kind, _, rest = name.partition("/")
    if kind == "team":
        return team_page(state, seat)
    memory = recall()
    if kind == "hub":
        return hub_page(state, seat, memory)
    if kind == "draft":
        return draft_page(state, seat, memory)
    if kind == "find":
        return search_page(state, memory, seat, rest)
    if kind == "service":
        return record_page(state, memory, rest)
    if kind == "mission":
        past = memory.missions[int(rest) - 1 : int(rest)]
        return past_hub_page(state, seat, past[0]) if past else ()
    if kind == "subject":
        part, _, subject = rest.partition("/")
        return subject_page(memory, seat, Part(part), subject)
    if kind == "journal":
        return _journal(state, memory, seat, rest)
    raise LookupError(name)


def _journal(state: Campaign, memory: Memory, seat: Seat, part: str) -> tuple[Section, ...]:
    if part == "missions":
        return missions_page(state, memory)
    if part == "service":
        return service_page(state, memory)
    if part:
        return part_page(memory, seat, Part(part))
    recap = previously(state, memory) or ["Nothing has happened yet."]
    parts = (PageItem(title, opens=f"journal/{id}") for id, title in JOURNAL_PARTS.items())
    return (
        Section("Previously", tuple(map(PageItem, recap)), id="previously"),
        Section("Journal", tuple(parts), id="contents"),
    )
