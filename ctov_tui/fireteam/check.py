"""Core Mechanics: the first half of a Risk Assessment, from its announcement to the roll."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from attrs import evolve, field, frozen

from ctov_tui.fireteam import pool as pools
from ctov_tui.fireteam.gear import ITEMS, after_use
from ctov_tui.fireteam.harm import use_ifak
from ctov_tui.fireteam.odds import Odds
from ctov_tui.fireteam.play import Ask, Dial, Effect, Offer, Play
from ctov_tui.fireteam.pool import Terms
from ctov_tui.fireteam.reckoning import Reckoning, conclude
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import NOBODY, Campaign, Frame, Help, Pool, Result, Use, names
from ctov_tui.fireteam.terms import Item, Risk, Setting, Skill, Stake, Term
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.limits import SIGNED, within
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import count, listing, percent

STAKES = {Stake.OUTCOME: "the outcome at stake", Stake.DAMAGE: "Damage at stake"}


class Stage(Term):
    BUILDING = "building"
    APPROVAL = "approval"


def odds_line(chances: Odds) -> str:
    costs = list(enumerate(chances.cost))[chances.first_paid_cost :]
    rest = "  ".join(f"Cost {cost} {percent(float(chance))}" for cost, chance in costs)
    return f"Free {percent(chances.free)}  {rest}"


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

    def advance(self, play: Play) -> bool:
        state = play.state
        pool = self.pool and pools.mended(state, self.terms, self.pool)
        pool = pool or pools.best_pool(state, self.terms, None if self.brisk else [COMMANDER.id])
        if pool is None:
            play.log("CheckForfeited", f"{self.terms.title}: nobody is able to try.", Tone.BAD)
            play.finish(Result(success=False), reports=self.reports)
        elif pool != self.pool:
            play.revise(pool=pool)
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
        terms, lead = self.terms, state.soldier(self.built.lead)
        counted = pools.tally(state, terms, self.built)
        lowered = f" (from {terms.risk.label})" if counted.risk is not terms.risk else ""
        title = f"{terms.title}: {counted.risk.label} risk{lowered}, {STAKES[terms.stake]}"
        lines = [self._summary(state, counted)]
        if self.stage is Stage.APPROVAL:
            offers = list(self._approval(state))
            yield Ask(
                "approve", COMMANDER.id, f"Do these skills fit? {title}", offers, lines, "help"
            )
            return
        if seat.speaks_for(lead.seat):
            offers = list(self._builder(state, seat, lead))
            yield Ask("pool", lead.seat, title, offers, lines, terms.rule)
        for buddy in pools.buddies(state, terms, lead.id):
            if buddy.seat not in (lead.seat, COMMANDER.id) and seat.speaks_for(buddy.seat):
                offers = list(self._helping(state, seat, buddy))
                asking = f"Will {buddy.name} help {lead.name} ({self.built.skill.label})?"
                optional = buddy not in self._awaited(state)
                yield Ask(
                    "help", buddy.seat, asking, offers, [title, *lines], "help", buddy.id,
                    optional=optional,
                )  # fmt: skip

    def _summary(self, state: Campaign, counted: pools.Tally) -> str:
        pips = f"{counted.pips:+}" if counted.pips else ""
        over = f", {counted.offered - counted.cap} over" if counted.offered > counted.cap else ""
        chances = odds_line(pools.pool_odds(state, self.terms, self.built))
        return (
            f"{counted.dice}d6{pips} v {counted.risk.dice}d6 (cap {counted.cap}{over})  {chances}"
        )

    def _awaited(self, state: Campaign) -> list[Soldier]:
        """Other players' Soldiers who could still add a die, and have not answered."""
        counted = pools.tally(state, self.terms, self.built)
        own = (state.soldier(self.built.lead).seat, COMMANDER.id)
        return [
            buddy
            for buddy in pools.buddies(state, self.terms, self.built.lead)
            if counted.offered < counted.cap
            and buddy.seat not in own
            and buddy.id not in (*self.answered, *self.built.members)
        ]

    def _builder(self, state: Campaign, seat: Seat, lead: Soldier) -> Iterator[Offer]:
        terms, pool = self.terms, self.built
        roll = self._roll if seat.commands else self._submit
        if awaited := listing(buddy.name for buddy in self._awaited(state)):
            confirm = partial(_confirm, f"{awaited} may still want to help.", roll)
            yield Offer("roll", "Roll", None, f"waiting for {awaited}", "r", confirm)
        else:
            yield Offer("roll", "Roll", roll, self._price(state), "r")
        leads = [each for each in pools.possible_leads(state, terms) if seat.speaks_for(each.seat)]
        if len(leads) > 1:
            yield Offer("lead", "Lead", dial=Dial(names(leads), lead.id, self._set_lead))
        skills = {str(s): _skill_label(lead, s) for s in pools.lead_skills(lead, terms)}
        armor = "+1 armor; " if terms.stake is Stake.DAMAGE else ""
        how = armor + self._how(seat, pool.skill, terms.leads or tuple(terms.fits))
        dial = Dial(skills, pool.skill, lambda play, s: self._edit(play, skill=Skill(s)))
        yield Offer("skill", f"{lead.name} leads", detail=how.removesuffix("; "), dial=dial)
        for buddy in pools.buddies(state, terms, lead.id):
            if seat.speaks_for(buddy.seat):
                yield self._help_dial(seat, buddy)
        yield from self._gear_dials(state, seat, pool.members)
        if most := pools.most_lowering(state, terms, pool):
            levels = {str(n): f"{n * pools.LOWERING_PRICE} Comradery" for n in range(1, most + 1)}
            dial = Dial({"0": "no", **levels}, str(pool.lowered), self._set_lowered)
            detail = "" if pool.lowered else self._would(state, evolve(pool, lowered=1))
            yield Offer("lower", "Lower the risk", detail=detail, dial=dial)
        best = pools.best_pool(state, terms) if seat.commands else None
        if best and self._cheaper(state, best):
            use = partial(self._adopt, best)
            yield Offer("best", "Best pool", use, self._would(state, best), "b")
        if seat.commands:
            detail = "risk, stake, modifier or result"
            yield Offer("override", "Override", None, detail, "o", self._override, rule="override")

    def _cheaper(self, state: Campaign, other: Pool) -> bool:
        now, then = (pools.pool_odds(state, self.terms, each) for each in (self.built, other))
        return then.mean_price < now.mean_price

    def _helping(self, state: Campaign, seat: Seat, buddy: Soldier) -> Iterator[Offer]:
        fitting = [
            s for s in pools.help_skills(buddy, self.terms, self.built) if s in self.terms.fits
        ]
        if buddy.id not in self.built.members and fitting:
            skill = max(fitting, key=lambda s: (buddy.usable_dice(s), s is not Skill.MARKSMANSHIP))
            offer = partial(self._set_help, buddy.id, value=skill)
            label = f"Help with {_skill_label(buddy, skill)}"
            yield Offer("offer", label, offer, self.terms.fits[skill], "a")
        yield self._help_dial(seat, buddy)
        yield from self._gear_dials(state, seat, (buddy.id,))
        if buddy.id not in self.answered or buddy.id in self.built.members:
            yield Offer(
                "pass", "Stay out", partial(self._set_help, buddy.id, value=NOBODY), key="p"
            )

    def _help_dial(self, seat: Seat, buddy: Soldier) -> Offer:
        open_skills = pools.help_skills(buddy, self.terms, self.built)
        choices = {NOBODY: "no", **{str(s): _skill_label(buddy, s) for s in open_skills}}
        skill = next((h.skill for h in self.built.helpers if h.soldier == buddy.id), None)
        how = self._how(seat, skill, tuple(self.terms.fits)) if skill else ""
        dial = Dial(choices, skill or NOBODY, partial(self._set_help, buddy.id))
        return Offer(f"help-{buddy.id}", f"{buddy.name} helps", detail=how, dial=dial)

    def _how(self, seat: Seat, skill: Skill, approved: tuple[Skill, ...]) -> str:
        if skill in approved:
            return self.terms.fits.get(skill, "")
        return "not listed: your call" if seat.commands else "needs the Commander's approval"

    def _gear_dials(self, state: Campaign, seat: Seat, owners: tuple[str, ...]) -> Iterator[Offer]:
        pool = self.built
        mine = [
            use
            for use in pools.usable_gear(state, self.terms, pool)
            if use.soldier in owners and seat.speaks_for(state.soldier(use.soldier).seat)
        ]
        for item in dict.fromkeys(use.item for use in mine):
            uses = [use for use in mine if use.item is item]
            current = next((use for use in pool.gear if use.item is item), None)
            if current and current not in uses:
                continue
            choices = {use.soldier: f"{state.soldier(use.soldier).name}'s" for use in uses}
            trial = evolve(pool, gear=(*pool.gear, uses[0]))
            detail = ITEMS[item].effect if current else self._would(state, trial)
            turn = partial(self._set_gear, item)
            dial = Dial({NOBODY: "no", **choices}, current.soldier if current else NOBODY, turn)
            yield Offer(f"gear-{item}", item.label, detail=detail, dial=dial)

    def _would(self, state: Campaign, pool: Pool) -> str:
        legal = pools.mended(state, self.terms, pool) or pool
        chances = pools.pool_odds(state, self.terms, legal)
        return f"would be {percent(chances.free)} free, at worst Cost {len(chances.ways) - 1}"

    def _price(self, state: Campaign) -> str:
        counted = pools.tally(state, self.terms, self.built)
        rounds = sum(part.dice for part in counted.parts if part.source is Skill.MARKSMANSHIP)
        spent = [count(rounds, "round")] * bool(rounds)
        spent += [use.item.label for use in self._used_gear(counted) if ITEMS[use.item].uses]
        spent += [f"{self.built.lowered * pools.LOWERING_PRICE} Comradery"] * bool(
            self.built.lowered
        )
        return f"spends {listing(spent)}" if spent else ""

    def _used_gear(self, counted: pools.Tally) -> list[Use]:
        """A die that the cap leaves out wears nothing down. An IFAK still heals."""
        idle = {part.source for part in counted.parts if not part.dice} - {Item.IFAK}
        return [use for use in self.built.gear if use.item not in idle]

    def _edit(self, play: Play, **changes: Any) -> None:
        self._adopt(evolve(self.built, **changes), play)

    def _adopt(self, pool: Pool, play: Play) -> None:
        play.adjust(pool=pools.mended(play.state, self.terms, pool))

    def _set_lowered(self, play: Play, levels: str) -> None:
        self._edit(play, lowered=int(levels))

    def _set_lead(self, play: Play, lead: str) -> None:
        terms = evolve(self.terms, lead=lead)
        play.revise(pool=pools.best_pool(play.state, terms, [COMMANDER.id]), answered=())

    def _set_help(self, buddy: str, play: Play, value: str) -> None:
        helpers = [each for each in self.built.helpers if each.soldier != buddy]
        if value != NOBODY:
            helpers.append(Help(buddy, Skill(value)))
        self._edit(play, helpers=tuple(helpers))
        play.adjust(answered=tuple(dict.fromkeys((*self.answered, buddy))))

    def _set_gear(self, item: Item, play: Play, owner: str) -> None:
        gear = [use for use in self.built.gear if use.item is not item]
        self._edit(play, gear=(*gear, *([] if owner == NOBODY else [Use(owner, item)])))

    def _approval(self, state: Campaign) -> Iterator[Offer]:
        proposed = [f"{state.soldier(h.soldier).name}'s {h.skill.label}" for h in self._unapproved]
        yield Offer("approve", "Approve and roll", self._roll, listing(proposed), "a")
        for each, label in zip(self._unapproved, proposed, strict=True):
            refuse = partial(self._refuse, each, label)
            yield Offer(f"refuse-{each.soldier}", f"Refuse {label}", refuse)

    def _refuse(self, refused: Help, label: str, play: Play) -> None:
        play.log("SkillRefused", f"The Commander rules that {label} does not fit.")
        if refused.soldier == self.built.lead:
            self._set_lead(play, refused.soldier)
        else:
            self._edit(play, helpers=tuple(h for h in self.built.helpers if h != refused))
        play.revise(stage=Stage.BUILDING)
        play.same_question = False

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
        play.update(pool.lead, shaken=0)
        if terms.takes_action:
            play.set(acted=(*play.state.acted, pool.lead))
        if terms.combat:
            play.set(assisted=tuple(dict.fromkeys((*play.state.assisted, *pool.members[1:]))))
        for part in counted.parts:
            if part.source is Skill.MARKSMANSHIP:
                play.update(part.soldier, ammo=play.soldier(part.soldier).ammo - part.dice)
        for use in self._used_gear(counted):
            if use.item is Item.IFAK:
                use_ifak(play, use.soldier, terms.patient)
            else:
                play.update(use.soldier, gear=after_use(play.soldier(use.soldier).gear, use.item))

    def _account(self, state: Campaign, counted: pools.Tally) -> str:
        pool = self.built
        people = [
            f"{state.soldier(s).name} ({k.label})"
            for s, k in zip(pool.members, pool.skills, strict=True)
        ]
        aids = people[1:] + [use.item.label for use in self._used_gear(counted)]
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
                pips = f", {changed.modifier:+} pips" if changed.modifier else ""
                said = f"{changed.risk.label} risk, {STAKES[changed.stake]}{pips}"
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


def _skill_label(soldier: Soldier, skill: Skill) -> str:
    return f"{skill.label} {soldier.usable_dice(skill)}d6"


def _confirm(warning: str, effect: Effect, questions: Questions) -> Effect:
    questions.note(warning)
    return effect
