"""The actions of any table: undo, real dice, talk, invitations and the advisor standing in."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import PROSE_LENGTH, Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.storage.access import NAME_LENGTH
from ctov_tui.table.entries import EntryKind, JournalEntry, Settings
from ctov_tui.table.finding import FIND
from ctov_tui.table.inviting import ask_invite, ask_revoke
from ctov_tui.table.table import AnyTable
from ctov_tui.table.undo import Effect, undo_offers

PREFIX = "table-"
TALK_LENGTH = PROSE_LENGTH // 4


def table_offers(
    table: AnyTable, seat: Seat, irreversible: str = "", *, at_console: bool = False
) -> Iterator[Offer[ReplyHolder]]:
    """The table's actions for `seat`. For `irreversible`, see `undo_offers`."""
    offer = partial(Offer[ReplyHolder], rule="seats", group="Table")
    for extra in table.extra_offers:
        yield from extra(seat)
    yield from undo_offers(table, seat, irreversible)
    label, detail = "Search the whole game", "its log, from the first line"
    yield offer(PREFIX + "find", label, detail=detail, form=_ask_search, rule="searching")
    # When the computer commands, the players control the table's settings.
    unattended = seat.role is Role.SOLDIER and COMMANDER in table.computer_seats(table.state)
    if seat.commands or unattended or (seat.role is Role.SOLDIER and not table.has_commander):
        label = "Let the program roll" if table.bookkeeping.typed_dice else "Type in real dice"
        effect = partial(_switch_dice, table, seat, label)
        yield offer(PREFIX + "dice", label, effect, rule="real-dice")
    everyone = table.everyone()
    if others := [each for each in everyone if each != seat and seat in everyone]:
        talk = partial(_ask_talk, table, seat, others)
        yield offer(PREFIX + "talk", "Talk or whisper", detail="out of character", form=talk)
    players = [each for each in others if each.role is Role.SOLDIER]
    if unattended:
        players = [each for each in players if each.id not in table.connected]
    if players and (seat.commands or unattended):
        form = partial(_ask_stand_ins, table, seat, players)
        yield offer(PREFIX + "advisor", "Let the advisor answer for a player", form=form)
    if seat.commands or (at_console and (table.directions or table.access.invitations)):
        yield offer(PREFIX + "invite", "Invite someone", form=partial(ask_invite, table))
        if table.access.invitations:
            form = partial(ask_revoke, table)
            yield offer(PREFIX + "revoke", "Revoke or renew an invitation", form=form)


def show_page(name: str, reply_holder: ReplyHolder) -> None:
    reply_holder.reply = Reply("", (), page=name)


def _ask_search(questions: Questions) -> Effect:
    hint = "It finds whatever has all of them."
    words = questions.text("words", "Words", limit=NAME_LENGTH, required=True, hint=hint)
    return partial(show_page, f"{FIND}/{words}")


def _switch_dice(table: AnyTable, seat: Seat, label: str, _: ReplyHolder) -> None:
    typed = not table.bookkeeping.typed_dice
    if typed:
        text = "The table rolls real dice and types them in."
    else:
        text = "The program rolls the dice."
    table.change_settings(
        seat, label, Event("DiceChanged", text, Tone.ASIDE), Settings(typed_dice=typed)
    )


def _ask_talk(table: AnyTable, seat: Seat, others: list[Seat], questions: Questions) -> Effect:
    text = questions.text("text", "Say", limit=TALK_LENGTH, required=True)
    names = {each.id: each.name for each in others}
    to = questions.pick(
        "to",
        "To",
        {"": "everyone", **{id: f"{name} alone" for id, name in names.items()}},
        hint="A whisper reaches one seat only.",
    )
    if to:
        label = "Whisper"
        event = Event("Whispered", f"<{seat.name} to {names[to]}> {text}", audience=(seat.id, to))
    else:
        label = "Talk"
        event = Event("Talked", f"<{seat.name}> {text}")
    entry = JournalEntry(EntryKind.REMARK, seat.id, label, (event,), secret=bool(to))
    return lambda _: table.commit(entry)


def _ask_stand_ins(
    table: AnyTable, seat: Seat, players: list[Seat], questions: Questions
) -> Effect:
    names = {each.id: each.name for each in players}
    awaited = [id for id in table.engine.awaited(table.state) if id not in table.connected]
    advised = questions.many("seats", "Answer for", names, (*table.bookkeeping.advised, *awaited))
    questions.note("The advisor sees only what they would, and stops when they log in.")
    text = f"The advisor answers for {', '.join(names[id] for id in advised) or 'nobody'}."
    event = Event("AdvisorSeated", text, Tone.ASIDE)
    return lambda _: table.change_settings(
        seat, "Let the advisor answer", event, Settings(advised=advised)
    )
