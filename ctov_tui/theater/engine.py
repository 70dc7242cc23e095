"""The engine of Blocks of War: what each seat is asked, and what its answer does."""

from attrs import evolve

from ctov_tui.kernel.engine import STALE, Applied
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.offers import find_offer
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Action, Command, Prompt, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Seat
from ctov_tui.theater.model.sides import SIDES, Side, side_of
from ctov_tui.theater.model.state import Force, Phase, Theater
from ctov_tui.theater.rules import turn
from ctov_tui.theater.rules.orders import explain_refusal
from ctov_tui.theater.transition import Ask, Offer, TheaterTransition
from ctov_tui.theater.views.pages import PAGES
from ctov_tui.theater.views.view import TheaterView, view


class BlocksOfWar:
    def __init__(self) -> None:
        self._asked: tuple[Theater | None, dict[Side | None, Ask | None]] = (None, {})

    def _ask(self, state: Theater, side: Side | None) -> Ask | None:
        """The secret question for `side`. For None, the question that both sides watch."""
        # Cached, since each screen asks about the same state, and so does the command that follows.
        cached_state, asks = self._asked
        if cached_state is not state:
            asks = {}
            self._asked = (state, asks)
        if side not in asks:
            asks[side] = turn.secret_ask(state, side) if side else turn.shared_ask(state)
        return asks[side]

    def _ask_of_seat(self, state: Theater, seat: Seat) -> Ask | None:
        """What this seat may answer. Either side may roll initiative; the Commander, any dice."""
        side = side_of(seat)
        if (ask := self._ask(state, None)) is None:
            return self._ask(state, side) if side else None
        mine = side is not None and (ask.seat == side or state.phase is Phase.INITIATIVE)
        return ask if mine or (seat.commands and ask.dice) else None

    def _prompt_number(self, state: Theater, ask: Ask) -> int:
        return state.step if ask.dice else state.forces[Side(ask.seat)].answers

    def prompts(self, state: Theater, seat: Seat) -> tuple[Prompt, ...]:
        if (ask := self._ask_of_seat(state, seat)) is None:
            return ()
        prompt, tip = ask.prompt(self._prompt_number(state, ask)), state.terms.tips.get(ask.kind)
        if tip and not ask.dice and ask.kind not in state.forces[Side(ask.seat)].tips_shown:
            prompt = evolve(prompt, tips=(tip,))
        return (prompt,)

    def pending_roll(self, state: Theater) -> Prompt | None:
        ask = self._ask(state, None)
        return ask.prompt(state.step) if ask and ask.dice else None

    def awaited(self, state: Theater) -> tuple[str, ...]:
        ask = self._ask(state, None)
        return (ask.seat,) if ask else tuple(side.value for side in state.waiting)

    def actions(self, state: Theater, seat: Seat) -> tuple[Action, ...]:
        return tuple(offer.action() for offer in _actions(state, side_of(seat)))

    def view(self, state: Theater, seat: Seat) -> TheaterView:
        return view(state, side_of(seat))

    def spends(self, before: Theater, after: Theater) -> bool:
        def points(force: Force) -> int:
            return sum(force.city_pp.values()) + sum(force.resource_pp.values())

        return any(points(after.forces[side]) < points(was) for side, was in before.forces.items())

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
        game = TheaterTransition(state)
        if isinstance(command, Roll):
            ask = self._answering(state, seat, command.prompt)
            ask.roll(game, command.faces)
            game.state = evolve(game.state, step=state.step + 1)
            label, game.revealed = f"Roll: {ask.title}", True
        elif command.prompt:
            label = self._decide(game, self._answering(state, seat, command.prompt), command)
        else:
            find_offer(_actions(state, side_of(seat)), command.target).take(game, command.values)
            label = "A setting"
        turn.settle(game)
        # In a battle the enemy watches every choice.
        revealed = game.revealed or (state.phase is Phase.BATTLES and bool(command.prompt))
        return Applied(game.state, tuple(game.events), label, revealed)

    def with_preparation(self, state: Theater, source: Theater) -> Theater:
        return state

    def with_boundaries(self, state: Theater, source: Theater) -> Theater:
        """A theater has no content boundaries to carry over from `source`."""
        return state

    def _decide(self, game: TheaterTransition, ask: Ask, command: Command) -> str:
        """Take the chosen option. Returns a label for the journal, which gives no secret away."""
        state, offer = game.state, find_offer(ask.offers, command.target)
        side = Side(ask.seat)
        try:
            offer.take(game, command.values)
        except Refusal:
            explain_refusal(state, side, command.values)
            raise
        force = game.force(side)
        if ask.kind in state.terms.tips and ask.kind not in force.tips_shown:
            force = evolve(force, tips_shown=(*force.tips_shown, ask.kind))
        game.put_force(side, evolve(force, answers=force.answers + 1))
        return f"{game.name(side)}: {ask.kind}"

    def _answering(self, state: Theater, seat: Seat, id: str) -> Ask:
        ask = self._ask_of_seat(state, seat)
        if ask is None or ask.id(self._prompt_number(state, ask)) != id:
            raise Refusal(STALE)
        return ask


def with_own_orders(state: Theater, source: Theater, seat: Seat) -> Theater:
    """`state`, with one side's secret orders as they are in `source`, of the same phase."""
    side = Side(seat.id)
    waiting = (each for each in SIDES if each in (source if each is side else state).waiting)
    forces = {**state.forces, side: source.forces[side]}
    return evolve(state, forces=forces, waiting=tuple(waiting))


def _actions(state: Theater, side: Side | None) -> list[Offer]:
    if side is None or state.phase is Phase.OVER:
        return []
    automatic = state.forces[side].automatic_hits
    label = "Choose where hits fall" if automatic else "Take hits without being asked"

    def switch(game: TheaterTransition) -> None:
        force = game.force(side)
        game.put_force(side, evolve(force, automatic_hits=not automatic, answers=force.answers + 1))
        game.tell(side, "HitsSwitched", f"{label}, from now on.", Tone.ASIDE)

    return [Offer("automatic-hits", label, switch, group="Battle", rule="war-battle")]
