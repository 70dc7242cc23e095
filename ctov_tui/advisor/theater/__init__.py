"""The computer player of Blocks of War. It is given only one side's view and prompt."""

from ctov_tui.advisor.theater import at_random, easy, hard
from ctov_tui.advisor.theater.chance import SeededChance
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.theater.model.sides import Level
from ctov_tui.theater.views.view import TheaterView

_PLAYERS = {
    Level.PASSIVE: easy.passive_answer,
    Level.RANDOM: at_random.answer,
    Level.EASY: easy.answer,
    Level.HARD: hard.answer,
}


def decide(view: TheaterView, prompt: Prompt, level: Level, seed: int | str = 0) -> Command:
    """A legal answer to any prompt but a roll. The same arguments give the same answer."""
    target, values = _PLAYERS[level](view, prompt, SeededChance(f"{seed}/{view.side}", prompt.id))
    return Command(target, prompt.id, values)


def advise(view: TheaterView, prompt: Prompt) -> Option | None:
    """The option that Enter takes. It needs nothing typed, and always moves the game on."""
    if not prompt.options:
        return None
    wanted = easy.default_choice(prompt)
    return next(option for option in prompt.options if option.id == wanted)
