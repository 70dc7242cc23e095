"""What a seat may see. Each view is built up from allowed fields, never cut down from the state."""

from attrs import frozen

from ctov_tui.fireteam import medevac, review
from ctov_tui.fireteam import mission as hub
from ctov_tui.fireteam.check import Check
from ctov_tui.fireteam.dice import Resolution
from ctov_tui.fireteam.evening import Field
from ctov_tui.fireteam.exchange import Exchange, Verdict
from ctov_tui.fireteam.kit import at_vehicle
from ctov_tui.fireteam.movement import describe_move
from ctov_tui.fireteam.pool import announcement, tally
from ctov_tui.fireteam.reckoning import Reckoning
from ctov_tui.fireteam.replacement import Replacement
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign
from ctov_tui.fireteam.terms import Item, Stake, Status, Tactic
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import measured


@frozen
class Member:
    """A Soldier, who has no secrets, and how things stand with them."""

    soldier: Soldier
    alarms: tuple[str, ...]
    remarks: tuple[str, ...]
    active: bool
    at_vehicle: bool = False


@frozen
class Foe:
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
class Rolled:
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
class Shots:
    soldier: Soldier
    verdict: Verdict
    enemy_left: int


@frozen
class View:
    title: str
    phase: str
    comradery: int
    reward: int | None
    team: tuple[Member, ...]
    foes: tuple[Foe, ...]
    hidden_foes: str
    evac: str
    rolled: Rolled | None
    shots: Shots | None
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
    return state.mission if seat.commands or state.sortie.briefed else None


def view(state: Campaign, seat: Seat) -> View:
    mission, fight, top = known_mission(state, seat), state.fight, state.stack[-1]
    rolled = shots = None
    if isinstance(top, Reckoning):
        rolled = _rolled(state, top)
    elif isinstance(top, Exchange) and top.theirs and fight:
        enemy = fight.enemy(top.enemy)
        shots = Shots(
            state.soldier(top.soldier), top.verdict(state), enemy.toughness - enemy.damage
        )
    pool = getattr(top, "pool", None)
    active = pool.lead if pool else getattr(top, "soldier", "")
    terms = getattr(top, "terms", None)
    reserves = fight.reserves if fight and seat.commands else ()
    outflanked = {fight.post(each.id).flanking for each in state.present} if fight else set()
    counted = tally(state, top.terms, top.built) if isinstance(top, Check) else None
    return View(
        title=mission.name if mission else state.name,
        phase=next(filter(None, (frame.phase(state) for frame in reversed(state.stack)))),
        comradery=state.comradery,
        reward=review.reward(mission, state.sortie) if mission else None,
        team=tuple(
            _member(state, each, each.id == active) for each in state.team if _listed(state, each)
        ),
        foes=tuple(
            Foe(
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
        hidden_foes=", ".join(f"{each.name} x{each.count}" for each in reserves),
        evac=medevac.evac_status(state),
        rolled=rolled,
        shots=shots,
        guided=bool(mission and mission.tips),
        check=announcement(terms, pool) if terms and pool else "",
        room_in_pool=counted is not None and counted.offered < counted.cap,
        clock=measured(state.sortie.delay, mission.clock) if mission and mission.clock else "",
        solo=state.solo,
        afield=state.frame(Field) is not None,
        round=state.round,
        cargo=tuple([piece.item for piece in state.vehicle.cargo]),
        asking=bool(state.requests),
    )


def _listed(state: Campaign, soldier: Soldier) -> bool:
    """An evacuee gives up their row once they have been replaced."""
    return soldier.present or Replacement(soldier.id) in state.stack


def _rolled(state: Campaign, check: Reckoning) -> Rolled:
    resolution = check.resolution(state)
    buddies = [each for each in map(state.soldier, check.pool.members[1:]) if each.present]
    return Rolled(
        check.terms.stake,
        check.terms.mortal,
        state.soldier(check.pool.lead),
        check.dice,
        check.pips,
        resolution,
        sum(each.morale for each in buddies),
        1.0 if resolution.free else check.reroll_chances(state, (check.best_reroll(state),)).free,
        check.declined,
        bool(check.terms.at_risk),
    )


def _member(state: Campaign, soldier: Soldier, active: bool) -> Member:
    alarms = [soldier.status.label.upper()] * (soldier.status is not Status.ACTIVE)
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
        remarks.append(f"{injury} injury{' x2' * (soldier.injuries.count(injury) > 1)}")
    remarks += ["shaken"] * bool(soldier.shaken)
    return Member(soldier, tuple(alarms), tuple(remarks), active, at_vehicle(state, soldier))
