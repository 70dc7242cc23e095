"""The campaign journal, past Hubs and service records as pages, holding what one seat may see."""

from collections.abc import Sequence

from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.journal.memory import Memory, PastMission, Subject, verdict
from ctov_tui.fireteam.model.campaign import Campaign, MissionRecord
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.fireteam.views.pages import finished_hub, known_texts
from ctov_tui.fireteam.views.subjects import as_known, known_subjects, remark_words
from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Role, Seat
from ctov_tui.kernel.words import abridged, listing, matcher, slug

JOURNAL_PARTS = {
    **{part.value: part.label for part in Part},
    "missions": "Missions",
    "service": "Service",
}
MOST_FOUND = 50
SUMMARY_LENGTH = 150


def subject_heading(subject: Subject) -> str:
    marks = [
        word for word, holds in (("closed", subject.closed), ("hidden", subject.hidden)) if holds
    ]
    return f"{subject.name} ({', '.join(marks)})" if marks else subject.name


def _summary(text: str) -> tuple[str, ...]:
    short = " ".join(text[: 2 * SUMMARY_LENGTH].split())
    return (abridged(short, SUMMARY_LENGTH),) if text else ()


def _listed(subject: Subject, text: str) -> PageItem:
    return PageItem(
        subject_heading(subject), _summary(text), id=subject.id, opens=f"subject/{subject.id}"
    )


def part_page(memory: Memory, seat: Seat, part: Part) -> tuple[Section, ...]:
    subjects = sorted(known_subjects(memory, seat, part), key=lambda each: each.closed)
    add = Command("journal-entry", values={"part": part, "which": NEW}) if seat.commands else None
    items = tuple(_listed(each, each.text) for each in subjects)
    return (Section(part.label, items, add, part),) if items or add else ()


def subject_page(memory: Memory, seat: Seat, part: Part, name: str) -> tuple[Section, ...]:
    if (subject := as_known(memory.find(part, name), seat)) is None:
        return ()
    id = subject.id
    edit = Command("journal-entry", values={"part": part, "which": id}) if seat.commands else None
    secrets = (subject.notes,) if subject.notes else ()
    about = PageItem(subject.text or "Nothing is written here.", secrets=secrets, edit=edit)
    history = (
        PageItem(each.mission or "At base", secrets=(each.text,))
        if each.secret
        else PageItem(each.mission or "At base", (each.text,))
        for each in subject.history
    )
    add = Command("journal-note", values={"about": id}) if seat.role is not Role.SPECTATOR else None
    return (
        Section(subject_heading(subject), (about,), id="about"),
        Section("History", tuple(history), add, "history"),
    )


def finished_missions(state: Campaign) -> Sequence[MissionRecord]:
    """Those whose review has been closed."""
    return state.history[:-1] if state.progress.awarded else state.history


def missions_page(state: Campaign, memory: Memory) -> tuple[Section, ...]:
    finished = finished_missions(state)
    unkept = finished[: max(0, len(finished) - len(memory.missions))]
    items = [
        PageItem(f"{each.name}: {verdict(each.success)}", ("Its Hub was not kept.",))
        for each in unkept
    ]
    for number, past in enumerate(memory.missions, 1):
        heading = f"{past.kept.hub.name}: {verdict(past.kept.success)}"
        items.append(PageItem(heading, id=str(number), opens=f"mission/{number}"))
    return (Section("Past missions", tuple(reversed(items)), id="missions"),) if items else ()


def past_hub_page(state: Campaign, seat: Seat, past: PastMission) -> tuple[Section, ...]:
    kept = past.kept
    team = listing(each.name for each in (*state.team, *state.bench) if each.id in kept.team)
    outcome = f"{verdict(kept.success).capitalize()}. {kept.reward}".strip()
    facts = [outcome, f"The team: {team}." if team else ""]
    story = PageItem("Read its story", opens=f"story/{past.moment}", id="story")
    briefing, *rest = finished_hub(kept.hub, seat, list(filter(None, facts)))
    return (evolve(briefing, items=(*briefing.items, story)), *rest)


def search_page(state: Campaign, memory: Memory, seat: Seat, query: str) -> tuple[Section, ...]:
    """Whatever in the journal, the past Hubs and the service records has every word."""
    matches = matcher(query)
    in_journal = []
    for subject in (each for part in Part for each in known_subjects(memory, seat, part)):
        texts = [subject.text, subject.notes, *map(remark_words, subject.history)]
        if matches(" ".join((subject.name, *texts))):
            in_journal.append(_listed(subject, next(filter(matches, texts), subject.text)))
    on_hubs = []
    for number, past in reversed(list(enumerate(memory.missions, 1))):
        if text := next(filter(matches, known_texts(past.kept.hub, seat)), ""):
            on_hubs.append(PageItem(past.kept.hub.name, _summary(text), opens=f"mission/{number}"))
    soldiers = [
        PageItem(each.title, opens=f"service/{each.id}")
        for each in (*state.team, *state.bench)
        if matches(f"{each.title} {each.story}")
    ]
    found = {"In the journal": in_journal, "On past Hubs": on_hubs, "Soldiers": soldiers}
    return tuple(
        Section(_counted(title, len(items)), tuple(items[:MOST_FOUND]), id=slug(title))
        for title, items in found.items()
        if items
    )


def _counted(title: str, found: int) -> str:
    return f"{title}: {MOST_FOUND} of {found}" if found > MOST_FOUND else title
