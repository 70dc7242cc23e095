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
from ctov_tui.fireteam.tactics.covering_fire import CoveringFire
from ctov_tui.fireteam.tactics.driving import Drive
from ctov_tui.fireteam.tactics.map_round import OpenFire

_Work = Exchange | Dash | Duty | CoveringFire | Drive


class TurnStatus(Enum):
    NOT_BEGUN = auto()
    """The round has yet to start, or there is nothing to do in this phase."""
    TO_COME = auto()
    NOW = auto()
    DONE = auto()
    NEXT_ROUND = auto()


@frozen
class Facing:
    """One Soldier's part in a fight. Enemies are given by their public id."""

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
    """Who does it. Empty if nobody does."""
    turn: TurnStatus


def acting_soldier(state: Campaign) -> str:
    """The id of the Soldier whose check, exchange or injury is in hand. Empty if there is none."""
    top = state.stack[-1]
    pool = getattr(top, "pool", None)
    return str(pool.lead if pool else getattr(top, "soldier", ""))


def facings(state: Campaign) -> tuple[Facing, ...]:
    """In a Reaction phase nobody has an opponent: the threat is the one that it is about."""
    ground, fight = battlefield(state), state.fight or NO_FIGHT
    exchange, reacting = state.frame(Exchange), state.frame(ReactionPhase) is not None
    aimed = {}
    if exchange and exchange.enemy and not exchange.is_obsolete(state):
        aimed = {exchange.soldier: fight.enemy(exchange.enemy)}
    turns = _turns(state)
    found = []
    for id, turn in turns.items():
        fighting = state.under_fire and not fight.post(id).sheltered
        flanker = ground.flanker_of(id) if fighting else None
        target = (aimed.get(id) or ground.target_of(id)) if fighting and not reacting else flanker
        if target and fight.board and id not in aimed and not fight.post(id).target:
            target = next(iter(ground.attackers(id)), None)
        meters = ground.distance(id, target) if target else 0
        faced, flanking = (fight.public_id(each) if each else "" for each in (target, flanker))
        found.append(Facing(id, turn, faced, meters, flanking))
    return tuple(found)


def _turns(state: Campaign) -> dict[str, TurnStatus]:
    rest = TurnStatus.NOT_BEGUN
    if reaction := state.frame(ReactionPhase):
        waiting = list(reaction.queue)
    else:
        waiting = [each.soldier for each in _work_left(state)]
        waiting += firing.queue if (firing := state.frame(OpenFire)) else ()
        rest = TurnStatus.DONE if state.frame(EndOfRound) else rest
    turns = dict.fromkeys(waiting, TurnStatus.TO_COME)
    turns[acting_soldier(state) or next(iter(waiting), "")] = TurnStatus.NOW
    return {soldier.id: turns.get(soldier.id, rest) for soldier in state.present}


def _work_left(state: Campaign) -> list[_Work]:
    """What remains of this round, in order."""
    return [frame for frame in reversed(state.stack) if isinstance(frame, _Work)]


def duty_views(state: Campaign) -> tuple[DutyView, ...]:
    if not state.casualties:
        return ()

    def shown(duty: Duty, soldier: str, turn: TurnStatus) -> DutyView:
        name = "" if soldier == NOBODY else state.soldier(soldier).name
        return DutyView(duty.title(state), duty.job.skill, name, turn)

    in_order = duties.in_order(state, duties.assigned(state), automatic=False)
    planned = [each for each in in_order if isinstance(each, Duty)]
    if not state.frame(EndOfRound):
        return tuple(shown(duty, duty.soldier, TurnStatus.NOT_BEGUN) for duty in planned)
    work = _work_left(state)
    left = {frame.key: frame for frame in work if isinstance(frame, Duty)}
    interrupted = state.frame(ReactionPhase) is not None
    views = []
    for duty in planned:
        if frame := left.get(duty.key):
            now = frame is work[0] and acting_soldier(state) in ("", frame.soldier)
            turn = TurnStatus.NOW if now and not interrupted else TurnStatus.TO_COME
            views.append(shown(frame, frame.soldier, turn))
        elif lead := _last_lead(state, duty):
            views.append(shown(duty, lead, TurnStatus.DONE))
        else:
            views.append(shown(duty, NOBODY, TurnStatus.NEXT_ROUND))
    return tuple(views)


def _last_lead(state: Campaign, duty: Duty) -> str:
    """Who did the duty last. Empty if it has never been done, as for a new casualty."""
    pools = state.evac.pools if state.evac else {}
    leads = [pools[key].lead for key in (duty.key, f"{duty.key}-high") if key in pools]
    return min(leads, key=lambda lead: lead not in state.acted, default="")
