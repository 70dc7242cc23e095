"""How a prompt's options are named and keyed."""

from itertools import count

from ctov_tui.kernel.prompts import Action, Option, Prompt

Question = tuple[str, str]


def question(prompt: Prompt) -> Question:
    """What stays the same about a prompt while other things happen around it."""
    return prompt.kind, prompt.id.split(".", 2)[-1]


def shortcuts(prompt: Prompt) -> dict[str, Option]:
    numbers = map(str, count(1))
    keyed = {each.key or next(numbers): each for each in prompt.options if not each.choices}
    return {key: option for key, option in keyed.items() if len(key) == 1}


def label_of(offered: Option | Action) -> str:
    """Three dots say that it opens a form."""
    return f"{offered.label}..." if offered.has_form else offered.label


def dial_text(option: Option) -> str:
    return next(choice.label for choice in option.choices if choice.value == option.value)
