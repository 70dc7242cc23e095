"""Rerolls in a Risk Assessment: one die for Comradery, or a matching pair by Diversity."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from ctov_tui.fireteam.checks.odds import Odds, reroll_odds
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.transition import Effect, Offer
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.words import faces, percent

if TYPE_CHECKING:
    from ctov_tui.fireteam.checks.pay_cost import PayCost

REROLL_PRICE = 1
_USELESS = " (cannot help)"

Hand = tuple[int, ...]


def without(dice: Hand, removed: Hand) -> Hand:
    kept = list(dice)
    for face in removed:
        kept.remove(face)
    return tuple(kept)


class Rerolls:
    """The rerolls that are open to a check which has been rolled, and what each could gain."""

    def __init__(self, state: Campaign, check: "PayCost") -> None:
        self._state = state
        self._check = check

    def odds(self, rerolled: Hand) -> Odds:
        check, pairing = self._check, self._state.rulings.pairing
        kept = without(check.dice, rerolled)
        return reroll_odds(kept, len(rerolled), check.commander, check.pips, pairing)

    def best_die(self) -> int:
        """The lowest. Keeping a higher die in its place can never raise the Cost."""
        return min(self._check.dice)

    def pairs(self) -> list[int]:
        """The faces that Diversity can reroll two of. It works once in a check."""
        check = self._check
        lead = self._state.soldier(check.pool.lead)
        if not lead.background.rerolls_pairs or check.diversity_used:
            return []
        return sorted({face for face in check.dice if check.dice.count(face) > 1})

    def offers(self) -> Iterator[Offer]:
        """Only a reroll that could lower the Cost has a key. The rest are still allowed."""
        reroll = self._check.reroll
        background = self._state.soldier(self._check.pool.lead).background
        pairs = sorted(((face, face) for face in self.pairs()), key=lambda pair: -self._gain(pair))
        for pair in pairs:
            key = "r" if pair is pairs[0] and self._gain(pair) else ""
            label = f"Reroll two {pair[0]}s{'' if self._gain(pair) else _USELESS}"
            detail = f"free, for {background.name}; {self._prospect(pair)}"
            yield Offer(f"pair-{pair[0]}", label, partial(reroll, pair), detail, key)
        if self._state.comradery < REROLL_PRICE:
            return
        best = (self.best_die(),)
        if worthwhile := self._gain(best):
            detail = f"{REROLL_PRICE} Comradery; {self._prospect(best)}"
            yield Offer("reroll", f"Reroll the {best[0]}", partial(reroll, best), detail, "r")
        if len(set(self._check.dice)) > 1:
            label = "Reroll another die" if worthwhile else f"Reroll a die{_USELESS}"
            detail = f"{REROLL_PRICE} Comradery"
            yield Offer("reroll-other", label, None, detail, form=self._ask_die, rule="rerolls")

    def _gain(self, rerolled: Hand) -> float:
        """The chance that the Cost falls."""
        cost = self._check.resolution(self._state).cost
        return sum(map(self.odds(rerolled).chance_of, range(cost)))

    def _prospect(self, rerolled: Hand) -> str:
        """What the reroll could gain, and what it could lose."""
        now, chances = self._check.resolution(self._state), self.odds(rerolled)
        if not (gain := self._gain(rerolled)):
            said = "it cannot lower the Cost"
        elif now.free and len(now.pairs) == Risk.HIGH.dice:
            said = f"{percent(gain)} for Above and Beyond"
        elif now.free:
            said = f"{percent(gain)} to remove a Cost that you need not pay"
        elif chances.free:
            said = f"{percent(chances.free)} to pay nothing"
        else:
            said = f"{percent(gain)} to pay less"
        if worse := sum(chances.ways[now.cost + 1 :]):
            said += f"; {percent(worse / sum(chances.ways))} to raise the Cost"
        return said

    def _ask_die(self, questions: Questions) -> Effect:
        dice = {str(face): f"the {face}" for face in sorted(set(self._check.dice))}
        die = (int(questions.pick("die", "Reroll", dice)),)
        questions.note(f"{REROLL_PRICE} Comradery; {self._prospect(die)}.")
        return partial(self._check.reroll, die)


def ask_faces(questions: Questions, id: str, label: str, default: Hand, most: int) -> Hand:
    """A field in which the Commander types the faces that some dice should show."""
    typed = "".join(questions.text(id, label, faces(default)).replace(",", " ").split())
    if not 1 <= len(typed) <= most or set(typed) - set("123456"):
        questions.problem(f"{label}: type 1 to {most} faces, each from 1 to 6.")
        return default
    return tuple(sorted(map(int, typed), reverse=True))
