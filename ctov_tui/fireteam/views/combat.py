"""How a round of combat stands: who faces whom, whose turn it is, and the Med Evac's duties."""

from enum import Enum, auto

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.casualties.duties import Duty
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.combat.movement import Dash
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.combat.rounds import EndOfRound
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.fight import NO_FIGHT


class TurnStatus(Enum):
    NOT_BEGUN = auto()
    """The round has yet to start, or there is nothing to do in this phase."""
    TO_COME = auto()
    NOW = auto()
    DONE = auto()


@frozen
class Facing:
    """One Soldier's part in a fight. Enemies are given by id."""

    soldier: str
    turn: TurnStatus
    target: str
    """Whom they exchange fire with. Empty if nobody."""
    meters: int
    flanker: str


@frozen
class DutyView:
    title: str
    skill: Skill
    name: str
    """Who does it. Empty if nobody does, or if it is done."""
    turn: TurnStatus


def acting_soldier(state: Campaign) -> str:
    """The id of the Soldier whose check, exchange or injury is in hand. Empty if there is none."""
    top = state.stack[-1]
    pool = getattr(top, "pool", None)
    return str(pool.lead if pool else getattr(top, "soldier", ""))


def facings(state: Campaign) -> tuple[Facing, ...]:
    ground, fight = battlefield(state), state.fight or NO_FIGHT
    waiting, at_rest = _yet_to_act(state)
    exchange = state.frame(Exchange)
    aimed = {exchange.soldier: fight.enemy(exchange.enemy)} if exchange and exchange.enemy else {}
    found = []
    for soldier in state.present:
        id = soldier.id
        fighting = state.under_fire and not fight.post(id).sheltered
        target = (aimed.get(id) or ground.target_of(id)) if fighting else None
        flanker = ground.flanker_of(id) if fighting else None
        turn = (
            TurnStatus.NOW
            if id in waiting[:1]
            else TurnStatus.TO_COME
            if id in waiting
            else at_rest
        )
        meters = ground.distance(id, target) if target else 0
        found.append(
            Facing(id, turn, target.id if target else "", meters, flanker.id if flanker else "")
        )
    return tuple(found)


def _yet_to_act(state: Campaign) -> tuple[list[str], TurnStatus]:
    """The Soldiers who have something left to do, in order, and how the rest stand."""
    if reaction := state.frame(ReactionPhase):
        # Whoever is reacting has left the queue.
        return [*filter(None, [acting_soldier(state)]), *reaction.queue], TurnStatus.NOT_BEGUN
    acting = [f.soldier for f in reversed(state.stack) if isinstance(f, Exchange | Dash | Duty)]
    return acting, TurnStatus.DONE if state.frame(EndOfRound) else TurnStatus.NOT_BEGUN


def duty_views(state: Campaign) -> tuple[DutyView, ...]:
    if not state.casualties:
        return ()

    def shown(duty: Duty, turn: TurnStatus) -> DutyView:
        unnamed = duty.soldier == NOBODY or turn is TurnStatus.DONE
        name = "" if unnamed else state.soldier(duty.soldier).name
        return DutyView(duty.title(state), duty.job.skill, name, turn)

    in_order = duties.in_order(state, duties.assigned(state), automatic=False)
    planned = [each for each in in_order if isinstance(each, Duty)]
    if not state.frame(EndOfRound):
        return tuple(shown(duty, TurnStatus.NOT_BEGUN) for duty in planned)
    left = [frame for frame in reversed(state.stack) if isinstance(frame, Duty)]
    keys = [duty.key for duty in left]
    # A casualty who fell during this round has no duties until the next.
    done = [duty for duty in planned if duty.key not in keys and _was_due(state, duty)]
    later = [duty for duty in planned if duty.key not in keys and duty not in done]
    return (
        *(shown(duty, TurnStatus.DONE) for duty in done),
        *(
            shown(duty, TurnStatus.TO_COME if place else TurnStatus.NOW)
            for place, duty in enumerate(left)
        ),
        *(shown(duty, TurnStatus.NOT_BEGUN) for duty in later),
    )


def _was_due(state: Campaign, duty: Duty) -> bool:
    """Whether a duty that is not on the stack has been played, judging by its remembered pool."""
    played = state.evac.pools if state.evac else {}
    return duty.key in played or f"{duty.key}-high" in played
