"""Core Mechanics: the first half of a Risk Assessment, from its announcement to the roll."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, field, frozen

from ctov_tui.fireteam.casualties.damage import use_ifak
from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.best_pool import best_pool
from ctov_tui.fireteam.checks.pay_cost import PayCost, conclude
from ctov_tui.fireteam.checks.pool_builder import PoolBuilder, with_lead
from ctov_tui.fireteam.combat.ammunition import reload_for_check
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Counted, GameEnum, Item, Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.gear import after_use
from ctov_tui.fireteam.model.pool import CheckSetup, Help, Pool
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import SIGNED, stored_as, within
from ctov_tui.kernel.words import listing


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
    answered: tuple[str, ...] = ()
    """Buddies whose players have said whether they help."""

    def is_obsolete(self, state: Campaign) -> bool:
        patient = self.setup.patient
        return bool(patient) and not state.soldier(patient).present

    def advance(self, game: Transition) -> bool:
        if Skill.MARKSMANSHIP in self.setup.fits:
            reload_for_check(game)
        state = game.state
        kept = self.pool and pools.made_legal(state, self.setup, self.pool)
        pool = kept or best_pool(state, self.setup, None if self.automatic else state.volunteers)
        if pool is None:
            game.log("CheckForfeited", f"{self.setup.title}: nobody is able to try.", Tone.BAD)
            game.finish(Result(success=False), reports=self.reports)
        elif pool != self.pool:
            game.become(evolve(self, pool=pool, stage=self.stage if kept else PoolStage.BUILDING))
        elif self.automatic or (self.stage is PoolStage.APPROVAL and not self._unapproved):
            self._roll(game)
        else:
            return False
        return True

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
            yield Ask("approve", COMMANDER.id, title, offers, [builder.summary()], "help")
        elif seat.commands:
            detail = "risk, stake, modifier or result"
            ruling = Offer(
                "override", "Override", None, detail, "o", self._override, rule="override"
            )
            yield from builder.asks(self._roll, [ruling])
        else:
            yield from builder.asks(self._submit, [])

    def _approval(self, state: Campaign) -> Iterator[Offer]:
        proposed = [f"{state.soldier(h.soldier).name}'s {h.skill.label}" for h in self._unapproved]
        yield Offer("approve", "Approve and roll", self._roll, listing(proposed), "a")
        for each, label in zip(self._unapproved, proposed, strict=True):
            refuse = partial(self._refuse, each, label)
            yield Offer(f"refuse-{each.soldier}", f"Refuse {label}", refuse)

    def _refuse(self, refused: Help, label: str, game: Transition) -> None:
        game.log("SkillRefused", f"The Commander rules that {label} does not fit.")
        if refused.soldier == self.built.lead:
            check = with_lead(self, game.state, refused.soldier)
        else:
            helpers = tuple(each for each in self.built.helpers if each != refused)
            check = evolve(self, pool=evolve(self.built, helpers=helpers))
        game.become(evolve(check, stage=PoolStage.BUILDING))

    def _submit(self, game: Transition) -> None:
        game.become(evolve(self, stage=PoolStage.APPROVAL))

    def _roll(self, game: Transition) -> None:
        setup, pool = self.setup, self.built
        counted = pools.add_up(game.state, setup, pool)
        game.become(
            RollPool(
                setup, pool, counted.dice, counted.risk, counted.pips, self.reports, self.automatic
            )
        )
        game.log("PoolBuilt", self._account(game.state, counted))
        game.spend(pool.lowered * pools.LOWERING_PRICE)
        if game.soldier(pool.lead).shaken:
            game.put_soldier(evolve(game.soldier(pool.lead), shaken=0))
        if setup.takes_action:
            game.state = evolve(game.state, acted=(*game.state.acted, pool.lead))
        if setup.combat:
            game.state = evolve(
                game.state, assisted=tuple(dict.fromkeys((*game.state.assisted, *pool.members[1:])))
            )
        for part in counted.parts:
            if part.source is Skill.MARKSMANSHIP:
                game.put_soldier(
                    evolve(
                        game.soldier(part.soldier), ammo=game.soldier(part.soldier).ammo - part.dice
                    )
                )
                game.tally(Counted.AMMUNITION, part.soldier, part.dice)
        for use in counted.gear_used(pool):
            if use.item is Item.IFAK and setup.patient:
                use_ifak(game, use.soldier, setup.patient)
            else:
                game.put_soldier(
                    evolve(
                        game.soldier(use.soldier),
                        gear=after_use(game.soldier(use.soldier).gear, use.item),
                    )
                )

    def _account(self, state: Campaign, counted: pools.PoolTotal) -> str:
        pool = self.built
        people = [
            f"{state.soldier(s).name} ({k.label})"
            for s, k in zip(pool.members, pool.skills, strict=True)
        ]
        aids = people[1:] + [use.item.label for use in counted.gear_used(pool)]
        if pool.lowered:
            aids.append(f"{pool.lowered * pools.LOWERING_PRICE} Comradery")
        return f"{self.setup.title}: {people[0]}{' with ' + listing(aids) if aids else ''}."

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
            modifier=questions.number("modifier", "Extra pips", setup.modifier, -9, 9),
        )
        result = questions.pick("result", "Result", results)

        def override(game: Transition) -> None:
            if result == "roll":
                pips = f", {changed.modifier:+} to the roll" if changed.modifier else ""
                where = (
                    f", {changed.setting.label.lower()}"
                    if changed.setting is not setup.setting
                    else ""
                )
                said = f"{changed.risk.label} risk, {pools.STAKES[changed.stake]}{pips}{where}"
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
        theirs, mine = (tuple(sorted(group, reverse=True)) for group in faces)
        game.become(
            PayCost(self.setup, self.pool, theirs, mine, self.pips, self.reports, self.automatic)
        )
