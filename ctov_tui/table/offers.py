"""The actions of any table: undo, real dice, talk, invitations and the advisor standing in."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import PROSE_LENGTH, Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.storage.access import NAME_LENGTH, Invitation
from ctov_tui.table.entries import EntryKind, JournalEntry, Settings
from ctov_tui.table.finding import FIND
from ctov_tui.table.table import AnyTable
from ctov_tui.table.undo import Effect, undo_offers

PREFIX = "table-"
TALK_LENGTH = PROSE_LENGTH // 4


def table_offers(
    table: AnyTable, seat: Seat, irreversible: str = ""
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
    if seat.commands or unattended:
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
    if seat.commands:
        yield offer(PREFIX + "invite", "Invite someone", form=partial(_ask_invite, table))
        if table.access.invitations:
            form = partial(_ask_revoke, table)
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


def _show_invitation(
    table: AnyTable, reply_holder: ReplyHolder, invitation: Invitation, code: str
) -> None:
    instructions = table.join_instructions(invitation.user)
    lines = (f"User: {invitation.user}", f"Code: {code}", "", *instructions, "")
    warning = "The code is the password. It is shown this once, so pass it on now."
    reply_holder.reply = Reply(f"Invitation for {invitation.name}", (*lines, warning))
    table.changed()


def _ask_invite(table: AnyTable, questions: Questions) -> Effect:
    roles = {
        Role.SOLDIER: "a player",
        Role.SPECTATOR: "a spectator",
        Role.COMMANDER: "the Commander",
    }
    name = questions.text("name", "Their name", limit=NAME_LENGTH)
    role = questions.pick("role", "As", roles)
    if role is Role.COMMANDER and table.access.find(COMMANDER.id):
        questions.note("There is one Commander's seat: this replaces its code or key.")
    return lambda reply_holder: _show_invitation(
        table, reply_holder, *table.access.invite(role, name)
    )


def _ask_revoke(table: AnyTable, questions: Questions) -> Effect:
    labels = {
        each.user: f"{each.name} ({each.role if each.valid else 'revoked'})"
        for each in sorted(table.access.invitations, key=lambda each: each.role is Role.COMMANDER)
    }
    user = questions.pick("user", "Whose", {"": "choose one", **labels})
    if not user:
        questions.problem("Whose: choose an invitation.")
    what = questions.pick("what", "Do what", {"revoke": "revoke it", "renew": "issue a new code"})
    questions.note("Whoever is logged in with the old one is disconnected.")

    def change(reply_holder: ReplyHolder) -> None:
        if what == "renew":
            _show_invitation(table, reply_holder, *table.access.renew(user))
        else:
            table.access.revoke(user)
            table.changed()

    return change
