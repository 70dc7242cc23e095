"""The rows under the map: the news, or the open question over the end of the log."""

from collections.abc import Sequence
from itertools import islice

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.text import Ink, Line, prose, rule
from ctov_tui.ui.theater import facts, panels
from ctov_tui.ui.theater.hand import Hand
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import label_of, shortcuts

MOST_NEWS_ROWS = 9
GO_ON = "Go on"


def news(view: TheaterView, unread: Sequence[Event], log_key: str, width: int) -> list[Line]:
    rows = _last_whole(unread[::-1], width, MOST_NEWS_ROWS)
    everything = narration.log(unread, width, marked=False)
    title = "Briefing" if view.phase is Phase.SETUP else "Since you last looked"
    note = f"{log_key}: the rest" if len(everything) > MOST_NEWS_ROWS else ""
    return [rule(width, title, note), *(rows or everything[:MOST_NEWS_ROWS]), panels.enter(GO_ON)]


def log(session: TheaterSession, width: int, room: int) -> list[Line]:
    events = [each.event for each in islice(reversed(session.log()), max(0, room))]
    return _last_whole(events, width, room)


def _last_whole(latest_first: Sequence[Event], width: int, room: int) -> list[Line]:
    """As many events as fit, since the tail of one makes no sense."""
    rows: list[Line] = []
    for event in latest_first:
        told = narration.log([event], width, marked=False)
        if len(told) + len(rows) > room:
            break
        rows = told + rows
    return rows


def question(
    session: TheaterSession, prompt: Prompt | None, hand: Hand, step: str, aside: str, width: int
) -> list[Line]:
    """An `aside` takes the place of the prompt's own lines."""
    seat_view = session.seat_view()
    view, attendance, held = seat_view.view, seat_view.attendance, hand.held
    tips = narration.tips(prompt) if prompt else []
    title, texts = (prompt.title, [*prompt.lines, *tips]) if prompt else (session.waiting(), [])
    if view.phase is Phase.OVER:
        title = facts.result(view)
    elif held:
        title = f"{facts.block_name(view, held)} at {held.hex}: {facts.ratings(view, held)}"
    note = texts.pop(0).rstrip(".") if texts and len(texts[0]) < width // 2 else ""
    if attendance:
        note = f"{note}  {narration.absence(attendance)}".strip()
    rows = [rule(width, title, note), *([panels.enter(step)] if step else [])]
    if prompt and not held and not view.board:
        keyed = shortcuts(prompt).items()
        rows += panels.keyed([(key, label_of(o)) for key, o in keyed], width)
    for text in [aside] if aside else texts:
        rows += prose(text, width, Ink.VALUE if text in tips else Ink.TEXT)
    return rows
