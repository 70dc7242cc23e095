"""Plays the engine by chance: any offered answer, any action, any legal values."""

from ctov_tui.kernel.forms import FieldKind
from ctov_tui.kernel.prompts import Command, Roll

TEXTS = ("a [/ b", "\x1b[2J", "Zoë", "中文", "../x", 'say "no"', "Vance", "x,y", "-", "new", "7")
SQUARES = ("team", "allies", "vehicle", "landing")
"""Text fields that none of the TEXTS would do for, and that may be left empty."""


def filled(form_of, command, rng, eagerness=0.35):
    """The command with some fields changed, or None if the form then has a problem."""
    values, index = dict(command.values), 0
    while True:
        form = form_of(Command(command.target, command.prompt, values))
        if index >= len(form.fields):
            return None if form.problem else Command(command.target, command.prompt, values)
        field = form.fields[index]
        index += 1
        if field.kind is FieldKind.TEXT and not field.value and field.id not in SQUARES:
            values[field.id] = rng.choice(TEXTS)
        elif rng.random() > eagerness or field.kind is FieldKind.TEXT:
            continue
        elif field.kind is FieldKind.PICK:
            values[field.id] = rng.choice(field.choices).value
        elif field.kind is FieldKind.MANY:
            values[field.id] = ",".join(c.value for c in field.choices if rng.random() < 0.6)
        else:
            values[field.id] = str(
                rng.randint(
                    max(field.low, -3), min(field.high, field.low + 9) if field.low >= 0 else 3
                )
            )


def random_command(engine, state, seat, rng, meddling=0.15, tried=()):
    """Something that `seat` is offered, or None. Actions not yet `tried` are preferred."""

    def form_of(command):
        return engine.form(state, seat, command)

    prompts = engine.prompts(state, seat)
    if not prompts or rng.random() < meddling:
        actions = engine.actions(state, seat)
        action = rng.choice([each for each in actions if each.id not in tried] or actions)
        if action.id == "end" and rng.random() < 0.8:
            return None
        return filled(form_of, Command(action.id), rng) if action.has_form else Command(action.id)
    prompt = rng.choice(prompts)
    if prompt.dice:
        faces = tuple(tuple(rng.randint(1, 6) for _ in range(each.count)) for each in prompt.dice)
        return Roll(prompt.id, faces)
    option = prompt.options[0] if rng.random() < 0.5 else rng.choice(prompt.options)
    if option.choices:
        return Command(option.id, prompt.id, {"value": rng.choice(option.choices).value})
    command = Command(option.id, prompt.id)
    return filled(form_of, command, rng) if option.has_form else command
