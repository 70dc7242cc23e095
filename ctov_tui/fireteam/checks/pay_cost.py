"""Paying the Cost and Accepting Defeat: a Risk Assessment from its roll to its outcome."""

from collections.abc import Iterator
from functools import partial

from attrs import field, frozen

from ctov_tui.fireteam.casualties import recovery
from ctov_tui.fireteam.casualties.damage import credit_first_aid, damage_preview, deal_damage
from ctov_tui.fireteam.checks.comradery import earn_by, would_earn
from ctov_tui.fireteam.checks.consequence import Consequence
from ctov_tui.fireteam.checks.dice import CAP_OVER_COMMANDER, Outcome, Resolution, resolve
from ctov_tui.fireteam.checks.rerolls import REROLL_PRICE, Hand, Rerolls, ask_faces, without
from ctov_tui.fireteam.checks.share_cost import Share, ask_shares, consents
from ctov_tui.fireteam.events.checks import (
    CheckDice,
    CheckForfeited,
    CheckOverruled,
    CheckWon,
    CostPaid,
    DefeatAccepted,
    Rerolled,
    rerolled_words,
    score,
)
from ctov_tui.fireteam.journal.keeping import mission_name, note_help
from ctov_tui.fireteam.missions.reputation import ReputationChange, is_village
from ctov_tui.fireteam.model.campaign import Campaign, Deed
from ctov_tui.fireteam.model.enums import Risk, Skill, Stake
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup, Pool
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.model.standing_orders import Rolling
from ctov_tui.fireteam.rulings import PayWith
from ctov_tui.fireteam.tour.buddies import strengthen
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.stored import SIGNED, stored_as
from ctov_tui.kernel.words import faces, listing

LEAST_COST_THAT_HURTS = 2
CONSEQUENCE_COST = 3
DIRE_COST = 4


def conclude(game: Transition, setup: CheckSetup, result: Result, reports: bool) -> None:
    """End a check, whether it was rolled or ruled on, with what any success brings."""
    game.finish(result, reports=reports)
    if not result.success or result.pool is None:
        return
    if setup.patient and setup.patient != result.pool.lead and result.pool.skill is Skill.FIRST_AID:
        credit_first_aid(game, setup.patient)
        if game.soldier(setup.patient).bleeding:
            note_help(game, result.pool.lead, setup.patient, "gave {} First Aid")
            game.evac = evolve(game.evac, stabilized=(*game.evac.stabilized, setup.patient))
    if setup.location and not result.paid and is_village(game.state, setup.location):
        game.push(ReputationChange(setup.location, 1, "the meeting went well"))


