"""Narration, and speaking in character."""

from collections.abc import Callable

from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.fireteam.transition import Effect
from ctov_tui.fireteam.views.subjects import known_subjects
from ctov_tui.kernel.forms import NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.seats import ONLOOKER, Seat
from ctov_tui.kernel.words import name_key

_SOMEONE_ELSE = "(someone else)"


def ask_narration(questions: Questions) -> Effect:
    text = questions.text("text", "What happens", limit=PROSE_LENGTH, required=True)
    secret = questions.yes_no("secret", "Only a note to myself")
    return lambda game: game.log("Narrated", text, secret=secret)


def ask_speech(
    state: Campaign, seat: Seat, memory: Callable[[], Memory], questions: Questions
) -> Effect:
    """A player speaks as their own Soldiers. The Commander may speak as anyone."""
    typed = questions.text("text", "Words", limit=PROSE_LENGTH, required=True)
    # A line break would let a player's words pass for a line of the log.
    text = typed if seat.commands else " ".join(typed.split())
    speakers = names(each for each in state.on_the_mission if seat.speaks_for(each.seat))
    hidden: list[str] = []
    if seat.commands:
        people = state.mission.people if state.mission else ()
        known = [each.name for each in known_subjects(memory(), ONLOOKER, Part.PEOPLE)]
        hidden = [each.name for each in people if each.hidden and each.name not in known]
        others = {f"person {name_key(name)}": name for name in (*(p.name for p in people), *known)}
        speakers = speakers | others | {_SOMEONE_ELSE: "someone else"}
    own = [each.id for each in state.present if each.seat == seat.id]
    persons = [id for id in speakers if id.startswith("person ")]
    usual = next(iter(persons + own if state.progress.briefed else own + persons), None)
    who = questions.pick("who", "Said by", speakers, usual)
    name = speakers[who]
    if who == _SOMEONE_ELSE:
        name = questions.text("name", "  Called", limit=NAME_LENGTH, required=True)
    elif name in hidden:
        questions.note(f"{name} is hidden on the Hub. The players will read the name.")
    return lambda game: game.log("Spoke", f'{name}: "{text}"')
