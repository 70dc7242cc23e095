"""The start screen's form for a new campaign."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from attrs import evolve

from ctov_tui.fireteam import rulings
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.solo import NEW_STYLE, ask_style
from ctov_tui.games.fireteam.campaigns import start, start_solo
from ctov_tui.kernel.forms import NAME_LENGTH, Questions

if TYPE_CHECKING:
    from ctov_tui.ui.lobby import Lobby


def _ask_preset(questions: Questions, usual: str) -> rulings.Rulings:
    presets = {"book": rulings.BY_THE_BOOK, "tuned": rulings.TUNED}
    hints = {
        "book": "The book wherever it is clear, and our default rulings where it is not.",
        "tuned": "Promotions, one assist a round, a better Gunner, and First Aid that spares a "
        "check.",
    }
    labels = {"book": "By the book", "tuned": "Tuned"}
    usual_first = {usual: labels[usual]} | labels
    return presets[questions.pick("preset", "Rulings", usual_first, hint=hints, leads=True)]


def ask_solo(questions: Questions) -> Callable[["Lobby"], None]:
    ways = {"tour": "a tour of duty", "free": "any mission that I choose"}
    hints = {
        "tour": "Seven missions against one enemy. The first is short, and teaches the game.",
        "free": "Written or generated, in any order. You can begin a tour later.",
    }
    tour = questions.pick("play", "Play", ways, hint=hints) == "tour"
    chosen = _ask_preset(questions, "tuned")
    style = ask_style(questions, NEW_STYLE)
    hint = "With no, nothing that you do in play can be taken back."
    style = evolve(style, no_undo=not questions.yes_no("undo", "Allow undo", True, hint=hint))

    hint = "A war that your missions change, and that shapes them. The computer moves its armies."
    war = questions.yes_no("war", "With the larger war", False, hint=hint)

    def begin(lobby: "Lobby") -> None:
        lobby.table = start_solo(lobby.home, None, chosen, style, tour=tour, war=war)

    return begin


def ask_campaign(questions: Questions) -> Callable[["Lobby"], None]:

    name = questions.text("name", "Name", limit=NAME_LENGTH, hint='Leave it empty for "Campaign".')
    dice = questions.pick(
        "dice", "Dice", {"program": "the program rolls", "real": "we type in real ones"}
    )
    chosen = rulings.ask_rulings(questions, _ask_preset(questions, "book"))

    def begin(lobby: "Lobby") -> None:
        state = new_campaign(name or "Campaign", chosen)
        lobby.table = start(lobby.home, state, typed_dice=dice == "real")

    return begin
