"""Views as sentences, for a reader who cannot see a table's columns."""

from collections.abc import Iterator

from ctov_tui.fireteam.view import Rolled, View
from ctov_tui.kernel.words import count, faces
from ctov_tui.table.session import Sight
from ctov_tui.ui import bands, narration


def standing(sight: Sight[View]) -> Iterator[str]:
    """One fact a line, so that only those that have changed need be said again."""
    view = sight.view
    yield f"{view.title}: {view.phase}."
    yield bands.totals(view).strip().replace("  ", ", ") + "."
    for member in view.team:
        soldier = member.soldier
        facts = (
            f"Damage {soldier.damage} of {soldier.threshold}",
            f"Morale {soldier.morale} of {soldier.max_morale}",
            count(soldier.ammo, "round"),
            *member.alarms,
            *member.remarks,
        )
        yield f"{soldier.title}, {soldier.mos.label}: {', '.join(facts)}."
    if view.foes:
        foes = (f"{each.name} at {each.meters} m, {each.left} to go" for each in view.foes)
        yield f"Enemies: {'; '.join(foes)}."
    if view.evac:
        yield f"{view.evac}."
    if view.hidden_foes:
        yield f"[secret] To come: {view.hidden_foes}."
    if sight.company:
        yield narration.presence(sight.company, 400)
        yield f"{narration.waiting(sight.company)}."


def dice(rolled: Rolled) -> str:
    pips = f", {rolled.pips:+}" if rolled.pips else ""
    pairs = (
        f"{each.soldier or 'none'} against {each.commander}, {'Victory' if each.won else 'Cost'}"
        for each in rolled.resolution.pairs
    )
    return f"{rolled.lead.name} rolled {faces(rolled.dice)}{pips}: {'; '.join(pairs)}."
