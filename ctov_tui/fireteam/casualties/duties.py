"""Bleeding Out and Med Evac: the checks that the team makes each round, and who makes them."""

from collections.abc import Iterator
from functools import partial

from attrs import field, frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties.loss import BlackoutDecision
from ctov_tui.fireteam.casualties.med_evac import (
    FAILURES_BEFORE_CRASH,
    MedEvacCall,
    Pickup,
    count_down,
    roles_left,
)
from ctov_tui.fireteam.checks.pool import lasting_only
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.events.battle_map import OutOfReach
from ctov_tui.fireteam.events.casualties import DutyUnattended, Stabilized
from ctov_tui.fireteam.journal.keeping import note_help
from ctov_tui.fireteam.model.campaign import BUDDIES, NOBODY, Campaign, names
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.model.evacuation import DUTY_SKILLS, PICKUP_ROLES, DutyKind, Evacuation
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.soldier import MOVEMENT, Soldier
from ctov_tui.fireteam.rulings import Stabilize
from ctov_tui.fireteam.transition import Dial, Offer, Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.stored import stored_as

_SPECIALTIES_IN_DEMAND = (Skill.COMMUNICATIONS, Skill.FIRST_AID, Skill.MARKSMANSHIP)
_TITLES = {
    DutyKind.FIRST_AID: "First Aid for {}",
    DutyKind.HOLD_ON: "{} holds on",
    DutyKind.RADIO: "Radio the Med Evac",
    DutyKind.SIGNAL: "Signal the helicopter",
    DutyKind.CARRY: "Carry the wounded",
    DutyKind.COVER: "Cover the helicopter",
}


