"""The balance lab's report: means with 95% intervals, and histograms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, fsum, sqrt

from attrs import frozen

from ctov_tui.games.fireteam.lab.runs import Run, StartingPoint
from ctov_tui.kernel.words import count

Z_95 = 1.96
MOST_BARS = 6
LABEL_WIDTH, COLUMN_WIDTH = 26, 25
MEASURES = {
    "injuries": "Critical Injuries",
    "evacuations": "Evacuations",
    "losses": "Soldiers lost",
    "ammunition": "Ammunition spent",
    "morale": "Morale spent",
    "takedowns": "Enemies taken out",
    "before_falling": "Enemies before falling",
    "rounds": "Rounds in a fight",
    "bleeding_out": "Runs with Bleeding Out",
}
_SHARES = ("bleeding_out",)
_CHARTED = ("injuries", "ammunition", "morale", "before_falling")


@frozen
class Measure:
    mean: float
    low: float
    high: float
    histogram: dict[int, int]


@frozen
class Summary:
    name: str
    label: str
    runs: int
    unfinished: int
    success: Measure | None
    measures: dict[str, Measure | None]


def summarize(trial: StartingPoint, runs: Sequence[Run]) -> Summary:
    measures = {
        "injuries": _mean([run.injuries for run in runs]),
        "evacuations": _mean([run.evacuations for run in runs]),
        "losses": _mean([run.losses for run in runs]),
        "ammunition": _mean([run.ammunition for run in runs]),
        "morale": _mean([run.morale for run in runs]),
        "takedowns": _mean([run.takedowns for run in runs]),
        "before_falling": _mean([n for run in runs for n in run.before_falling]),
        "rounds": _mean([n for run in runs for n in run.rounds]),
        "bleeding_out": _proportion(sum(run.bled for run in runs), len(runs)),
    }
    wins = sum(run.success for run in runs)
    success = None if trial.until_a_fall else _proportion(wins, len(runs))
    return Summary(
        trial.name, trial.label, len(runs), sum(run.unfinished for run in runs), success, measures
    )


def _mean(values: Sequence[int]) -> Measure | None:
    if not values:
        return None
    mean = sum(values) / len(values)
    variance = fsum((each - mean) ** 2 for each in values) / max(1, len(values) - 1)
    margin = Z_95 * sqrt(variance / len(values))
    return Measure(
        mean, max(0, mean - margin), mean + margin, dict(sorted(Counter(values).items()))
    )


def _proportion(hits: int, runs: int) -> Measure:
    """Wilson's interval, because the normal approximation is too narrow near 0% and 100%."""
    centre = (hits + Z_95**2 / 2) / (runs + Z_95**2)
    margin = Z_95 * sqrt(hits * (runs - hits) / runs + Z_95**2 / 4) / (runs + Z_95**2)
    return Measure(
        hits / runs, max(0, centre - margin), min(1, centre + margin), {0: runs - hits, 1: hits}
    )


def lines(summaries: Sequence[Summary], seed: int) -> list[str]:
    """The report as text, with one column for each summary."""
    first = summaries[0]

    def row(label: str, cells: Sequence[str]) -> str:
        width = COLUMN_WIDTH - 1
        columns = "".join(f"{cell:<{width}.{width}} " for cell in cells)
        return f"{label:<{LABEL_WIDTH}}{columns}".rstrip()

    def cell(measure: Measure | None, style: str) -> str:
        if measure is None:
            return "none"
        return f"{measure.mean:{style}} ({measure.low:{style}}-{measure.high:{style}})"

    rows = [f"{first.name}: {count(first.runs, 'run')}, seed {seed}", ""]
    labels = [each.label for each in summaries]
    if any(len(label) >= COLUMN_WIDTH for label in labels):
        rows[1:1] = (f"{letter}: {label}" for letter, label in zip("AB", labels, strict=False))
        labels = list("AB"[: len(labels)])
    rows.append(row("Mean (95% interval)", labels))
    if first.success:
        rows.append(row("Success", [cell(each.success, ".1%") for each in summaries]))
    for name, label in MEASURES.items():
        style = ".1%" if name in _SHARES else ".1f" if name == "ammunition" else ".2f"
        rows.append(row(label, [cell(each.measures[name], style) for each in summaries]))
    if any(each.unfinished for each in summaries):
        rows.append(row("Runs that never ended", [str(each.unfinished) for each in summaries]))
    rows.append("A Soldier falls at a first Critical Injury, or on running dry.")
    for name in _CHARTED:
        histograms = [m.histogram if (m := each.measures[name]) else {} for each in summaries]
        # One bar would only repeat the mean.
        if len(set().union(*histograms)) > 1:
            rows += ["", MEASURES[name]]
            rows += [row(f"  {span}", bars) for span, bars in _bars(histograms)]
    return rows


def _bars(histograms: Sequence[dict[int, int]]) -> Iterator[tuple[str, list[str]]]:
    """For each range of values, its label and a bar for each histogram."""
    values = [value for each in histograms for value in each]
    low, high = min(values), max(values)
    step = ceil((high - low + 1) / MOST_BARS)
    for start in range(low, high + 1, step):
        shares = [
            sum(n for value, n in each.items() if start <= value < start + step)
            / max(1, sum(each.values()))
            for each in histograms
        ]
        span = str(start) if step == 1 else f"{start}-{start + step - 1}"
        yield span, [f"{share:>4.0%} {'#' * round(share * (COLUMN_WIDTH - 6))}" for share in shares]
