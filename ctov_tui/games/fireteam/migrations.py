"""From each older format of a campaign's save to the one after it, on plain data."""

from typing import Any

from ctov_tui.kernel.words import slug

Data = dict[str, Any]


def _value(table: object, key: str) -> Any:
    """A save may have been edited by hand: in any letter case, and into any shape."""
    pairs = table.items() if isinstance(table, dict) else ()
    return next((value for name, value in pairs if slug(name) == key), None)


def _tables(table: object, key: str) -> list[Data]:
    value = _value(table, key)
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
    ]


def _to_format_2(data: Data) -> Data:
    """Groups of enemies were known by their names. Each name is now both an id and a label."""
    fight = _value(data, "fight")
    for enemy in _tables(fight, "enemies"):
        enemy["group_name"] = _value(enemy, "group") or ""
    for number, reserve in enumerate(_tables(fight, "reserves"), 1):
        reserve |= {"id": f"reserve-{number}", "entry": _value(reserve, "name") or ""}
    return data


MIGRATIONS = {1: _to_format_2}
