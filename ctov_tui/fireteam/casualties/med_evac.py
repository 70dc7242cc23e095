"""Bleeding Out and Med Evac: each round's duties, the countdown, the pickup and the crash."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, field, frozen

from ctov_tui.fireteam.casualties.bleed_out import BlackoutDecision
from ctov_tui.fireteam.casualties.replacement import Replacement
from ctov_tui.fireteam.checks.pool import lasting_only
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.model.campaign import BUDDIES, NOBODY, Campaign, names
from ctov_tui.fireteam.model.enums import Mos, Risk, Skill, Status
from ctov_tui.fireteam.model.evacuation import DutyKind, Evacuation
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import Stabilize
from ctov_tui.fireteam.transition import Ask, Dial, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import stored_as
from ctov_tui.kernel.words import count, listing

FAILURES_BEFORE_CRASH = 3
ROLES = (DutyKind.SIGNAL, DutyKind.CARRY, DutyKind.COVER)

_S = Skill
_JOBS = {
    DutyKind.FIRST_AID: ("First Aid for {}", {
        _S.FIRST_AID: "stop the bleeding", _S.HEROICS: "hold pressure on the wound",
        _S.DISCIPLINE: "keep steady hands", _S.FIELDCRAFT: "keep them warm and dry",
    }),
    DutyKind.HOLD_ON: ("{} holds on", {
        _S.DISCIPLINE: "stay awake", _S.DIPLOMACY: "keep them talking",
        _S.FIRST_AID: "treat the shock", _S.FIELDCRAFT: "rig some shade",
    }),
    DutyKind.RADIO: ("Radio the Med Evac", {
        _S.COMMUNICATIONS: "talk the pilot in", _S.FIELDCRAFT: "read off the grid",
        _S.ENGINEERING: "rig the antenna", _S.SIGNALING: "relay the messages",
    }),
    DutyKind.SIGNAL: ("Signal the helicopter", {
        _S.SIGNALING: "mark the landing zone", _S.COMMUNICATIONS: "talk it down",
        _S.FIELDCRAFT: "find level ground", _S.SECURITY: "watch the approach",
    }),
    DutyKind.CARRY: ("Carry the wounded", {
        _S.HEROICS: "run the litter out", _S.FIRST_AID: "keep the dressing on",
        _S.DISCIPLINE: "keep the pace", _S.ENGINEERING: "rig a litter",
    }),
    DutyKind.COVER: ("Cover the helicopter", {
        _S.MARKSMANSHIP: "keep their heads down", _S.SECURITY: "call the targets",
        _S.SIGNALING: "direct the fire", _S.DISCIPLINE: "hold the line",
    }),
}  # fmt: skip
"""Each duty's title and the skills that fit it. The first skill is the one that the rules name."""


def job_skill(job: DutyKind) -> Skill:
    return next(iter(_JOBS[job][1]))


@frozen
class Duty(Frame):
    """One check of a Med Evac round, by `soldier`."""

    tag = "duty"
    job: DutyKind
    casualty: str = ""
    soldier: str = NOBODY
    automatic: bool = field(default=False, metadata=stored_as("brisk"))

    @property
    def key(self) -> str:
        return f"{self.job}-{self.casualty}" if self.casualty else self.job

    def title(self, state: Campaign) -> str:
        return _JOBS[self.job][0].format(self.casualty and state.soldier(self.casualty).name)

    def is_obsolete(self, state: Campaign) -> bool:
        if self.casualty:
            return not state.soldier(self.casualty).bleeding
        if state.evac is None or state.evac.landed != (self.job in ROLES):
            return True
        return self.job is DutyKind.COVER and not state.under_fire

    def advance(self, game: Transition) -> bool:
        state, evac = game.state, game.evac
        eased = self.casualty in evac.stabilized
        if self.job is DutyKind.HOLD_ON and eased and state.rulings.stabilize is Stabilize.WAIVES:
            game.pop()
            game.log("Stabilized", f"{state.soldier(self.casualty).name} is stable this round.")
        elif self.soldier == NOBODY or not state.soldier(self.soldier).present:
            game.log("DutyUnattended", f"{self.title(state)}: nobody does it.", Tone.BAD)
            if self.job in ROLES:
                self.resume(game, Result(success=False))
            else:
                game.pop()
        else:
            last = evac.pools.get(self._pool_key(state))
            pool = last if last and last.lead == self.soldier else None
            game.push(
                RiskAssessment(
                    self._setup(state), pool, automatic=self.automatic and not self._theirs(state)
                )
            )
        return True

    def _theirs(self, state: Campaign) -> bool:
        """No computer hurries a player through the check that their Soldier's life hangs on."""
        played = state.soldier(self.soldier).seat != BUDDIES.id
        return state.solo and played and self.job is DutyKind.HOLD_ON

    def _hard(self, state: Campaign) -> bool:
        if self.job is DutyKind.HOLD_ON:
            return self.casualty not in (state.evac or Evacuation()).stabilized
        return self.job in ROLES and state.under_fire

    def _pool_key(self, state: Campaign) -> str:
        """A pool that filled the cap at Moderate would be short at High."""
        return self.key + ("-high" if self._hard(state) else "")

    def _setup(self, state: Campaign) -> CheckSetup:
        holding_on, role = self.job is DutyKind.HOLD_ON, self.job in ROLES
        return CheckSetup(
            title=self.title(state),
            risk=Risk.HIGH if self._hard(state) else Risk.MODERATE,
            fits=_JOBS[self.job][1],
            leads=(job_skill(self.job),),
            lead=self.soldier,
            required=True,
            combat=state.under_fire,
            patient=self.casualty if self.job is DutyKind.FIRST_AID else "",
            mortal=holding_on,
            on_foot=self.job is DutyKind.CARRY,
            rule="pickup" if role else "bleeding-out" if self.casualty else "med-evac",
        )

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        evac = game.evac
        if result.pool:
            remembered = {self._pool_key(game.state): lasting_only(result.pool)}
            game.evac = evolve(game.evac, pools=evac.pools | remembered)
        if self.job is DutyKind.HOLD_ON and not result.success:
            game.push(BlackoutDecision(self.casualty))
        elif self.job in ROLES and result.success:
            game.evac = evolve(game.evac, done=(*evac.done, self.job))
        elif self.job in ROLES:
            game.evac = evolve(game.evac, failures=evac.failures + 1)
        elif self.job is DutyKind.RADIO and evac.eta is None and result.pool:
            game.push(MedEvacCall(self.soldier, result.cost))
        elif self.job is DutyKind.RADIO and evac.eta:
            _count_down(game, evac.eta - result.success, stalled=not result.success)


