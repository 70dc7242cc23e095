"""What a Fire Fight and Bleeding Out have in common: both are played in rounds.

Between rounds, every seat gives its orders. The Commander then starts the round, which puts its
moves, exchanges and duties on the stack, above an `EndOfRound`.
"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties import duties, med_evac
from ctov_tui.fireteam.combat import enemies
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.events.combat import DeadlineMissed, RoundBegan
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign
from ctov_tui.fireteam.model.catalog import Span
from ctov_tui.fireteam.model.fight import NO_FIGHT
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.soldiers.conditions import wear_off
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import listing

MED_EVAC_ROUND = "evac-round"


@frozen
class PhaseInRounds(Frame):
    reports: bool = False
    """The scene beneath wants to know whether the fight was won."""
    won: bool | None = None
    """How the first Fire Fight ended. One that breaks out during the Med Evac does not count."""
    auto_advance: bool = False
    """Play round after round of the Med Evac's countdown, until somebody has to decide."""

    def phase(self, state: Campaign) -> str:
        # The last enemy may fall, or the first appear, in the middle of a round.
        if not state.under_fire:
            return f"Med Evac, round {state.round + 1}"
        deadline = (state.fight or NO_FIGHT).deadline
        return f"Fire Fight, round {state.round + 1}{f' of {deadline.rounds}' if deadline else ''}"

    def orders(self, state: Campaign, seat: Seat) -> Iterable[Offer]:
        """What `seat` can arrange before the next round."""
        raise NotImplementedError

    def ready_offer(self, state: Campaign, seat: str) -> Offer:
        """How a player says that their orders are given."""
        label = "Play the round" if state.solo else "Ready"
        return Offer("ready", label, partial(_mark_ready, seat), "with the orders shown here", "r")

    def fighting(self, state: Campaign) -> list[Frame]:
        """This round's moves and exchanges."""
        return []

    def begin_round(self, game: Transition, assigned: list[duties.Duty]) -> None:
        """Put the end of the round on the stack. The round's work goes above it."""
        game.push(EndOfRound())

    def advance(self, game: Transition) -> bool:
        if not self.auto_advance:
            return False
        if duties.countdown_is_running(game.state):
            self._play_round(game, automatic=True)
        else:
            game.become(evolve(self, auto_advance=False))
        return True

    def _play_round(self, game: Transition, *, automatic: bool = False) -> None:
        """With `automatic`, each duty is rolled with the pool that it last had."""
        state = game.state
        game.emit(RoundBegan(state.round + 1, med_evac.status(state)))
        assigned = duties.assigned(state)
        on_duty = [duty.soldier for duty in assigned if duty.soldier != NOBODY]
        game.state = evolve(state, acted=(*state.acted, *on_duty), ready=())
        self.begin_round(game, assigned)
        # Who has yet to act is judged as it was before the duties were given out.
        before = evolve(game.state, acted=state.acted)
        game.push(*self.fighting(before), *duties.in_order(state, assigned, automatic))

    def _play_until_a_decision(self, game: Transition) -> None:
        game.become(evolve(self, auto_advance=True))
        self._play_round(game, automatic=True)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        kind, rule = (MED_EVAC_ROUND, "med-evac") if state.casualties else ("round", "fire-fight")
        if state.evac and state.evac.landed:
            rule = "pickup"
        if seat.commands:
            offers = chain(self._ways_to_play(state), self.orders(state, seat))
            yield Ask(kind, COMMANDER.id, self.phase(state), LazyList(offers), rule=rule)
        for player in dict.fromkeys([soldier.seat for soldier in state.present]):
            if player != COMMANDER.id and seat.speaks_for(player):
                yield from self._ask_player(state, seat, player, rule)

    def _ask_player(self, state: Campaign, seat: Seat, player: str, rule: str) -> Iterator[Ask]:
        """The Commander already has every order, and can only say that a player is ready."""
        is_ready = state.is_ready(player)
        offers = [] if is_ready else [self.ready_offer(state, player)]
        if not seat.commands:
            offers += self.orders(state, seat)
        if offers:
            title = f"{self.phase(state)}: your orders"
            yield Ask("orders", player, title, offers, rule=rule, about=player, optional=is_ready)

    def _ways_to_play(self, state: Campaign) -> Iterator[Offer]:
        unready = [
            s.name for s in state.present if s.seat != COMMANDER.id and not state.is_ready(s.seat)
        ]
        waiting = f"no orders yet for {listing(unready)}" if unready else ""
        if not state.casualties:
            detail = waiting or "stops only for decisions"
            yield Offer("roll", "Roll the round", self._play_round, detail, "r")
            return
        if state.evac and state.evac.pools:
            # Under fire, a solo player gives orders every round.
            if duties.countdown_is_running(state) and not (state.solo and state.under_fire):
                label, detail = "Advance until a decision", waiting or "plays round after round"
                yield Offer("advance", label, self._play_until_a_decision, detail, "a")
            again = partial(self._play_round, automatic=True)
            detail = "one round, with the same duties and pools"
            yield Offer("again", "Same again", again, detail, "s")
        detail = waiting or "you choose who helps in each check"
        yield Offer("roll", "Play the round", self._play_round, detail, "r")


@frozen
class EndOfRound(Frame):
    """Everyone has acted. Now the enemy moves, and any reserves that are due arrive."""

    tag = "end-of-round"
    delayed: ReactionPhase | None = None
    """The Reaction phase of a foreseen attack. It takes the place of the enemy's movement."""

    def advance(self, game: Transition) -> bool:
        game.pop()
        game.state = evolve(
            game.state, round=game.state.round + 1, acted=(), assisted=(), earned=()
        )
        wear_off(game, Span.ROUND)
        if game.state.evac:
            game.evac = evolve(game.evac, stabilized=())
        if game.state.fight:
            game.fight = evolve(game.fight, exchanged=(), held_down=False)
            _keep_the_deadline(game)
            enemy_moves = game.state.under_fire and not self.delayed
            battlefield(game.state).end_round(game, enemy_moves=enemy_moves)
        if game.state.under_fire and self.delayed:
            threatened = enemies.threatened_by(game, game.fight.standing)
            queue = tuple([id for id in self.delayed.queue if id in threatened])
            game.push(evolve(self.delayed, queue=queue) if game.fight.board else self.delayed)
        enemies.reinforce(game)
        return True


def _keep_the_deadline(game: Transition) -> None:
    """With nobody standing it has been met, even if more enemies are on their way."""
    deadline = game.fight.deadline
    if deadline is None or game.state.round < deadline.rounds:
        return
    if game.state.under_fire:
        game.fight = game.fight.left_behind()
        game.emit(DeadlineMissed(deadline))
    else:
        game.fight = evolve(game.fight, reserves=())


def _mark_ready(seat: str, game: Transition) -> None:
    game.state = evolve(game.state, ready=(*game.state.ready, seat))


def stop_auto_advance(game: Transition) -> None:
    """Somebody has had to decide something, which ends "Advance until a decision"."""
    phase = game.state.frame(PhaseInRounds)
    if phase and phase.auto_advance:
        stopped = evolve(phase, auto_advance=False)
        stack = tuple(stopped if frame is phase else frame for frame in game.state.stack)
        game.state = evolve(game.state, stack=stack)
