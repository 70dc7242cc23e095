"""Setting a seat's standing orders, and whose dice they make real."""

from collections.abc import Iterator, Mapping
from functools import partial

from ctov_tui.fireteam.checks.pool_builder import with_lead
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.standing_orders import Rolling, StandingOrders
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat

_ROLLING = {
    Rolling.ASK: "ask me",
    Rolling.FOR_ME: "roll for me",
    Rolling.MY_OWN: "I roll my own",
}
_ROLLING_HINTS = {
    Rolling.ASK: "You build each pool that you lead, and the dice are as the table has them.",
    Rolling.FOR_ME: "A check that is yours to make uses the suggested pool and the program's dice.",
    Rolling.MY_OWN: "A check that is yours to make uses the suggested pool. You type in real dice.",
}


def orders_offer(state: Campaign, seat: Seat, players: Mapping[str, str]) -> Iterator[Offer]:
    """The Commander may set any player's, such as for one who is away."""
    seats = players if seat.commands else {seat.id: seat.name}
    if seats:
        form, detail = partial(_ask, state, seats), "answer routine questions in advance"
        label = "Set standing orders"
        yield Offer("orders", label, None, detail, form=form, rule="standing-orders", group="Table")


def _ask(state: Campaign, seats: Mapping[str, str], questions: Questions) -> Effect:
    id = questions.pick("seat", "For", seats, leads=True) if len(seats) > 1 else next(iter(seats))
    old = state.orders_of(id)
    hint = "Your Soldier joins any pool that they would improve. You can still step out."
    helps = questions.yes_no("help", "Always help", old.helps, hint=hint)
    floor, hint = old.shares_down_to, "Agree unasked to a share of a Buddy's Cost."
    if questions.yes_no("share", "Share Cost", floor is not None, hint=hint):
        hint = "You are asked about any share that would leave you less."
        floor = questions.number(
            "floor", "  Down to Morale", 3 if floor is None else floor, 0, 99, hint=hint
        )
    else:
        floor = None
    rolling = questions.pick("rolling", "Rolls", _ROLLING, old.rolling, hint=_ROLLING_HINTS)
    hint = "In a Med Evac with no enemy, nobody waits for you. You can still take a duty."
    ready = questions.yes_no("ready", "Always ready", old.ready, hint=hint)
    orders = StandingOrders(helps, floor, rolling, ready)

    def give(game: Transition) -> None:
        game.state = evolve(game.state, orders=game.state.orders | {id: orders})
        game.log("OrdersSet", f"Standing orders, {seats[id]}: {_words(orders)}.", Tone.ASIDE)
        check = game.state.stack[-1]
        if orders.helps and not old.helps and isinstance(check, RiskAssessment) and check.pool:
            game.become(with_lead(check, game.state, check.pool.lead))

    return give


def _words(orders: StandingOrders) -> str:
    given = {
        "always help": orders.helps,
        f"share Cost down to {orders.shares_down_to} Morale": orders.shares_down_to is not None,
        _ROLLING[orders.rolling]: orders.rolling is not Rolling.ASK,
        "always ready": orders.ready,
    }
    return "; ".join(words for words, is_given in given.items() if is_given) or "none"


def with_dice_as_ordered(state: Campaign, prompt: Prompt) -> Prompt:
    """A player who rolls their own leaves the Commander's dice to the table's setting."""
    rolling = state.orders_of(prompt.seat).rolling
    if rolling is Rolling.ASK or not prompt.dice:
        return prompt
    dice = [evolve(each, typed=rolling is Rolling.MY_OWN) for each in prompt.dice]
    if rolling is Rolling.MY_OWN and prompt.dice[0].owner == COMMANDER.name:
        dice[0] = prompt.dice[0]
    return evolve(prompt, dice=tuple(dice))
