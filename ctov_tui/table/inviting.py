"""The forms that invite people to a table, and that revoke or renew an invitation."""

from typing import TYPE_CHECKING

from attrs import frozen

from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Role
from ctov_tui.storage.access import NAME_LENGTH, Invitation

if TYPE_CHECKING:
    from ctov_tui.table.table import AnyTable
    from ctov_tui.table.undo import Effect


@frozen
class Directions:
    """How to reach a table that is being hosted."""

    machine: str
    port: int
    fingerprint: str

    def command(self, user: str) -> str:
        return f"ssh -p {self.port} {user}@{self.machine}"

    def lines(self, user: str) -> tuple[str, str]:
        return f"Join with: {self.command(user)}", f"Host key: {self.fingerprint}"


def _show_invitation(
    table: "AnyTable", reply_holder: ReplyHolder, invitation: Invitation, code: str
) -> None:
    not_hosted = ('Nobody can join until you choose "Host this table" from the commands.',)
    instructions = table.directions.lines(invitation.user) if table.directions else not_hosted
    lines = (f"User: {invitation.user}", f"Code: {code}", "", *instructions, "")
    warning = "The code is the password. It is shown this once, so pass it on now."
    reply_holder.reply = Reply(f"Invitation for {invitation.name}", (*lines, warning))
    table.changed()


def ask_side(table: "AnyTable", questions: Questions) -> str:
    """The side that a new player takes, in a game that has sides."""
    sides = table.free_sides()
    if sides == {}:
        questions.problem("No side is free. Renew an invitation to pass its side on.")
    return questions.pick("side", "They play", sides, list(sides)[-1]) if sides else ""


def ask_invite(table: "AnyTable", questions: Questions) -> "Effect":
    roles = {Role.SOLDIER: "a player", Role.SPECTATOR: "a spectator"}
    if table.has_commander:
        roles[Role.COMMANDER] = "the Commander"
    name = questions.text("name", "Their name", limit=NAME_LENGTH)
    role = questions.pick("role", "As", roles)
    side = ask_side(table, questions) if role is Role.SOLDIER else ""
    if role is Role.COMMANDER and table.access.find(COMMANDER.id):
        questions.note("There is one Commander's seat: this replaces its code or key.")
    return lambda reply_holder: _show_invitation(
        table, reply_holder, *table.access.invite(role, name, side)
    )


def ask_revoke(table: "AnyTable", questions: Questions) -> "Effect":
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
