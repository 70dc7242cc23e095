"""The state machine: prompts out, commands in."""

from attrs import evolve

from ctov_tui.kernel.engine import STALE, Applied
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.offers import find_offer
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Action, Command, Prompt, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Seat
from ctov_tui.theater import turn
from ctov_tui.theater.orders import explain_refusal
from ctov_tui.theater.pages import PAGES
from ctov_tui.theater.play import Ask, Offer, Play
from ctov_tui.theater.sides import Side, side_of
from ctov_tui.theater.state import Phase, Theater
from ctov_tui.theater.view import View, view


class BlocksOfWar:
    def __init__(self) -> None:
        self._asked: tuple[Theater | None, dict[Side | None, Ask | None]] = (None, {})

    def _ask(self, state: Theater, side: Side | None) -> Ask | None:
        """A side's secret question or, for None, the one that both sides watch."""
        # One state is asked about many times: by each screen, and again when the answer comes.
        known, asks = self._asked
        if known is not state:
            asks = {}
            self._asked = (state, asks)
        if side not in asks:
            asks[side] = turn.secret_ask(state, side) if side else turn.shared_ask(state)
        return asks[side]

    def _open(self, state: Theater, seat: Seat) -> Ask | None:
        side = side_of(seat)
        if (ask := self._ask(state, None)) is None:
            return self._ask(state, side) if side else None
        mine = side is not None and (ask.seat == side or state.phase is Phase.INITIATIVE)
        return ask if mine or (seat.commands and ask.dice) else None

    def _number(self, state: Theater, ask: Ask) -> int:
        return state.step if ask.dice else state.forces[Side(ask.seat)].answers

    def prompts(self, state: Theater, seat: Seat) -> tuple[Prompt, ...]:
        if (ask := self._open(state, seat)) is None:
            return ()
        prompt, tip = ask.prompt(self._number(state, ask)), state.terms.tips.get(ask.kind)
        if tip and not ask.dice and ask.kind not in state.forces[Side(ask.seat)].taught:
            prompt = evolve(prompt, lines=(*prompt.lines, f"Tip: {tip}"))
        return (prompt,)

    def pending_roll(self, state: Theater) -> Prompt | None:
        ask = self._ask(state, None)
        return ask.prompt(state.step) if ask and ask.dice else None

    def awaited(self, state: Theater) -> tuple[str, ...]:
        ask = self._ask(state, None)
        return (ask.seat,) if ask else tuple(side.value for side in state.waiting)

    def actions(self, state: Theater, seat: Seat) -> tuple[Action, ...]:
        return tuple(offer.action() for offer in _actions(state, side_of(seat)))

    def view(self, state: Theater, seat: Seat) -> View:
        return view(state, side_of(seat))

    def page(self, state: Theater, seat: Seat, name: str) -> tuple[Section, ...]:
        return PAGES[name](self.view(state, seat))

    def form(self, state: Theater, seat: Seat, command: Command) -> Form:
        if not command.prompt:
            return find_offer(_actions(state, side_of(seat)), command.target).preview(
                command.values
            )
        ask = self._answering(state, seat, command.prompt)
        return find_offer(ask.offers, command.target).preview(command.values, ask.rule)

    def apply(self, state: Theater, seat: Seat, command: Command | Roll) -> Applied[Theater]:
        play = Play(state)
        if isinstance(command, Roll):
            ask = self._answering(state, seat, command.prompt)
            ask.roll(play, command.faces)
            play.set(step=state.step + 1)
            label, play.revealed = f"Roll: {ask.title}", True
        elif command.prompt:
            label = self._decide(play, self._answering(state, seat, command.prompt), command)
        else:
            find_offer(_actions(state, side_of(seat)), command.target).take(play, command.values)
            label = "A setting"
        turn.settle(play)
        # In a battle the enemy watches every choice.
        revealed = play.revealed or (state.phase is Phase.BATTLES and bool(command.prompt))
        return Applied(play.state, tuple(play.events), label, revealed)

    def with_boundaries(self, state: Theater, source: Theater) -> Theater:
        """A theater keeps none."""
        return state

    def _decide(self, play: Play, ask: Ask, command: Command) -> str:
        state, offer = play.state, find_offer(ask.offers, command.target)
        side = Side(ask.seat)
        try:
            offer.take(play, command.values)
        except Refusal:
            explain_refusal(state, side, command.values)
            raise
        force = state.forces[side]
        learned = ask.kind in state.terms.tips and ask.kind not in force.taught
        play.update(side, answers=force.answers + 1, taught=force.taught + (ask.kind,) * learned)
        return f"{play.name(side)}: {ask.kind}"

    def _answering(self, state: Theater, seat: Seat, id: str) -> Ask:
        ask = self._open(state, seat)
        if ask is None or ask.id(self._number(state, ask)) != id:
            raise Refusal(STALE)
        return ask


def _actions(state: Theater, side: Side | None) -> list[Offer]:
    if side is None or state.phase is Phase.OVER:
        return []
    automatic = state.forces[side].automatic_hits
    label = "Choose where hits fall" if automatic else "Take hits without being asked"

    def switch(play: Play) -> None:
        play.update(side, automatic_hits=not automatic, answers=state.forces[side].answers + 1)
        play.tell(side, "HitsSwitched", f"{label}, from now on.", Tone.ASIDE)

    return [Offer("automatic-hits", label, switch, group="Battle", rule="war-battle")]