@frozen
class PayCost(Frame):
    """The dice are down. The lead may reroll, and then succeeds, pays, or accepts defeat."""

    tag = "reckoning"
    setup: CheckSetup = field(metadata=stored_as("terms"))
    pool: Pool
    commander: Hand
    dice: Hand
    pips: int = field(metadata=SIGNED)
    reports: bool
    automatic: bool = field(metadata=stored_as("brisk"))
    """A free success is taken without asking."""
    placed: tuple[int, ...] = ()
    """Bonus pips on each die, if the player has placed them by hand."""
    diversity_used: bool = False
    rerolling: Hand = ()
    shares: tuple[Share, ...] = ()
    """A split of the Cost that some Buddies have yet to agree to."""
    declined: bool = False
    """A proposal to share has already come to nothing."""

    def resolution(self, state: Campaign) -> Resolution:
        if self.placed:
            raised = tuple(face + pips for face, pips in zip(self.dice, self.placed, strict=True))
            return resolve(raised, self.commander, 0, state.rulings.pairing)
        return resolve(self.dice, self.commander, self.pips, state.rulings.pairing)

    def advance(self, game: Transition) -> bool:
        state = game.state
        if not state.soldier(self.pool.lead).present:
            game.emit(CheckForfeited(self.setup, already_rolled=True))
            game.finish(Result(success=False), reports=self.reports)
        elif self.shares and not all(each.affordable(state) for each in self.shares):
            game.become(evolve(self, shares=()))
        elif self.shares and all(each.is_agreed(state) for each in self.shares):
            self._pay(self.shares, game)
        elif not self.rerolling and self._goes_unasked(state) and self.resolution(state).free:
            self._succeed(game)
        else:
            return False
        return True

    def _goes_unasked(self, state: Campaign) -> bool:
        """Whether a free success is taken without being shown.

        In solo play or by standing orders, it is unless a reroll could make it Above and Beyond.
        """
        by_order = state.orders_of(state.soldier(self.pool.lead).seat).rolling is not Rolling.ASK
        if self.automatic or not (state.solo or by_order):
            return self.automatic
        resolution = self.resolution(state)
        if not resolution.free:
            return False
        if not resolution.cost or len(self.commander) < Risk.HIGH.dice:
            return True
        rerolls, lead = Rerolls(state, self), state.soldier(self.pool.lead)
        recovers = recovery.critical_dice(state, lead)
        if not recovers and not would_earn(state, Deed.ABOVE_AND_BEYOND):
            return True
        worth_trying: list[Hand] = [(face, face) for face in rerolls.pairs()]
        if state.comradery >= REROLL_PRICE and recovers:
            worth_trying.append((rerolls.best_die(),))
        return not any(rerolls.odds(each).chance_of(0) for each in worth_trying)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        lead, resolution = state.soldier(self.pool.lead), self.resolution(state)
        if self.rerolling:
            title = f"{lead.name} rerolls {rerolled_words(self.rerolling)}"
            dice = [Dice(lead.name, len(self.rerolling))]
            yield Ask("reroll", lead.seat, title, rule="rerolls", dice=dice, rolled=self._rerolled)
        elif self.shares:
            yield from consents(state, lead, self.shares, self._record_consent, self._drop_shares)
        elif seat.speaks_for(lead.seat):
            offers = LazyList(self._choices(state, seat, lead, resolution))
            kind, rule = ("victory", "resolving") if resolution.free else ("cost", "paying")
            title = f"{self.setup.title}: {score(resolution)}"
            yield Ask(kind, lead.seat, title, offers, rule=rule)

    def _choices(
        self, state: Campaign, seat: Seat, lead: Soldier, resolution: Resolution
    ) -> Iterator[Offer]:
        if resolution.free:
            above = resolution.outcome is Outcome.ABOVE_AND_BEYOND
            earns = above and would_earn(state, Deed.ABOVE_AND_BEYOND)
            detail = "success; earns 1 Comradery" if earns else "success, with nothing to pay"
            yield Offer("succeed", resolution.outcome.label, self._succeed, detail)
        rerolls = list(Rerolls(state, self).offers()) if resolution.cost else []
        # Rerolls that could help come first, and the cheapest of them keeps the key.
        promising = [offer for offer in rerolls if offer.key]
        yield from promising[:1]
        yield from (evolve(offer, key="") for offer in promising[1:])
        if not resolution.free:
            yield from self._payments(state, seat, lead, resolution.cost)
            loss = self._losses(state, lead, resolution.cost)
            yield Offer("defeat", "Accept defeat", self._defeat, loss, "a")
        yield from (offer for offer in rerolls if not offer.key)
        if self.pips > 0:
            detail = "you have placed it" if self.placed else "it is already where it wins the most"
            label = f"Move the +{self.pips} bonus"
            yield Offer("pips", label, None, detail, "b", self._ask_pips, rule="modifiers")
        if seat.commands:
            detail, form = "change the dice or the result", self._ask_override
            yield Offer("override", "Override", None, detail, "o", form, rule="override")

    def _payments(self, state: Campaign, seat: Seat, lead: Soldier, cost: int) -> Iterator[Offer]:
        with_damage = state.rulings.pay_with is PayWith.MORALE_OR_DAMAGE
        if lead.morale >= cost:
            detail = self._if_paid(state, f"{lead.name} has {lead.morale - cost} Morale left")
            pay = partial(self._pay, (Share(lead.id, cost),))
            yield Offer("pay", f"Pay {cost} Morale", pay, detail, "p")
        if with_damage:
            hurt = damage_preview(lead, cost, dire=self._injures(cost))
            pay = partial(self._pay, (Share(lead.id, 0, cost),))
            yield Offer("pay-damage", f"Pay {cost} Damage", pay, self._if_paid(state, hurt), "w")
        payers = [each for each in map(state.soldier, self.pool.members) if each.present]
        from_buddies = sum([each.morale for each in payers[1:]])
        if with_damage or (from_buddies and lead.morale + from_buddies >= cost):
            yield self._share_offer(state, seat, payers, cost)
        if lead.morale < cost:
            yield from _donation_offer(state, seat, lead, cost - lead.morale)

    def _share_offer(self, state: Campaign, seat: Seat, payers: list[Soldier], cost: int) -> Offer:
        buddies = listing([each.name for each in payers[1:]], "or")
        if not buddies:
            who = "pay part in Morale and part in Damage"
        elif cost > 1:
            earns = would_earn(state, Deed.SHARED_COST)
            who = f"with {buddies}{'; earns Comradery if two pay' if earns else ''}"
        else:
            who = f"{buddies} can pay it"
        detail = "; ".join(filter(None, (who, *self._drawbacks(state))))
        form = partial(ask_shares, state, seat, payers, cost, self._injures(cost), self._propose)
        return Offer("share", "Share the Cost", None, detail, "s", form, rule="sharing")

    def _propose(self, shares: tuple[Share, ...], game: Transition) -> None:
        game.become(evolve(self, shares=shares))

    def _record_consent(self, shares: tuple[Share, ...], game: Transition) -> None:
        game.adjust(evolve(self, shares=shares))

    def _drop_shares(self, game: Transition) -> None:
        game.become(evolve(self, shares=(), declined=True))

    def _injures(self, cost: int) -> bool:
        """Whether this Cost brings a Critical Injury, unless all of it is paid in Morale."""
        return self.setup.stake is Stake.DAMAGE and cost >= DIRE_COST

    def _if_paid(self, state: Campaign, price: str) -> str:
        """What a success that is bought would bring."""
        return "; ".join(filter(None, ("succeed", price, *self._drawbacks(state))))

    def _drawbacks(self, state: Campaign) -> tuple[str, str]:
        """How a bought success falls short of a free one."""
        goodwill = self.setup.goodwill or is_village(state, self.setup.location)
        return self.setup.if_paid, "reputation does not rise" if goodwill else ""

    def _losses(self, state: Campaign, lead: Soldier, cost: int) -> str:
        """Everything that accepting defeat would do."""
        losses = [self._harm(lead, cost), self.setup.at_risk]
        if self.reports:
            losses.append(state.stack[-2].after_a_defeat(state))
        return "; ".join(filter(None, ("fail", *losses))) if any(losses) else "fail; pay nothing"

    def _harm(self, lead: Soldier, cost: int) -> str:
        if self.setup.stake is Stake.DAMAGE:
            if cost < LEAST_COST_THAT_HURTS:
                return f"{lead.name} is not hurt"
            return damage_preview(lead, cost, dire=self._injures(cost))
        if self.setup.mortal:
            return f"{lead.name} blacks out and may be lost"
        if cost >= DIRE_COST:
            return "a Dire Defeat brings a serious setback"
        return "a setback follows" if cost >= CONSEQUENCE_COST else ""

    def reroll(self, dice: Hand, game: Transition) -> None:
        """One die costs Comradery. A pair is Diversity's, and free."""
        game.spend(_reroll_price(dice))
        used = self.diversity_used or len(dice) == 2
        game.become(evolve(self, rerolling=dice, automatic=False, diversity_used=used))

    def _rerolled(self, game: Transition, rolled: Faces) -> None:
        background = game.soldier(self.pool.lead).background.name
        game.emit(Rerolled(self.rerolling, rolled[0], _reroll_price(self.rerolling), background))
        dice = sorted(without(self.dice, self.rerolling) + rolled[0], reverse=True)
        game.become(evolve(self, dice=tuple(dice), rerolling=(), placed=()))

    def _ask_pips(self, questions: Questions) -> Effect:
        now = self.placed or (0,) * len(self.dice)
        placed = tuple(
            questions.number(f"die-{index}", f"Add to the {face}", now[index], 0, self.pips)
            for index, face in enumerate(self.dice)
        )
        against = faces(self.commander)
        questions.note(f"The Commander has {against}. Add nothing, to have it placed for you.")
        if sum(placed) > self.pips:
            questions.problem(f"That adds {sum(placed)}, and the bonus is only {self.pips}.")
        return lambda game: game.become(evolve(self, placed=placed if any(placed) else ()))

    def _as_rolled(self, state: Campaign) -> CheckDice:
        return CheckDice(self.dice, self.pips, self.commander, self.resolution(state))

    def _succeed(self, game: Transition) -> None:
        dice = self._as_rolled(game.state)
        game.emit(CheckWon(dice))
        conclude(game, self.setup, Result(True, dice.resolution.cost, self.pool), self.reports)
        if dice.resolution.outcome is Outcome.ABOVE_AND_BEYOND:
            earn_by(game, Deed.ABOVE_AND_BEYOND, "Above and Beyond")
            recovery.recover_by_critical(game, self.pool.lead)

    def _pay(self, shares: tuple[Share, ...], game: Transition) -> None:
        dice = self._as_rolled(game.state)
        cost = dice.resolution.cost
        game.emit(CostPaid(dice, [(game.soldier(each.soldier), each) for each in shares]))
        if len(shares) > 1:
            earn_by(game, Deed.SHARED_COST, "the Cost was shared")
            deed = f"They shared the worst of {mission_name(game.state)}."
            strengthen(game, shares[0].soldier, shares[1].soldier, deed)
        conclude(game, self.setup, Result(True, cost, self.pool, paid=True), self.reports)
        for each in shares:
            payer = game.soldier(each.soldier)
            game.put_soldier(evolve(payer, morale=payer.morale - each.morale))
        hurt = {each.soldier: each.damage for each in shares if each.damage}
        lead_is_injured = bool(hurt) and self._injures(cost)
        if lead_is_injured:
            hurt.setdefault(self.pool.lead, 0)
        for id, damage in hurt.items():
            deal_damage(game, id, damage, dire=lead_is_injured and id == self.pool.lead)

    def _defeat(self, game: Transition) -> None:
        dice, setup, lead = self._as_rolled(game.state), self.setup, game.soldier(self.pool.lead)
        cost = dice.resolution.cost
        damage = cost if setup.stake is Stake.DAMAGE and cost >= LEAST_COST_THAT_HURTS else 0
        dire = cost >= DIRE_COST
        game.emit(DefeatAccepted(dice, lead, damage, dire))
        conclude(game, setup, Result(False, cost, self.pool), self.reports)
        if damage:
            deal_damage(game, lead.id, damage, dire=dire)
        elif cost >= CONSEQUENCE_COST and not setup.mortal:
            game.push(Consequence(lead.id, dire, setup.location, setup.consequence))

    def _ask_override(self, questions: Questions) -> Effect:
        results = {
            "dice": "as the dice say",
            "success": "success, with no Cost",
            "defeat": "defeat, with no Cost",
        }
        result = questions.pick("result", "Result", results)
        if result != "dice":
            return partial(self._overrule, result == "success")
        theirs = ask_faces(
            questions, "commander", "Commander's dice", self.commander, Risk.HIGH.dice
        )
        cap = len(theirs) + CAP_OVER_COMMANDER
        mine = ask_faces(questions, "soldier", "Soldier's dice", self.dice, cap)

        def change(game: Transition) -> None:
            text = f"The Commander sets the dice to {faces(mine)} against {faces(theirs)}."
            game.log("Overridden", text, Tone.ASIDE)
            game.become(evolve(self, commander=theirs, dice=mine, placed=(), automatic=False))

        return change

    def _overrule(self, success: bool, game: Transition) -> None:
        dice = self._as_rolled(game.state)
        game.emit(CheckOverruled(dice, success))
        conclude(game, self.setup, Result(success, dice.resolution.cost, self.pool), self.reports)


def _reroll_price(dice: Hand) -> int:
    return REROLL_PRICE if len(dice) == 1 else 0


def _donation_offer(state: Campaign, seat: Seat, lead: Soldier, short: int) -> Iterator[Offer]:
    """The Team Leader can make up what the lead is `short` of, if this seat plays one."""
    for leader in state.run_by(seat):
        if recovery.most_to_donate(leader, lead) >= short:
            gift = partial(recovery.donate, leader_id=leader.id, receiver_id=lead.id, amount=short)
            earns = "; earns 1 Comradery" if recovery.donation_earns(state, lead) else ""
            label = f"{leader.name} gives {short} Morale"
            yield Offer("donate", label, gift, f"{lead.name} can then pay{earns}", "m")
            return
