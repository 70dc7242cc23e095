"""The team at a glance: a row for each Soldier."""

from collections.abc import Container, Mapping, Sequence

from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.views.parts import SoldierView
from ctov_tui.ui.text import Ink, Line, Span, clip, line, line_width, pad, width_of
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.wording import status

LONGEST_BAR = 6
LOW_MORALE = 2
PLAYER_WIDTH = 10
NUMBERS_HEADING = "Damage     Morale Ammo "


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
        rows = [line((f"{heading}{NUMBERS_HEADING}Status", Ink.FAINT))]
        shown = those_that_fit(team, own_seat, room - 1)
        for member in shown:
            seat = member.soldier.seat
            player = pad(clip(players.get(seat, ""), seats - 1), seats)
            mos = pad(member.soldier.mos.label, 11)
            who = line(f"{pad(member.soldier.title, names)} {player}{mos} ")
            start = marks(member, seat == own_seat) + who + numbers(member.soldier)
            rows.append(start + _status(member, width - line_width(start), more_key))
        self.show_lines([*rows, *left_out(len(team) - len(shown), more_key)])


def left_out(count: int, key: str) -> list[Line]:
    return [line((f"   and {count} more: {key} shows everyone", Ink.FAINT))] if count else []


def those_that_fit(
    team: Sequence[SoldierView], own_seat: str, room: int, threatened: Container[str] = ()
) -> list[SoldierView]:
    """Everyone or else, leaving a row to say so, those who matter most now."""
    count = len(team) if len(team) <= room else max(0, room - 1)

    def calm(member: SoldierView) -> tuple[bool, ...]:
        soldier = member.soldier
        theirs = soldier.seat != own_seat
        safe = not status.in_danger(member) and soldier.id not in threatened
        return not member.active, theirs, not soldier.bleeding, safe, not status.alarms(member)

    urgent = sorted(team, key=calm)[:count]
    return [member for member in team if member in urgent]


def marks(member: SoldierView, own: bool) -> Line:
    return line("@" if own else " ", ("*", Ink.MARKER) if member.active else " ", " ")


def numbers(soldier: Soldier) -> Line:
    """The columns under `NUMBERS_HEADING`."""
    morale = f"{soldier.morale:>2}/{soldier.max_morale:<2}"
    return line(
        *_damage(soldier),
        (morale, Ink.WARNING if soldier.morale <= LOW_MORALE else Ink.TEXT),
        (f"{soldier.ammo:>6}", Ink.WARNING if soldier.low_on_ammo else Ink.TEXT),
        " ",
    )


def _damage(soldier: Soldier) -> tuple[Span, str]:
    """A bar, which is red within 2 Damage of the Threshold, and the same in figures."""
    size = min(LONGEST_BAR, soldier.threshold)
    taken = min(size, -(-soldier.damage * size // soldier.threshold))
    ink = Ink.BAD if soldier.damage + 2 >= soldier.threshold else Ink.WARNING
    rest = f"{'.' * (size - taken)} {soldier.damage}/{soldier.threshold}"
    return ("#" * taken, ink), rest.ljust(11 - taken)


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
