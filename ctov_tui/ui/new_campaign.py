"""The start screen's form for a new campaign."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ctov_tui.fireteam import rulings
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import start
from ctov_tui.kernel.forms import NAME_LENGTH, Questions

if TYPE_CHECKING:
    from ctov_tui.ui.lobby import Lobby


def ask_campaign(questions: Questions) -> Callable[["Lobby"], None]:

    name = questions.text("name", "Name", limit=NAME_LENGTH, hint='Leave it empty for "Campaign".')
    dice = questions.pick(
        "dice", "Dice", {"program": "the program rolls", "real": "we type in real ones"}
    )
    presets = {"book": rulings.BY_THE_BOOK, "tuned": rulings.TUNED}
    hints = {
        "book": "The book wherever it is clear, and our default rulings where it is not.",
        "tuned": "One assist a round, a Gunner worth having, and First Aid that spares a check.",
    }
    labels = {"book": "By the book", "tuned": "Tuned"}
    preset = questions.pick("preset", "Rulings", labels, hint=hints, leads=True)
    chosen = rulings.ask_rulings(questions, presets[preset])

    def begin(lobby: "Lobby") -> None:
        state = new_campaign(name or "Campaign", chosen)
        lobby.table = start(lobby.home, state, typed_dice=dice == "real")

    return begin
