"""The pool builder: what the lead and each Buddy may change before the roll."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from ctov_tui.fireteam.battlefield.grid import on_a_map
from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.odds import Odds
from ctov_tui.fireteam.checks.reaction_plan import net_price, reaches_cover, suggested_pool
from ctov_tui.fireteam.events.checks import modifier_words
from ctov_tui.fireteam.homebrew.describing import item_effect
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign, names
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Skill, Stake
from ctov_tui.fireteam.model.pool import Help, Pool, Use
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Ask, Dial, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import count, dice_count, listing, percent

if TYPE_CHECKING:
    from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment


def with_lead(check: "RiskAssessment", state: Campaign, lead: str) -> "RiskAssessment":
    """A new lead starts from the best pool, and the Buddies are asked again."""
    pool = suggested_pool(state, evolve(check.setup, lead=lead), state.volunteers)
    return evolve(check, pool=pool, answered=())


class PoolBuilder:
    """What one seat is asked about the check on top of the stack."""

    def __init__(self, state: Campaign, seat: Seat, check: "RiskAssessment") -> None:
        setup, pool = check.setup, check.built
        self.state, self.seat, self.check, self.setup, self.pool = state, seat, check, setup, pool
        self.answered = check.answered
        self.lead = state.soldier(pool.lead)
        self.buddies = pools.buddies(state, setup, pool.lead)
        self.counted = pools.add_up(state, setup, pool)

    @property
    def chances(self) -> Odds:
        return self.counted.odds(self.state)

    def summary(self) -> Iterator[str]:
        counted, chances = self.counted, self.chances
        yield (
            f"{self.lead.name}'s {dice_count(counted.dice)}{modifier_words(counted.pips)} against "
            f"{counted.risk.dice}: {percent(chances.free)} to succeed with nothing to pay."
        )
        costs = [
            f"{cost} ({percent(chances.chance_of(cost))})"
            for cost in range(chances.first_paid_cost, len(chances.ways))
            if chances.ways[cost]
        ]
        rest = [f"Otherwise the Cost is {listing(costs, 'or')}."] if costs else []
        if counted.offered > counted.cap:
            why = ", one for each bullet left" if counted.short_of_bullets else ""
            rest.append(f"Only {dice_count(counted.cap)} may roll{why}.")
        if self.setup.alone:
            rest.append("Nobody can help.")
        if rest:
            yield " ".join(rest)

    @property
    def _other_players(self) -> list[Soldier]:
        return [each for each in self.buddies if each.seat not in (self.lead.seat, COMMANDER.id)]

    @property
    def awaited(self) -> list[Soldier]:
        """Buddies whose players could add to the pool, and have yet to say whether they will."""
        state, heard = self.state, (*self.answered, *self.pool.members)
        if state.solo or self.counted.offered >= self.counted.cap:
            return []
        unheard = [each for each in self._other_players if each.id not in heard]
        return [each for each in unheard if not state.orders_of(each.seat).helps]

    def asks(self, roll: Effect, extra: list[Offer], *, by_order: bool) -> Iterator[Ask]:
        """With `by_order`, the pool rolls by itself once the Buddies have answered."""
        lead, title = self.lead, pools.announcement(self.setup, self.pool)
        summary = LazyList(self.summary())
        others, awaited = self._other_players, self.awaited
        if self.seat.speaks_for(lead.seat):
            offers = LazyList(chain([self._roll(roll, awaited)], self._leading(), extra))
            yield Ask("pool", lead.seat, title, offers, summary, self.setup.rule, optional=by_order)
        for buddy in others:
            if self.seat.speaks_for(buddy.seat):
                asking = f"Will {buddy.name} help {lead.name} ({self.pool.skill.label})?"
                offers, lines = LazyList(self._helping(buddy)), [title, *summary]
                optional = buddy not in awaited
                yield Ask(
                    "help", buddy.seat, asking, offers, lines, "help", buddy.id, optional=optional
                )

    def _roll(self, roll: Effect, awaited: list[Soldier]) -> Offer:
        if not awaited:
            return Offer("roll", "Roll", roll, self._price(), "r")
        who = listing(buddy.name for buddy in awaited)

        def confirm(questions: Questions) -> Effect:
            questions.note(f"{who} may still want to help.")
            return roll

        return Offer(
            "roll", "Roll without waiting", None, f"no answer yet from {who}", "r", confirm
        )

    def _leading(self) -> Iterator[Offer]:
        state, seat, setup, pool, lead = self.state, self.seat, self.setup, self.pool, self.lead
        leads = [each for each in pools.possible_leads(state, setup) if seat.speaks_for(each.seat)]
        if len(leads) > 1:
            yield Offer("lead", "Lead", dial=Dial(names(leads), lead.id, self._set_lead))
        armor = "body armor adds a die; " if setup.stake is Stake.DAMAGE else ""
        how = armor + self._how(pool.skill, setup.leads or tuple(setup.fits))
        dial = Dial(self._lead_skills, pool.skill, self._set_skill)
        yield Offer("skill", f"{lead.name} leads", detail=how.removesuffix("; "), dial=dial)
        own = (each for each in self.buddies if seat.speaks_for(each.seat))
        yield from (self._help_dial(each) for each in own if self._could_help(each))
        yield from self._gear_dials(pool.members)
        if most := pools.most_lowering(state, setup, pool):
            yield self._lowering_dial(most)
        best = suggested_pool(state, setup) if seat.commands else None
        if best and net_price(state, setup, best) < net_price(state, setup, pool):
            dives = reaches_cover(state, setup, best) and not reaches_cover(state, setup, pool)
            gain = "success reaches cover" if dives else "least Morale on average"
            detail = f"{gain}; {self._compared(best, pool)}"
            yield Offer("best", "Best pool", partial(self._adopt, best), detail, "b")

    def _lowering_dial(self, most: int) -> Offer:
        """A lower risk also allows fewer dice, so it can make a free success less likely."""
        unlowered = evolve(self.pool, lowered=0)
        lowered = evolve(self.pool, lowered=self.pool.lowered or 1)
        worse = self._odds_of(lowered).free < self._odds_of(unlowered).free
        label = "Lower the risk (worse odds)" if worse else "Lower the risk"
        levels = {str(n): f"for {n * pools.LOWERING_PRICE} Comradery" for n in range(1, most + 1)}
        dial = Dial({"0": "no", **levels}, str(self.pool.lowered), self._set_lowered)
        return Offer("lower", label, detail=self._compared(lowered, unlowered), dial=dial)

    def _lead_skills(self) -> dict[str, str]:
        lead, setup = self.lead, self.setup
        skills = self._open(pools.lead_skills(lead, setup), self.pool.skill, setup.leads)
        return {str(skill): _skill_label(lead, skill) for skill in skills}

    def _helping(self, buddy: Soldier) -> Iterator[Offer]:
        open_skills = pools.help_skills(buddy, self.setup, self.pool)
        fitting = [skill for skill in open_skills if skill in self.setup.fits]
        helping = buddy.id in self.pool.members
        if fitting and not helping:
            joined = {skill: self._joined(buddy, skill) for skill in fitting}

            def price(skill: Skill) -> tuple[float, bool]:
                chances = pools.pool_odds(self.state, self.setup, joined[skill])
                return chances.mean_price, skill is Skill.MARKSMANSHIP

            skill = min(fitting, key=price)
            offer = partial(self._join, buddy.id, joined[skill])
            label = f"Help with {_skill_label(buddy, skill)}"
            full = self.counted.offered >= self.counted.cap
            detail = "the pool is already full" if full else self.setup.fits[skill]
            yield Offer("offer", label, offer, detail, "a")
        yield self._help_dial(buddy)
        yield from self._gear_dials((buddy.id,))
        if helping or buddy.id not in self.answered:
            stay_out = partial(self._set_help, buddy.id, value=NOBODY)
            yield Offer("pass", "Stay out", stay_out, key="x")

    def _joined(self, buddy: Soldier, skill: Skill) -> Pool:
        """With their help, and with any lasting gear that their skill lets the pool use."""
        pool = evolve(self.pool, helpers=(*self.pool.helpers, Help(buddy.id, skill)))
        usable, before = pools.usable_gear(self.state, self.setup, pool), self.pool.skills
        added: dict[Item, Use] = {}
        for use in usable:
            if pools.is_lasting(use.item) and not pools.applies(use.item, self.setup, before):
                added.setdefault(use.item, use)
        return evolve(pool, gear=(*pool.gear, *added.values()))

    def _join(self, buddy: str, pool: Pool, game: Transition) -> None:
        legal = pools.made_legal(game.state, self.setup, pool)
        answered = tuple(dict.fromkeys((*self.answered, buddy)))
        game.adjust(evolve(self.check, pool=legal, answered=answered))

    def _could_help(self, buddy: Soldier) -> bool:
        skills = pools.help_skills(buddy, self.setup, self.pool)
        return buddy.id in self.pool.members or bool(self._open(skills, None))

    def _help_dial(self, buddy: Soldier) -> Offer:
        skill = next((h.skill for h in self.pool.helpers if h.soldier == buddy.id), None)

        def choices() -> dict[str, str]:
            skills = self._open(pools.help_skills(buddy, self.setup, self.pool), skill)
            return {NOBODY: "no", **{str(each): _skill_label(buddy, each) for each in skills}}

        how = self._how(skill, tuple(self.setup.fits)) if skill else ""
        if skill and not any(part.dice for part in self.counted.parts if part.source is skill):
            how = "; ".join(filter(None, (how, "adds no die to a full pool")))
        dial = Dial(choices, skill or NOBODY, partial(self._set_help, buddy.id))
        return Offer(f"help-{buddy.id}", f"{buddy.name} helps", detail=how, dial=dial)

    def _open(
        self, skills: list[Skill], current: Skill | None, leads: tuple[Skill, ...] = ()
    ) -> list[Skill]:
        """In solo play only listed skills are offered, since the advisor approves no others."""
        listed = (*(leads or self.setup.fits), current)
        return [skill for skill in skills if skill in listed or not self.state.solo]

    def _how(self, skill: Skill, approved: tuple[Skill, ...]) -> str:
        if skill in approved:
            return self.setup.fits.get(skill, "")
        return (
            "not listed for this check, so you decide if it fits"
            if self.seat.commands
            else "needs the Commander's approval"
        )

    def _gear_dials(self, owners: tuple[str, ...]) -> Iterator[Offer]:
        state, pool = self.state, self.pool
        mine = [
            use
            for use in pools.usable_gear(state, self.setup, pool)
            if use.soldier in owners and self.seat.speaks_for(state.soldier(use.soldier).seat)
        ]
        for item in dict.fromkeys(use.item for use in mine):
            uses = [use for use in mine if use.item == item]
            current = next((use for use in pool.gear if use.item == item), None)
            if current and current not in uses:
                continue
            choices = {use.soldier: f"{state.soldier(use.soldier).name}'s" for use in uses}
            trial = evolve(pool, gear=(*pool.gear, uses[0]))
            detail = item_effect(item) if current else self._compared(trial, pool)
            if item.smoke and on_a_map(state):
                detail += f"; its cloud hides {self.lead.name}"
            turn = partial(self._set_gear, item)
            dial = Dial({NOBODY: "no", **choices}, current.soldier if current else NOBODY, turn)
            yield Offer(f"gear-{item.id}", item.label, detail=detail, dial=dial)

    def _odds_of(self, pool: Pool) -> Odds:
        legal = pools.affordable(self.state, self.setup, pool)
        return pools.pool_odds(self.state, self.setup, legal)

    def _compared(self, changed: Pool, unchanged: Pool) -> str:
        """What a change to a pool does to its odds."""
        new, old = self._odds_of(changed), self._odds_of(unchanged)
        if new == old:
            return "it does not change the odds"
        said = f"{percent(new.free)} to pay nothing"
        if percent(new.free) != percent(old.free):
            said += f", not {percent(old.free)}"
        if new.worst_cost != old.worst_cost:
            said += f"; Cost {new.worst_cost} at worst, not {old.worst_cost}"
        return said

    def _price(self) -> str:
        """What rolling this pool would use up."""
        bullets = sum([number for _, number in self.counted.bullets()])
        comradery = self.pool.lowered * pools.LOWERING_PRICE
        spent = [count(bullets, "bullet")] if bullets else []
        spent += [use.item.label for use in self.counted.gear_used(self.pool) if use.item.uses]
        if comradery:
            spent.append(f"{comradery} Comradery")
        return f"uses {listing(spent)}" if spent else ""

    def _set_lead(self, game: Transition, lead: str) -> None:
        game.become(with_lead(self.check, game.state, lead))

    def _set_skill(self, game: Transition, skill: str) -> None:
        self._adopt(evolve(self.pool, skill=Skill(skill)), game)

    def _adopt(self, pool: Pool, game: Transition) -> None:
        game.adjust(evolve(self.check, pool=pools.made_legal(game.state, self.setup, pool)))

    def _set_lowered(self, game: Transition, levels: str) -> None:
        self._adopt(evolve(self.pool, lowered=int(levels)), game)

    def _set_help(self, buddy: str, game: Transition, value: str) -> None:
        helpers = [each for each in self.pool.helpers if each.soldier != buddy]
        if value != NOBODY:
            helpers.append(Help(buddy, Skill(value)))
        self._join(buddy, evolve(self.pool, helpers=tuple(helpers)), game)

    def _set_gear(self, item: Item, game: Transition, owner: str) -> None:
        gear = [use for use in self.pool.gear if use.item != item]
        if owner != NOBODY:
            gear.append(Use(owner, item))
        self._adopt(evolve(self.pool, gear=tuple(gear)), game)


def _skill_label(soldier: Soldier, skill: Skill) -> str:
    return f"{skill.label}, {dice_count(soldier.usable_dice(skill))}"