@frozen
class Duty(Frame):
    """One check of a Med Evac round, which `soldier` leads."""

    tag = "duty"
    job: DutyKind
    casualty: str = ""
    """Whom it is for, if it is First Aid or holding on."""
    soldier: str = NOBODY
    automatic: bool = field(default=False, metadata=stored_as("brisk"))
    """Roll with the pool that it last had, without asking."""

    @property
    def key(self) -> str:
        """The same from round to round."""
        return f"{self.job}-{self.casualty}" if self.casualty else self.job

    def title(self, state: Campaign) -> str:
        return _TITLES[self.job].format(self.casualty and state.soldier(self.casualty).name)

    def is_obsolete(self, state: Campaign) -> bool:
        if self.casualty:
            return not state.soldier(self.casualty).bleeding
        if state.evac is None or state.evac.landed != (self.job in PICKUP_ROLES):
            return True
        return self.job is DutyKind.COVER and not state.under_fire

    def advance(self, game: Transition) -> bool:
        state = game.state
        stable = self.job is DutyKind.HOLD_ON and self.casualty in game.evac.stabilized
        if stable and state.rulings.stabilize is Stabilize.WAIVES:
            game.pop()
            game.emit(Stabilized(state.soldier(self.casualty)))
        elif self.soldier == NOBODY or not state.soldier(self.soldier).present:
            game.emit(DutyUnattended(self.title(state)))
            if self.job in PICKUP_ROLES:
                self.resume(game, Result(success=False))
            else:
                game.pop()
        elif why := self._out_of_reach(state):
            game.pop()
            game.emit(OutOfReach(self.title(state), why))
        else:
            last = game.evac.pools.get(self._pool_key(state))
            pool = last if last and last.lead == self.soldier else None
            automatic = self.automatic and not self._is_a_solo_players_life(state)
            game.push(RiskAssessment(self._setup(state), pool, automatic=automatic))
        return True

    def _out_of_reach(self, state: Campaign) -> str:
        """Why it cannot be tried from where everyone is, if it cannot (rulings 28 and 51)."""
        ground, name = battlefield(state), state.soldier(self.soldier).name
        aiding = self.job is DutyKind.FIRST_AID
        if aiding and (meters := ground.meters_between(self.soldier, self.casualty)):
            return f"{name} is still {meters} m away"
        if self.job is DutyKind.CARRY and (far := far_from_the_helicopter(state)):
            meters = ground.meters_to_landing(far[0].id)
            return (
                f"{far[0].name} is {meters} m from the landing zone, and must be within {MOVEMENT}"
            )
        return ""

    def _is_a_solo_players_life(self, state: Campaign) -> bool:
        """The advisor never rolls for a player the check that their Soldier's life depends on."""
        played = state.soldier(self.soldier).seat != BUDDIES.id
        return state.solo and played and self.job is DutyKind.HOLD_ON

    def _risk(self, state: Campaign) -> Risk:
        """High to hold on without First Aid this round, and for a pickup under fire."""
        if self.job is DutyKind.HOLD_ON:
            high = self.casualty not in (state.evac or Evacuation()).stabilized
        else:
            high = self.job in PICKUP_ROLES and state.under_fire
        return Risk.HIGH if high else Risk.MODERATE

    def _pool_key(self, state: Campaign) -> str:
        """Each risk has its own last pool, since one that is full at Moderate is short at High."""
        return f"{self.key}-high" if self._risk(state) is Risk.HIGH else self.key

    def _setup(self, state: Campaign) -> CheckSetup:
        rule = "bleeding-out" if self.casualty else "med-evac"
        return CheckSetup(
            title=self.title(state),
            risk=self._risk(state),
            fits=DUTY_SKILLS[self.job],
            leads=(self.job.skill,),
            lead=self.soldier,
            required=True,
            combat=state.under_fire,
            patient=self.casualty if self.job is DutyKind.FIRST_AID else "",
            mortal=self.job is DutyKind.HOLD_ON,
            alone=self.job is DutyKind.HOLD_ON and self._risk(state) is Risk.HIGH,
            on_foot=self.job is DutyKind.CARRY,
            rule="pickup" if self.job in PICKUP_ROLES else rule,
        )

    def after_a_defeat(self, state: Campaign) -> str:
        evac = state.evac or Evacuation()
        if self.job in PICKUP_ROLES:
            crash = ", and may be shot down" if evac.failures + 1 >= FAILURES_BEFORE_CRASH else ""
            return f"the helicopter has to wait{crash}"
        if self.job is DutyKind.RADIO:
            return f"the helicopter {'is called anyway' if evac.eta is None else 'comes no closer'}"
        if self.job is DutyKind.FIRST_AID and self.casualty not in evac.stabilized:
            return f"{state.soldier(self.casualty).name} has to hold on alone, at High risk"
        return ""

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        evac = game.evac
        if result.pool:
            remembered = {self._pool_key(game.state): lasting_only(result.pool)}
            game.evac = evac = evolve(evac, pools=evac.pools | remembered)
        if self.job is DutyKind.HOLD_ON and not result.success:
            game.push(BlackoutDecision(self.casualty))
        elif self.job in PICKUP_ROLES and result.success:
            game.evac = evolve(evac, done=(*evac.done, self.job))
            for casualty in game.state.casualties if self.job is DutyKind.CARRY else ():
                if casualty.id != self.soldier:
                    note_help(game, self.soldier, casualty.id, "carried {} to the helicopter")
        elif self.job in PICKUP_ROLES:
            game.evac = evolve(evac, failures=evac.failures + 1)
        elif self.job is DutyKind.RADIO and evac.eta is None and result.pool:
            game.push(MedEvacCall(self.soldier, result.cost))
        elif self.job is DutyKind.RADIO and evac.eta:
            count_down(game, evac.eta, radio_worked=result.success)


def far_from_the_helicopter(state: Campaign) -> list[Soldier]:
    """Casualties more than one move from the landing zone, while a Buddy could drag them nearer."""
    ground = battlefield(state)
    if not any(each.movement for each in state.present):
        return []
    return [each for each in state.casualties if ground.meters_to_landing(each.id) > MOVEMENT]


