"""Fire Fights: the phase that lasts while an enemy is standing.

Each round, the Soldiers move and then exchange fire. If someone is Bleeding Out, the Med Evac's
duties are done in the same rounds.
"""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.combat import orders
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.combat.movement import Dash
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.combat.rounds import EndOfRound, PhaseInRounds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.fight import NO_FIGHT, Goal
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.tactics import map_round
from ctov_tui.fireteam.tactics.landing import choose_landing_zone
from ctov_tui.fireteam.tactics.lapsed_orders import drop_lapsed_orders
from ctov_tui.fireteam.transition import Offer, Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat


@frozen
class FireFight(PhaseInRounds):
    tag = "fire-fight"
    delayed: ReactionPhase | None = None
    """The attack was foreseen, so its Reaction phase comes after the next round."""

    def advance(self, game: Transition) -> bool:
        if game.fight.board:
            drop_lapsed_orders(game)
            choose_landing_zone(game)
        if super().advance(game):
            return True
        on_duty = [duty.soldier for duty in duties.assigned(game.state)]
        battlefield(game.state).take_aim(game, (*game.state.acted, *on_duty))
        return False

    def orders(self, state: Campaign, seat: Seat) -> Iterator[Offer]:
        yield from duties.dials(state, seat)
        if state.under_fire:
            yield from orders.offers(state, seat)

    def begin_round(self, game: Transition, assigned: list[duties.Duty]) -> None:
        if game.fight.board:
            map_round.begin(game, assigned)
        if self.delayed:
            game.become(evolve(game.top(FireFight), delayed=None))
        game.push(EndOfRound(self.delayed))

    def fighting(self, state: Campaign) -> list[Frame]:
        fight, ground = state.fight or NO_FIGHT, battlefield(state)
        able = [soldier.id for soldier in state.present]
        if self.delayed:
            able = [id for id in able if id not in state.acted]

        if fight.board:
            return map_round.fighting(state, able)

        def is_a_flanker(id: str) -> bool:
            move = fight.post(id).move
            return ground.is_flanking(id) or (move is not None and move.goal is Goal.FLANK)

        dashes: list[Frame] = [Dash(id) for id in able if fight.post(id).move]
        # Flankers go last, since by then they may have joined a Buddy's exchange.
        return dashes + [Exchange(id) for id in sorted(able, key=is_a_flanker)]
