"""The state machine: prompts out, commands in."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import evolve

from ctov_tui.fireteam import phases, solo
from ctov_tui.fireteam.actions import actions
from ctov_tui.fireteam.campaign.downtime import WarRoom
from ctov_tui.fireteam.campaign.war_room import Front, Generator, MissionFile, war_room
from ctov_tui.fireteam.checks.secret_check import secret_asks
from ctov_tui.fireteam.combat.rounds import Rounds, stop_hurrying
from ctov_tui.fireteam.commander.requests import request_asks
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.rulings import BY_THE_BOOK, Rulings
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.fireteam.views import pages
from ctov_tui.fireteam.views.view import FireteamView, known_mission, view
from ctov_tui.kernel.engine import STALE, Applied
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.offers import find_offer
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Action, Command, Prompt, Roll
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.words import listing

MOST_STEPS = 10_000
_PAGES = {"hub": pages.hub_page, "team": pages.team_page}


def new_campaign(
    name: str,
    rulings: Rulings = BY_THE_BOOK,
    mission: Mission | None = None,
    *,
    team: bool = False,
    alone: bool = False,
) -> Campaign:
    """With a `mission` it begins there, with a ready team. `alone` is solo play."""
    game = Transition(Campaign(name, rulings, stack=(phases.Base(),)))
    if team or mission:
        phases.fill_team(game)
    if alone:
        solo.begin(game, at_console=True)
    if mission:
        phases.take_mission(game, mission)
    game.push(phases.Boundaries())
    return game.state


class Fireteam:
    """`shelf` gives the written missions, or why one is unusable; `players`, seat names by id."""

    def __init__(
        self,
        shelf: Callable[[], Sequence[MissionFile | str]] = tuple,
        players: Callable[[], Mapping[str, str]] = dict,
        generate: Generator | None = None,
    ) -> None:
        self.shelf = shelf
        self.players = players
        self.generate = generate
        self.front: Callable[[Campaign], Front | None] = lambda state: None
        self._asked: tuple[Campaign | None, dict[Seat, list[Ask]]] = (None, {})

    def asks(self, state: Campaign, seat: Seat) -> list[Ask]:
        # One state is asked about many times: by each screen, and again when the answer comes.
        # The war room also shows files, which change while the state does not.
        if self._asked[0] is not state or isinstance(state.stack[-1], WarRoom):
            self._asked = (state, {})
        by_seat = self._asked[1]
        if seat not in by_seat:
            by_seat[seat] = self._solo(state, seat) if state.solo else self._own(state, seat)
        return by_seat[seat]

    def _own(self, state: Campaign, seat: Seat) -> list[Ask]:
        return [ask for ask in self._open(state, seat) if seat.speaks_for(ask.seat)]

    def _solo(self, state: Campaign, seat: Seat) -> list[Ask]:
        seat = solo.directing(seat)
        own = [a for a in self._open(state, seat) if seat.speaks_for(a.seat) or a.kind == "choice"]
        commanders = self.asks(state, COMMANDER) if seat.wards else ()
        return solo.redirected(state, seat, own, commanders)

    def _actions(self, state: Campaign, seat: Seat) -> Iterator[Offer]:
        seat = solo.directing(seat) if state.solo else seat
        yield from actions(state, seat, self.players())
        yield from solo.solo_actions(state, seat)

    def _open(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        if seat.role is Role.SPECTATOR:
            return
        top = state.stack[-1]
        if seat.commands:
            yield from secret_asks(state)
            if top.interruptible:
                yield from request_asks(state)
            if isinstance(top, WarRoom):
                yield war_room(state, self.shelf(), self.generate, self.front(state))
        asks = list(top.asks(state, seat))
        if seat.commands and isinstance(top, phases.Base | phases.Briefing):
            asks = [self._with_latecomers(state, ask) for ask in asks]
        yield from asks
        if seat.id in self._soldierless(state) and all(each.kind != "own-soldier" for each in asks):
            yield from phases.own_soldier(state, seat)
        if seat.commands and not top.interruptible:
            yield from request_asks(state)

    def _soldierless(self, state: Campaign) -> dict[str, str]:
        seats = {soldier.seat for soldier in state.team}
        return {id: name for id, name in self.players().items() if id not in seats}

    def _with_latecomers(self, state: Campaign, ask: Ask) -> Ask:
        names = listing(self._soldierless(state).values())
        return evolve(ask, lines=[*ask.lines, f"No Soldier yet: {names}."]) if names else ask

    def prompts(self, state: Campaign, seat: Seat) -> tuple[Prompt, ...]:
        mission = known_mission(state, seat)
        tips = mission.tips if mission else {}
        prompts = []
        for ask in self.asks(state, seat):
            prompt = ask.prompt(state.step)
            if ask.kind in tips and ask.kind not in state.progress.taught:
                prompt = evolve(prompt, tips=(*prompt.tips, tips[ask.kind]))
            prompts.append(prompt)
        return tuple(prompts)

    def pending_roll(self, state: Campaign) -> Prompt | None:
        return next(
            (ask.prompt(state.step) for ask in self.asks(state, COMMANDER) if ask.dice), None
        )

    def awaited(self, state: Campaign) -> tuple[str, ...]:
        asks = self.asks(state, COMMANDER)
        return tuple(dict.fromkeys(ask.seat for ask in asks if not ask.optional and not ask.secret))

    def with_boundaries(self, state: Campaign, source: Campaign) -> Campaign:
        return evolve(state, boundaries=source.boundaries)

    def actions(self, state: Campaign, seat: Seat) -> tuple[Action, ...]:
        return tuple(offer.action() for offer in self._actions(state, seat))

    def view(self, state: Campaign, seat: Seat) -> FireteamView:
        return view(state, seat)

    def page(self, state: Campaign, seat: Seat, name: str) -> tuple[Section, ...]:
        return _PAGES[name](state, solo.directing(seat) if state.solo else seat)

    def form(self, state: Campaign, seat: Seat, command: Command) -> Form:
        ask, offer = self._offered(state, seat, command)
        return offer.preview(command.values, ask.rule if ask else "")

    def apply(self, state: Campaign, seat: Seat, command: Command | Roll) -> Applied[Campaign]:
        game = Transition(state)
        ask: Ask | None
        if isinstance(command, Roll):
            ask = self._ask(state, seat, command.prompt)
            ask.roll(game, command.faces)
            label = f"Roll: {ask.title}"
        else:
            ask, offer = self._offered(state, seat, command)
            if ask and seat.commands and not offer.dial and ask.seat in (players := self.players()):
                game.log(
                    "AnsweredFor", f"The Commander answers for {players[ask.seat]}.", Tone.ASIDE
                )
            offer.take(game, command.values)
            label = offer.label
            if ask and not ask.title.endswith("?"):
                label = f"{ask.title}: {label}"
            if ask and not offer.dial:
                self._answered(game, ask)
        same_question = game.same_question or game.state.stack is state.stack
        before = game.state.stack
        _settle(game)
        if not same_question or game.state.stack is not before:
            game.state = evolve(game.state, step=state.step + 1)
        return Applied(game.state, tuple(game.events), label, game.revealed, game.anonymous)

    def _answered(self, game: Transition, ask: Ask) -> None:
        state = game.state
        if (
            state.mission
            and ask.kind in state.mission.tips
            and ask.kind not in state.progress.taught
        ):
            game.progress = evolve(game.progress, taught=(*state.progress.taught, ask.kind))
        rounds = state.frame(Rounds)
        if rounds and rounds.hurrying and ask.kind != "evac-round":
            stop_hurrying(game)

    def _ask(self, state: Campaign, seat: Seat, id: str) -> Ask:
        for ask in self.asks(state, seat):
            if ask.id(state.step) == id:
                return ask
        raise Refusal(STALE)

    def _offered(self, state: Campaign, seat: Seat, command: Command) -> tuple[Ask | None, Offer]:
        if not command.prompt:
            return None, find_offer(self._actions(state, seat), command.target)
        ask = self._ask(state, seat, command.prompt)
        return ask, find_offer(ask.offers, command.target)


def _settle(game: Transition) -> None:
    """Run on until somebody has to decide or roll."""
    team, casualties = game.state.team, game.state.casualties
    for _ in range(MOST_STEPS):
        state = game.state
        top = state.stack[-1]
        if state.team is not team:
            team, casualties = state.team, state.casualties
        if (state.evac is None) == bool(casualties):
            game.state = evolve(game.state, evac=Evacuation() if casualties else None)
        elif getattr(top, "reports", False) and state.stack[-2].is_obsolete(state):
            game.state = evolve(game.state, stack=state.stack[:-2])
        elif top.is_obsolete(state):
            game.pop()
        elif state.solo and solo.keep_order(game):
            continue
        elif top.interruptible and casualties:
            game.push(Rounds())
        elif not top.advance(game):
            return
    raise Refusal("The mission's scenes go round in a circle here. Leave the script, or mend it.")
