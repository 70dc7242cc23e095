"""Blocks of War as sentences."""

from collections.abc import Iterator

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater.battles.odds import estimate
from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.theater import facts, legend, panels
from ctov_tui.ui.theater.chart import Marks
from ctov_tui.ui.theater.keys import refuse_role_playing
from ctov_tui.ui.theater.scales import CloseUp
from ctov_tui.ui.theater.sheet import whole_chart
from ctov_tui.ui.wording import narration

PAGE = (80, 99)
WORDS = "map draws the map; look C4 describes a hex; supply; battles; legend"


def standing(session: TheaterSession) -> Iterator[str]:
    """One fact a line, so that only those that have changed need be said again."""
    seat_view = session.seat_view()
    view = seat_view.view
    role = f"You are {view.terms.names[view.side]}" if view.playing else "Both sides may see this"
    yield f"{role}. Words to type: {WORDS}."
    yield f"{facts.phase(view)}."
    yield f"Cities: {facts.score(view)}."
    if board := view.board:
        yield f"{panels.battle_title(view, board)}. In firing order:"
        for row in board.rows:
            who = f"{view.terms.names[row.side]}'s {view.tables.units[row.unit].name} {row.steps}"
            fire = [f"hits {group} on {rating}" for group, rating in row.fire.items()]
            yield f"  {who}: {', '.join(filter(None, (*fire, panels.remarks(board, row))))}."
    else:
        yield from forces(view)
    if session.hot_seat and not view.playing and seat_view.prompts:
        yield f"{session.seat.name} decides."
    if seat_view.attendance:
        yield narration.presence(seat_view.attendance, 400)
    if not seat_view.prompts:
        yield f"{facts.result(view) if view.phase is Phase.OVER else session.waiting()}."


def forces(view: TheaterView) -> Iterator[str]:
    for hex in dict.fromkeys(block.hex for block in view.blocks):
        yield f"Yours at {view.map.place(hex)}: {_own(view, hex)}."
    for side in SIDES:
        if view.shown[side] and not (view.playing and side is view.side):
            stacks = (f"{n} at {view.map.place(hex)}" for hex, n in view.shown[side].items())
            yield f"{view.terms.names[side]}'s blocks: {listing(stacks)}."


def _own(view: TheaterView, hex: str) -> str:
    return ", ".join(
        f"{block.id} {facts.block_name(view, block)} {facts.block_state(block)}".strip()
        for block in view.blocks
        if block.hex == hex
    )


def answer(session: TheaterSession, keymap: Keymap, word: str, rest: str) -> list[str]:
    """What one of the theater's own words says; empty if it is not one."""
    view = session.seat_view().view
    if word in ("map", "zoom-out", "zoom-in"):
        return chart_lines(view, close_up=word == "zoom-in")
    if word == "look":
        return list(_look(view, rest.upper()))
    if word == "supply":
        return [facts.supply_report(view) if view.playing else "Supply is shown only to a side."]
    if word in ("battles", "battle"):
        return [text for hex in view.battles for text in _look(view, hex)] or [
            "There is no battle."
        ]
    if word == "legend":
        parts = legend.sections(session.page("tables"), keymap)
        return [text for title, texts in parts for text in (f"== {title}", *texts)]
    refuse_role_playing(word, keymap)
    return []


def chart_lines(view: TheaterView, *, close_up: bool = False) -> list[str]:
    chart = CloseUp(view.map) if close_up else whole_chart(view.map, *PAGE)
    rows = chart.draw(view, Marks(signs=facts.happening_signs(view)), *chart.size)
    return ["".join(text for text, _ in row).rstrip() for row in rows]


def _look(view: TheaterView, hex: str) -> Iterator[str]:
    if hex not in view.map.hexes:
        raise Refusal(f'Name a hex from A1 to {list(view.map.hexes)[-1]}, as in "look A1".')
    yield f"{hex}: {', '.join((facts.ground(view, hex), *facts.settlement(view, hex)))}."
    yield f"  {facts.limits(view, hex)}."
    beside = (f"{there} {facts.ground(view, there)}" for there in view.map.links[hex])
    yield f"  {count(len(view.map.links[hex]), 'neighbour')}: {', '.join(beside)}."
    yield from (f"  {text}." for text in (*facts.crossings(view, hex), *facts.backs(view, hex)))
    yield from (f"  {each.text}" for each in view.happenings if each.hex == hex)
    if own := _own(view, hex):
        yield f"  Yours: {own}."
    if view.phase is Phase.MOVEMENT and (odds := estimate(view, hex)):
        yield f"  Odds: {odds}."