def _count_down(game: Transition, eta: int, *, stalled: bool) -> None:
    game.evac = evolve(game.evac, eta=eta)
    if not eta:
        game.log("HelicopterArrived", "The helicopter is overhead.", Tone.GOOD)
    elif stalled:
        game.log(
            "CountdownStalled", f"The helicopter is still {count(eta, 'round')} out.", Tone.BAD
        )


@frozen
class MedEvacCall(Frame):
    """The first call has been made, well or badly: now the d6 for how far off help is."""

    tag = "call"
    soldier: str
    cost: int

    def is_obsolete(self, state: Campaign) -> bool:
        return state.evac is None or state.evac.eta is not None

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        caller = state.soldier(self.soldier)
        title, dice = f"Rounds until the helicopter: d6 + {self.cost}", [Dice(caller.name, 1)]
        yield Ask("eta", caller.seat, title, rule="med-evac", dice=dice, rolled=self._rolled)

    def _rolled(self, game: Transition, rolled: Faces) -> None:
        game.pop()
        eta = rolled[0][0] + self.cost
        game.evac = evolve(game.evac, eta=eta)
        text = (
            f"The helicopter is {count(eta, 'round')} out (d6 {rolled[0][0]} + Cost {self.cost})."
        )
        game.log("MedEvacCalled", text)


def roles_left(state: Campaign) -> list[DutyKind]:
    evac = state.evac or Evacuation()
    return [
        job
        for job in ROLES
        if job not in evac.done and (job is not DutyKind.COVER or state.under_fire)
    ]


def duties(state: Campaign) -> list[Duty]:
    """This round's duties, with whoever was assigned or else whoever is best.

    Each Soldier has one action. Only the pickup lets a small team double up (ruling 33).
    """
    if not state.casualties:
        return []
    evac = state.evac or Evacuation()
    aid = [Duty(DutyKind.FIRST_AID, casualty.id) for casualty in state.casualties]
    wanted = [*map(Duty, roles_left(state)), *aid] if evac.landed else [*aid, Duty(DutyKind.RADIO)]
    given: dict[str, str] = {}
    for duty in wanted:
        chosen = evac.assigned.get(duty.key, "")
        taken = not evac.landed and chosen in given.values()
        if chosen == NOBODY or (chosen in names(candidates(state, duty)) and not taken):
            given[duty.key] = chosen
    # The radio is filled before a second casualty's First Aid, or help might never come.
    specialists_first = (
        {DutyKind.COVER: 0, DutyKind.FIRST_AID: 1} if evac.landed else {DutyKind.RADIO: 1}
    )
    first = wanted[0] if not evac.landed else None
    for duty in sorted(wanted, key=lambda d: 0 if d is first else specialists_first.get(d.job, 2)):
        if duty.key not in given:
            busy = list(given.values())
            able = [s for s in candidates(state, duty) if evac.landed or s.id not in busy]
            best = max(able, key=partial(_aptitude, duty, busy), default=None)
            given[duty.key] = best.id if best else NOBODY
    return [evolve(duty, soldier=given[duty.key]) for duty in wanted]


