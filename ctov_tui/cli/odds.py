"""`ctov odds`"""

import json
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.output import say
from ctov_tui.fireteam.dice import require_legal
from ctov_tui.fireteam.odds import odds
from ctov_tui.fireteam.rulings import Pairing
from ctov_tui.fireteam.terms import Risk


def within_cap(soldier: int, commander: int) -> None:
    try:
        require_legal(soldier, commander)
    except ValueError as error:
        raise Failure(f"{error} Use fewer.") from None


def run(arguments: Namespace) -> None:
    risk = Risk(arguments.risk)
    within_cap(arguments.dice, risk.dice)
    chances = odds(arguments.dice, risk.dice, arguments.bonus, Pairing(arguments.pairing))
    fractions = [f"{each.numerator}/{each.denominator}" for each in chances.cost]
    if arguments.json:
        asked = {name: getattr(arguments, name) for name in ("dice", "risk", "bonus", "pairing")}
        say(json.dumps({**asked, "cost": dict(enumerate(fractions))}))
        return
    pips = f"{arguments.bonus:+}" if arguments.bonus else ""
    say(f"{arguments.dice}d6{pips} at {risk.label} risk, {arguments.pairing} pairing")
    for cost, chance in enumerate(chances.cost):
        price = "free" if cost < chances.first_paid_cost else "pay or accept defeat"
        say(f"  Cost {cost}  {float(chance):>6.1%}  {price:<21} {fractions[cost]}")
    say(f"Succeeds free: {chances.free:.1%}")
