"""What has happened since a side last looked: the enemy's turn, and how battles ended."""

from collections.abc import Sequence

from ctov_tui.kernel.events import Event, Tone
from ctov_tui.table.log import Line
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import TheaterView

_WORTH_A_STOP = ("SidesBriefed", "BattleEnded", "BlocksMoved", "ControlChanged")


def last_looked(log: Sequence[Line], view: TheaterView) -> int:
    """For a screen that has just opened: its own last order, or the start of the enemy's turn."""
    if view.phase is Phase.SETUP:
        return max((each.serial for each in log if each.event.audience), default=0)
    orders = [each.serial for each in log if each.event.audience and each.event.tone is Tone.PLAIN]
    turns = [each.serial - 1 for each in log if each.event.kind == "MovementBegan"]
    return max([0, *(orders[-1:] if view.phase is not Phase.PRODUCTION else []), *turns[-2:-1], 1])


def news(log: Sequence[Line], since: int, view: TheaterView) -> list[Event]:
    """Without the blow by blow of battles, or the side's own orders. Empty if nothing matters."""
    told, fighting = [], False
    for event in (each.event for each in log if each.serial > since):
        fighting = event.kind == "BattleBegan" or (fighting and event.kind != "BattleEnded")
        own = event.kind in ("BlocksMoved", "AttackDeclared") and event.text not in view.account
        if not (fighting or own or (event.audience and event.tone is not Tone.BAD)):
            told.append(event)
    matters = any(each.kind in _WORTH_A_STOP or each.tone is Tone.BAD for each in told)
    while told and told[-1].kind in ("MovementBegan", "ProductionBegan"):
        # It only names the phase that the header shows.
        told.pop()
    return told if matters else []
