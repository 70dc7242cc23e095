"""What has happened since a side last looked: the enemy's turn, and how battles ended."""

from collections.abc import Sequence

from ctov_tui.kernel.events import Event, Tone
from ctov_tui.table.log import Line
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.transition import ACCOUNT_KINDS
from ctov_tui.theater.views.view import TheaterView

_IMPORTANT = ("SidesBriefed", "BattleEnded", "BlocksMoved", "ControlChanged")
_MOVES = ("BlocksMoved", "AttackDeclared")
_PHASE_HEADINGS = ("MovementBegan", "ProductionBegan")


def last_looked(log: Sequence[Line], view: TheaterView) -> int:
    """The journal entry after which the news begins, for a screen that has just opened.

    That is the side's own last order, or the start of the previous player turn if that is later.
    """
    if view.phase is Phase.SETUP:
        return max((each.serial for each in log if each.event.audience), default=0)
    orders = [each.serial for each in log if each.event.audience and each.event.tone is Tone.PLAIN]
    turns = [each.serial - 1 for each in log if each.event.kind == "MovementBegan"]
    # Entry 1 is the briefing.
    serial = 1
    if orders and view.phase is not Phase.PRODUCTION:
        serial = max(serial, orders[-1])
    if len(turns) > 1:
        serial = max(serial, turns[-2])
    return serial


def news(log: Sequence[Line], since: int, view: TheaterView) -> list[Event]:
    """The events after entry `since`, without the detail of battles or the side's own turn's moves.

    Empty if none of them is important.
    """
    enemy_turn = _lines_of_enemy_turns(log, view)
    told, in_battle = [], False
    for line in log:
        if line.serial <= since:
            continue
        event = line.event
        in_battle = event.kind == "BattleBegan" or (in_battle and event.kind != "BattleEnded")
        own_move = event.kind in _MOVES and line not in enemy_turn
        own_order = event.audience and event.tone is not Tone.BAD
        if not (in_battle or own_move or own_order):
            told.append(event)
    if not any(each.kind in _IMPORTANT or each.tone is Tone.BAD for each in told):
        return []
    # A heading at the end only repeats the phase that the screen's header shows.
    while told[-1].kind in _PHASE_HEADINGS:
        told.pop()
    return told


def _lines_of_enemy_turns(log: Sequence[Line], view: TheaterView) -> list[Line]:
    """The lines that make up `view.account`: the latest of their kinds before the side's turn."""
    lines = [line for line in log if line.event.kind in ACCOUNT_KINDS]
    if view.active is view.side:
        while lines and lines.pop().event.kind != "MovementBegan":
            pass
    return lines[-len(view.account) :] if view.account else []
