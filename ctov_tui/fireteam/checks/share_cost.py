"""Sharing the Cost: proposing a split, and each Buddy's consent to it."""

from collections.abc import Callable, Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.casualties.damage import damage_preview
from ctov_tui.fireteam.checks.comradery import would_earn
from ctov_tui.fireteam.events.checks import ShareRefused
from ctov_tui.fireteam.model.campaign import Campaign, Deed
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.rulings import PayWith
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import listing


@frozen
class Share:
    soldier: str
    morale: int
    damage: int = 0
    agreed: bool = False

    @property
    def label(self) -> str:
        parts = [f"{self.morale} Morale"] if self.morale else []
        if self.damage:
            parts.append(f"{self.damage} Damage")
        return listing(parts)

    def is_agreed(self, state: Campaign) -> bool:
        """By the payer's answer, or by their standing orders."""
        payer = state.soldier(self.soldier)
        floor = state.orders_of(payer.seat).shares_down_to
        by_order = floor is not None and not self.damage and payer.morale - self.morale >= floor
        return self.agreed or by_order

    def affordable(self, state: Campaign) -> bool:
        soldier = state.soldier(self.soldier)
        return soldier.present and soldier.morale >= self.morale


Propose = Callable[[tuple[Share, ...], Transition], None]
"""Puts a split in place of the one that is being considered."""


def ask_shares(
    state: Campaign,
    seat: Seat,
    payers: list[Soldier],
    cost: int,
    dire: bool,
    propose: Propose,
    questions: Questions,
) -> Effect:
    """The lead is the first of `payers`. With `dire`, only Morale spares them an injury."""
    fair = _fair_split(state, payers, cost)
    shares = []
    for payer in payers:
        most = min(cost, payer.morale)
        label = f"{payer.name}'s Morale"
        morale = questions.number(f"morale-{payer.id}", label, fair[payer.id], 0, most)
        damage = 0
        if state.rulings.pay_with is PayWith.MORALE_OR_DAMAGE:
            rest = cost - sum(fair.values()) if payer is payers[0] else 0
            damage = questions.number(f"damage-{payer.id}", f"{payer.name}'s Damage", rest, 0, cost)
        if morale or damage:
            shares.append(Share(payer.id, morale, damage, seat.speaks_for(payer.seat)))
            questions.note(f"{_effect(payer, shares[-1])}.")
    if dire and any(each.damage for each in shares):
        questions.note(f"Not all of it is Morale, so {payers[0].name} takes a Critical Injury.")
    if (total := sum(each.morale + each.damage for each in shares)) != cost:
        questions.problem(f"The shares come to {total}; the Cost is {cost}.")
    elif len(shares) > 1 and would_earn(state, Deed.SHARED_COST):
        questions.note("The check succeeds, and the team earns 1 Comradery.")
    return partial(propose, tuple(shares))


def consents(
    state: Campaign, lead: Soldier, shares: tuple[Share, ...], revise: Propose, drop: Effect
) -> Iterator[Ask]:
    """Ask each Buddy who has yet to agree. One refusal makes the whole split `drop`."""

    def decline(refusal: ShareRefused, game: Transition) -> None:
        game.emit(refusal)
        drop(game)

    paying = (f"{state.soldier(each.soldier).name} would pay {each.label}" for each in shares)
    split = [f"{listing(paying)}."]
    for share in shares:
        if not share.is_agreed(state):
            payer = state.soldier(share.soldier)
            agreed = tuple(evolve(each, agreed=True) if each is share else each for each in shares)
            agree = partial(revise, agreed)
            refuse = partial(decline, ShareRefused(payer, False))
            offers = [
                Offer("agree", f"Pay {share.label}", agree, _effect(payer, share), "p"),
                Offer("refuse", "Refuse", refuse, f"{lead.name} chooses again", "x"),
            ]
            title = f"Will {payer.name} share {lead.name}'s Cost?"
            yield Ask("share", payer.seat, title, offers, split, "sharing", payer.id)
    withdraw = partial(decline, ShareRefused(lead, by_the_lead=True))
    offers = [Offer("withdraw", "Take the request back", withdraw, key="x")]
    title = "Asking Buddies to share"
    yield Ask("sharing", lead.seat, title, offers, split, "sharing", optional=True)


def _effect(payer: Soldier, share: Share) -> str:
    effects = [f"{payer.name} has {payer.morale - share.morale} Morale left"]
    if share.damage:
        effects.append(damage_preview(payer, share.damage))
    return "; ".join(effects)


def _fair_split(state: Campaign, payers: list[Soldier], cost: int) -> dict[str, int]:
    """A point at a time from whoever has most left, and from two Soldiers if it can be.

    A Buddy is taken below the floor of their standing orders only if nobody else can pay.
    """
    floors = {payer.id: state.orders_of(payer.seat).shares_down_to or 0 for payer in payers[1:]}
    split = {payer.id: 0 for payer in payers}
    for point in range(cost):
        able = [payer for payer in payers if payer.morale > split[payer.id]]
        able = [p for p in able if p.morale - split[p.id] > floors.get(p.id, 0)] or able
        if point == 1:
            able = [payer for payer in able if not split[payer.id]] or able
        if able:
            split[max(able, key=lambda payer: payer.morale - split[payer.id]).id] += 1
    return split
