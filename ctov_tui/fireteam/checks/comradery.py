"""Comradery Points: the deeds that earn one, and the cap that a table may put on them."""

from ctov_tui.fireteam.model.campaign import Campaign, Deed
from ctov_tui.fireteam.rulings import Comradery
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve

CARRIED_OVER = 3


def would_earn(state: Campaign, deed: Deed) -> bool:
    """Under the cap, each deed earns once in a round or scene (ruling 14)."""
    return state.rulings.comradery is Comradery.UNLIMITED or deed not in state.earned


def earn_by(game: Transition, deed: Deed, reason: str) -> None:
    if not would_earn(game.state, deed):
        return
    if game.state.rulings.comradery is Comradery.CAPPED:
        game.state = evolve(game.state, earned=(*game.state.earned, deed))
    game.earn(reason)


def start_afresh(game: Transition) -> None:
    """Every deed can earn again."""
    if game.state.earned:
        game.state = evolve(game.state, earned=())


def carry_over(game: Transition) -> None:
    """The mission is over. Under the cap, the team keeps only a few points."""
    start_afresh(game)
    had = game.state.comradery
    if game.state.rulings.comradery is Comradery.CAPPED and had > CARRIED_OVER:
        game.state = evolve(game.state, comradery=CARRIED_OVER)
        text = f"The team keeps {CARRIED_OVER} of its {had} Comradery for the next mission."
        game.log("ComraderyCapped", text, Tone.ASIDE)
