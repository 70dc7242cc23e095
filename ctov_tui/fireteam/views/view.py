"""What a seat may see. Each view is built up from allowed fields, never cut down from the state."""

from attrs import frozen

from ctov_tui.fireteam.campaign import after_action
from ctov_tui.fireteam.casualties import med_evac
from ctov_tui.fireteam.casualties.replacement import Replacement
from ctov_tui.fireteam.checks.dice import Resolution
from ctov_tui.fireteam.checks.pay_cost import PayCost
from ctov_tui.fireteam.checks.pool import add_up, announcement
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.combat.exchange import Exchange, ExchangeResult
from ctov_tui.fireteam.combat.movement import describe_move
from ctov_tui.fireteam.model import mission as hub
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Item, Stake, Status, Tactic
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.phases import NarrativePlay
from ctov_tui.fireteam.soldiers.items import at_vehicle
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import measured


@frozen
class SoldierView:
    """A Soldier, who has no secrets, and how things stand with them."""

    soldier: Soldier
    alarms: tuple[str, ...]
    remarks: tuple[str, ...]
    active: bool
    at_vehicle: bool = False


@frozen
class EnemyView:
    name: str
    group: str
    left: int
    """The Damage that it can still take."""
    toughness: int
    meters: int
    id: str = ""
    outflanked: bool = False
    tactic: Tactic | None = None
    """For the Commander alone."""


@frozen
class RollView:
    """A Risk Assessment's dice, on the table."""

    stake: Stake
    mortal: bool
    lead: Soldier
    dice: tuple[int, ...]
    pips: int
    resolution: Resolution
    spare_morale: int
    """What the Buddies in the pool have between them."""
    reroll_free: float
    """The chance of a free success after the best single reroll."""
    declined: bool
    """The Buddies have been asked to share, and it came to nothing."""
    matters: bool = False
    """A defeat would set the mission back."""


@frozen
class ExchangeView:
    soldier: Soldier
    verdict: ExchangeResult
    enemy_left: int


@frozen
class FireteamView:
    title: str
    phase: str
    comradery: int
    reward: int | None
    team: tuple[SoldierView, ...]
    enemies: tuple[EnemyView, ...]
    hidden_enemies: str
    evac: str
    rolled: RollView | None
    shots: ExchangeView | None
    guided: bool
    check: str = ""
    """The risk and stake of the check in hand, for seats that it asks nothing of."""
    room_in_pool: bool = False
    clock: str = ""
    solo: bool = False
    afield: bool = False
    round: int = 0
    cargo: tuple[Item, ...] = ()
    asking: bool = False
    """A request is before the Commander."""


def known_mission(state: Campaign, seat: Seat) -> hub.Mission | None:
    return state.mission if seat.commands or state.progress.briefed else None


def view(state: Campaign, seat: Seat) -> FireteamView:
    mission, fight, top = known_mission(state, seat), state.fight, state.stack[-1]
    rolled = shots = None
    if isinstance(top, PayCost):
        rolled = _rolled(state, top)
    elif isinstance(top, Exchange) and top.theirs and fight:
        enemy = fight.enemy(top.enemy)
        shots = ExchangeView(
            state.soldier(top.soldier), top.verdict(state), enemy.toughness - enemy.damage
        )
    pool = getattr(top, "pool", None)
    active = pool.lead if pool else getattr(top, "soldier", "")
    setup = getattr(top, "setup", None)
    reserves = fight.reserves if fight and seat.commands else ()
    outflanked = {fight.post(each.id).flanking for each in state.present} if fight else set()
    counted = add_up(state, top.setup, top.built) if isinstance(top, RiskAssessment) else None
    return FireteamView(
        title=mission.name if mission else state.name,
        phase=next(filter(None, (frame.phase(state) for frame in reversed(state.stack)))),
        comradery=state.comradery,
        reward=after_action.reward(mission, state.progress) if mission else None,
        team=tuple(
            _member(state, each, each.id == active) for each in state.team if _listed(state, each)
        ),
        enemies=tuple(
            EnemyView(
                each.name,
                each.group_name,
                each.toughness - each.damage,
                each.toughness,
                each.position,
                each.id,
                each.group in outflanked,
                each.tactic if seat.commands else None,
            )
            for each in (fight.standing if fight else ())
        ),
        hidden_enemies=", ".join(f"{each.name} x{each.count}" for each in reserves),
        evac=med_evac.evac_status(state),
        rolled=rolled,
        shots=shots,
        guided=bool(mission and mission.tips),
        check=announcement(setup, pool) if setup and pool else "",
        room_in_pool=counted is not None and counted.offered < counted.cap,
        clock=measured(state.progress.delay, mission.clock) if mission and mission.clock else "",
        solo=state.solo,
        afield=state.frame(NarrativePlay) is not None,
        round=state.round,
        cargo=tuple([piece.item for piece in state.vehicle.cargo]),
        asking=bool(state.requests),
    )


def _listed(state: Campaign, soldier: Soldier) -> bool:
    """An evacuee gives up their row once they have been replaced."""
    return soldier.present or Replacement(soldier.id) in state.stack


def _rolled(state: Campaign, check: PayCost) -> RollView:
    resolution = check.resolution(state)
    buddies = [each for each in map(state.soldier, check.pool.members[1:]) if each.present]
    return RollView(
        check.setup.stake,
        check.setup.mortal,
        state.soldier(check.pool.lead),
        check.dice,
        check.pips,
        resolution,
        sum(each.morale for each in buddies),
        1.0 if resolution.free else check.reroll_chances(state, (check.best_reroll(state),)).free,
        check.declined,
        bool(check.setup.at_risk),
    )


def _member(state: Campaign, soldier: Soldier, active: bool) -> SoldierView:
    alarms = [soldier.status.label.upper()] if soldier.status is not Status.ACTIVE else []
    remarks = []
    if state.fight and state.under_fire and soldier.present:
        post = state.fight.post(soldier.id)
        if post.sheltered:
            remarks.append("out of the fight")
        elif state.fight.flanker_of(soldier.id):
            alarms.append("FLANKED")
        elif not post.cover:
            alarms.append("EXPOSED")
        else:
            remarks.append("flanking" if post.flanking else "in cover")
        if post.move:
            remarks.insert(0, describe_move(state.fight, post.move))
    if not soldier.ammo:
        alarms.append("EMPTY")
    elif soldier.low_on_ammo:
        remarks.append("low ammo")
    for injury in dict.fromkeys(soldier.injuries):
        remarks.append(f"{injury} injury{' x2' if soldier.injuries.count(injury) > 1 else ''}")
    if soldier.shaken:
        remarks.append("shaken")
    return SoldierView(soldier, tuple(alarms), tuple(remarks), active, at_vehicle(state, soldier))
