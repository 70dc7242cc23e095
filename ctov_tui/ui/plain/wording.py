"""Views as sentences, for a reader who cannot see a table's columns."""

from collections.abc import Iterator

from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.views.parts import RollView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import count, faces
from ctov_tui.table.session import SeatView
from ctov_tui.ui.wording import narration, status


def standing(seat_view: SeatView[FireteamView]) -> Iterator[str]:
    """One fact a line, so that only those that have changed need be said again."""
    view = seat_view.view
    yield f"{view.title}: {view.phase}."
    yield f"{', '.join(status.totals(view))}."
    for member in view.team:
        soldier = member.soldier
        facts = (
            f"Damage {soldier.damage} of {soldier.threshold}",
            f"Morale {soldier.morale} of {soldier.max_morale}",
            count(soldier.ammo, "bullet"),
            *status.alarms(member),
            *status.remarks(member),
        )
        yield f"{soldier.title}, {soldier.mos.label}: {', '.join(facts)}."
    if view.enemies:
        enemies = (f"{e.name} at {e.meters} m, {status.damage_to_go(e)}" for e in view.enemies)
        yield f"Enemies: {'; '.join(enemies)}."
        names, foes = ({s.id: s.name for s in view.present}, {e.id: e.name for e in view.enemies})
        facing = [
            f"{names[f.soldier]} faces {foes[f.target]}" for f in view.facings if f.target in foes
        ]
        if facing:
            yield f"{'; '.join(facing)}."
    if view.evac:
        yield f"{med_evac_words(view.evac)}."
    if view.hidden_enemies:
        yield f"{status.hidden_enemies(view)}."
    if seat_view.attendance:
        yield narration.presence(seat_view.attendance, 400)
        yield f"{narration.waiting(seat_view.attendance)}."


def dice(rolled: RollView) -> str:
    pips = f", {rolled.pips:+}" if rolled.pips else ""
    pairs = (
        f"{each.soldier or 'none'} against {each.commander}, {'Victory' if each.won else 'Cost'}"
        for each in rolled.resolution.pairs
    )
    return f"{rolled.lead.name} rolled {faces(rolled.dice)}{pips}: {'; '.join(pairs)}."
