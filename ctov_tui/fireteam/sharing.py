"""Sharing the Cost: proposing a split, and each Buddy's consent to it."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ctov_tui.fireteam.harm import damage_preview
from ctov_tui.fireteam.play import Ask, Effect, Offer, Play
from ctov_tui.fireteam.rulings import PayWith
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign
from ctov_tui.kernel.forms import Questions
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
        parts = [f"{self.morale} Morale"] * bool(self.morale)
        return listing(parts + [f"{self.damage} Damage"] * bool(self.damage))

    def affordable(self, state: Campaign) -> bool:
        soldier = state.soldier(self.soldier)
        return soldier.present and soldier.morale >= self.morale


def ask_shares(
    state: Campaign, seat: Seat, payers: list[Soldier], cost: int, dire: bool, questions: Questions
) -> Effect:
    """The lead is the first of `payers`. With `dire`, only Morale spares them an injury."""
    fair = _fair_split(payers, cost)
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
            questions.note(f"{payer.name}: {_effect(payer, shares[-1])}")
    if dire and any(each.damage for each in shares):
        questions.note(f"Not all of it is Morale, so {payers[0].name} takes a Critical Injury.")
    if (total := sum(each.morale + each.damage for each in shares)) != cost:
        questions.problem(f"The shares come to {total}; the Cost is {cost}.")
    elif len(shares) > 1:
        questions.note("The check succeeds, and the team earns 1 Comradery.")
    return lambda play: play.revise(shares=tuple(shares))


def consents(state: Campaign, lead: Soldier, shares: tuple[Share, ...]) -> Iterator[Ask]:
    paying = (f"{state.soldier(each.soldier).name} would pay {each.label}" for each in shares)
    split = [f"{listing(paying)}."]
    for share in shares:
        if not share.agreed:
            payer, agree = state.soldier(share.soldier), partial(_agree, shares, share)
            offers = [
                Offer("agree", f"Pay {share.label}", agree, _effect(payer, share), "p"),
                Offer("refuse", "Refuse", partial(_decline, f"{payer.name} refuses"), key="x"),
            ]
            title = f"Will {payer.name} share {lead.name}'s Cost?"
            yield Ask("share", payer.seat, title, offers, split, "sharing", payer.id)
    withdraw = partial(_decline, f"{lead.name} takes back the request")
    offers = [Offer("withdraw", "Take the request back", withdraw, key="x")]
    title = "Asking Buddies to share"
    yield Ask("sharing", lead.seat, title, offers, split, "sharing", optional=True)


def _effect(payer: Soldier, share: Share) -> str:
    hurt = f"; {damage_preview(payer, share.damage)}" if share.damage else ""
    return f"Morale {payer.morale} -> {payer.morale - share.morale}{hurt}"


def _agree(shares: tuple[Share, ...], share: Share, play: Play) -> None:
    play.adjust(shares=tuple(evolve(s, agreed=True) if s is share else s for s in shares))


def _decline(who: str, play: Play) -> None:
    play.log("ShareRefused", f"{who} to share the Cost.")
    play.revise(shares=(), declined=True)


def _fair_split(payers: list[Soldier], cost: int) -> dict[str, int]:
    """A point at a time from whoever has most left, and from two Soldiers if it can be."""
    split = {payer.id: 0 for payer in payers}
    for point in range(cost):
        able = [payer for payer in payers if payer.morale > split[payer.id]]
        if point == 1:
            able = [payer for payer in able if not split[payer.id]] or able
        if able:
            split[max(able, key=lambda payer: payer.morale - split[payer.id]).id] += 1
    return split
