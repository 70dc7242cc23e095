"""Core Mechanics: the first half of a Risk Assessment, from its announcement to the roll."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, field, frozen

from ctov_tui.fireteam import pool as pools
from ctov_tui.fireteam.best_pool import best_pool
from ctov_tui.fireteam.builder import Builder, set_lead
from ctov_tui.fireteam.gear import after_use
from ctov_tui.fireteam.harm import use_ifak
from ctov_tui.fireteam.play import Ask, Effect, Offer, Play
from ctov_tui.fireteam.pool import Terms
from ctov_tui.fireteam.reckoning import Reckoning, conclude
from ctov_tui.fireteam.state import Campaign, Frame, Help, Pool, Result
from ctov_tui.fireteam.supplies import reload_for_check
from ctov_tui.fireteam.terms import Counted, Item, Risk, Setting, Skill, Stake, Term
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.limits import SIGNED, within
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import listing


class Stage(Term):
    BUILDING = "building"
    APPROVAL = "approval"


@frozen
class Check(Frame):
    """The pool being built. It becomes a `Throw`, and that a `Reckoning`."""

    tag = "check"
    terms: Terms
    pool: Pool | None = None
    reports: bool = True
    brisk: bool = False
    """Roll without asking, and stop only if there is something to pay."""
    stage: Stage = Stage.BUILDING
    answered: tuple[str, ...] = ()
    """Buddies whose players have said whether they help."""

    def moot(self, state: Campaign) -> bool:
        patient = self.terms.patient
        return bool(patient) and not state.soldier(patient).present

    def advance(self, play: Play) -> bool:
        if Skill.MARKSMANSHIP in self.terms.fits:
            reload_for_check(play)
        state = play.state
        kept = self.pool and pools.mended(state, self.terms, self.pool)
        pool = kept or best_pool(state, self.terms, None if self.brisk else state.volunteers)
        if pool is None:
            play.log("CheckForfeited", f"{self.terms.title}: nobody is able to try.", Tone.BAD)
            play.finish(Result(success=False), reports=self.reports)
        elif pool != self.pool:
            play.revise(pool=pool, stage=self.stage if kept else Stage.BUILDING)
        elif self.brisk or (self.stage is Stage.APPROVAL and not self._unapproved):
            self._roll(play)
        else:
            return False
        return True

    @property
    def built(self) -> Pool:
        assert self.pool is not None
        return self.pool

    @property
    def _unapproved(self) -> list[Help]:
        return pools.unapproved(self.terms, self.built)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        builder = Builder(state, seat, self.terms, self.built, self.answered)
        if self.stage is Stage.APPROVAL:
            title = f"Do these skills fit? {pools.announcement(self.terms, self.built)}"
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

    def _refuse(self, refused: Help, label: str, play: Play) -> None:
        play.log("SkillRefused", f"The Commander rules that {label} does not fit.")
        if refused.soldier == self.built.lead:
            set_lead(self.terms, play, refused.soldier)
        else:
            helpers = tuple(each for each in self.built.helpers if each != refused)
            play.revise(pool=evolve(self.built, helpers=helpers))
        play.revise(stage=Stage.BUILDING)

    def _submit(self, play: Play) -> None:
        play.revise(stage=Stage.APPROVAL)

    def _roll(self, play: Play) -> None:
        terms, pool = self.terms, self.built
        counted = pools.tally(play.state, terms, pool)
        play.become(
            Throw(terms, pool, counted.dice, counted.risk, counted.pips, self.reports, self.brisk)
        )
        play.log("PoolBuilt", self._account(play.state, counted))
        play.spend(pool.lowered * pools.LOWERING_PRICE)
        if play.soldier(pool.lead).shaken:
            play.update(pool.lead, shaken=0)
        if terms.takes_action:
            play.set(acted=(*play.state.acted, pool.lead))
        if terms.combat:
            play.set(assisted=tuple(dict.fromkeys((*play.state.assisted, *pool.members[1:]))))
        for part in counted.parts:
            if part.source is Skill.MARKSMANSHIP:
                play.update(part.soldier, ammo=play.soldier(part.soldier).ammo - part.dice)
                play.tally(Counted.AMMUNITION, part.soldier, part.dice)
        for use in counted.gear_used(pool):
            if use.item is Item.IFAK and terms.patient:
                use_ifak(play, use.soldier, terms.patient)
            else:
                play.update(use.soldier, gear=after_use(play.soldier(use.soldier).gear, use.item))

    def _account(self, state: Campaign, counted: pools.Tally) -> str:
        pool = self.built
        people = [
            f"{state.soldier(s).name} ({k.label})"
            for s, k in zip(pool.members, pool.skills, strict=True)
        ]
        aids = people[1:] + [use.item.label for use in counted.gear_used(pool)]
        aids += [f"{pool.lowered * pools.LOWERING_PRICE} Comradery"] * bool(pool.lowered)
        return f"{self.terms.title}: {people[0]}{' with ' + listing(aids) if aids else ''}."

    def _override(self, questions: Questions) -> Effect:
        terms = self.terms
        results = {"roll": "let the dice decide", "success": "success", "defeat": "defeat"}
        if not self.reports:
            results["cancel"] = "call the check off"
        changed = evolve(
            terms,
            risk=questions.pick("risk", "Risk", Risk.labels(), terms.risk),
            stake=questions.pick("stake", "At stake", Stake.labels(), terms.stake),
            setting=questions.pick("setting", "Where", Setting.labels(), terms.setting),
            modifier=questions.number("modifier", "Extra pips", terms.modifier, -9, 9),
        )
        result = questions.pick("result", "Result", results)

        def override(play: Play) -> None:
            if result == "roll":
                pips = f", {changed.modifier:+} to the roll" if changed.modifier else ""
                where = f", {changed.setting.label.lower()}" * (
                    changed.setting is not terms.setting
                )
                said = f"{changed.risk.label} risk, {pools.STAKES[changed.stake]}{pips}{where}"
                play.revise(terms=changed)
            else:
                said = "called off" if result == "cancel" else f"{result}, with no roll"
            play.log("Overridden", f"The Commander rules: {terms.title}, {said}.", Tone.ASIDE)
            if result == "cancel":
                play.pop()
            elif result != "roll":
                conclude(play, terms, Result(result == "success", 0, self.pool), self.reports)

        return override


@frozen
class Throw(Frame):
    tag = "throw"
    terms: Terms
    pool: Pool
    dice: int = field(metadata=within(1, 6))
    risk: Risk
    pips: int = field(metadata=SIGNED)
    reports: bool
    brisk: bool

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        lead = state.soldier(self.pool.lead)
        dice = [Dice("Commander", self.risk.dice), Dice(lead.name, self.dice)]
        title = f"{self.terms.title}: {self.risk.label} risk"
        yield Ask("throw", lead.seat, title, rule="resolving", dice=dice, rolled=self._rolled)

    def _rolled(self, play: Play, faces: Faces) -> None:
        theirs, mine = (tuple(sorted(group, reverse=True)) for group in faces)
        play.become(
            Reckoning(self.terms, self.pool, theirs, mine, self.pips, self.reports, self.brisk)
        )
