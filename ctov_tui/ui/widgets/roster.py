"""Who is who on the battle map: the team's numbers and cover, and whom each enemy sees."""

from collections.abc import Iterator

from ctov_tui.fireteam.views.board import BoardView, Piece, Token
from ctov_tui.fireteam.views.combat import Facing, TurnStatus
from ctov_tui.fireteam.views.parts import Activity, Posture, SoldierView
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import count
from ctov_tui.ui.text import Ink, Line, line, pad
from ctov_tui.ui.widgets.battle_map import INKS, symbol_of
from ctov_tui.ui.widgets.team import LOW_MORALE, those_that_fit
from ctov_tui.ui.wording import status

ROSTER_WIDTH = 34
_HEADING = f"{'':8}Dmg Mor Ammo"
_NAME_WIDTH = 16
_ORDER = (Piece.ENEMY, Piece.LAST_SEEN, Piece.UNSEEN, Piece.ALLY, Piece.PRISONER)


def roster_rows(view: FireteamView, board: BoardView, room: int, own_seat: str) -> list[Line]:
    letters = {each.id: each.letter for each in board.tokens if each.piece is Piece.SOLDIER}
    others = [each for piece in _ORDER for each in board.tokens if each.piece is piece]
    facings = {each.soldier: each for each in view.facings}
    team = [each for each in view.team if each.soldier.id in letters]
    shown = those_that_fit(team, own_seat, max(room - 1 - min(len(others) + 1, 3), 2))
    rows = [line((f"  {_HEADING}", Ink.FAINT))]
    for member in shown:
        id = member.soldier.id
        rows.append(_soldier(view, member, letters[id], facings[id], own_seat))
    if others:
        news = "Leader down" if board.leader_is_down else ""
        rows.append(line((f" {news:{_NAME_WIDTH}}", Ink.GOOD), ("To go Hit Sees", Ink.FAINT)))
    rows += _others(others, letters, room - len(rows))
    if board.vehicle_damage:
        rows.append(line(f" & The vehicle has {board.vehicle_damage} Damage"))
    return rows[:room]


def _soldier(
    view: FireteamView, member: SoldierView, letter: str, facing: Facing, own_seat: str
) -> Line:
    soldier = member.soldier
    hurt = soldier.damage + 2 >= soldier.threshold
    mark = ">" if member.active else "@" if soldier.seat == own_seat else " "
    return line(
        (mark, Ink.MARKER if member.active else Ink.TEXT),
        (letter, Ink.FRIEND),
        f" {pad(soldier.name, 7)}",
        (f"{soldier.damage:>2}/{soldier.threshold}"[-4:], Ink.BAD if hurt else Ink.TEXT),
        (f"{soldier.morale:>3}", Ink.WARNING if soldier.morale <= LOW_MORALE else Ink.TEXT),
        (f"{soldier.ammo:>4} ", Ink.WARNING if soldier.low_on_ammo else Ink.TEXT),
        _status(view, member, facing),
    )


def _status(view: FireteamView, member: SoldierView, facing: Facing) -> tuple[str, Ink]:
    letters = {each.id: each.letter for each in view.enemies}
    if member.soldier.bleeding:
        return "BLEEDING OUT", Ink.BAD
    if member.posture is Posture.FLANKED and facing.flanker in letters:
        return f"FLANKED by {letters[facing.flanker]}", Ink.BAD
    if alarms := status.alarms(member):
        return alarms[0], Ink.BAD
    if view.activity is Activity.REACTION and facing.turn is not TurnStatus.NOT_BEGUN:
        return "IN DANGER", Ink.BAD
    if member.posture is Posture.FLANKING and facing.target in letters:
        return f"flanks {letters[facing.target]}", Ink.GOOD
    return member.order or status.position(member), Ink.TEXT


def _others(tokens: list[Token], letters: dict[str, str], room: int) -> Iterator[Line]:
    """If they do not all fit, the leader and those with a clear shot keep their rows."""
    by_danger = sorted(tokens, key=lambda each: not (each.leader or each.has_a_clear_shot))
    left_out = by_danger[max(0, room - 1) :] if len(tokens) > room else []
    for token in tokens:
        if token not in left_out:
            symbol, name = (symbol_of(token), INKS[token.piece]), pad(_name(token), _NAME_WIDTH)
            yield line(" ", symbol, f" {name} ", _about(token, letters))
    if left_out:
        yield line((f" Also {' '.join(sorted(map(symbol_of, left_out)))}", Ink.FAINT))


def _name(token: Token) -> str:
    name = token.name.removesuffix(f" ({token.letter})")
    if token.piece is Piece.LAST_SEEN:
        return f"{name} {token.letter}"
    if token.leader:
        name = name.removesuffix(" leader")
        return f"{pad(name, _NAME_WIDTH - len(' LEADER')).rstrip()} LEADER"
    return name


def _about(token: Token, letters: dict[str, str]) -> str:
    if token.piece is Piece.LAST_SEEN:
        return f"{count(token.rounds_ago, 'round')} ago" if token.rounds_ago else "just seen"
    if token.piece is Piece.PRISONER:
        return "surrendered"
    numbers = f"{token.left:>2} {token.weapon.damage:>3} "
    if token.piece is Piece.UNSEEN:
        return f"{numbers}{'hidden' if token.hidden else 'unseen'}"
    if token.piece is Piece.ALLY:
        return f"{numbers}ally"
    return numbers + ("PINNED" if token.pinned else "".join(letters[id] for id in token.sees))
