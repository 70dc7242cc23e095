"""Advice for The Cost of Victory. Where nothing here applies, a prompt's first option is sound.

For each kind of prompt, a function gives the ids of options, the best first. The first that the
prompt has is the advice.
"""

from collections.abc import Callable, Iterator

from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.model.enums import Stake
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Option, Prompt
from ctov_tui.kernel.seats import COMMANDER

MORALE_KEPT_BACK = 2
WORTH_A_REROLL = 0.5


def advise(view: FireteamView, prompt: Prompt) -> Option | None:
    """The option to take, with its form's defaults if it has one. None for a roll."""
    return preferred(view, prompt, unattended=False)


def preferred(view: FireteamView, prompt: Prompt, *, unattended: bool) -> Option | None:
    """When `unattended`, nobody is there to type words or to bend a rule."""
    if unattended and prompt.kind in _UNATTENDED:
        for start in _UNATTENDED[prompt.kind]:
            for option in prompt.options:
                if option.id.startswith(start):
                    return option
    if prompt.kind in _PREFERENCES:
        for id in _PREFERENCES[prompt.kind](view, prompt):
            for option in prompt.options:
                if option.id == id:
                    return option
    for option in prompt.options:
        if not option.choices:
            return option
    return next(iter(prompt.options), None)


def _cost(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    rolled = view.rolled
    assert rolled is not None
    cost, lead = rolled.resolution.cost, rolled.lead
    if lead.background.rerolls_pairs:
        # Its reroll costs nothing, so use it on a pair that is winning nothing.
        losers = [pair.soldier for pair in rolled.resolution.pairs if not pair.won]
        idle = {f"pair-{face}" for face in (*losers, *rolled.resolution.dropped)}
        yield from (option.id for option in prompt.options if option.key and option.id in idle)
    only_damage = rolled.stake is Stake.DAMAGE and not rolled.matters
    if only_damage and cost < 2:
        yield "defeat"
    morale = lead.morale + (0 if rolled.declined else rolled.spare_morale)
    if view.comradery > 1 and view.free_after_a_reroll >= WORTH_A_REROLL:
        yield "reroll"
    if morale < cost and view.free_after_a_reroll:
        yield "reroll"
    harmless = only_damage and cost < 4 and lead.damage + cost < lead.threshold - 1
    if harmless and morale - cost < 3 * MORALE_KEPT_BACK:
        yield "defeat"
    # Buddies who have said no are not asked again.
    share = () if rolled.declined else ("share",)
    if cost > 1 or lead.morale <= MORALE_KEPT_BACK:
        yield from share
    yield from ("pay", "donate", *share, "defeat")


def _help(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield "offer"
    # Once a Buddy has answered, the advice is to leave the answer as it is.
    yield from (option.id for option in prompt.options if prompt.optional and option.choices)


def _exchange(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    shots = view.shots
    assert shots is not None
    soldier, result = shots.soldier, shots.result
    injures = soldier.damage + result.incoming >= soldier.threshold
    bad_trade = result.incoming > result.dealt and result.dealt < shots.enemy_left
    # An injury heals between missions, but a missed deadline can lose this one.
    worth_it = view.is_short_of_time and not (injures and (soldier.injuries or soldier.bleeding))
    if result.duckable and (injures or bad_trade) and not worth_it:
        yield "duck"
    if injures:
        yield "reroll"
    yield "trade"


def _round(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    if not any(soldier.ammo or soldier.has(soldier.refill) for soldier in view.present):
        yield "withdraw"
    if prompt.kind != "orders":
        yield "plan"  # A player is left to find their own moves, unless they are exposed.
    if view.should_break_contact:
        yield "withdraw"
    planned = view.on_a_map and prompt.kind != "orders"
    if not planned and any(soldier.movement for soldier in view.exposed):
        yield from ("cover", "plan")
    if prompt.kind == "orders":
        yield "ready"
    elif view.evac:
        yield from ("advance", "again")
    yield "roll"


def _reaction(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    # Players build their own pools, and so does a newcomer the first time, to see how it goes.
    if not prompt.tips and all(soldier.seat == COMMANDER.id for soldier in view.present):
        yield "brisk"


def _blackout(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    # A guided mission is there to show the Med Evac to its end.
    yield "spare" if view.guided else "lose"


def _muster(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield from ("mission",) if len(view.team) > 1 else ("team", "mission")


def _war_room(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield from (option.id for option in prompt.options if option.id.startswith("mission-"))


def _own_soldier(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield from ("edit", "make")


def _boosts(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    if any(each.boosts_due and each.seat != BUDDIES.id for each in view.present):
        yield "boost"


def _crash(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    exhausted = not any(soldier.morale for soldier in view.present)
    yield "crash" if exhausted else "stay"


_UNATTENDED = {"field": ("script", "end"), "approve": ("refuse-",), "orders": ("plan",)}
"""For each kind of prompt, how the ids of the options to take begin."""
_PREFERENCES: dict[str, Callable[[FireteamView, Prompt], Iterator[str]]] = {
    "cost": _cost,
    "help": _help,
    "exchange": _exchange,
    "reaction": _reaction,
    "round": _round,
    "evac-round": _round,
    "orders": _round,
    "blackout": _blackout,
    "wounded-again": _blackout,
    "muster": _muster,
    "own-soldier": _own_soldier,
    "war-room": _war_room,
    "crash": _crash,
    "boosts": _boosts,
}
