"""The list of everything that can be done now, or of one group of it."""

from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.kernel.prompts import Command
from ctov_tui.ui.keymap import BINDINGS
from ctov_tui.ui.pages.menu import Entry

if TYPE_CHECKING:
    from ctov_tui.ui.shell import Shell

SCREENS = ("hub", "team", "log")


def actions(shell: "Shell", group: str = "") -> list[Entry]:
    offered = [action for _, action in shell.offered()]
    keys = shell.keymap.by_action({action.id for action in offered})
    return [
        Entry(
            action.label + ("..." if action.has_form else ""),
            partial(shell.start, Command(action.id)),
            action.detail,
            keys.get(action.id, ""),
            action.group,
        )
        for action in offered
        if group in ("", action.group)
    ]


def everything(shell: "Shell") -> list[Entry]:
    entries, session = actions(shell), shell.session
    ids = (*SCREENS, "search", "pause", "quit") if session else ("search", "quit")
    labels = {id: BINDINGS[id].label for id in ids}
    if session:
        entries += [Entry(label, run, key=key) for label, key, run in shell.game.commands()]
        labels |= shell.game.labels
    if shell.over_campaign:
        labels["quit"] = "Back to the campaign"
    entries += [
        Entry(label, partial(shell.run, id), key=shell.keymap.shown(id))
        for id, label in labels.items()
    ]
    entries.append(Entry("Keys", partial(_show_keys, shell), "help"))
    if session and session.seat_view().attendance:
        entries.append(Entry("Who is here", lambda: shell.show(session.roll_call())))
    if session and shell.lobby:
        entries.append(Entry("Back to the start screen", shell.leave, "another campaign"))
    return entries


def _show_keys(shell: "Shell") -> None:
    from ctov_tui.ui.pages.rules import TopicPage

    shell.open(TopicPage(shell, shell.game.keys_topic if shell.session else "keys"))
