"""The actions that write in the campaign journal, and that bring its people back to a Hub."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ctov_tui.fireteam.campaign.places import as_remembered
from ctov_tui.fireteam.commander.edit_hub import MOST_ENTRIES, add_entry
from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.journal.keeping import mission_name, remind_of
from ctov_tui.fireteam.journal.memory import Memory, Subject, part_for
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.memory import HUB_SECTIONS, Described, Noted, Part
from ctov_tui.fireteam.model.mission import SECTIONS, HubEntry, Location, Mission
from ctov_tui.fireteam.model.references import new_id
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.fireteam.views.subjects import known_subjects, remark_words
from ctov_tui.fireteam.views.view import known_mission
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import LINE_LENGTH, NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import slug

WRITE_ENTRY, WRITE_NOTE, BRING_BACK = "journal-entry", "journal-note", "hub-recall"
_NOUNS = {
    Part.PEOPLE: "person",
    Part.PLACES: "place",
    Part.FACTIONS: "faction",
    Part.ENEMIES: "enemy",
    Part.THREADS: "thread",
}
Recall = Callable[[], Memory]


def journal_actions(state: Campaign, seat: Seat, memory: Recall) -> Iterator[Offer]:
    offer = partial(Offer, group="Journal", rule="journal")
    form = partial(_ask_note, state, seat, memory)
    yield offer(WRITE_NOTE, "Note something in the journal", form=form)
    if seat.commands:
        detail, form = "a person, place, faction, enemy or thread", partial(_ask_entry, memory)
        yield offer(WRITE_ENTRY, "Add or edit a journal entry", detail=detail, form=form)


def _labels(subjects: Iterable[Subject]) -> dict[str, str]:
    return {each.id: f"{each.name} ({_NOUNS[each.part]})" for each in subjects}


def _ask_entry(memory: Recall, questions: Questions) -> Effect:
    part = questions.pick("part", "Kind", _NOUNS, leads=True)
    known = {each.id: each for each in memory().subjects(part)}
    choices = {NEW: "a new one"} | {id: each.name for id, each in known.items()}
    found = known.get(questions.pick("which", "Which", choices, leads=True))
    old = found or Subject(part=part, name="", hidden=False)
    limit = LINE_LENGTH if part is Part.THREADS else NAME_LENGTH
    record = Described(
        part=part,
        was=old.name,
        name=questions.text("name", "Name", old.name, limit=limit, required=True),
        text=questions.text("text", "What is known", old.text, limit=PROSE_LENGTH),
        notes=questions.text("notes", "Secret notes", old.notes, limit=PROSE_LENGTH),
        hidden=questions.yes_no("hidden", "Hidden", old.hidden, hint="Players see none of it."),
        closed=part is Part.THREADS and questions.yes_no("closed", "Closed", old.closed),
        removed=found is not None and questions.yes_no("remove", "Remove it"),
    )
    if memory().find(part, record.name) not in (None, found):
        questions.problem(f"Name: the journal already has {record.name}.")
    return partial(_write_entry, old if found else None, record)


def _write_entry(old: Subject | None, record: Described, game: Transition) -> None:
    was_known = old is not None and not old.hidden
    if record.removed:
        text, secret = f"The Commander removes {record.was} from the journal.", not was_known
    elif old and was_known:
        text = f"The Commander edits {old.name} in the journal."
        seen = (old.name, old.text, old.closed, False)
        secret = seen == (record.name, record.text, record.closed, record.hidden)
        if record.closed != old.closed:
            text = f"{'Thread closed' if record.closed else 'Open thread'}: {old.name}"
    else:
        text, secret = f"In the journal: {record.name}", record.hidden
        game.revealed = old is not None and not secret
    game.log("JournalWritten", text, Tone.ASIDE, secret=secret)
    game.keep(record)


def _ask_note(state: Campaign, seat: Seat, memory: Recall, questions: Questions) -> Effect:
    # What is on the Hub enters the journal only at the review, but can be written about now.
    subjects: dict[str, Subject] = {}
    mission = known_mission(state, seat)
    for entry in mission.hub if mission else ():
        if (part := part_for(entry)) and (seat.commands or not entry.hidden):
            hidden = entry.hidden or not state.progress.briefed
            on_the_hub = Subject(part=part, name=entry.name, hidden=hidden)
            subjects[on_the_hub.id] = on_the_hub
    for subject in (each for part in Part for each in known_subjects(memory(), seat, part)):
        if not subject.hidden or subject.id not in subjects:
            subjects[subject.id] = subject
    if not subjects:
        questions.problem("The journal and the Hub have nothing to write about yet.")
        return lambda _: None
    people_first = sorted(subjects.values(), key=lambda each: each.part is not Part.PEOPLE)
    subject = subjects[questions.pick("about", "About", _labels(people_first))]
    text = " ".join(questions.text("text", "Note", limit=2 * LINE_LENGTH, required=True).split())
    secret = subject.hidden or (seat.commands and questions.yes_no("secret", "Secret"))
    if subject.hidden:
        questions.note(f"The players do not know of {subject.name}, so this is secret.")
    if not seat.commands:
        writers = [each.name for each in state.team if each.seat == seat.id]
        text += f" ({writers[0] if writers else 'a player'})"
    record = Noted(
        part=subject.part,
        name=subject.name,
        mission=mission_name(state),
        text=text,
        secret=secret,
        reveals=not secret,
    )

    def note(game: Transition) -> None:
        game.log("JournalWritten", f"Journal, {subject.name}: {text}", Tone.ASIDE, secret=secret)
        game.keep(record)

    return note


def bring_back_offer(mission: Mission, memory: Recall) -> Offer:
    label, detail = "Bring back from the journal", "a person, place or enemy"
    form = partial(_ask_bring_back, mission, memory)
    return Offer(BRING_BACK, label, None, detail, form=form, rule="journal", group="Hub")


def as_hub_entry(subject: Subject) -> HubEntry:
    """It has no id yet. A place's true standing is the campaign's to supply."""
    entry = subject.entry or SECTIONS[HUB_SECTIONS[subject.part]](name="")
    if isinstance(entry, Location):
        entry = evolve(entry, actual=None)
    return evolve(
        entry,
        id="",
        name=subject.name,
        text=subject.text,
        notes=subject.notes,
        hidden=subject.hidden,
        revealed=False,
    )


def _ask_bring_back(mission: Mission, memory: Recall, questions: Questions) -> Effect:
    there = [memory().about(entry) for entry in mission.hub]
    subjects = {
        each.id: each
        for part, section in HUB_SECTIONS.items()
        for each in memory().subjects(part)
        if each not in there and len(mission.entries(section)) < MOST_ENTRIES
    }
    if not subjects:
        questions.problem("The journal has no person, place or enemy that this Hub lacks.")
        return lambda _: None
    subject = subjects[questions.pick("which", "Which", _labels(subjects.values()), leads=True)]
    hint = "Players do not see it until it is revealed."
    hidden = questions.yes_no("hidden", "Hidden", subject.hidden, hint=hint)
    for remark in subject.history[-2:]:
        questions.note(remark_words(remark))
    id = new_id(subject.name, {slug(each.id) for each in mission.hub})
    entry = evolve(as_hub_entry(subject), id=id, hidden=hidden)

    def bring_back(game: Transition) -> None:
        add_entry(as_remembered(game.state, entry) if isinstance(entry, Location) else entry, game)
        if not subject.hidden:
            game.progress = evolve(game.progress, met=(*game.progress.met, id))
        if not hidden and game.progress.briefed:
            remind_of(game, entry)

    return bring_back
