"""Undo, redo and rewind: who may undo what, and what the other seats are told."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from textwrap import shorten
from typing import Any

from attrs import evolve

from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.words import count, listing
from ctov_tui.table.entries import Cut, EntryKind, JournalEntry
from ctov_tui.table.history import DEPTH, HistoryStep, Undone
from ctov_tui.table.table import PAUSED, AnyTable

UNDO, REDO, REWIND = "table-undo", "table-redo", "table-rewind"
NO_UNDO = "This campaign was begun with no undo."
QUOTE_LENGTH = 120
_REWOUND = (EntryKind.PLAY, EntryKind.STORY)

AnyStep = HistoryStep[Any]
Effect = Callable[[ReplyHolder], None]


def undo_offers(table: AnyTable, seat: Seat, irreversible: str) -> Iterator[Offer[ReplyHolder]]:
    """The seat's undo, redo and rewind actions.

    `irreversible` is the label of the seat's last action if that left no journal entry, as an
    invitation does. Undo then warns that it would undo something earlier.
    """
    offer = partial(Offer[ReplyHolder], rule="undo", group="Table")
    choices = _choices(table, seat)
    undone = table.history.last_undone(seat.id)
    if seat.role is Role.SPECTATOR and not choices and not undone:
        return
    if not choices:
        yield offer(UNDO, "Undo", partial(_refuse_undo, table, seat))
    elif warning := _warning(table, seat, choices[0], irreversible):
        form = partial(_ask_undo, table, seat, choices, warning)
        yield offer(UNDO, "Undo", None, _describe(choices[0], seat), form=form)
    else:
        effect = partial(_take_back, table, seat, choices[:1], None)
        yield offer(UNDO, "Undo", effect, _describe(choices[0], seat))
    detail = _name(undone.steps) if undone else ""
    yield offer(REDO, "Redo", partial(_redo, table, seat, undone), detail)
    if seat.commands and table.history.latest(lambda step: step.kind in _REWOUND):
        form = partial(_ask_rewind, table)
        yield offer(REWIND, "Rewind", detail="to any action or roll", form=form)


def _choices(table: AnyTable, seat: Seat) -> list[AnyStep]:
    """The steps that this seat may undo, the latest first."""
    history = table.history
    # What a player is offered must not depend on what others have done in secret.
    play = history.latest(
        lambda step: (
            step.kind is EntryKind.PLAY
            and history.bears_on(step, seat.id)
            and (seat.commands or step.owner == seat.id or not step.entry.secret)
        )
    )
    own = history.latest(lambda step: step.owner == seat.id)
    if own and own.kind is EntryKind.PLAY and own is not play:
        own = None
    if own and own.kind is EntryKind.BOUNDARY and own is not history.latest(_is_boundary):
        own = None
    if not seat.commands:
        return [own] if own and not own.entry.final else []
    choices = [own] if own else []
    if play and (own is None or play.serial > own.serial):
        choices.insert(0, play)
    return choices


def _is_play(step: AnyStep) -> bool:
    return step.kind is EntryKind.PLAY


def _is_anonymous(step: AnyStep) -> bool:
    return not step.entry.seat and step.kind is not EntryKind.PLAY


def _is_boundary(step: AnyStep) -> bool:
    return step.kind is EntryKind.BOUNDARY


def _warning(table: AnyTable, seat: Seat, step: AnyStep, irreversible: str) -> str:
    """Why the seat should confirm an undo of `step`. Empty if it need not."""
    if irreversible:
        return f'"{irreversible}" cannot be undone. This is what came before it.'
    if step.owner != seat.id:
        return "That was another seat's. The log will show that it was taken back."
    if step.entry.final:
        return "That rolled dice or revealed something. The log will show that it was taken back."
    seen = table.history.latest(lambda step: step.kind is EntryKind.PLAY and not step.entry.secret)
    if seen and seen.serial > step.serial and table.history.bears_on(seen, seat.id):
        return "The game has moved on since. Only this is taken back."
    return ""


def _refuse_undo(table: AnyTable, seat: Seat, _: ReplyHolder) -> None:
    if table.forbids_undo():
        raise Refusal(NO_UNDO)
    if seat.commands or not table.history.latest(_is_play):
        raise Refusal("There is nothing to undo.")
    if table.history.apart:
        raise Refusal("Undo stops at a roll, or at anything that has been revealed.")
    stop = "Undo stops at a roll, a reveal or another's action."
    attended = table.has_commander and COMMANDER not in table.computer_seats(table.state)
    raise Refusal(f"{stop} Ask the Commander." if attended else stop)


def _describe(step: AnyStep, seat: Seat) -> str:
    """A step's label and the start of its text. Never use it for a step that has been undone."""
    said = next((event.text for event in step.entry.events if event.reaches(seat)), "")
    quoted = shorten(said[: 2 * QUOTE_LENGTH], QUOTE_LENGTH, placeholder="...")
    return f"{step.entry.label}: {quoted}" if quoted else step.entry.label


