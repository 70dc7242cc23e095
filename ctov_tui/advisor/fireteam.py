"""Advice for The Cost of Victory. Where nothing here applies, a prompt's first option is sound."""

from collections.abc import Callable, Iterator

from ctov_tui.fireteam.model.enums import Stake
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Option, Prompt
from ctov_tui.kernel.seats import COMMANDER

MORALE_KEPT_BACK = 2
WORTH_A_REROLL = 0.5


def advise(view: FireteamView, prompt: Prompt) -> Option | None:
    """The option to take, with its form's defaults if it has one. None for a roll."""
    return preferred(view, prompt, automatic=False)


def preferred(view: FireteamView, prompt: Prompt, *, automatic: bool) -> Option | None:
    """`automatic` is for when nobody is there to think of words, or to bend a rule."""
    options = {option.id: option for option in prompt.options}
    for start in _UNATTENDED.get(prompt.kind, ()) if automatic else ():
        for id, option in options.items():
            if id.startswith(start):
                return option
    preferences = _PREFERENCES.get(prompt.kind)
    for id in preferences(view, prompt) if preferences else ():
        if id in options:
            return options[id]
    plain = (option for option in prompt.options if not option.choices)
    return next(plain, next(iter(prompt.options), None))


def _victory(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield "succeed"


def _cost(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    rolled = view.rolled
    assert rolled is not None
    cost, lead = rolled.resolution.cost, rolled.lead
    losers = [pair.soldier for pair in rolled.resolution.pairs if not pair.won]
    # Diversity costs nothing, so use it on a pair that is winning nothing.
    idle = {f"pair-{face}" for face in (*losers, *rolled.resolution.dropped)}
    yield from (option.id for option in prompt.options if option.key and option.id in idle)
    only_damage = rolled.stake is Stake.DAMAGE and not rolled.matters
    if only_damage and cost < 2:
        yield "defeat"
    spare = 0 if rolled.declined else rolled.spare_morale
    short = lead.morale + spare < cost
    if (rolled.reroll_free >= WORTH_A_REROLL and view.comradery > 1) or (
        short and rolled.reroll_free
    ):
        yield "reroll"
    harmless = only_damage and cost < 4 and lead.damage + cost < lead.threshold - 1
    if harmless and lead.morale + spare - cost < 3 * MORALE_KEPT_BACK:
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
    soldier, verdict = shots.soldier, shots.verdict
    injures = soldier.damage + verdict.incoming >= soldier.threshold
    if injures or (verdict.incoming > verdict.dealt and verdict.dealt < shots.enemy_left):
        yield "duck"
    if injures:
        yield "reroll"
    yield "trade"


def _round(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    team = [member.soldier for member in view.team]
    if view.enemies and not any(soldier.ammo or soldier.has(soldier.refill) for soldier in team):
        yield "withdraw"
    if any("EXPOSED" in member.alarms for member in view.team if member.soldier.movement):
        yield "cover"
    yield from ("ready", "advance", "again", "roll")


def _reaction(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    # Pools are built one by one for players, and once by a newcomer, to see how it goes.
    if not prompt.tips and all(member.soldier.seat == COMMANDER.id for member in view.team):
        yield "brisk"


def _blackout(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    # A guided mission is there to show the Med Evac to its end.
    yield "spare" if view.guided else "lose"


def _wounded_again(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield "spare"


def _muster(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield from ("mission",) if len(view.team) > 1 else ("team", "mission")


def _war_room(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield from (option.id for option in prompt.options if option.id.startswith("mission-"))


def _own_soldier(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    yield from ("edit", "make")


def _crash(view: FireteamView, prompt: Prompt) -> Iterator[str]:
    exhausted = not any(member.soldier.morale for member in view.team)
    yield "crash" if exhausted else "stay"


_UNATTENDED = {"field": ("script", "end"), "approve": ("refuse-",)}
_PREFERENCES: dict[str, Callable[[FireteamView, Prompt], Iterator[str]]] = {
    "victory": _victory,
    "cost": _cost,
    "help": _help,
    "exchange": _exchange,
    "reaction": _reaction,
    "round": _round,
    "evac-round": _round,
    "orders": _round,
    "blackout": _blackout,
    "wounded-again": _wounded_again,
    "muster": _muster,
    "own-soldier": _own_soldier,
    "war-room": _war_room,
    "crash": _crash,
}
