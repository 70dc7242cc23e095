"""Reading the flat tables of themes and config.toml, which have no attrs model."""

from typing import Any

from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean, slug

MOST_KEYS = 200


def known_values(
    table: object, known: tuple[str, ...], place: str, problems: list[Problem]
) -> dict[str, Any]:
    """A table's values by their keys in `known`. Any other key is added to `problems`."""
    if not isinstance(table, dict):
        problems.append(Problem(place.rstrip("."), "must be a table of keys and values."))
        return {}
    values: dict[str, Any] = {}
    if len(table) > MOST_KEYS:
        problems.append(Problem(place.rstrip("."), f"has more than the limit of {MOST_KEYS} keys."))
        return values
    for key, value in table.items():
        if slug(key) not in known:
            problems.append(Problem(place + key, f"is not a key here. {did_you_mean(key, known)}"))
        elif slug(key) in values:
            problems.append(Problem(place + key, "is given twice. Remove one."))
        else:
            values[slug(key)] = value
    return values


def known_texts(
    table: object, known: tuple[str, ...], place: str, problems: list[Problem]
) -> dict[str, str]:
    """As `known_values`, for a table whose values must all be strings."""
    values = known_values(table, known, place, problems)
    wrong = [key for key, value in values.items() if not isinstance(value, str)]
    problems += (Problem(place + key, 'must be text. Put it in "quotes".') for key in wrong)
    return {key: value for key, value in values.items() if key not in wrong}