def _aptitude(duty: Duty, busy: list[str], soldier: Soldier) -> tuple[int, ...]:
    skill = job_skill(duty.job)
    wanted_elsewhere = soldier.mos in (Mos.COMMO, Mos.MEDIC, Mos.GUNNER)
    return (
        soldier.usable_dice(skill) > 0 or soldier.has(soldier.refill),
        -busy.count(soldier.id),
        not soldier.bleeding,
        soldier.dice(skill),
        soldier.pips(skill),
        not wanted_elsewhere,
        soldier.morale,
    )


def candidates(state: Campaign, duty: Duty) -> list[Soldier]:
    able = [s for s in state.present if s.id != duty.casualty and s.id not in state.acted]
    if duty.job is DutyKind.CARRY:
        # If everyone is down, they have to get each other aboard somehow.
        return [soldier for soldier in able if not soldier.bleeding] or able
    return able


def duty_dials(state: Campaign, seat: Seat) -> Iterator[Offer]:
    for duty in duties(state):
        able = [each for each in candidates(state, duty) if seat.speaks_for(each.seat)]
        held = [] if duty.soldier == NOBODY else [state.soldier(duty.soldier)]
        if able:
            choices = names([*able, *held])
            # A player may volunteer for any duty, but not call someone else's Soldier off it.
            if all(seat.speaks_for(each.seat) for each in held):
                choices[NOBODY] = "nobody"
            dial = Dial(choices, duty.soldier, partial(_assign, duty.key))
            yield Offer(
                f"duty-{duty.key}", duty.title(state), detail=job_skill(duty.job).label, dial=dial
            )


def _assign(key: str, game: Transition, id: str) -> None:
    evac = game.evac
    kept = {k: who for k, who in evac.assigned.items() if evac.landed or who != id or id == NOBODY}
    game.evac = evolve(game.evac, assigned={**kept, key: id})


def round_of_duties(state: Campaign, automatic: bool) -> list[Frame]:
    """First Aid, then Discipline, then the radio. A pickup goes first: it may end the matter."""
    assigned = [evolve(duty, automatic=automatic) for duty in duties(state)]
    holding = [Duty(DutyKind.HOLD_ON, each.id, each.id, automatic) for each in state.casualties]
    roles, aid, radio = (
        [duty for duty in assigned if duty.job in jobs]
        for jobs in (ROLES, (DutyKind.FIRST_AID,), (DutyKind.RADIO,))
    )
    landed = state.evac is not None and state.evac.landed
    return [*roles, *([Pickup()] if landed else []), *aid, *holding, *radio]


@frozen
class Pickup(Frame):
    """The roles have been tried: lift off, try again, or ask about a crash."""

    tag = "pickup"

    def is_obsolete(self, state: Campaign) -> bool:
        return state.evac is None or not state.evac.landed

    def advance(self, game: Transition) -> bool:
        evac = game.evac
        if not roles_left(game.state):
            game.pop()
            evacuate(game)
        elif evac.failures < max(FAILURES_BEFORE_CRASH, evac.forgiven + 1):
            game.pop()
        else:
            return False
        return True

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        def stay(game: Transition) -> None:
            game.pop()
            game.evac = evolve(game.evac, forgiven=game.evac.failures)
            game.log("HelicopterHeld", "The pilot holds the hover for another try.")

        def crash(game: Transition) -> None:
            game.pop()
            evacuate(game, crashed=True)

        failures = (state.evac or Evacuation()).failures
        offers = [
            Offer("stay", "It stays up", stay, "the failed roles are tried again", "s"),
            Offer("crash", "It is shot down", crash, "all aboard survive; replacements join", "x"),
        ]
        title = f"The pickup has failed {failures} times. Is the helicopter shot down?"
        yield Ask("crash", COMMANDER.id, title, offers, rule="pickup")


def evacuate(game: Transition, *, crashed: bool = False) -> None:
    casualties = game.state.casualties
    who = listing(each.name for each in casualties)
    if crashed:
        game.log(
            "HelicopterCrashed",
            f"The helicopter goes down hard. All aboard survive, {who} too.",
            Tone.BAD,
        )
    else:
        game.log("Evacuated", f"The helicopter lifts off with {who}.", Tone.GOOD)
    for casualty in casualties:
        game.put_soldier(evolve(game.soldier(casualty.id), status=Status.EVACUATED))
    game.progress = evolve(
        game.progress, evacuations=game.state.progress.evacuations + len(casualties)
    )
    game.state = evolve(game.state, evac=None)
    game.push(*(Replacement(casualty.id) for casualty in casualties))


def evac_status(state: Campaign) -> str:
    evac = state.evac
    if evac is None or not state.casualties:
        return ""
    if evac.eta is None:
        return "Med Evac: not called yet"
    if evac.eta:
        return f"Med Evac: {count(evac.eta, 'round')} out"
    left = listing(job_skill(job).label for job in roles_left(state)) or "nothing more"
    return f"Pickup: needs {left}" + (f"; {evac.failures} failed" if evac.failures else "")
