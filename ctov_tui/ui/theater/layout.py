"""Where things go on the theater's screen."""

from collections.abc import Callable

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.theater.views.view import BattleBoard, TheaterView
from ctov_tui.ui.text import BLANK, Line, columns, filled, line_width, rule
from ctov_tui.ui.theater import band, panels
from ctov_tui.ui.theater.hand import Hand
from ctov_tui.ui.theater.sheet import MapSheet

LEAST_PANEL, WIDEST_PANEL = 29, 48
USUAL_INSPECTOR = 7
"""It keeps this many rows if it can, so that the question stays put as the cursor moves."""
LEAST_LOG_WIDTH = 30
LOG_ROWS, BATTLE_LOG_ROWS = 3, 6
"""More would be sent again each time that the map and the battle change places."""


def war_map(
    view: TheaterView,
    sheet: MapSheet,
    hand: Hand,
    words: Callable[[int, int], list[Line]],
    size: tuple[int, int],
    session: TheaterSession | None = None,
) -> list[Line]:
    """`words` gives the news or the question, for a width and a height."""
    width, height = size

    def log(width: int, room: int) -> list[Line]:
        return band.log(session, width, min(room, LOG_ROWS)) if session else []

    left = sheet.draw(view, width - LEAST_PANEL - 1, height)
    map_width = line_width(left[-1])
    panel_width = min(WIDEST_PANEL, width - map_width - 1)
    standing = panels.standing(view, panel_width)
    company = band.company(session, panel_width) if session else []
    room = height - len(standing) - len(company)
    said = words(panel_width, room - 2)[: room - 2]
    held = hand.held.id if hand.held else ""
    inspector = panels.inspector(view, hand.hex, held, panel_width, room - len(said))
    inspector = filled(inspector, max(len(inspector), min(USUAL_INSPECTOR, room - len(said))))
    right = [*standing, *filled([*inspector, *said], room), *company]
    spare = height - len(left) - 1
    if spare > 1 and map_width >= LEAST_LOG_WIDTH:
        legend = panels.legend(view, map_width) if view.turn <= 2 and view.terms.tips else []
        left += [BLANK, *legend, *log(map_width, spare - len(legend))][: spare + 1]
    elif (spare := room - len(inspector) - len(said) - 1) > 0 and not held:
        start = len(standing) + len(inspector) + len(said) + 1
        latest = log(panel_width, spare)
        right[start : start + len(latest)] = latest
    return columns(left, map_width + 1, right)


def battle(session: TheaterSession, board: BattleBoard, width: int, height: int) -> list[Line]:
    view, company = session.seat_view().view, band.company(session, width)
    room = height - 1 - len(company)
    body = panels.board(view, board, width, max(min(room, 6), room - 4))
    if (spare := room - len(body) - 1) > 0:
        body += [rule(width), *band.log(session, width, min(spare, BATTLE_LOG_ROWS))]
    return [panels.header(view, width), *filled(body, room), *company]