def _name(steps: Sequence[AnyStep]) -> str:
    return steps[0].entry.label if len(steps) == 1 else _amount(steps)


def _amount(steps: Sequence[AnyStep]) -> str:
    """Such as "2 actions and 1 line"."""
    lines = sum(step.kind in (EntryKind.STORY, EntryKind.REMARK) for step in steps)
    amounts = {"action": len(steps) - lines, "line": lines}
    return listing(count(number, what) for what, number in amounts.items() if number)


def _ask_undo(
    table: AnyTable, seat: Seat, choices: list[AnyStep], warning: str, questions: Questions
) -> Effect:
    steps = {str(step.serial): step for step in choices}
    step = choices[0]
    if len(steps) > 1:
        labels = {id: _describe(each, seat) for id, each in steps.items()}
        step = steps[questions.pick("which", "Take back", labels)]
    questions.note(f'Take back "{_describe(step, seat)}"?')
    questions.note(warning if step is choices[0] else _warning(table, seat, step, ""))
    return partial(_take_back, table, seat, [step], None)


def _ask_rewind(table: AnyTable, questions: Questions) -> Effect:
    steps = [step for step in table.history.steps if step.kind in _REWOUND]
    labels: dict[str, str] = {}
    moments: dict[str, tuple[int, Cut | None]] = {}
    for index, step in enumerate(steps):
        id = f"{step.serial}.0"
        labels[id], moments[id] = _describe(step, COMMANDER), (index, None)
        for number, roll in enumerate(step.rolls, 1):
            id = f"{step.serial}.{number}"
            labels[id], moments[id] = roll.label, (index, Cut(step.serial, roll.events, number))
    latest_first = dict(reversed(list(labels.items())[-DEPTH:]))
    index, cut = moments[questions.pick("moment", "To before", latest_first)]
    questions.note(f"That takes back {_amount(steps[index:])}. Talk, drafts and boundaries stay.")
    return partial(_take_back, table, COMMANDER, steps[index:], cut)


def _take_back(
    table: AnyTable,
    seat: Seat,
    steps: Sequence[AnyStep],
    cut: Cut | None,
    reply_holder: ReplyHolder,
) -> None:
    """Undo `steps`. With a `cut`, the first of them is kept as far as that roll.

    The dice stream is not rewound, so that nobody can choose again knowing the next roll.
    """
    first = steps[0]
    if any(map(_is_play, steps)) and table.forbids_undo():
        raise Refusal(NO_UNDO)
    latest = table.history.latest(lambda s: _is_play(s) and table.history.bears_on(s, seat.id))
    if any(map(_is_play, steps)) and latest not in steps:
        _refuse_undo(table, seat, reply_holder)
    whole = steps[1:] if cut else steps
    entry = JournalEntry(
        EntryKind.UNDO,
        "" if _is_anonymous(first) else seat.id,
        events=_announcement(table, seat, steps, cut),
        undoes=tuple(step.serial for step in whole),
        cuts=cut,
    )
    if cut:
        _reverse(table, seat, steps, entry, lambda: first.rolls[cut.roll - 1].state, first.entry)
    else:
        _reverse(table, seat, steps, entry, first.before, first.entry)
    reply_holder.reply = Reply("", (), notice=f"Undone: {'a roll' if cut else _name(steps)}.")


