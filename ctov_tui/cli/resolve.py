"""`ctov resolve`: the result of a Risk Assessment rolled with real dice."""

import json
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.odds import check_dice_limit
from ctov_tui.cli.output import say
from ctov_tui.fireteam.checks.dice import Outcome, resolve
from ctov_tui.fireteam.rulings import Pairing
from ctov_tui.kernel.words import count, faces
from ctov_tui.table.faces import separate_faces

_MEANINGS = {
    Outcome.ABOVE_AND_BEYOND: "Above and Beyond: success, and 1 Comradery.",
    Outcome.VICTORY: "Victory: success, with nothing to pay.",
    Outcome.SCATHING: "Scathing Victory: pay {} Morale, or accept defeat.",
    Outcome.MINOR: "Minor Victory: pay {} Morale, or accept defeat and a consequence.",
    Outcome.DIRE: "Dire Victory or Dire Defeat: pay {} Morale, or something terrible happens.",
}


def _dice(flag: str, typed: str) -> list[int]:
    dice = separate_faces(typed)
    if dice is None:
        raise Failure(
            f"{flag} takes faces from 1 to 6 with commas between, like 6,4,2; not {typed!r}."
        )
    return list(dice)


def run(arguments: Namespace) -> None:
    mine, theirs = _dice("--soldier", arguments.soldier), _dice("--commander", arguments.commander)
    check_dice_limit(len(mine), len(theirs))
    result = resolve(mine, theirs, arguments.bonus, Pairing(arguments.pairing))
    if arguments.json:
        summary = {"victories": result.victories, "cost": result.cost, "outcome": result.outcome}
        say(json.dumps(summary))
        return
    dropped = f"   dropped {faces(result.dropped)}" if result.dropped else ""
    say(
        f"Commander  {faces(pair.commander for pair in result.pairs)}",
        f"Soldier    {' '.join(str(pair.soldier or '-') for pair in result.pairs)}{dropped}",
        f"           {' '.join('V' if pair.won else 'C' for pair in result.pairs)}",
        f"{count(result.victories, 'Victory', 'Victories')}, {result.cost} Cost. "
        + _MEANINGS[result.outcome].format(result.cost),
    )
