"""What the runs add up to: means with 95% intervals, and histograms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import fsum, sqrt

from attrs import frozen

from ctov_tui.games.fireteam.lab.runs import Run, StartingPoint
from ctov_tui.kernel.words import count

Z = 1.96
MOST_BARS = 6
LABELS, COLUMN = 26, 25
MEASURES = {
    "injuries": "Critical Injuries",
    "evacuations": "Evacuations",
    "losses": "Soldiers lost",
    "ammunition": "Ammunition spent",
    "morale": "Morale spent",
    "takedowns": "Enemies taken out",
    "before_falling": "Enemies before falling",
}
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
    measures = {name: _mean([getattr(run, name) for run in runs]) for name in list(MEASURES)[:-1]}
    measures["before_falling"] = _mean([n for run in runs for n in run.before_falling])
    success = (
        None if trial.until_a_fall else _proportion(sum(run.success for run in runs), len(runs))
    )
    return Summary(
        trial.name, trial.label, len(runs), sum(run.unfinished for run in runs), success, measures
    )


def _mean(values: Sequence[int]) -> Measure | None:
    if not values:
        return None
    mean = sum(values) / len(values)
    variance = fsum((each - mean) ** 2 for each in values) / max(1, len(values) - 1)
    margin = Z * sqrt(variance / len(values))
    return Measure(
        mean, max(0, mean - margin), mean + margin, dict(sorted(Counter(values).items()))
    )


def _proportion(hits: int, runs: int) -> Measure:
    """Wilson's interval, which stays honest near 0% and 100%."""
    centre = (hits + Z**2 / 2) / (runs + Z**2)
    margin = Z * sqrt(hits * (runs - hits) / runs + Z**2 / 4) / (runs + Z**2)
    return Measure(
        hits / runs, max(0, centre - margin), min(1, centre + margin), {0: runs - hits, 1: hits}
    )


def lines(summaries: Sequence[Summary], seed: int) -> list[str]:
    first = summaries[0]

    def row(label: str, cells: Sequence[str]) -> str:
        return (
            f"{label:<{LABELS}}" + "".join(f"{cell:<{COLUMN - 1}.{COLUMN - 1}} " for cell in cells)
        ).rstrip()

    def cell(measure: Measure | None, style: str) -> str:
        return (
            "none"
            if measure is None
            else f"{measure.mean:{style}} ({measure.low:{style}}-{measure.high:{style}})"
        )

    rows = [f"{first.name}: {count(first.runs, 'run')}, seed {seed}", ""]
    labels = [each.label for each in summaries]
    if any(len(label) >= COLUMN for label in labels):
        rows[1:1] = (f"{letter}: {label}" for letter, label in zip("AB", labels, strict=False))
        labels = list("AB"[: len(labels)])
    rows.append(row("Mean (95% interval)", labels))
    if first.success:
        rows.append(row("Success", [cell(each.success, ".1%") for each in summaries]))
    for name, label in MEASURES.items():
        style = ".1f" if name == "ammunition" else ".2f"
        rows.append(row(label, [cell(each.measures[name], style) for each in summaries]))
    if any(each.unfinished for each in summaries):
        rows.append(row("Runs that never ended", [str(each.unfinished) for each in summaries]))
    rows.append("A Soldier falls at a first Critical Injury, or on running dry.")
    for name in _CHARTED:
        histograms = [m.histogram if (m := each.measures[name]) else {} for each in summaries]
        # One bar would only repeat the mean.
        if len(set().union(*histograms)) > 1:
            rows += [
                "",
                MEASURES[name],
                *(row(f"  {span}", bars) for span, bars in _bars(histograms)),
            ]
    return rows


def _bars(histograms: Sequence[dict[int, int]]) -> Iterator[tuple[str, list[str]]]:
    low, high = (extreme(value for each in histograms for value in each) for extreme in (min, max))
    step = -(-(high - low + 1) // MOST_BARS)
    for start in range(low, high + 1, step):
        shares = [
            sum(n for value, n in each.items() if start <= value < start + step)
            / max(1, sum(each.values()))
            for each in histograms
        ]
        span = str(start) if step == 1 else f"{start}-{start + step - 1}"
        yield span, [f"{share:>4.0%} {'#' * round(share * (COLUMN - 6))}" for share in shares]
