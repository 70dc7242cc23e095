"""The main area of a fight with no map: who faces whom, from what cover, at what distance."""

from collections import Counter

from ctov_tui.fireteam.views.combat import Facing, TurnStatus
from ctov_tui.fireteam.views.parts import Activity, EnemyView, SoldierView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import count
from ctov_tui.ui.text import RULE, Ink, Line, abridge, clip, line, line_width, pad, prose, width_of
from ctov_tui.ui.widgets.bars import step_row
from ctov_tui.ui.widgets.team import NUMBERS_HEADING, left_out, marks, numbers, those_that_fit
from ctov_tui.ui.wording import status

MOST_ENEMY_ROWS = 6


def phase_rule(view: FireteamView, width: int) -> Line:
    """The three phases of combat with the current one marked, and whose turn it is."""
    phases = {
        Activity.REACTION: "Reaction",
        Activity.FIRE_FIGHT: "Fire Fight",
        Activity.BLEEDING_OUT: "Med Evac",
    }
    current = phases.get(view.activity, "")
    if current and view.activity is not Activity.REACTION:
        current = phases[view.activity] = f"{current}, round {view.round + 1}"
    left = line((RULE, Ink.RULE), " ") + step_row(list(phases.values()), current) + line(" ")
    names = {soldier.id: soldier.name for soldier in view.present}
    now = (names[each.soldier] for each in view.facings if each.turn is TurnStatus.NOW)
    acting = next((each.soldier.name for each in view.team if each.active), next(now, ""))
    whose = f" {clip(acting, 16)}'s turn " if acting else " Orders "
    fill = RULE * (width - line_width(left) - width_of(whose) - 1)
    return left + line((fill, Ink.RULE), (whose, Ink.HEADING), (RULE, Ink.RULE))


def ground_rows(
    view: FireteamView, width: int, room: int, own_seat: str, team_key: str, *, roomy: bool
) -> list[Line]:
    """A row for each Soldier, with the enemy that they face, and then the other enemies.

    If it is `roomy`, what else is worth knowing about a Soldier gets a row of its own.
    """
    facings, enemies = {f.soldier: f for f in view.facings}, {e.id: e for e in view.enemies}
    threatened = [
        id
        for id, facing in facings.items()
        if view.activity is Activity.REACTION and facing.turn is not TurnStatus.NOT_BEGUN
    ]
    faced = {facing.target for facing in facings.values()}
    for_enemies = 1 if view.hidden_enemies or enemies.keys() - faced else 0
    shown = those_that_fit(view.team, own_seat, max(2, room - 1 - for_enemies), threatened)
    last = "Distance  Enemy (Damage to go)" if faced & enemies.keys() else ""
    rows = [line((f"   {'Soldier':<11}{NUMBERS_HEADING}{'Status':<13}{last}", Ink.FAINT))]
    for member in shown:
        soldier, facing = member.soldier, facings.get(member.soldier.id)
        row = marks(member, soldier.seat == own_seat) + line(pad(soldier.name, 10), " ")
        row += numbers(soldier) + _status(member, facing, enemies, soldier.id in threatened)
        if facing and (enemy := enemies.get(facing.target)):
            row += _enemy_faced(facing, enemy, width - line_width(row))
        rows.append(row)
        if roomy and len(shown) == len(view.team) and room > 2 * len(shown) + 1:
            rows += _remarks(member, width)
    rows += left_out(len(view.team) - len(shown), team_key)
    on_show = {facings[each.soldier.id].target for each in shown if each.soldier.id in facings}
    others = [enemy for enemy in view.enemies if enemy.id not in on_show]
    reserves = _reserves(view, width)
    listed = _enemy_rows(
        others, "Also" if last else "Enemy", width, room - len(rows) - len(reserves)
    )
    return [*rows, *[*listed, *reserves][: max(0, room - len(rows))]]


def _status(
    member: SoldierView, facing: Facing | None, enemies: dict[str, EnemyView], threatened: bool
) -> Line:
    """A flanker is named only if it is not the enemy in the same row."""
    alarms = status.alarms(member)
    if facing and facing.flanker in enemies and facing.flanker != facing.target:
        alarms = [f"FLANKED by {abridge(enemies[facing.flanker].name, 14)}"]
    if threatened:
        alarms.append("IN DANGER")
    if alarms:
        return line((f"{', '.join(alarms):<12}", Ink.BAD), " ")
    return line(f"{'moving' if member.move else status.position(member):<12} ")


def _remarks(member: SoldierView, width: int) -> list[Line]:
    words = [each for each in status.remarks(member) if each != status.position(member)]
    return prose(", ".join(words), width, Ink.FAINT, indent=14)[:1] if words else []


def _enemy_faced(facing: Facing, enemy: EnemyView, room: int) -> Line:
    distance, left = f"<{f' {facing.meters} m ':-^8}> ", f" ({enemy.left})"
    name = abridge(enemy.name, max(8, room - len(distance) - len(left) - 1))
    return line(distance, (name, Ink.ENEMY), left)


def _enemy_rows(enemies: list[EnemyView], label: str, width: int, room: int) -> list[Line]:
    """One by one if they fit, or else by group, or else as a count."""
    if not enemies:
        return []
    groups = Counter((enemy.group, enemy.meters) for enemy in enemies)
    ways = (
        (f"{each.name} at {each.meters} m, {status.damage_to_go(each)}" for each in enemies),
        (f"{group} x{size} at {meters} m" for (group, meters), size in groups.items()),
    )
    for parts in ways:
        rows = prose(f"{label}: {'; '.join(parts)}", width, indent=3, hang=2)
        if len(rows) <= max(1, min(room, MOST_ENEMY_ROWS)):
            return rows
    nearest = min(enemy.meters for enemy in enemies)
    return [
        line(f"   {label}: {count(len(enemies), 'enemy', 'enemies')}, the nearest at {nearest} m")
    ]


def _reserves(view: FireteamView, width: int) -> list[Line]:
    if not view.hidden_enemies:
        return []
    return prose(status.hidden_enemies(view), width, Ink.SECRET, indent=3)[:1]