def assigned(state: Campaign) -> list[Duty]:
    """This round's duties, each with whoever the table chose or else whoever is best.

    A Soldier has one action a round. Only at the pickup may one take several (ruling 33).
    """
    if not state.casualties:
        return []
    evac = state.evac or Evacuation()
    aid = [Duty(DutyKind.FIRST_AID, casualty.id) for casualty in state.casualties]
    if evac.landed:
        wanted = [*map(Duty, roles_left(state)), *aid]
        # The Gunner and the Medic get their own jobs before anything else takes them.
        urgency = {DutyKind.COVER: 0, DutyKind.FIRST_AID: 1}
        most_urgent_first = sorted(wanted, key=lambda duty: urgency.get(duty.job, 2))
    else:
        wanted = [*aid, Duty(DutyKind.RADIO)]
        # The radio comes before a second casualty's First Aid, or help might never come.
        most_urgent_first = [aid[0], wanted[-1], *aid[1:]]
    given: dict[str, str] = {}
    for duty in wanted:
        chosen = evac.assigned.get(duty.key, "")
        free = evac.landed or chosen not in given.values()
        if chosen == NOBODY or (free and chosen in names(_candidates(state, duty))):
            given[duty.key] = chosen
    for duty in most_urgent_first:
        if duty.key not in given:
            busy = list(given.values())
            able = [each for each in _candidates(state, duty) if evac.landed or each.id not in busy]
            best = max(able, key=partial(_aptitude, state, duty, busy), default=None)
            given[duty.key] = best.id if best else NOBODY
    return [evolve(duty, soldier=given[duty.key]) for duty in wanted]


def _aptitude(state: Campaign, duty: Duty, busy: list[str], soldier: Soldier) -> tuple[int, ...]:
    """What makes a Soldier the best for a duty, the most important first."""
    skill = duty.job.skill
    can_roll = soldier.usable_dice(skill) > 0 or soldier.has(soldier.refill)
    has_a_job_of_their_own = soldier.mos.specialty in _SPECIALTIES_IN_DEMAND
    meters = battlefield(state).meters_between(soldier.id, duty.casualty) if duty.casualty else 0
    return (
        can_roll,
        meters <= soldier.movement,
        -busy.count(soldier.id),
        not soldier.bleeding,
        soldier.dice(skill),
        soldier.pips(skill),
        not has_a_job_of_their_own,
        soldier.morale,
    )


def _candidates(state: Campaign, duty: Duty) -> list[Soldier]:
    board = state.fight.board if state.fight and state.under_fire else None
    busy = (duty.casualty, *state.acted, board.driver if board else "")
    able = [each for each in state.present if each.id not in busy]
    if duty.job is DutyKind.CARRY:
        # If everyone is down, they have to get each other aboard somehow.
        return [soldier for soldier in able if soldier.movement] or able
    return able


def dials(state: Campaign, seat: Seat) -> Iterator[Offer]:
    """For choosing who does each duty."""
    for duty in assigned(state):
        own = [each for each in _candidates(state, duty) if seat.speaks_for(each.seat)]
        if not own:
            continue
        holder = [] if duty.soldier == NOBODY else [state.soldier(duty.soldier)]
        choices = names([*own, *holder])
        # A player may volunteer for any duty, but not call someone else's Soldier off it.
        if all(seat.speaks_for(each.seat) for each in holder):
            choices[NOBODY] = "nobody"
        dial = Dial(choices, duty.soldier, partial(_assign, duty.key))
        detail = f"a {duty.job.skill.label} check"
        if holder and duty.casualty:
            meters = battlefield(state).meters_between(duty.soldier, duty.casualty)
            detail += f", after a run of {meters} m" if meters else ""
        yield Offer(f"duty-{duty.key}", duty.title(state), detail=detail, dial=dial)


def _assign(key: str, game: Transition, id: str) -> None:
    chosen = game.evac.assigned
    if id != NOBODY and not game.evac.landed:
        chosen = {duty: who for duty, who in chosen.items() if who != id}
    game.evac = evolve(game.evac, assigned={**chosen, key: id})


def in_order(state: Campaign, this_round: list[Duty], automatic: bool) -> list[Frame]:
    """First Aid, holding on, then the radio. A pickup goes first, since it may end the Med Evac."""
    duties = [evolve(duty, automatic=automatic) for duty in this_round]
    frames: list[Frame] = [duty for duty in duties if duty.job in PICKUP_ROLES]
    if state.evac and state.evac.landed:
        frames.append(Pickup())
    frames += [duty for duty in duties if duty.job is DutyKind.FIRST_AID]
    frames += [Duty(DutyKind.HOLD_ON, each.id, each.id, automatic) for each in state.casualties]
    return frames + [duty for duty in duties if duty.job is DutyKind.RADIO]


def countdown_is_running(state: Campaign) -> bool:
    """The helicopter is on its way and someone is on the radio, so more rounds will bring it."""
    if state.evac is None or not state.evac.eta:
        return False
    return any(duty.job is DutyKind.RADIO and duty.soldier != NOBODY for duty in assigned(state))
