"""Ways to look at a `Game`: what a seat is offered, what a form shows, and what was logged."""

from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import Game


def at_base(**arguments):
    """A ready team with no mission."""
    return Game(afield=False, **arguments).do("cancel")


def actions(game, seat=COMMANDER):
    return {action.id for action in game.engine.actions(game.state, seat)}


def form(game, action, seat=COMMANDER, **values):
    return game.engine.form(game.state, seat, Command(action, values=values))


def option_form(game, option, seat=COMMANDER, **values):
    return game.engine.form(game.state, seat, Command(option, game.prompt(seat).id, values))


def defaults(shown):
    return {field.id: field.value for field in shown.fields}


def choices(shown, id):
    return [choice.value for field in shown.fields if field.id == id for choice in field.choices]


def items(gear):
    return [piece.item.id for piece in gear]


def logged(game):
    """The kinds of event since this was last called."""
    kinds = [event.kind for event in game.events]
    game.events.clear()
    return kinds


def events_of(transition):
    """For a test that calls a rule directly, and not through the engine."""
    return list(transition.worded_events())
