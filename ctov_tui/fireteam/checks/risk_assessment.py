"""Core Mechanics: a Risk Assessment from its announcement to its roll. `pay_cost` goes on."""

from collections.abc import Iterator
from functools import partial

from attrs import field, frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties.damage import use_item, use_medical_kit
from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.pay_cost import PayCost, conclude
from ctov_tui.fireteam.checks.pool_builder import PoolBuilder, with_lead
from ctov_tui.fireteam.checks.reaction_plan import suggested_pool, with_cover_at_risk
from ctov_tui.fireteam.combat.ammunition import reload_for_check, spend_bullets
from ctov_tui.fireteam.events.checks import CheckForfeited, PoolBuilt, SkillRefused
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign
from ctov_tui.fireteam.model.enums import GameEnum, Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup, Help, Pool
from ctov_tui.fireteam.model.standing_orders import Rolling
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import SIGNED, stored_as, within
from ctov_tui.kernel.words import listing

LIKELY_ENOUGH, WORTH_ASKING = 0.5, 0.15
"""The chance of paying nothing, and a gain in it."""


class PoolStage(GameEnum):
    BUILDING = "building"
    APPROVAL = "approval"


@frozen
class RiskAssessment(Frame):
    """The pool being built. It becomes a `RollPool`, and that a `PayCost`."""

    tag = "check"
    setup: CheckSetup = field(metadata=stored_as("terms"))
    pool: Pool | None = None
    reports: bool = True
    automatic: bool = field(default=False, metadata=stored_as("brisk"))
    """Roll without asking, and stop only if there is something to pay."""
    stage: PoolStage = PoolStage.BUILDING
    """A player's pool needs the Commander's approval if it uses a skill that was not listed."""
    answered: tuple[str, ...] = ()
    """Buddies whose players have said whether they help."""

    def is_obsolete(self, state: Campaign) -> bool:
        patient = self.setup.patient
        return bool(patient) and not state.soldier(patient).present

    def advance(self, game: Transition) -> bool:
        setup = self.setup
        unscreened = setup.combat and setup.lead and not setup.screened
        if unscreened and battlefield(game.state).is_screened(setup.lead):
            game.become(evolve(self, setup=setup.in_smoke()))
            return True
        if Skill.MARKSMANSHIP in self.setup.fits:
            reload_for_check(game, self.setup)
        state = game.state
        kept = self.pool and pools.made_legal(state, self.setup, self.pool)
        seats = None if self.automatic else state.volunteers
        pool = kept or suggested_pool(state, self.setup, seats)
        if pool is None:
            game.emit(CheckForfeited(self.setup, already_rolled=False))
            game.finish(Result(success=False), reports=self.reports)
            return True
        check = self
        if pool != self.pool:
            check = evolve(self, pool=pool, stage=self.stage if kept else PoolStage.BUILDING)
        submitted = check.stage is PoolStage.APPROVAL or (
            check._rolls_by_order(state) and not PoolBuilder(state, COMMANDER, check).awaited
        )
        if state.brisk and not kept and check._is_routine(state):
            check = evolve(check, automatic=True)
        if check.automatic or (submitted and not check._unapproved):
            check._roll(game)
            return True
        if check is not self:
            game.become(check)
        return False

    def _is_routine(self, state: Campaign) -> bool:
        """Unless it is likely to cost something, and spending gear or Comradery would help much."""
        setup, pool = self.setup, self.built
        if setup.lead and state.soldier(setup.lead).seat == BUDDIES.id:
            return False  # The advisor builds it, and asks nobody.

        def chance(pool: Pool) -> float:
            return float(pools.pool_odds(state, setup, pools.affordable(state, setup, pool)).free)

        unaided = chance(pool)
        if unaided >= LIKELY_ENOUGH and not setup.mortal:
            return True
        # The gear may be with a Soldier who could lead in place of the one suggested.
        others = [] if setup.lead else [with_lead(self, state, s.id).pool for s in state.present]
        bought = [
            evolve(each, gear=(*each.gear, use))
            for each in filter(None, (pool, *others))
            for use in pools.usable_gear(state, setup, each)
            if use.item.uses
        ]
        bought += [evolve(pool, lowered=1)] if pools.most_lowering(state, setup, pool) else []
        return all(chance(each) < unaided + WORTH_ASKING for each in bought)

    def _rolls_by_order(self, state: Campaign) -> bool:
        """Standing orders roll a check whose lead is fixed, unless it is for their life."""
        if not state.orders or not self.setup.lead or self._unapproved:
            return False
        if self.setup.mortal and pools.most_lowering(state, self.setup, self.built):
            return False
        return state.orders_of(state.soldier(self.setup.lead).seat).rolling is not Rolling.ASK

    @property
    def built(self) -> Pool:
        assert self.pool is not None
        return self.pool

    @property
    def _unapproved(self) -> list[Help]:
        return pools.unapproved(self.setup, self.built)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        builder = PoolBuilder(state, seat, self)
        if self.stage is PoolStage.APPROVAL:
            title = f"Do these skills fit? {pools.announcement(self.setup, self.built)}"
            offers = list(self._approval(state))
            yield Ask("approve", COMMANDER.id, title, offers, list(builder.summary()), "help")
        elif seat.commands:
            detail = "change the risk, stake, bonus or result"
            ruling = Offer(
                "override", "Override", None, detail, "o", self._override, rule="override"
            )
            yield from builder.asks(
                partial(self._roll, total=builder.counted),
                [ruling],
                by_order=self._rolls_by_order(state),
            )
        else:
            yield from builder.asks(self._submit, [], by_order=self._rolls_by_order(state))

    def _approval(self, state: Campaign) -> Iterator[Offer]:
        proposed = {
            each: f"{state.soldier(each.soldier).name}'s {each.skill.label}"
            for each in self._unapproved
        }
        yield Offer("approve", "Approve and roll", self._roll, listing(proposed.values()), "a")
        for each, label in proposed.items():
            yield Offer(f"refuse-{each.soldier}", f"Refuse {label}", partial(self._refuse, each))

    def _refuse(self, refused: Help, game: Transition) -> None:
        game.emit(SkillRefused(game.soldier(refused.soldier), refused.skill))
        if refused.soldier == self.built.lead:
            check = with_lead(self, game.state, refused.soldier)
        else:
            helpers = tuple(each for each in self.built.helpers if each != refused)
            check = evolve(self, pool=evolve(self.built, helpers=helpers))
        game.become(evolve(check, stage=PoolStage.BUILDING))

    def _submit(self, game: Transition) -> None:
        game.become(evolve(self, stage=PoolStage.APPROVAL))

    def _roll(self, game: Transition, total: pools.PoolTotal | None = None) -> None:
        """Commit the pool: pay for it, use up its bullets and gear, and ask for the dice."""
        pool = self.built
        setup = with_cover_at_risk(game.state, self.setup, pool)
        total = total or pools.add_up(game.state, setup, pool)
        comradery = pool.lowered * pools.LOWERING_PRICE
        game.emit(PoolBuilt(game.state, setup, pool, total, comradery))
        game.become(
            RollPool(setup, pool, total.dice, total.risk, total.pips, self.reports, self.automatic)
        )
        game.spend(comradery)
        if (lead := game.soldier(pool.lead)).shaken:
            game.put_soldier(evolve(lead, shaken=0))
        if setup.takes_action:
            game.state = evolve(game.state, acted=(*game.state.acted, pool.lead))
        if setup.combat and pool.helpers:
            assisted = dict.fromkeys((*game.state.assisted, *pool.members[1:]))
            game.state = evolve(game.state, assisted=tuple(assisted))
        for id, bullets in total.bullets():
            spend_bullets(game, id, bullets)
        for use in total.gear_used(pool):
            if use.item.is_medical and setup.patient:
                use_medical_kit(game, use.soldier, use.item, setup.patient)
            else:
                use_item(game, use.soldier, use.item)
            if use.item.smoke:
                battlefield(game.state).drop_smoke(game, pool.lead)

    def _override(self, questions: Questions) -> Effect:
        setup = self.setup
        results = {"roll": "let the dice decide", "success": "success", "defeat": "defeat"}
        if not self.reports:
            results["cancel"] = "call the check off"
        changed = evolve(
            setup,
            risk=questions.pick("risk", "Risk", Risk.labels(), setup.risk),
            stake=questions.pick("stake", "At stake", Stake.labels(), setup.stake),
            setting=questions.pick("setting", "Where", Setting.labels(), setup.setting),
            modifier=questions.number("modifier", "Bonus or penalty", setup.modifier, -9, 9),
        )
        result = questions.pick("result", "Result", results)

        def override(game: Transition) -> None:
            if result == "roll":
                said = f"{changed.risk.label} risk, {pools.STAKES[changed.stake]}"
                if changed.modifier:
                    said += f", {changed.modifier:+} to the roll"
                if changed.setting is not setup.setting:
                    said += f", {changed.setting.label.lower()}"
                game.become(evolve(self, setup=changed))
            else:
                said = "called off" if result == "cancel" else f"{result}, with no roll"
            game.log("Overridden", f"The Commander rules: {setup.title}, {said}.", Tone.ASIDE)
            if result == "cancel":
                game.pop()
            elif result != "roll":
                conclude(game, setup, Result(result == "success", 0, self.pool), self.reports)

        return override


@frozen
class RollPool(Frame):
    """The pool is fixed and paid for, and the game waits for the dice."""

    tag = "throw"
    setup: CheckSetup = field(metadata=stored_as("terms"))
    pool: Pool
    dice: int = field(metadata=within(1, 6))
    risk: Risk
    pips: int = field(metadata=SIGNED)
    reports: bool
    automatic: bool = field(metadata=stored_as("brisk"))

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        lead = state.soldier(self.pool.lead)
        dice = [Dice("Commander", self.risk.dice), Dice(lead.name, self.dice)]
        title = f"{self.setup.title}: {self.risk.label} risk"
        yield Ask("throw", lead.seat, title, rule="resolving", dice=dice, rolled=self._rolled)

    def _rolled(self, game: Transition, faces: Faces) -> None:
        theirs, mine = [tuple(sorted(group, reverse=True)) for group in faces]
        game.become(
            PayCost(self.setup, self.pool, theirs, mine, self.pips, self.reports, self.automatic)
        )
