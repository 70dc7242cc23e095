"""The computer at Blocks of War. It is given one side's view and prompt, and nothing else."""

from ctov_tui.advisor.theater import easy, haphazard, hard
from ctov_tui.advisor.theater.lots import Lots
from ctov_tui.kernel.prompts import Command, Option, Prompt
from ctov_tui.theater.sides import Level
from ctov_tui.theater.view import View

_PLAYERS = {Level.RANDOM: haphazard.answer, Level.EASY: easy.answer, Level.HARD: hard.answer}


def decide(view: View, prompt: Prompt, level: Level, seed: int | str = 0) -> Command:
    """A legal answer to any prompt but a roll. The same arguments give the same answer."""
    target, values = _PLAYERS[level](view, prompt, Lots(f"{seed}/{view.side}/{prompt.id}"))
    return Command(target, prompt.id, values)


def advise(view: View, prompt: Prompt) -> Option | None:
    """The option that Enter takes. It needs no form, and always moves the game on."""
    if not prompt.options:
        return None
    wanted = easy.plain_choice(prompt)
    return next(option for option in prompt.options if option.id == wanted)
