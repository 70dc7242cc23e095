"""The main area of a fight with no map: who faces whom, from what cover, at what distance."""

from collections import Counter
from collections.abc import Collection, Sequence

from ctov_tui.fireteam.events.combat import move_words
from ctov_tui.fireteam.views.combat import Facing, TurnStatus
from ctov_tui.fireteam.views.parts import Activity, EnemyView, SoldierView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import listing
from ctov_tui.ui.text import RULE, Ink, Line, abridge, clip, line, line_width, pad, prose, width_of
from ctov_tui.ui.widgets.bars import step_row
from ctov_tui.ui.widgets.team import NUMBERS_HEADING, marks, numbers
from ctov_tui.ui.wording import status

TURNS = {
    TurnStatus.NOT_BEGUN: "",
    TurnStatus.TO_COME: "to come",
    TurnStatus.NOW: "NOW",
    TurnStatus.DONE: "done",
}
MOST_ENEMY_ROWS = 2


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
    acting = next((names[each.soldier] for each in view.facings if each.turn is TurnStatus.NOW), "")
    whose = f" {clip(acting, 16)}'s turn " if acting else " Orders "
    fill = RULE * (width - line_width(left) - width_of(whose) - 1)
    return left + line((fill, Ink.RULE), (whose, Ink.HEADING), (RULE, Ink.RULE))


def team_and_ground_rows(
    view: FireteamView, shown: Sequence[SoldierView], width: int, own_seat: str
) -> list[Line]:
    """For a short window: each Soldier's numbers and their enemy share one row."""
    facings, enemies = {f.soldier: f for f in view.facings}, {e.id: e for e in view.enemies}
    last = "Distance  Enemy (Damage to go)" if enemies else ""
    rows = [line((f"   {'Soldier':<11}{NUMBERS_HEADING}{'Status':<13}{last}", Ink.FAINT))]
    for member in shown:
        soldier, facing = member.soldier, facings.get(member.soldier.id)
        row = marks(member, soldier.seat == own_seat) + line(pad(soldier.name, 10), " ")
        row += numbers(soldier) + _brief_status(member, facing, enemies)
        if facing and (enemy := enemies.get(facing.target)):
            row += _enemy_faced(facing, enemy, f" ({enemy.left})", width - line_width(row))
        rows.append(row)
    return rows


def _brief_status(
    member: SoldierView, facing: Facing | None, enemies: dict[str, EnemyView]
) -> Line:
    """A flanker is named only if it is not the enemy in the same row."""
    alarms = status.alarms(member)
    if facing and facing.flanker in enemies and facing.flanker != facing.target:
        alarms = [status.position(member, enemies[facing.flanker].name)]
    if not enemies and facing and facing.turn is not TurnStatus.NOT_BEGUN:
        alarms.append("IN DANGER")
    if alarms:
        return line((f"{', '.join(alarms):<12}", Ink.BAD), " ")
    return line(f"{'moving' if member.move else status.position(member):<12} ")


def enemies_not_faced(view: FireteamView, shown: Collection[str], width: int) -> list[Line]:
    """The enemies that none of the Soldiers with these ids faces, and any that are to come."""
    faced = {facing.target for facing in view.facings if facing.soldier in shown}
    others = [enemy for enemy in view.enemies if enemy.id not in faced]
    return [*_other_enemies(others, width), *_reserves(view, width)]


def ground_rows(view: FireteamView, width: int, room: int) -> list[Line]:
    """With too little room, those whose turn it is or who are in danger are the last to go."""
    facings, enemies = view.facings, {enemy.id: enemy for enemy in view.enemies}
    if not enemies:
        names = {soldier.id: soldier.name for soldier in view.present}
        threatened = [
            names[each.soldier] for each in facings if each.turn is not TurnStatus.NOT_BEGUN
        ]
        rows = prose(f"In danger: {listing(threatened)}.", width, Ink.BAD, 3) if threatened else []
        return [*rows, *_reserves(view, width)][:room]
    members = {member.soldier.id: member for member in view.team}

    def calm(facing: Facing) -> tuple[bool, bool]:
        return facing.turn is not TurnStatus.NOW, not status.in_danger(members[facing.soldier])

    kept = sorted(facings, key=calm)[:room]
    shown = [facing for facing in facings if facing in kept]
    rows = [_facing_row(each, members[each.soldier], enemies, width) for each in shown]
    return [*rows, *enemies_not_faced(view, [each.soldier for each in shown], width)][:room]


def _facing_row(
    facing: Facing, member: SoldierView, enemies: dict[str, EnemyView], width: int
) -> Line:
    flanker = enemies[facing.flanker].name if facing.flanker in enemies else ""
    position = status.position(member, flanker)
    if member.move and not status.in_danger(member):
        position = move_words(member.move)
    row = line(
        f"   {pad(member.soldier.name, 10)} ",
        (f"{TURNS[facing.turn]:<8}", Ink.MARKER if facing.turn is TurnStatus.NOW else Ink.TEXT),
        (pad(position, 21), Ink.BAD if status.in_danger(member) else Ink.TEXT),
    )
    if (enemy := enemies.get(facing.target)) is None:
        return row
    return row + _enemy_faced(
        facing, enemy, f", {status.damage_to_go(enemy)}", width - line_width(row)
    )


def _enemy_faced(facing: Facing, enemy: EnemyView, after: str, room: int) -> Line:
    distance = f"<{f' {facing.meters} m ':-^8}> "
    name = abridge(enemy.name, max(8, room - len(distance) - len(after) - 1))
    return line(distance, (name, Ink.ENEMY), after)


def _other_enemies(enemies: list[EnemyView], width: int) -> list[Line]:
    if not enemies:
        return []
    each = (f"{e.name} at {e.meters} m, {status.damage_to_go(e)}" for e in enemies)
    rows = prose(f"Also: {'; '.join(each)}", width, indent=3, hang=2)
    if len(rows) > 1:
        groups = Counter((enemy.group, enemy.meters) for enemy in enemies)
        sizes = (f"{group} x{size} at {meters} m" for (group, meters), size in groups.items())
        rows = prose(f"Also: {'; '.join(sizes)}", width, indent=3, hang=2)
    return rows[:MOST_ENEMY_ROWS]


def _reserves(view: FireteamView, width: int) -> list[Line]:
    if not view.hidden_enemies:
        return []
    return prose(status.hidden_enemies(view), width, Ink.SECRET, indent=3)[:1]
