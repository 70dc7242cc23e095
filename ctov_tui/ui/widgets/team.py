"""The team at a glance: a row for each Soldier."""

from collections.abc import Mapping, Sequence

from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.views.parts import SoldierView
from ctov_tui.ui.text import Ink, Line, Span, clip, line, line_width, pad, width_of
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.wording import status

LONGEST_BAR = 6
LOW_MORALE = 2
PLAYER_WIDTH = 10


class TeamPanel(Panel):
    def show(
        self,
        team: Sequence[SoldierView],
        width: int,
        room: int,
        players: Mapping[str, str],
        own_seat: str,
    ) -> None:
        """`players` names the seats, if there is room. The Soldiers of `own_seat` are marked."""
        if not team or room < 2:
            self.show_lines([])
            return
        more_key = self.ctov.keymap.shown("team")
        names = max(11, min(15, max(width_of(each.soldier.title) for each in team)))
        seats = PLAYER_WIDTH if players else 0
        heading = f"   {'Soldier':<{names}} {'Player':<{seats}.{seats}}{'MOS':<12}"
        rows = [line((f"{heading}Damage      Morale Bullets Status", Ink.FAINT))]
        shown = team if len(team) < room else _most_urgent(team, own_seat, room - 2)
        for member in shown:
            seat = member.soldier.seat
            player = pad(clip(players.get(seat, ""), seats - 1), seats)
            start = _numbers(member, names, player, seat == own_seat)
            rows.append(start + _status(member, width - line_width(start), more_key))
        if rest := len(team) - len(shown):
            rows.append(line((f"   and {rest} more: {more_key} shows everyone", Ink.FAINT)))
        self.show_lines(rows)


def _most_urgent(team: Sequence[SoldierView], own_seat: str, count: int) -> list[SoldierView]:
    def calm(member: SoldierView) -> tuple[bool, ...]:
        soldier = member.soldier
        theirs = soldier.seat != own_seat
        return not member.active, theirs, not soldier.bleeding, not status.alarms(member)

    urgent = sorted(team, key=calm)[:count]
    return [member for member in team if member in urgent]


def _numbers(member: SoldierView, names: int, player: str, own: bool) -> Line:
    soldier = member.soldier
    morale = f"{soldier.morale:>2}/{soldier.max_morale:<2}"
    return line(
        "@" if own else " ",
        ("*", Ink.MARKER) if member.active else " ",
        f" {pad(soldier.title, names)} {player}{soldier.mos.label:<12}",
        *_damage(soldier),
        (morale, Ink.WARNING if soldier.morale <= LOW_MORALE else Ink.TEXT),
        (f"{soldier.ammo:>9}", Ink.WARNING if soldier.low_on_ammo else Ink.TEXT),
        " ",
    )


def _damage(soldier: Soldier) -> tuple[Span, str]:
    """A bar, which is red within 2 Damage of the Threshold, and the same in figures."""
    size = min(LONGEST_BAR, soldier.threshold)
    taken = min(size, -(-soldier.damage * size // soldier.threshold))
    ink = Ink.BAD if soldier.damage + 2 >= soldier.threshold else Ink.WARNING
    rest = f"{'.' * (size - taken)} {soldier.damage}/{soldier.threshold}"
    return ("#" * taken, ink), rest.ljust(12 - taken)


def _status(member: SoldierView, room: int, more_key: str) -> Line:
    """Whole words, the most urgent first, and the key that shows any that do not fit."""
    alarms = status.alarms(member)
    words = [*alarms, *status.remarks(member)]
    for shown in range(len(words), 0, -1):
        text = ", ".join(words[:shown]) + (f" ({more_key}: more)" if shown < len(words) else "")
        if width_of(text) <= room or shown == 1:
            urgent = len(", ".join(alarms[:shown]))
            return line((text[:urgent], Ink.BAD), text[urgent:])
    return ()
