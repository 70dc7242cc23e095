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
    _give_groups_ids(data)
    _split_rounds(data)
    return data


def _is_true(value: object) -> bool:
    return slug(str(value)) in ("true", "yes")


def _split_rounds(data: Data) -> None:
    """One frame, "rounds", stood for the Fire Fight, Bleeding Out and the end of a round."""
    stack = _value(data, "stack")
    enemies = _tables(_value(data, "fight"), "enemies")
    for index, frame in reversed(list(enumerate(stack if isinstance(stack, list) else ()))):
        if slug(str(_value(frame, "kind"))) != "rounds":
            continue
        phase = {slug(key): value for key, value in frame.items()}
        running, fought = (_is_true(phase.pop(flag, False)) for flag in ("running", "fought"))
        delayed = {"delayed": phase.pop("delayed")} if "delayed" in phase else {}
        if "hurrying" in phase:
            phase["auto_advance"] = phase.pop("hurrying")
        # A fight that was still in its opening Reaction phase had not yet been marked as fought.
        opening = bool(enemies) and not running and "won" not in phase
        phase["kind"] = "fire-fight" if fought or opening else "bleeding-out"
        if running:
            stack[index : index + 1] = [phase, {"kind": "end-of-round", **delayed}]
        else:
            stack[index] = phase | delayed


def _give_groups_ids(data: Data) -> None:
    """Groups of enemies were known by their names. Each name is now both an id and a label."""
    fight = _value(data, "fight")
    for enemy in _tables(fight, "enemies"):
        enemy["group_name"] = _value(enemy, "group") or ""
    for number, reserve in enumerate(_tables(fight, "reserves"), 1):
        reserve |= {"id": f"reserve-{number}", "entry": _value(reserve, "name") or ""}


MIGRATIONS = {1: _to_format_2}
