"""The advisor with something taken away, so that the lab can show what that thing is worth."""

from collections.abc import Collection, Sequence

from attrs import evolve

from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam.model.campaign import NOBODY
from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.fireteam.model.evacuation import DutyKind
from ctov_tui.fireteam.planner.suggestions import Means
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.seats import Seat


class Handicap(GameEnum):
    """What the team goes without."""

    MOVES = "moves"
    """Any move, and so any flank, covering fire or smoke."""
    FLANKS = "flanks"
    COVERING_FIRE = "covering-fire"
    SMOKE = "smoke"
    FIRST_AID = "first-aid"


def play_without(
    handicaps: Collection[Handicap], view: FireteamView, seat: Seat, prompts: Sequence[Prompt]
) -> Command | None:
    prompt = prompts[0]
    if prompt.kind not in ("round", "evac-round"):
        return play_for(view, seat, prompts)
    if Handicap.FIRST_AID in handicaps:
        for option in prompt.options:
            if option.id.startswith(f"duty-{DutyKind.FIRST_AID}") and option.value != NOBODY:
                return Command(option.id, prompt.id, {"value": NOBODY})
    if Handicap.MOVES in handicaps:
        options = [each for each in prompt.options if each.id not in ("plan", "cover")]
        prompts = [evolve(prompt, options=options), *prompts[1:]]
    command = play_for(view, seat, prompts)
    if command and command.target == "plan":
        return Command(
            "suggest", values={"means": ",".join(m for m in Means if Handicap(m) not in handicaps)}
        )
    return command