def _redo(
    table: AnyTable, seat: Seat, undone: Undone[Any] | None, reply_holder: ReplyHolder
) -> None:
    if undone is None or not table.history.can_redo(undone):
        raise Refusal("There is nothing to redo. An undo can be redone until the next action.")
    undo = undone.undo
    entry = JournalEntry(EntryKind.REDO, undo.entry.seat, redoes=undo.serial)
    _reverse(table, seat, undone.steps, entry, undo.before, undo.entry)
    reply_holder.reply = Reply("", (), notice=f"Redone: {_name(undone.steps)}.")


def _reverse(
    table: AnyTable,
    seat: Seat,
    steps: Sequence[AnyStep],
    entry: JournalEntry,
    earlier_state: Callable[[], Any],
    reversed_entry: JournalEntry,
) -> None:
    """Commit `entry`, which reverses `reversed_entry`: an undo of a step, or a redo of an undo."""
    state, bookkeeping = table.state, table.bookkeeping
    kinds = {step.kind for step in steps}
    if bookkeeping.paused and not kinds <= {EntryKind.REMARK, EntryKind.BOUNDARY}:
        raise Refusal(PAUSED)
    if EntryKind.PLAY in kinds:
        # Undoing play keeps the current boundaries, so that no excluded topic is allowed again.
        earlier = table.engine.with_boundaries(earlier_state(), state)
        if table.with_own_steps:
            earlier = table.with_own_steps(state, earlier, seat)
        state = table.engine.with_preparation(earlier, state)
        if not all(step.entry.secret for step in steps):
            bookkeeping = evolve(bookkeeping, rewinds=bookkeeping.rewinds + 1)
    elif EntryKind.BOUNDARY in kinds:
        state = table.engine.with_boundaries(state, earlier_state())
    elif EntryKind.PREPARATION in kinds:
        state = table.engine.with_preparation(state, earlier_state())
    elif settings := reversed_entry.settings_before:
        if settings.advised:
            away = tuple(id for id in settings.advised if id not in table.connected)
            settings = evolve(settings, advised=away)
        bookkeeping, before = table.with_settings(settings)
        entry = evolve(entry, settings_before=before)
    table.commit(entry, state, bookkeeping, owner=seat.id)
    # When the computer commands, no person would answer a roll that was left open.
    if EntryKind.SETTING in kinds or (EntryKind.PLAY in kinds and table.computer_seats(state)):
        table.play_automatic_steps(seat)


def _announcement(
    table: AnyTable, seat: Seat, steps: Sequence[AnyStep], cut: Cut | None
) -> tuple[Event, ...]:
    """The log line about an undo, for those who saw the steps. It never quotes them."""
    seen = [step for step in steps if not step.entry.secret]
    audience: tuple[str, ...] = ()
    if not seen:
        events = (event for step in steps for event in step.entry.events)
        audience = tuple(dict.fromkeys(id for event in events for id in event.audience))
        if set(audience) <= {seat.id}:
            return ()
    amount = _amount(seen or steps)
    if cut:
        text = "The Commander goes back to before a roll."
    elif _is_anonymous(steps[0]):
        text = f"Someone takes back {amount}."
    elif seat.commands:
        text = f"The Commander takes back {amount}."
    elif seat in table.seats():
        text = f"{seat.name} takes back {amount}."
    else:
        text = f"{amount} is taken back."
    return (Event("Rewound", text, Tone.ASIDE, audience),)
