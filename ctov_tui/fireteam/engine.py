"""The Cost of Victory as a state machine: it gives prompts, and applies the answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ctov_tui.fireteam import phases, solo
from ctov_tui.fireteam.actions import actions
from ctov_tui.fireteam.battlefield.deployment import place_team, team_has_changed
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.campaign.downtime import WarRoom
from ctov_tui.fireteam.campaign.war_room import MissionFile, MissionGenerator, war_room
from ctov_tui.fireteam.casualties.after_a_loss import follow_a_loss
from ctov_tui.fireteam.checks.secret_check import secret_asks
from ctov_tui.fireteam.checks.standing_orders import with_dice_as_ordered
from ctov_tui.fireteam.combat.phases import begin_bleeding_out, change_phase
from ctov_tui.fireteam.combat.rounds import MED_EVAC_ROUND, PhaseInRounds, stop_auto_advance
from ctov_tui.fireteam.commander.edit_homebrew import homebrew_actions
from ctov_tui.fireteam.commander.preparation import draft_actions, prepare_offer
from ctov_tui.fireteam.commander.requests import request_asks
from ctov_tui.fireteam.homebrew.in_use import adopt_what_is_new
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign
from ctov_tui.fireteam.model.catalog import Catalog
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.front import NO_FRONT, Front
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.tour import SoloStyle
from ctov_tui.fireteam.rulings import BY_THE_BOOK, Rulings
from ctov_tui.fireteam.soldiers.spending import spent_anything
from ctov_tui.fireteam.tour.taskings import TourMissions, begin_offer, tour_room
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.fireteam.views import by_name
from ctov_tui.fireteam.views.view import FireteamView, SharedParts, known_mission
from ctov_tui.kernel.engine import STALE, Applied
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.offers import find_offer
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Action, Command, Prompt, Roll
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.words import listing

MOST_STEPS = 10_000
"""That one command can set going. More means that a mission's scenes go round in a circle."""


def new_campaign(
    name: str,
    rulings: Rulings = BY_THE_BOOK,
    mission: Mission | None = None,
    *,
    team: bool = False,
    alone: bool = False,
    style: SoloStyle = solo.NEW_STYLE,
    salt: int = 0,
) -> Campaign:
    """With a `mission` it begins there, with a ready team. `alone` is solo play."""
    game = Transition(Campaign(name, rulings, solo=alone, stack=(phases.Base(),), salt=salt))
    if team or mission:
        phases.fill_team(game)
    if alone:
        solo.begin(game, at_console=True, style=style)
    if mission:
        phases.take_mission(game, mission)
    game.push(phases.Boundaries())
    return game.state


