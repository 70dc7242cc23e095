"""Paying the cost: the second half of a Risk Assessment, from the roll to its outcome."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, field, frozen

from ctov_tui.fireteam.casualties import recovery
from ctov_tui.fireteam.casualties.damage import credit_first_aid, damage_preview, deal_damage
from ctov_tui.fireteam.checks.consequence import Consequence
from ctov_tui.fireteam.checks.dice import Outcome, Resolution, resolve
from ctov_tui.fireteam.checks.odds import Odds, reroll_odds
from ctov_tui.fireteam.checks.share_cost import Share, ask_shares, consents
from ctov_tui.fireteam.missions.reputation import ReputationChange, is_village
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Background, Counted, Risk, Skill, Stake
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup, Pool
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import PayWith
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.stored import SIGNED, stored_as
from ctov_tui.kernel.words import count, faces, listing, percent

REROLL_PRICE = 1
LEAST_COST_THAT_HURTS = 2
CONSEQUENCE_COST = 3
DIRE_COST = 4


def conclude(game: Transition, setup: CheckSetup, result: Result, reports: bool) -> None:
    """End a check, rolled or ruled, with what any success brings."""
    game.finish(result, reports=reports)
    if not result.success or result.pool is None:
        return
    if setup.patient and setup.patient != result.pool.lead and result.pool.skill is Skill.FIRST_AID:
        credit_first_aid(game, setup.patient)
        if game.soldier(setup.patient).bleeding:
            game.evac = evolve(game.evac, stabilized=(*game.evac.stabilized, setup.patient))
    if is_village(game.state, setup.location):
        game.push(ReputationChange(setup.location, 1, "the meeting went well"))


def score(resolution: Resolution) -> str:
    return f"{count(resolution.victories, 'Victory', 'Victories')}, {resolution.cost} Cost"


@frozen
class PayCost(Frame):
    tag = "reckoning"
    setup: CheckSetup = field(metadata=stored_as("terms"))
    pool: Pool
    commander: tuple[int, ...]
    dice: tuple[int, ...]
    pips: int = field(metadata=SIGNED)
    reports: bool
    automatic: bool = field(metadata=stored_as("brisk"))
    placed: tuple[int, ...] = ()
    """Bonus pips on each die, where the player has placed them by hand."""
    diversity_used: bool = False
    rerolling: tuple[int, ...] = ()
    shares: tuple[Share, ...] = ()
    declined: bool = False
    """A proposal to share has already come to nothing."""

    def resolution(self, state: Campaign) -> Resolution:
        if self.placed:
            raised = [face + pips for face, pips in zip(self.dice, self.placed, strict=True)]
            return resolve(raised, self.commander, 0, state.rulings.pairing)
        return resolve(self.dice, self.commander, self.pips, state.rulings.pairing)

    def advance(self, game: Transition) -> bool:
        state = game.state
        if not state.soldier(self.pool.lead).present:
            game.log("CheckForfeited", f"{self.setup.title}: its lead is gone.", Tone.BAD)
            game.finish(Result(success=False), reports=self.reports)
        elif not all(each.affordable(state) for each in self.shares):
            game.become(evolve(self, shares=()))
        elif self.shares and all(each.agreed for each in self.shares):
            self._pay(self.shares, game)
        elif self._needs_no_look(state) and not self.rerolling and self.resolution(state).free:
            self._succeed(game)
        else:
            return False
        return True

    def _needs_no_look(self, state: Campaign) -> bool:
        """With no Commander to override it, a free success is shown only if a reroll could gain."""
        if self.automatic or not state.solo:
            return self.automatic
        lead, cost = state.soldier(self.pool.lead), self.resolution(state).cost
        if not cost or len(self.commander) < Risk.HIGH.dice:
            return True
        rerolls: list[tuple[int, ...]] = [(face, face) for face in self.pairs(lead)]
        if state.comradery >= REROLL_PRICE and recovery.critical_dice(state, lead):
            rerolls.append((self.best_reroll(state),))
        return not any(self.reroll_chances(state, each).chance_of(0) for each in rerolls)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        lead, resolution = state.soldier(self.pool.lead), self.resolution(state)
        if self.rerolling:
            title = f"{lead.name} rerolls {faces(self.rerolling)}"
            dice = [Dice(lead.name, len(self.rerolling))]
            yield Ask("reroll", lead.seat, title, rule="rerolls", dice=dice, rolled=self._rerolled)
        elif self.shares:
            yield from consents(state, lead, self.shares, self._record_consent, self._drop_shares)
        elif seat.speaks_for(lead.seat):
            offers = list(self._choices(state, seat, lead, resolution))
            kind, rule = ("victory", "resolving") if resolution.free else ("cost", "paying")
            yield Ask(
                kind, lead.seat, f"{self.setup.title}: {score(resolution)}", offers, rule=rule
            )

    def _choices(
        self, state: Campaign, seat: Seat, lead: Soldier, resolution: Resolution
    ) -> Iterator[Offer]:
        cost = resolution.cost
        if resolution.free:
            above = resolution.outcome is Outcome.ABOVE_AND_BEYOND
            detail = "earns 1 Comradery" if above else "success, with nothing to pay"
            yield Offer("succeed", resolution.outcome.label, self._succeed, detail)
        rerolls = list(self._rerolls(state, lead, resolution)) if cost else []
        # The ways to settle come before any long list of rerolls, and the cheapest has the key.
        promising = [offer for offer in rerolls if offer.key]
        yield from (evolve(each, key="" if n else each.key) for n, each in enumerate(promising))
        if not resolution.free:
            yield from self._payments(state, seat, lead, cost)
            loss = "; ".join(filter(None, (self._loss(lead, cost), self.setup.at_risk)))
            yield Offer("defeat", "Accept defeat", self._defeat, loss, "a")
        yield from (offer for offer in rerolls if not offer.key)
        if self.pips > 0:
            detail = "placed by hand" if self.placed else "placed to win the most"
            label = f"Move the +{self.pips} bonus"
            yield Offer("pips", label, None, detail, "b", self._place, rule="modifiers")
        if seat.commands:
            detail = "the dice or the result"
            yield Offer("override", "Override", None, detail, "o", self._override, rule="override")

    def reroll_chances(self, state: Campaign, rerolled: tuple[int, ...]) -> Odds:
        kept = tuple(self._without(rerolled))
        return reroll_odds(kept, len(rerolled), self.commander, self.pips, state.rulings.pairing)

    def best_reroll(self, state: Campaign) -> int:
        def mean_cost(face: int) -> int:
            return sum(c * n for c, n in enumerate(self.reroll_chances(state, (face,)).ways))

        return min(sorted(set(self.dice)), key=mean_cost)

    def pairs(self, lead: Soldier) -> list[int]:
        if lead.background is not Background.DIVERSITY or self.diversity_used:
            return []
        return sorted({face for face in self.dice if self.dice.count(face) > 1})

    def _rerolls(self, state: Campaign, lead: Soldier, resolution: Resolution) -> Iterator[Offer]:
        """Only one that could lower the Cost has a key; the rest are there for whoever insists."""

        def gain(rerolled: tuple[int, ...]) -> float:
            chances = self.reroll_chances(state, rerolled)
            return sum(map(chances.chance_of, range(resolution.cost)))

        def chance(rerolled: tuple[int, ...]) -> str:
            free = self.reroll_chances(state, rerolled).free
            if resolution.free:
                return f"{percent(gain(rerolled))} for no Cost at all"
            if free:
                return f"{percent(free)} to succeed free"
            return f"{percent(gain(rerolled))} to lower the Cost; never free"

        def any_die(questions: Questions) -> Effect:
            dice = {str(face): f"the {face}" for face in sorted(set(self.dice))}
            face = int(questions.pick("die", "Reroll", dice))
            questions.note(f"{REROLL_PRICE} Comradery; {chance((face,))}.")
            return partial(self._reroll, (face,))

        for number, face in enumerate(sorted(self.pairs(lead), key=lambda f: -gain((f, f)))):
            pair = (face, face)
            key = "r" if not number and gain(pair) else ""
            label, detail = f"Reroll two {face}s", f"Diversity; {chance(pair)}"
            yield Offer(f"pair-{face}", label, partial(self._reroll, pair), detail, key)
        if state.comradery >= REROLL_PRICE:
            face = self.best_reroll(state)
            if worthwhile := gain((face,)):
                detail = f"{REROLL_PRICE} Comradery; {chance((face,))}"
                reroll = partial(self._reroll, (face,))
                yield Offer("reroll", f"Reroll the {face}", reroll, detail, "r")
            if len(set(self.dice)) > 1:
                label = "Reroll another die" if worthwhile else "Reroll a die"
                yield Offer("reroll-other", label, form=any_die, rule="rerolls")

    def _payments(self, state: Campaign, seat: Seat, lead: Soldier, cost: int) -> Iterator[Offer]:
        with_damage = state.rulings.pay_with is PayWith.MORALE_OR_DAMAGE
        if lead.morale >= cost:
            pay = partial(self._pay, (Share(lead.id, cost),))
            detail = f"succeed; {lead.name} {lead.morale} -> {lead.morale - cost}"
            if self.setup.if_paid:
                detail += f"; {self.setup.if_paid}"
            yield Offer("pay", f"Pay {cost} Morale", pay, detail, "p")
        if with_damage:
            pay = partial(self._pay, (Share(lead.id, 0, cost),))
            hurt = f"{cost} Damage and a Critical Injury" if self._injures(cost) else ""
            detail = f"succeed; {hurt or damage_preview(lead, cost)}"
            yield Offer("pay-damage", f"Pay {cost} Damage", pay, detail, "w")
        payers = self._payers(state)
        able = sum(each.morale for each in payers) >= cost
        if with_damage or (able and any(each.morale for each in payers[1:])):
            others = listing((each.name for each in payers[1:]), "or")
            detail = f"with {others}; earns 1 Comradery" if cost > 1 else f"{others} pays it"
            detail = detail if others else "Morale and Damage"
            share = partial(
                ask_shares, state, seat, payers, cost, self._injures(cost), self._propose
            )
            yield Offer("share", "Share the Cost", None, detail, "s", share, rule="sharing")
        if lead.morale < cost:
            short = cost - lead.morale
            for leader in state.run_by(seat):
                if recovery.most_to_donate(leader, lead) >= short:
                    gift = partial(
                        recovery.donate, leader_id=leader.id, receiver_id=lead.id, amount=short
                    )
                    earns = "; earns 1 Comradery" if recovery.donation_earns(state, lead) else ""
                    label = f"{leader.name} gives {short} Morale"
                    yield Offer("donate", label, gift, f"enough to pay{earns}", "m")
                    break

    def _propose(self, shares: tuple[Share, ...], game: Transition) -> None:
        game.become(evolve(self, shares=shares))

    def _record_consent(self, shares: tuple[Share, ...], game: Transition) -> None:
        game.adjust(evolve(self, shares=shares))

    def _drop_shares(self, game: Transition) -> None:
        game.become(evolve(self, shares=(), declined=True))

    def _injures(self, cost: int) -> bool:
        """Unless the whole Cost is paid in Morale."""
        return self.setup.stake is Stake.DAMAGE and cost >= DIRE_COST

    def _payers(self, state: Campaign) -> list[Soldier]:
        return [each for each in map(state.soldier, self.pool.members) if each.present]

    def _loss(self, lead: Soldier, cost: int) -> str:
        if self.setup.stake is Stake.DAMAGE:
            if self._injures(cost):
                return f"Dire: {cost} Damage and a Critical Injury"
            return damage_preview(lead, cost) if cost >= LEAST_COST_THAT_HURTS else "fail, unhurt"
        if self.setup.mortal:
            return f"{lead.name} blacks out and may be lost"
        losses = {CONSEQUENCE_COST: "fail, with a consequence", DIRE_COST: "fail: a Dire Defeat"}
        return losses.get(cost, "fail" if self.setup.at_risk else "fail, and nothing worse")

    def _without(self, rerolled: tuple[int, ...]) -> list[int]:
        kept = list(self.dice)
        for face in rerolled:
            kept.remove(face)
        return kept

    def _reroll(self, rerolled: tuple[int, ...], game: Transition) -> None:
        diversity = len(rerolled) == 2
        game.spend(0 if diversity else REROLL_PRICE)
        game.become(
            evolve(
                self,
                rerolling=rerolled,
                automatic=False,
                diversity_used=self.diversity_used or diversity,
            )
        )

    def _rerolled(self, game: Transition, rolled: Faces) -> None:
        source = "Diversity" if len(self.rerolling) == 2 else f"{REROLL_PRICE} Comradery"
        game.log("Rerolled", f"Reroll ({source}): {faces(self.rerolling)} -> {faces(rolled[0])}.")
        dice = sorted([*self._without(self.rerolling), *rolled[0]], reverse=True)
        game.become(evolve(self, dice=tuple(dice), rerolling=(), placed=()))

    def _place(self, questions: Questions) -> Effect:
        placed = tuple(
            questions.number(
                f"die-{n}",
                f"Pips on the {face}",
                self.placed[n] if self.placed else 0,
                0,
                self.pips,
            )
            for n, face in enumerate(self.dice)
        )
        questions.note(
            f"Against {faces(self.commander)}. With none placed, they go where they win most."
        )
        if sum(placed) > self.pips:
            questions.problem(f"That is {sum(placed)} pips; the bonus is {self.pips}.")
        return lambda game: game.become(evolve(self, placed=placed if any(placed) else ()))

    def _verdict(self, game: Transition, words: str, tone: Tone) -> Resolution:
        resolution = self.resolution(game.state)
        pips = f" ({self.pips:+})" if self.pips else ""
        rolled = f"{faces(self.dice)}{pips} v {faces(self.commander)}"
        game.log("CheckResolved", f"  {rolled}: {score(resolution)}. {words}", tone)
        return resolution

    def _succeed(self, game: Transition) -> None:
        outcome = self.resolution(game.state).outcome
        resolution = self._verdict(game, f"{outcome.label}.", Tone.GOOD)
        conclude(game, self.setup, Result(True, resolution.cost, self.pool), self.reports)
        if outcome is Outcome.ABOVE_AND_BEYOND:
            game.earn("Above and Beyond")
            recovery.recover_by_critical(game, self.pool.lead)

    def _pay(self, shares: tuple[Share, ...], game: Transition) -> None:
        paid = listing(f"{game.soldier(each.soldier).name} pays {each.label}" for each in shares)
        outcome = self.resolution(game.state).outcome
        named = outcome.label + (" Victory" if outcome is Outcome.DIRE else "")
        resolution = self._verdict(game, f"{paid}: a {named}.", Tone.PLAIN)
        for each in shares:
            game.tally(Counted.MORALE, each.soldier, each.morale)
        if len(shares) > 1:
            game.earn("the Cost was shared")
        conclude(game, self.setup, Result(True, resolution.cost, self.pool, True), self.reports)
        for each in shares:
            game.put_soldier(
                evolve(
                    game.soldier(each.soldier),
                    morale=game.soldier(each.soldier).morale - each.morale,
                )
            )
        hurt = {each.soldier: each.damage for each in shares if each.damage}
        if dire := bool(hurt) and self._injures(resolution.cost):
            hurt.setdefault(self.pool.lead, 0)
        for id, damage in hurt.items():
            deal_damage(game, id, damage, dire=dire and id == self.pool.lead)

    def _defeat(self, game: Transition) -> None:
        cost, lead = self.resolution(game.state).cost, game.soldier(self.pool.lead)
        hurts = self.setup.stake is Stake.DAMAGE and cost >= LEAST_COST_THAT_HURTS
        words = "Dire Defeat" if cost >= DIRE_COST else "Defeat"
        self._verdict(
            game, f"{words}{f': {lead.name} takes {cost} Damage' if hurts else ''}.", Tone.BAD
        )
        conclude(game, self.setup, Result(False, cost, self.pool), self.reports)
        if hurts:
            deal_damage(game, lead.id, cost, dire=cost >= DIRE_COST)
        elif cost >= CONSEQUENCE_COST and not self.setup.mortal:
            setup = self.setup
            game.push(Consequence(lead.id, cost >= DIRE_COST, setup.location, setup.consequence))

    def _override(self, questions: Questions) -> Effect:
        results = {"dice": "as the dice say", "success": "success, free", "defeat": "plain defeat"}
        result = questions.pick("result", "Result", results)
        if result != "dice":

            def rule(game: Transition) -> None:
                cost = self._verdict(
                    game, f"The Commander rules: {results[result]}.", Tone.ASIDE
                ).cost
                conclude(
                    game, self.setup, Result(result == "success", cost, self.pool), self.reports
                )

            return rule
        theirs = ask_faces(questions, "commander", "Commander's dice", self.commander, 4)
        mine = ask_faces(questions, "soldier", "Soldier's dice", self.dice, len(theirs) + 2)

        def change(game: Transition) -> None:
            text = f"The Commander sets the dice to {faces(mine)} v {faces(theirs)}."
            game.log("Overridden", text, Tone.ASIDE)
            game.become(evolve(self, commander=theirs, dice=mine, placed=(), automatic=False))

        return change


def ask_faces(
    questions: Questions, id: str, label: str, default: tuple[int, ...], most: int
) -> tuple[int, ...]:
    typed = "".join(questions.text(id, label, faces(default)).replace(",", " ").split())
    if not 1 <= len(typed) <= most or set(typed) - set("123456"):
        questions.problem(f"{label}: type 1 to {most} faces, each from 1 to 6.")
        return default
    return tuple(sorted(map(int, typed), reverse=True))
