"""The computer plays the theater's turn for both sides, and the team is told what came of it."""

from attrs import evolve

from ctov_tui.advisor.theater import decide
from ctov_tui.games.theater.theaters import TheaterTable
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.words import count, listing
from ctov_tui.table.turn import Turn
from ctov_tui.theater.model.sides import SEATS, SIDES, Level, Side
from ctov_tui.theater.model.state import Mark, Phase, Theater
from ctov_tui.theater.rules.victory import city_count, tally
from ctov_tui.theater.transition import TheaterTransition
from ctov_tui.theater.views.view import TheaterView


def own_side(state: Theater) -> Side:
    """The side that the team fights for."""
    return next((side for side in SIDES if side not in state.computer), Side.FIRST)


def answer_one(turn: Turn[Theater, TheaterView]) -> None:
    """The computer answers the next question, for whichever side it is put to."""
    state, engine = turn.state, turn.table.engine
    if roll := engine.pending_roll(state):
        turn.roll(roll)
        return
    side = Side(engine.awaited(state)[0])
    (prompt,), level = engine.prompts(state, SEATS[side]), state.computer.get(side, Level.HARD)
    turn.apply(SEATS[side], decide(engine.view(state, SEATS[side]), prompt, level, state.step))


def play_turn(table: TheaterTable) -> list[Event]:
    """All of it is one write. Returns the dispatch."""
    before, side, turn = table.state, own_side(table.state), Turn(table)
    while turn.state.turn == before.turn and turn.state.phase is not Phase.OVER:
        answer_one(turn)
    turn.play_automatic_steps()
    game = TheaterTransition(evolve(turn.state, turns_owed=max(0, before.turns_owed - 1)))
    # Moving has cleared the marks, and the team has yet to see its latest.
    missions = [each for each in before.forces[side].happenings if each.mark is Mark.MISSION]
    for each in missions[-1:]:
        if each not in game.force(side).happenings:
            game.mark(each.mark, each.hex, each.text, (side,))
    turn.state, turn.label, turn.final = game.state, "The computer's turn", True
    turn.finish(SEATS[side])
    battles = sum(each.kind == "BattleEnded" for each in turn.events)
    return [
        Event("WarDispatch", f"Dispatch from the front, turn {before.turn}", Tone.HEADING),
        Event("Narrated", " ".join(_what_changed(before, turn.state, battles))),
    ]


def _what_changed(before: Theater, after: Theater, battles: int) -> list[str]:
    names, told = after.terms.names, []
    for side in SIDES:
        held = (hex for hex, holder in after.control.items() if holder is side)
        places = (after.map.settlements[h] for h in held if before.control.get(h) is not side)
        taken = [each.name if each.value else f"the town of {each.name}" for each in places]
        told += [f"{names[side]} takes {listing(taken)}."] if taken else []
    if battles:
        lost = {side: after.forces[side].lost - before.forces[side].lost for side in SIDES}
        told.append(f"Steps lost in {count(battles, 'battle')}: {tally(names, lost)}.")
    return [*(told or ["The armies move, and do not meet."]), situation(after)]


def verdict(state: Theater) -> str:
    """For the team, once the war is over."""
    side = own_side(state)
    did = {side: "has won", side.enemy: "has lost", None: "has neither won nor lost"}[state.winner]
    return f"{state.terms.names[side]} {did} its war, and the team is going home."


def situation(state: Theater) -> str:
    names, score = state.terms.names, city_count(state)
    cities = tally(names, score.held)
    if state.phase is Phase.OVER:
        outcome = f"{names[state.winner]} won" if state.winner else "a draw"
        if state.winner and score.tied:
            outcome += ", by losing fewer steps"
        return f"The war is over: {outcome}. Cities: {cities}."
    return f"The war, turn {state.turn} of {state.terms.turns}. Cities: {cities}."
