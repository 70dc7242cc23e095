"""What the theater's screen says in words: the news, the open question, talk and the log."""

from collections.abc import Sequence
from itertools import islice

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.events import Event
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.text import Ink, Line, filled, prose, rule, width_of
from ctov_tui.ui.theater import facts, panels
from ctov_tui.ui.theater.hand import Hand
from ctov_tui.ui.wording import narration
from ctov_tui.ui.wording.options import label_of, shortcuts

GO_ON = "Go on"
_TALK = ("Talked", "Whispered")
_OPENING = ("WarBegan", "SidesBriefed")
_TALK_STAYS_FOR = 12
"""Lines of the log."""


def news(
    view: TheaterView, unread: Sequence[Event], log_key: str, width: int, room: int
) -> list[Line]:
    rows = _last_whole(unread[::-1], width, room - 2)
    everything = narration.log(unread, width, marked=False)
    title = "Briefing" if view.phase is Phase.SETUP else "News"
    note = f"{log_key}: the rest" if len(everything) > room - 2 else ""
    told = rows or everything[: room - 2]
    return [rule(width, title, note), *told, *panels.enter(GO_ON, width)]


def company(session: TheaterSession, width: int) -> list[Line]:
    """Who is away, and the last thing that was said. Nothing takes their place."""
    attendance = session.seat_view().attendance
    if attendance is None:
        return []
    absence = narration.absence(attendance)
    lately = (each.event for each in islice(reversed(session.log()), _TALK_STAYS_FOR))
    said = next((prose(e.text, width, Ink.VALUE)[:3] for e in lately if e.kind in _TALK), [])
    return [*(prose(absence, width, Ink.WARNING) if absence else []), *said]


def log(session: TheaterSession, width: int, room: int) -> list[Line]:
    latest = islice(reversed(session.log()), max(0, room))
    events = [each.event for each in latest if each.event.kind not in (*_TALK, *_OPENING)]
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
    view, held = session.seat_view().view, hand.held
    tips = narration.tips(prompt) if prompt else []
    title, texts = (prompt.title, [*prompt.lines, *tips]) if prompt else (session.waiting(), [])
    if view.phase is Phase.OVER:
        title = facts.result(view)
    elif held:
        title = f"{facts.block_name(view, held)} at {held.hex}"
        texts = ["Arrows steer it to a *.", facts.ratings(view, held), *tips]
    fits = width_of(title) <= width - 5
    rows = [rule(width, title)] if fits else [rule(width), *prose(title, width, Ink.HEADING)]
    # Two rows, so that what follows stays put as the cursor moves.
    if step:
        entering = panels.enter(step, width)
        rows += filled(entering, max(2, len(entering)))
    if prompt and not held and not view.board:
        keyed = shortcuts(prompt).items()
        rows += panels.keyed([(key, label_of(o)) for key, o in keyed], width)
    for text in [aside] if aside else texts:
        rows += prose(text, width, Ink.VALUE if text in tips else Ink.TEXT)
    return rows
