"""The start screen's form for a new theater."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ctov_tui.games.theater import theaters
from ctov_tui.kernel.forms import Questions
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.state import Options

if TYPE_CHECKING:
    from ctov_tui.ui.lobby import Lobby

PERSON = "human"
_OPPONENTS = {
    "easy": ("the computer, easy", "It marches on the nearest city, and never retreats."),
    "hard": (
        "the computer, hard",
        "It masses its attacks, guards its supply, and flies and sails.",
    ),
    "random": ("the computer, random", "It makes any legal move."),
    PERSON: ("another person", 'Take turns at this screen, or choose "Host this table".'),
}
_OPTIONS = {
    "airdrop_response": ("Air meets airdrops", "Aircraft may respond to any drop."),
    "bridge_forfeit": ("Bridges cost a round", "An attack over a bridge loses round 1."),
    "city_saving": ("Cities save PP", "A city keeps the PP that it does not spend."),
    "tie_break": ("Losses break a tie", "With cities level, fewer steps lost in battle wins."),
}


def computer_sides(side: Side, opponent: str) -> dict[Side, Level]:
    return {} if opponent == PERSON else {side.enemy: Level(opponent)}


def ask_theater(questions: Questions) -> Callable[["Lobby"], None]:
    scenarios = {id: theaters.packaged(id) for id in (theaters.GUIDED, *theaters.SCENARIOS)}
    titles = {id: each.title for id, each in scenarios.items()}
    titles[theaters.GUIDED] += " (guided)"
    briefings = {id: " ".join(each.briefing.split()) for id, each in scenarios.items()}
    scenario = scenarios[questions.pick("scenario", "Scenario", titles, hint=briefings, leads=True)]
    opponent = questions.pick(
        "opponent",
        "Opponent",
        {id: label for id, (label, _) in _OPPONENTS.items()},
        hint={id: hint for id, (_, hint) in _OPPONENTS.items()},
    )
    names = {Side.FIRST: scenario.first.name, Side.SECOND: scenario.second.name}
    side = Side.FIRST if opponent == PERSON else questions.pick("side", "Your side", names)
    chosen = {
        id: questions.yes_no(id, label, getattr(scenario.options, id), hint=hint)
        for id, (label, hint) in _OPTIONS.items()
    }

    typed_dice = questions.yes_no("dice", "Type in real dice", False)

    def begin(lobby: "Lobby") -> None:
        computer, options = computer_sides(side, opponent), Options(**chosen)
        state = new_theater(scenario, theaters.tables(), options=options, computer=computer)
        lobby.table = theaters.start(lobby.home, state, typed_dice=typed_dice)

    return begin
