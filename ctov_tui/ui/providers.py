"""What the command palette lists: commands, one group of them, or the rules."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.content.reference import search
from ctov_tui.kernel.prompts import Command
from ctov_tui.ui.keymap import BINDINGS, GROUPS, PAGES
from ctov_tui.ui.screens.palette import Entry, EntryProvider
from ctov_tui.ui.screens.reader import TopicScreen
from ctov_tui.ui.wording.options import label_of


class ActionProvider(EntryProvider):
    """What the seat may do unasked."""

    GROUP = ""

    def entries(self) -> Iterator[Entry]:
        offered = [action for _, action in self.ctov.sitting.offered()]
        keys = self.ctov.keymap.by_action({action.id for action in offered})
        for action in offered:
            if self.GROUP in ("", action.group):
                start = partial(self.ctov.navigator.start, Command(action.id))
                key = keys.get(action.id, "")
                yield Entry(label_of(action), start, action.detail, key, action.group)


class GearProvider(ActionProvider):
    GROUP = GROUPS["gear"]


class EditProvider(ActionProvider):
    GROUP = GROUPS["edit"]


class CommandProvider(ActionProvider):
    """Every action, and then the commands that belong to the screen."""

    def entries(self) -> Iterator[Entry]:
        yield from super().entries()
        app = self.ctov
        sitting, navigator, game = app.sitting, app.navigator, app.navigator.game
        ids = (*PAGES, "search", "pause", "quit") if game else ("search", "quit")
        labels = {id: BINDINGS[id].label for id in ids}
        if game:
            for id, deed in game.own_commands().items():
                yield Entry(BINDINGS[id].label, deed, key=app.keymap.shown(id))
            labels |= game.COMMAND_LABELS
        if sitting.over_campaign:
            labels["quit"] = "Back to the campaign"
        for id, label in labels.items():
            yield Entry(label, partial(app.run_command, id), key=app.keymap.shown(id))
        topic = game.KEYS_TOPIC if game else "keys"
        yield Entry("Keys", lambda: navigator.open(TopicScreen(topic)), "help")
        if game and game.session.seat_view().attendance:
            yield Entry("Who is here", lambda: navigator.show_reply(game.session.roll_call()))
        if game and sitting.lobby:
            yield Entry("Back to the start screen", sitting.leave, "another campaign")


class RulesProvider(EntryProvider):
    def find(self, query: str) -> list[Entry]:
        return [Entry(t.title, partial(self._read, t.id), t.group) for t in search(query)]

    def _read(self, id: str) -> None:
        self.ctov.navigator.open(TopicScreen(id))
