"""`ctov odds`: the exact odds of a Risk Assessment."""

import json
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.output import say
from ctov_tui.fireteam.checks.dice import require_legal
from ctov_tui.fireteam.checks.odds import odds
from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.rulings import Pairing
from ctov_tui.kernel.words import percent


def check_dice_limit(soldier: int, commander: int) -> None:
    try:
        require_legal(soldier, commander)
    except ValueError as error:
        raise Failure(f"{error} Use fewer.") from None


def run(arguments: Namespace) -> None:
    (dice, pips), risk, pairing = arguments.dice, Risk(arguments.risk), Pairing(arguments.pairing)
    bonus = pips + arguments.bonus
    check_dice_limit(dice, risk.dice)
    chances = odds(dice, risk.dice, bonus, pairing)
    fractions = [f"{each.numerator}/{each.denominator}" for each in chances.cost]
    if arguments.json:
        asked = {"dice": dice, "risk": risk, "bonus": bonus, "pairing": pairing}
        say(json.dumps({**asked, "cost": dict(enumerate(fractions))}))
        return
    say(f"{dice}d6{f'{bonus:+}' if bonus else ''} at {risk.label} risk, {pairing} pairing")
    for cost, chance in enumerate(chances.cost):
        price = "free" if cost < chances.first_paid_cost else "pay or accept defeat"
        say(f"  Cost {cost}  {percent(float(chance), 1):>6}  {price:<21} {fractions[cost]}")
    say(f"Succeeds free: {percent(chances.free, 1)}")
