"""The keys that a theater has, and those that it has not."""

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.keymap import BINDINGS, Keymap
from ctov_tui.ui.text import Hints

_ROLE_PLAYING = ("check", "fight", "narrate", "gear", "edit", "lab", "idea", "theater")


def refuse_role_playing(command: str, keymap: Keymap) -> None:
    if command in _ROLE_PLAYING:
        name, legend = BINDINGS[command].short, keymap.shown("legend")
        raise Refusal(f"{name} is for the role-playing game. {legend} lists the map's keys.")


def map_hints(view: TheaterView, keymap: Keymap, *, moving: bool, attendance: bool) -> Hints:
    """As few as fit the least window, with the footer's last four."""
    war = [(keymap.shown("hub"), "War")]
    review = [(keymap.shown("battle"), "Review")] if view.happenings else war
    first = [("Tab", "Next")] if moving else keymap.hints("log")
    first += keymap.hints("battle") if view.battles else review
    at_war = view.playing and view.phase is not Phase.OVER
    rest = [*(["supply", "undo"] if at_war else []), *(["talk"] if attendance else []), "legend"]
    return first + keymap.hints(*rest)
