"""The main area of a fight with no map: who faces whom, from what cover, at what distance."""

from collections import Counter

from ctov_tui.fireteam.events.combat import move_words
from ctov_tui.fireteam.views.combat import Front, Turn
from ctov_tui.fireteam.views.parts import Activity, EnemyView, SoldierView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import listing
from ctov_tui.ui.text import RULE, Ink, Line, clip, line, line_width, pad, prose, width_of
from ctov_tui.ui.widgets.bars import track
from ctov_tui.ui.wording import status

TURNS = {Turn.NOT_BEGUN: "", Turn.TO_COME: "to come", Turn.NOW: "NOW", Turn.DONE: "done"}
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
    left = line((RULE, Ink.RULE), " ") + track(list(phases.values()), current, ">") + line(" ")
    names = {soldier.id: soldier.name for soldier in view.present}
    acting = next((names[each.soldier] for each in view.fronts if each.turn is Turn.NOW), "")
    whose = f" {clip(acting, 16)}'s turn " if acting else " Orders "
    fill = RULE * (width - line_width(left) - width_of(whose) - 1)
    return left + line((fill, Ink.RULE), (whose, Ink.HEADING), (RULE, Ink.RULE))


def ground_rows(view: FireteamView, width: int, room: int) -> list[Line]:
    """With too little room, those whose turn it is or who are in danger are the last to go."""
    fronts, enemies = view.fronts, {enemy.id: enemy for enemy in view.enemies}
    if not enemies:
        names = {soldier.id: soldier.name for soldier in view.present}
        threatened = [names[each.soldier] for each in fronts if each.turn is not Turn.NOT_BEGUN]
        rows = prose(f"In danger: {listing(threatened)}.", width, Ink.BAD, 3) if threatened else []
        return [*rows, *_reserves(view, width)][:room]
    members = {member.soldier.id: member for member in view.team}

    def calm(front: Front) -> tuple[bool, bool]:
        return front.turn is not Turn.NOW, not status.in_danger(members[front.soldier])

    kept = sorted(fronts, key=calm)[:room]
    shown = [front for front in fronts if front in kept]
    rows = [_front(each, members[each.soldier], enemies, width) for each in shown]
    faced = {front.target for front in shown}
    others = [enemy for enemy in view.enemies if enemy.id not in faced]
    return [*rows, *_other_enemies(others, width), *_reserves(view, width)][:room]


def _front(front: Front, member: SoldierView, enemies: dict[str, EnemyView], width: int) -> Line:
    flanker = enemies[front.flanker].name if front.flanker in enemies else ""
    position = status.position(member, flanker)
    if member.move and not status.in_danger(member):
        position = move_words(member.move)
    row = line(
        f"   {pad(member.soldier.name, 10)} ",
        (f"{TURNS[front.turn]:<8}", Ink.MARKER if front.turn is Turn.NOW else Ink.TEXT),
        (pad(position, 21), Ink.BAD if status.in_danger(member) else Ink.TEXT),
    )
    if (enemy := enemies.get(front.target)) is None:
        return row
    row += line(f"<{f' {front.meters} m ':-^8}> ")
    left = f", {status.damage_to_go(enemy)}"
    name = pad(enemy.name, min(width_of(enemy.name), width - line_width(row) - len(left)))
    return row + line((name, Ink.ENEMY), left)


def _other_enemies(enemies: list[EnemyView], width: int) -> list[Line]:
    if not enemies:
        return []
    each = (f"{e.name} at {e.meters} m, {status.damage_to_go(e)}" for e in enemies)
    rows = prose(f"Also: {'; '.join(each)}", width, indent=3, hang=2)
    if len(rows) > 1:
        groups = Counter((enemy.group, enemy.meters) for enemy in enemies)
        sizes = (f"{size} of {group} at {meters} m" for (group, meters), size in groups.items())
        rows = prose(f"Also: {'; '.join(sizes)}", width, indent=3, hang=2)
    return rows[:MOST_ENEMY_ROWS]


def _reserves(view: FireteamView, width: int) -> list[Line]:
    if not view.hidden_enemies:
        return []
    return prose(status.hidden_enemies(view), width, Ink.SECRET, indent=3)[:1]