class Fireteam:
    """What it cannot find in the state, it gets from these functions.

    Args:
        shelf: The written missions, and a line for each file that cannot be used.
        players: The name of each player's seat, by its id.
        generate: Makes up a mission.
        library: The homebrew that files define.
    """

    def __init__(
        self,
        shelf: Callable[[], Sequence[MissionFile | str]] = tuple,
        players: Callable[[], Mapping[str, str]] = dict,
        generate: MissionGenerator | None = None,
        library: Callable[[], Catalog] | None = None,
    ) -> None:
        self.shelf = shelf
        self.players = players
        self.generate = generate
        self.library = library
        self.front: Callable[[Campaign], Front] = lambda state: NO_FRONT
        """What the campaign's theater asks of the team, if it has a theater."""
        self.memory: Callable[[], Memory] = Memory
        """What the records that it has handed out add up to."""
        self.editable: Callable[[], Sequence[MissionFile]] = tuple
        """The mission files that can be opened as drafts, unfinished ones included."""
        self.tour_missions: Callable[[], TourMissions] | None = None
        self._viewed: tuple[Campaign | None, SharedParts] = (None, {})
        self._asked_about: Campaign | None = None
        self._asks: dict[str, tuple[Seat, list[Ask]]] = {}

    def asks(self, state: Campaign, seat: Seat) -> list[Ask]:
        """What `seat` may answer now, the most pressing first."""
        # Each screen asks about one state, and so does the answer when it comes, so it is cached.
        # The war room is not, since it shows files, which change while the state does not.
        if self._asked_about is not state or type(state.stack[-1]) is WarRoom:
            self._asked_about, self._asks = state, {}
        cache = self._asks
        cached = cache.get(seat.id)
        if cached and (cached[0] is seat or cached[0] == seat):
            return cached[1]
        state = self._with_library(state)
        if state.solo:
            asks = self._solo_asks(state, seat)
        elif seat.commands:
            asks = self._commanders_asks(state, seat)
        else:
            asks = [ask for ask in self._open_asks(state, seat) if seat.speaks_for(ask.seat)]
        cache[seat.id] = (seat, asks)
        return asks

    def _with_library(self, state: Campaign) -> Campaign:
        """For building offers, so that forms list the files' homebrew beside the campaign's."""
        library = self.library() if self.library else None
        return evolve(state, homebrew=state.homebrew.plus(library)) if library else state

    def _solo_asks(self, state: Campaign, seat: Seat) -> list[Ask]:
        seat = solo.directing(state, seat)
        asks = self._open_asks(state, seat)
        own = [ask for ask in asks if seat.speaks_for(ask.seat) or ask.kind == "choice"]
        commanders = self._solo_asks(state, COMMANDER) if seat.wards else ()
        return solo.redirected(state, seat, own, commanders)

    def _open_asks(self, state: Campaign, seat: Seat) -> list[Ask]:
        """Everything that is being asked, of anyone, with the answers that `seat` would have."""
        if seat.commands:
            return self._commanders_asks(state, seat)
        if seat.role is Role.SPECTATOR:
            return []
        asks = list(state.stack[-1].asks(state, seat))
        if seat.id in self._soldierless(state) and all(each.kind != "own-soldier" for each in asks):
            asks += phases.own_soldier(state, seat)
        return asks

    def _commanders_asks(self, state: Campaign, seat: Seat) -> list[Ask]:
        top = state.stack[-1]
        asks = list(top.asks(state, seat))
        if type(top) is WarRoom:
            asks.append(self._war_room(state))
        elif not state.progress.begun and isinstance(top, phases.Base | phases.Briefing):
            asks = [self._with_latecomers(state, ask) for ask in asks]
            if isinstance(top, phases.Base):
                prepare = prepare_offer(state, self.editable, self.generate, self.memory)
                asks = [evolve(ask, offers=[*ask.offers, prepare]) for ask in asks]
        if state.requests:
            # A player's request waits until whatever is half done has been finished.
            requests = list(request_asks(state))
            asks = requests + asks if top.interruptible else asks + requests
        return [*secret_asks(state), *asks] if state.secret_check else asks

    def _war_room(self, state: Campaign) -> Ask:
        shelf = self.shelf()
        if self.tour_missions and state.tour and state.tour.under_way:
            files = [each for each in shelf if isinstance(each, MissionFile)]
            return tour_room(state, self.tour_missions(), files, self.generate, self.front(state))
        ask = war_room(state, shelf, self.generate, self.front(state), self.memory)
        if self.tour_missions and state.solo and state.tour is None:
            return evolve(ask, offers=[begin_offer(), *ask.offers])
        return ask

    def _soldierless(self, state: Campaign) -> dict[str, str]:
        seats = {soldier.seat for soldier in state.team}
        return {id: name for id, name in self.players().items() if id not in seats}

    def _with_latecomers(self, state: Campaign, ask: Ask) -> Ask:
        names = listing(self._soldierless(state).values())
        return evolve(ask, lines=[*ask.lines, f"No Soldier yet: {names}."]) if names else ask

    def _actions(self, state: Campaign, seat: Seat) -> Iterator[Offer]:
        seat = solo.directing(state, seat) if state.solo else seat
        stocked = self._with_library(state)
        yield from actions(stocked, seat, self.players(), self.memory)
        if seat.commands:
            yield prepare_offer(state, self.editable, self.generate, self.memory)
            yield from draft_actions(stocked, self.memory)
            yield from homebrew_actions(state, self.library() if self.library else Catalog())
        yield from solo.solo_actions(state, seat)

    def prompts(self, state: Campaign, seat: Seat) -> tuple[Prompt, ...]:
        prompts = tuple([ask.prompt(state.step) for ask in self.asks(state, seat)])
        if state.orders:
            prompts = tuple([with_dice_as_ordered(state, each) for each in prompts])
        if state.mission and state.mission.tips and known_mission(state, seat):
            return tuple(_with_tip(each, state.mission.tips, state) for each in prompts)
        return prompts

    def pending_roll(self, state: Campaign) -> Prompt | None:
        rolls = (ask.prompt(state.step) for ask in self.asks(state, COMMANDER) if ask.dice)
        return next((with_dice_as_ordered(state, each) for each in rolls), None)

    def awaited(self, state: Campaign) -> tuple[str, ...]:
        """A secret roll counts only if play cannot go on without it."""
        needed = [ask for ask in self.asks(state, COMMANDER) if not ask.optional]
        in_the_open = [ask for ask in needed if not ask.secret]
        return tuple(dict.fromkeys(ask.seat for ask in in_the_open or needed))

    def with_boundaries(self, state: Campaign, source: Campaign) -> Campaign:
        return evolve(state, boundaries=source.boundaries)

    def with_preparation(self, state: Campaign, source: Campaign) -> Campaign:
        return evolve(state, drafts=source.drafts)

    def actions(self, state: Campaign, seat: Seat) -> tuple[Action, ...]:
        return tuple(offer.action() for offer in self._actions(state, seat))

    def view(self, state: Campaign, seat: Seat) -> FireteamView:
        if self._viewed[0] is not state:
            self._viewed = (state, {})
        return FireteamView(state, seat, self._viewed[1])

    def spends(self, before: Campaign, after: Campaign) -> bool:
        return spent_anything(before, after)

    def page(self, state: Campaign, seat: Seat, name: str) -> tuple[Section, ...]:
        seat = solo.directing(state, seat) if state.solo else seat
        return by_name.page(state, seat, name, self.memory)

    def form(self, state: Campaign, seat: Seat, command: Command) -> Form:
        ask, offer = self._offered(state, seat, command)
        return offer.preview(command.values, ask.rule if ask else "")

    def apply(self, state: Campaign, seat: Seat, command: Command | Roll) -> Applied[Campaign]:
        game = Transition(state, self.memory)
        game.front = lambda: self.front(state)
        if isinstance(command, Roll):
            ask = self._ask(state, seat, command.prompt)
            ask.roll(game, command.faces)
            label = f"Roll: {ask.title}"
        else:
            label = self._take_offer(game, seat, command)
        same_question = game.same_question or game.state.stack is state.stack
        answered = game.state.stack
        _settle(game)
        if not same_question or game.state.stack is not answered:
            game.state = evolve(game.state, step=state.step + 1)
        events = game.worded_events()
        return Applied(
            game.state,
            events,
            label,
            game.revealed,
            game.anonymous,
            game.tallies,
            game.records,
            game.preparation,
        )

    def _take_offer(self, game: Transition, seat: Seat, command: Command) -> str:
        """Returns a label for what was done."""
        ask, offer = self._offered(game.state, seat, command)
        # Turning a dial leaves its prompt open, so it is not an answer.
        answered = None if offer.dial else ask
        if answered and seat.commands and answered.seat in (players := self.players()):
            text = f"The Commander answers for {players[answered.seat]}."
            game.log("AnsweredFor", text, Tone.ASIDE)
        before = game.state
        offer.take(game, command.values)
        if offer.form and self.library and self.library():
            adopt_what_is_new(game, before)
        if answered:
            _note_answer(game, answered, seat, offer)
        if ask is None or ask.title.endswith("?"):
            return offer.label
        return f"{ask.title}: {offer.label}"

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


