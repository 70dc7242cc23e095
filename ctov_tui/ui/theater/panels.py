"""The parts of the theater's screen other than the map: score, inspector, board and choices."""

from ctov_tui.theater.battles.firepower import ROUNDS
from ctov_tui.theater.battles.volley import CROSSING_RIVER
from ctov_tui.theater.model.state import BattleStage
from ctov_tui.theater.model.tables import Group
from ctov_tui.theater.rules.victory import tally
from ctov_tui.theater.views.view import BattleBoard, Combatant, TheaterView
from ctov_tui.ui.text import (
    BLANK,
    Hints,
    Ink,
    Line,
    Span,
    beside,
    clip,
    flowed,
    line,
    line_width,
    pad,
    rule,
    width_of,
    window,
    wrap,
)
from ctov_tui.ui.theater import facts

_LEGEND = (
    "IN4 yours  in4 moved  [?] enemy  {IN4} seen  ASH2) your city  ASH2] theirs",
    "o + enemy left, came  ! battle  % fought  X block lost  $ taken",
    "-| road  ~ water  # bridge  & forest  ^ mountain",
)


def header(view: TheaterView, width: int) -> Line:
    score = clip(facts.score(view), width // 2)
    left = line(_who(view), f"  {facts.phase(view)}")
    return beside(left, width - width_of(score) - 1, line(score))


def _who(view: TheaterView) -> Span:
    who = view.terms.names[view.side] if view.playing else "Both sides"
    return f" {clip(who, 14).upper()}", Ink.TITLE


def standing(view: TheaterView, width: int) -> list[Line]:
    """The header's facts, for the panel beside the map."""
    turn, _, phase = facts.phase(view).rpartition(": ")
    held = tally({s: clip(name, 10) for s, name in view.terms.names.items()}, view.standing.held)
    rest = (phase[0].upper() + phase[1:], held, facts.outlook(view))
    return [line(_who(view), f"  {turn}"), *(line(f" {clip(text, width - 1)}") for text in rest)]


def inspector(view: TheaterView, hex: str, held: str, width: int, height: int) -> list[Line]:
    """Blocks come first, since a full hex may not fit."""

    def rows(text: str, ink: Ink = Ink.TEXT) -> list[Line]:
        return [line(" ", (row, ink)) for row in wrap(text, width - 1, 1)]

    ground = ", ".join(filter(None, (facts.ground(view, hex), facts.going(view, hex))))
    lines = rows(f"{hex} {ground}")
    if about := facts.settlement(view, hex):
        lines += rows(", ".join(about))
    own = (
        f"{'>' * (b.id == held)}{facts.block_name(view, b)} {facts.block_state(b)}".strip()
        for b in view.blocks
        if b.hex == hex
    )
    if text := ", ".join(own):
        lines += rows(text)
    for text in facts.backs(view, hex):
        lines += rows(text, Ink.ENEMY)
    for text in facts.crossings(view, hex):
        if not text.startswith("road"):
            lines += rows(text, Ink.FAINT)
    return [rule(width), *lines[: height - 1]]


def legend(view: TheaterView, width: int) -> list[Line]:
    sides = zip("o?", view.terms.names.values(), strict=True)
    blocks = _LEGEND[0] if view.playing else "  ".join(f"[{s}] {name}" for s, name in sides)
    pairs = (each for text in (blocks, *_LEGEND[1:]) for each in text.split("  "))
    return list(flowed((line((f" {each} ", Ink.FAINT)) for each in pairs), width))


def battle_title(view: TheaterView, board: BattleBoard) -> str:
    stage = f"round {board.round} of {ROUNDS}" if board.stage is BattleStage.ROUNDS else board.stage
    return f"Battle at {view.map.place(board.hex)}, {facts.ground(view, board.hex)}: {stage}"


def remarks(board: BattleBoard, row: Combatant) -> str:
    raided = any(each.group is Group.AIR and each.side is not row.side for each in board.rows)
    said = {
        "has acted": row.acted,
        CROSSING_RIVER: row.sits_out,
        "double defense": row.double_defense,
        "half a hit": row.half_hit,
        f"Flak {row.flak}": row.flak and raided,
    }
    return ", ".join(text for text, holds in said.items() if holds)


def board(view: TheaterView, battle: BattleBoard, width: int, height: int) -> list[Line]:
    rows = []
    for row in battle.rows:
        fire = " ".join(
            f"{group[0].upper()}{row.fire.get(group, '-')}"
            for group in (Group.AIR, Group.NAVAL, Group.GROUND)
        )
        side = (pad(view.terms.names[row.side], 10), Ink.FRIEND)
        rows.append(
            line(
                (" * ", Ink.MARKER) if row.up else "   ",
                side if row.side is view.side else (side[0], Ink.ENEMY),
                f" {pad(view.tables.units[row.unit].name, 15)}{'#' * row.steps:<6}",
                f"{row.dice:>3}   {fire}  {remarks(battle, row)}",
            )
        )
    room, up = height - 2, next((n for n, row in enumerate(battle.rows) if row.up), 0)
    top = window(len(rows), room, 0, up, up)
    note = f"{view.terms.names[battle.attacker]} attacks"
    if len(rows) > room:
        note = f"{top + 1}-{top + room} of {len(rows)}"
    heading = "   In firing order           Steps Dice  Hits on"
    title = rule(width, battle_title(view, battle), note)
    return [title, line((heading, Ink.FAINT)), *rows[top : top + room]]


def enter(what: str, width: int) -> list[Line]:
    first, *rest = wrap(f"Enter {what}", width - 3)
    top = line((" > ", Ink.MARKER), ("Enter", Ink.KEY), (first[5:], Ink.SELECTED))
    return [top, *(line("   ", (row, Ink.SELECTED)) for row in rest)]


def keyed(choices: Hints, width: int) -> list[Line]:
    rows: list[Line] = [BLANK]
    for key, label in choices:
        choice = line("  " if rows[-1] else " ", (key, Ink.KEY), f" {label}")
        if rows[-1] and line_width(rows[-1] + choice) >= width:
            rows.append(BLANK)
            choice = line(" ", *choice[1:])
        rows[-1] += choice
    return rows
