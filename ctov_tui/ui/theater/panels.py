"""The parts of the theater's screen around the map: header, inspector, board and choices."""

from ctov_tui.theater.battles.firepower import ROUNDS
from ctov_tui.theater.battles.volley import CROSSING_RIVER
from ctov_tui.theater.model.state import BattleStage
from ctov_tui.theater.model.tables import Group
from ctov_tui.theater.views.view import BattleBoard, Combatant, TheaterView
from ctov_tui.ui.text import (
    BLANK,
    Hints,
    Ink,
    Line,
    beside,
    clip,
    line,
    line_width,
    pad,
    rule,
    width_of,
    window,
    wrap,
)
from ctov_tui.ui.theater import facts

PANEL = 20
LEAST_PANEL_ROWS = 16
_LEGEND = ("IN4 yours [?] enemy", "-|= road ~ river", "# bridge {} zoom in")


def header(view: TheaterView, width: int) -> Line:
    score = clip(facts.score(view), width // 2)
    who = view.terms.names[view.side] if view.playing else "Both sides"
    left = line((f" {clip(who, 14).upper()}", Ink.TITLE), f"  {facts.phase(view)}")
    return beside(left, width - width_of(score) - 1, line(score))


def inspector(
    view: TheaterView, hex: str, held: str, zoom_key: str, width: int, height: int
) -> list[Line]:
    """Blocks come before roads, and in the first turn a legend takes what room is left."""

    def rows(text: str, ink: Ink = Ink.TEXT) -> list[Line]:
        return [line((row, ink)) for row in wrap(text, width, 1)]

    lines = rows(
        ", ".join(filter(None, (f"{hex} {facts.ground(view, hex)}", facts.going(view, hex))))
    )
    if about := facts.settlement(view, hex):
        lines += rows(", ".join(about))
    for text in facts.backs(view, hex):
        lines += rows(text, Ink.ENEMY)
    own = [block for block in view.blocks if block.hex == hex]
    for block in own:
        name, state = facts.block_name(view, block), facts.block_state(block)
        first, *rest = wrap(f"{name} {state}", width - 1)
        lines += [line(">" if block.id == held else " ", first), *(line("  ", r) for r in rest)]
    for text in facts.crossings(view, hex):
        lines += rows(text, Ink.FAINT)
    legend = [line((text.format(zoom_key), Ink.FAINT)) for text in _LEGEND]
    if not view.playing:
        sides = zip("o?", view.terms.names.values(), strict=True)
        legend[:1] = [line((clip(f"[{back}] {name}", width), Ink.FAINT)) for back, name in sides]
    spare = height - len(lines) - len(legend)
    return [*lines, *[BLANK] * spare, *legend] if spare > 0 and view.turn == 1 else lines[:height]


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


def enter(what: str) -> Line:
    return line((" > ", Ink.MARKER), ("Enter", Ink.KEY), "  ", (what, Ink.SELECTED))


def keyed(choices: Hints, width: int) -> list[Line]:
    rows: list[Line] = [BLANK]
    for key, label in choices:
        choice = line("   ", (key, Ink.KEY), f" {label}")
        if rows[-1] and line_width(rows[-1] + choice) >= width:
            rows.append(BLANK)
        rows[-1] += choice
    return rows
