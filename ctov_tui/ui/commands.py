"""What each of the keymap's commands does, on any screen."""

from typing import TYPE_CHECKING

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.ui.keymap import BINDINGS, GROUPS, PAGES, action_of
from ctov_tui.ui.screens.reader import LogScreen, TopicScreen

if TYPE_CHECKING:
    from ctov_tui.ui.app import CtovApp


def run(app: "CtovApp", id: str) -> None:
    sitting, navigator = app.sitting, app.navigator
    top = navigator.screens[-1]
    if id == "quit" and sitting.over_campaign:
        sitting.close_theater()
    elif id == "quit":
        app.stop()
    elif id == "rules" and not isinstance(top, TopicScreen):
        navigator.open(TopicScreen(top.rule))
    elif id in ("rules", "search", "commands"):
        _open_palette(app, id)
    elif sitting.seated is None or navigator.game is None:
        raise Refusal("Start or open a campaign first.")
    elif id == "pause":
        sitting.seated.pause()
    elif id in PAGES:
        game = navigator.game
        if top.is_for_reading:
            app.pop_screen()
        navigator.open(LogScreen(game.session) if id == "log" else game.page(id))
    elif id in GROUPS:
        if not any(action.group == GROUPS[id] for _, action in sitting.offered()):
            raise Refusal("There is nothing of that kind for you to do now.")
        _open_palette(app, id)
    elif target := action_of(id, {action.id for _, action in sitting.offered()}):
        navigator.start(Command(target))
    else:
        raise Refusal(BINDINGS[id].refusal)


def _open_palette(app: "CtovApp", id: str) -> None:
    # Textual's palette takes 25 ms to import, and the first screen does not need it.
    from ctov_tui.ui import providers
    from ctov_tui.ui.screens.palette import Palette

    title, provider = {
        "rules": ("Rules and setting", providers.RulesProvider),
        "search": ("Rules and setting", providers.RulesProvider),
        "commands": ("Commands", providers.CommandProvider),
        "gear": (BINDINGS["gear"].label, providers.GearProvider),
        "edit": (BINDINGS["edit"].label, providers.EditProvider),
    }[id]
    app.navigator.open(Palette(title, provider))
