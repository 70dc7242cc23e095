"""What differs from one playing of a mission to the next, such as who the traitor is."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve

Thing = TypeVar("Thing")


def lot(state: Campaign, *purpose: object) -> int:
    """A number that players cannot foresee, and that undoing and trying again does not change."""
    text = repr((state.salt, state.name, len(state.history), *map(str, purpose)))
    return int.from_bytes(blake2b(text.encode(), digest_size=6).digest())


def one_of(state: Campaign, things: Sequence[Thing], *purpose: object) -> Thing:
    return things[lot(state, *purpose) % len(things)]


def draw_secrets(game: Transition) -> None:
    """Raise one flag of each of the mission's secrets."""
    for name, flags in game.mission.secrets.items():
        if flags:
            flag = one_of(game.state, flags, game.mission.name, name)
            game.progress = evolve(game.progress, flags=(*game.progress.flags, flag))
            game.log(
                "NoteRead", f'This time the secret "{name}" is: {flag}.', Tone.ASIDE, secret=True
            )