def _with_tip(prompt: Prompt, tips: Mapping[str, str], state: Campaign) -> Prompt:
    if prompt.kind in tips and prompt.kind not in state.progress.taught:
        return evolve(prompt, tips=(*prompt.tips, tips[prompt.kind]))
    return prompt


def _note_answer(game: Transition, ask: Ask, seat: Seat, offer: Offer) -> None:
    """A guided mission's tip is shown only until its kind of prompt has been answered."""
    state = game.state
    untaught = state.mission and ask.kind in state.mission.tips.keys() - state.progress.taught
    # Giving one order leaves the same question open, and its tip with it.
    still_open = ask.kind == "round" and isinstance(state.stack[-1], PhaseInRounds)
    still_open |= ask.kind == "orders" and offer.id != "ready"
    by_the_computer = state.solo and seat.id in (COMMANDER.id, BUDDIES.id)
    if untaught and not still_open and not by_the_computer:
        game.progress = evolve(state.progress, taught=(*state.progress.taught, ask.kind))
    if ask.kind != MED_EVAC_ROUND:
        stop_auto_advance(game)


def _settle(game: Transition) -> None:
    """Play on until somebody has to decide or roll."""
    team, casualties, losses = None, False, False
    for _ in range(MOST_STEPS):
        state = game.state
        top = state.stack[-1]
        if state.team is not team:
            team, casualties, losses = state.team, state.has_casualties, state.has_losses
            if team_has_changed(state):
                place_team(game)
                look(game)
                continue
        if (state.evac is None) == casualties:
            # There is a Med Evac for exactly as long as there is a casualty.
            game.state = evolve(state, evac=Evacuation() if casualties else None)
        elif getattr(top, "reports", False) and state.stack[-2].is_obsolete(state):
            # Whatever this check was being made for no longer needs it.
            game.state = evolve(state, stack=state.stack[:-2])
        elif top.is_obsolete(state):
            game.pop()
        elif (losses and follow_a_loss(game)) or (state.solo and solo.fill_the_team(game)):
            continue
        elif top.interruptible and casualties:
            begin_bleeding_out(game)
        elif isinstance(top, PhaseInRounds) and change_phase(game, top):
            continue
        elif not top.advance(game):
            return
    raise Refusal("The mission's scenes go round in a circle here. Leave the script, or mend it.")
