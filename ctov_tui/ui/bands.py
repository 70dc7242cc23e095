"""The parts of the play screen, each from a view."""

from collections import Counter

from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.views.parts import EnemyView, RollView, SoldierView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import faces, measured
from ctov_tui.ui import status
from ctov_tui.ui.text import (
    Ink,
    Line,
    Span,
    beside,
    clip,
    line,
    line_width,
    pad,
    prose,
    width_of,
)

MOST_FOE_ROWS = 3
LONGEST_BAR = 8
FEW = 3
USEFUL_TITLE = 20
"""A name that has to be cut shorter than this is left out."""


def totals(view: FireteamView) -> str:
    clock = f"Clock: {measured(view.clock.delay, view.clock.unit)}  " if view.clock else ""
    reward = "" if view.reward is None else f"  Reward {view.reward:<2}"
    return f"{clock}Comradery {view.comradery}{reward}"


def header(view: FireteamView, width: int) -> Line:
    right = totals(view)
    column = width - len(right) - 1
    name = view.title.removeprefix("Operation ").upper()
    phase = clip(view.phase, max(column - width_of(name) - 6, 2 * column // 3))
    room = column - width_of(phase) - 5
    if min(width_of(name), USEFUL_TITLE) > room:
        return beside(line((f" {phase}", Ink.TITLE)), column, line(right))
    return beside(line((f" {clip(name, room)}", Ink.TITLE), f"   {phase}"), column, line(right))


def team(
    view: FireteamView, width: int, players: dict[str, str], own: str, *, brief: bool
) -> list[Line]:
    """`players` names the seats, where there is room. The Soldiers of seat `own` are marked.

    With `brief`, a large team shows only those who matter most now.
    """
    if not view.team:
        return []
    names = max(
        11, min(20 if width > 80 else 15, max(width_of(each.soldier.title) for each in view.team))
    )
    seats = 10 * bool(players)
    heading = f"   {'Soldier':<{names}}  {'Player':<{seats}.{seats}}"
    rows = [line((heading + "MOS          Damage   Morale Ammo  Status", Ink.FAINT))]
    shown = view.team
    if brief and len(shown) > FEW + 1:
        urgent = sorted(
            shown,
            key=lambda m: (
                not m.active,
                m.soldier.seat != own,
                not m.soldier.bleeding,
                not status.alarms(m),
            ),
        )
        shown = tuple(member for member in shown if member in urgent[:FEW])
    for member in shown:
        seat = member.soldier.seat
        player = pad(clip(players.get(seat, ""), seats - 1), seats)
        start = _member(member, names, player, seat == own)
        rows.append(start + _status(member, width - line_width(start)))
    rest = len(view.team) - len(shown)
    return rows + ([line((f"   and {rest} more, on the team's page", Ink.FAINT))] if rest else [])


def _member(member: SoldierView, names: int, player: str, own: bool) -> Line:
    soldier = member.soldier
    bar = f"{soldier.damage}/{soldier.threshold}"
    if soldier.damage <= soldier.threshold <= LONGEST_BAR:
        bar = ("#" * soldier.damage).ljust(soldier.threshold, ".")
    return line(
        "@" if own else " ",
        ("*", Ink.MARKER) if member.active else " ",
        f" {pad(soldier.title, names)}  {player}{soldier.mos.label:<13}",
        (
            f"{bar:<9}",
            Ink.BAD if soldier.damage + 2 >= soldier.threshold and soldier.damage else Ink.TEXT,
        ),
        (
            f"{soldier.morale:>2}/{soldier.max_morale:<3}",
            Ink.BAD if soldier.morale < 2 else Ink.TEXT,
        ),
        f" {soldier.ammo:>4}  ",
    )


def _status(member: SoldierView, room: int) -> Line:
    """Whole words, the most urgent first, and a count of those that only the team's page has."""
    words = [*status.alarms(member), *status.remarks(member)]
    for shown in range(len(words), 0, -1):
        text = ", ".join(words[:shown]) + (f" +{len(words) - shown}" if shown < len(words) else "")
        if width_of(text) <= room or shown == 1:
            alarms = len(", ".join(words[: min(shown, len(status.alarms(member)))]))
            return line((text[:alarms], Ink.BAD), text[alarms:])
    return ()


def enemy_groups(view: FireteamView) -> list[str]:
    """Each group with its range, and a * for each point of Damage that a member can still take."""
    groups: dict[tuple[str, int], list[EnemyView]] = {}
    for enemy in view.enemies:
        groups.setdefault((enemy.group, enemy.meters), []).append(enemy)

    def mark(enemy: EnemyView) -> str:
        left = "*" * enemy.left if enemy.left <= 4 else f"*x{enemy.left}"
        return f"{enemy.name.removeprefix(enemy.group).strip()}{left}"

    return [
        f"{group} at {meters} m: {' '.join(map(mark, enemies))}"
        for (group, meters), enemies in groups.items()
    ]


def threats(view: FireteamView, width: int) -> list[Line]:
    groups = enemy_groups(view)
    rows = prose(";  ".join(groups), width, indent=3) if groups else []
    if len(rows) > 1:
        rows = [row for group in groups for row in prose(group, width, indent=3, hang=2)]
    if len(rows) > MOST_FOE_ROWS:
        sizes = Counter(enemy.group for enemy in view.enemies)
        summary = ", ".join(f"{group} x{size}" for group, size in sizes.items())
        rows = prose(f"Standing: {summary}", width, indent=3)[:MOST_FOE_ROWS]
    if view.evac:
        rows.append(line("   ", (med_evac_words(view.evac), Ink.BAD)))
    hidden = line("   ", (status.hidden_enemies(view), Ink.SECRET))
    return rows + ([hidden] if view.hidden_enemies else [])


def dice(rolled: RollView) -> list[Line]:
    """Each of the Commander's dice over the one that faces it, and who won."""
    pairs, name = rolled.resolution.pairs, pad(rolled.lead.name, 12)
    mine = "".join(f"[{pair.soldier or ' '}] " for pair in pairs)
    notes = [f"rolled {faces(rolled.dice)}, {rolled.pips:+}"] if rolled.pips else []
    if rolled.resolution.dropped:
        notes.append(f"dropped {faces(rolled.resolution.dropped)}")
    marks: list[Span] = [(" V  ", Ink.GOOD) if pair.won else (" C  ", Ink.BAD) for pair in pairs]
    return [
        line("      Commander    ", "".join(f"[{pair.commander}] " for pair in pairs)),
        line(f"      {name} ", mine, (f" {'; '.join(notes)}", Ink.FAINT)),
        line(" " * 19, *marks),
    ]
