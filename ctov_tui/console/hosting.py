"""The console's commands for hosting its table."""

import socket
from collections.abc import Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.kernel.words import name_key, same_name
from ctov_tui.storage.access import MOST_INVITED, checked_name
from ctov_tui.table.inviting import ask_side
from ctov_tui.table.table import AnyTable
from ctov_tui.table.undo import Effect

if TYPE_CHECKING:
    from ctov_tui.console.open_table import OpenTable

USUAL_PORT = 2222
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", ""
_REACHES = {
    "loopback": "this machine only",
    "anyone": "any machine that can reach this one",
    "address": "those that reach one address of this machine",
}
_REACH_HINTS = {
    "loopback": "For players who have an account here, or a tunnel to it.",
    "anyone": "They still need a code. A firewall or a router may have to let the port through.",
    "address": "Such as its address on a VPN.",
}


def hosting_offers(opened: "OpenTable") -> Iterator[Offer[ReplyHolder]]:
    offer = partial(Offer[ReplyHolder], rule="hosting", group="Table")
    if opened.serving:
        label = "How players join, and who has tried"
        yield offer("table-hosting", label, partial(_tell, opened, {}))
        yield offer("table-unhost", "Stop hosting", form=partial(_ask_to_stop, opened))
    elif not opened.table.save.read_only:
        form = partial(_ask_to_host, opened)
        yield offer("table-host", "Host this table", detail="others join over SSH", form=form)


def _ask_to_host(opened: "OpenTable", questions: Questions) -> Effect:
    table = opened.table
    guests = _ask_guests(table, questions)
    side = ask_side(table, questions) if guests else ""
    reach = questions.pick("reach", "Open to", _REACHES, hint=_REACH_HINTS)
    address, machine = LOOPBACK, ""
    if reach == "address":
        address = questions.text("address", "Address", required=True)
    elif reach == "anyone":
        address, hint = EVERY_ADDRESS, "The name or address that players give to ssh."
        machine = questions.text("machine", "Known as", socket.gethostname(), hint=hint)
    hint = "0 takes any that is free."
    port = questions.number("port", "Port", opened.last_port, 0, 65535, hint=hint)

    def host(reply_holder: ReplyHolder) -> None:
        opened.host(address, port, machine)
        invited = (table.access.invite(Role.SOLDIER, name, side) for name in guests)
        codes = {invitation.user: code for invitation, code in invited}
        table.changed()
        _tell(opened, codes, reply_holder)

    return host


def _ask_guests(table: AnyTable, questions: Questions) -> list[str]:
    """The names of the players who need a new invitation."""
    seats, has_sides = table.access.seats(), table.free_sides() is not None
    hint = "The other player's name." if has_sides else "Their names, with commas between."
    typed = questions.text("players", "Invite", hint=f"{hint} More can be invited later.")
    names: dict[str, str] = {}
    for each in filter(str.strip, typed.split(",")):
        try:
            name = checked_name(each)
        except Refusal as refusal:
            questions.problem(str(refusal))
            continue
        if not any(same_name(name, seat.name) for seat in seats):
            names.setdefault(name_key(name), name)
    if has_sides and len(names) > 1:
        questions.problem("Invite: give one name here, and invite anyone else afterwards.")
    if len(seats) + len(names) > MOST_INVITED:
        questions.problem(f"Invite: a table has at most {MOST_INVITED} seats.")
    return list(names.values())


def _tell(opened: "OpenTable", codes: Mapping[str, str], reply_holder: ReplyHolder) -> None:
    """`codes` are those that have just been made, by user."""
    assert opened.serving is not None
    directions, lines = opened.serving.directions, []
    for each in opened.table.access.invitations:
        if each.valid:
            how = (
                f"password {codes[each.user]}" if each.user in codes else f"their own {each.login}"
            )
            lines.append(f"{each.name}: {directions.command(each.user)}  ({how})")
    if codes:
        lines += ["", "Send each player their line now. A password is shown this once."]
    if not lines:
        lines.append('Nobody is invited yet. Choose "Invite someone" from the commands.')
    lines += ["", f"Host key, to check at a first login: {directions.fingerprint}"]
    if opened.serving.is_loopback:
        lines.append("Only this machine can join. To change that, stop hosting and host again.")
    if opened.log:
        lines += ["", "Logins, the latest first:", *reversed(opened.log)]
    reply_holder.reply = Reply("This table is hosted", tuple(lines))


def _ask_to_stop(opened: "OpenTable", questions: Questions) -> Effect:
    questions.note("Every player is disconnected. Their codes and keys will work the next time.")
    if opened.opened_to_serve:
        questions.note('"ctov serve" will end when you quit, unless you host again first.')
    return lambda _: opened.stop_hosting()
