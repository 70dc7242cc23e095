"""A Risk Assessment in pictures: the pool and its odds, and then the dice in pairs."""

from ctov_tui.fireteam.checks.odds import Odds
from ctov_tui.fireteam.checks.pool import DiceSource
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.views.parts import PoolView, RollView
from ctov_tui.kernel.words import count, faces, percent
from ctov_tui.ui.text import Ink, Line, Span, clip, line, line_width, pad, width_of

BAR_WIDTH = 20
_NAME_WIDTH = 12


def pool_rows(pool: PoolView, width: int) -> list[Line]:
    total = pool.total
    bonus = f" {total.pips:+}" if total.pips else ""
    against = f" Your {count(total.dice, 'die', 'dice')}{bonus} against {total.risk.dice}  "
    over = f" {total.offered - total.cap} too many" if total.offered > total.cap else ""
    empty = "[ ]" * (total.cap - total.dice)
    sources = [_source(part, pool) for part in total.parts for _ in range(part.dice)]
    room = width - len(against) - len(empty) - len(over) - 2 * len(sources)
    longest = max(map(width_of, sources), default=0)
    while sum(min(longest, width_of(each)) for each in sources) > room and longest > 1:
        longest -= 1
    boxes = (f"[{clip(each, longest)}]" for each in sources)
    return [line(against, ("".join(boxes), Ink.VALUE), empty, over), _odds(pool.odds, width)]


def _source(part: DiceSource, pool: PoolView) -> str:
    if isinstance(part.source, Item):
        return part.source.label
    return pool.names[part.soldier] if part.source else "Armor"


def _odds(odds: Odds, width: int) -> Line:
    """A bar whose filled part is the chance to succeed with nothing to pay."""
    filled = round(odds.free * BAR_WIDTH)
    row = line(
        " [",
        ("#" * filled, Ink.GOOD),
        f"{'.' * (BAR_WIDTH - filled)}] ",
        (f"{percent(odds.free)} nothing to pay", Ink.GOOD),
    )
    costs = range(odds.first_paid_cost, len(odds.ways))
    each = ", ".join(f"{percent(odds.chance_of(cost))} Cost {cost}" for cost in costs)
    if line_width(row) + len(each) + 2 > width:
        each = f"{percent(1 - odds.free)} Cost {costs[0]} to {costs[-1]}"
    return row + line(f", {each}")


def cost_rows(odds: Odds) -> list[Line]:
    """A bar for each Cost that the roll could come to."""
    rows = []
    for cost in range(len(odds.ways)):
        chance, is_free = odds.chance_of(cost), cost < odds.first_paid_cost
        bar = ("#" * round(chance * 2 * BAR_WIDTH), Ink.GOOD if is_free else Ink.WARNING)
        means = "nothing to pay" if is_free else f"pay {cost} Morale, or fail"
        rows.append(line(f"   Cost {cost}  {means:<22}{percent(chance):>5} ", bar))
    return rows


def paired_rows(rolled: RollView) -> list[Line]:
    """Each of the Commander's dice over the one that faces it, and what the pair comes to."""
    pairs = rolled.resolution.pairs
    theirs = "".join(f"  [{pair.commander}]    " for pair in pairs)
    mine = "".join(f"  [{pair.soldier or ' '}]    " for pair in pairs)
    results: list[Span] = [
        ("Victory  ", Ink.GOOD) if pair.won else (" Cost    ", Ink.BAD) for pair in pairs
    ]
    dropped = rolled.resolution.dropped
    bonus = f"rolled {faces(rolled.dice)}, then {rolled.pips:+}" if rolled.pips else ""
    return [
        line(f"   {'Commander':<{_NAME_WIDTH}}", theirs),
        line(f"   {pad(rolled.lead.name, _NAME_WIDTH)}", mine, (bonus, Ink.FAINT)),
        line(
            " " * (3 + _NAME_WIDTH),
            *results,
            (f"not needed: {faces(dropped)}" if dropped else "", Ink.FAINT),
        ),
    ]
