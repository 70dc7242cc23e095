"""Searching the whole log, and reading any part of it, as pages."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from ctov_tui.kernel.events import Event
from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.words import abridged, count, matcher
from ctov_tui.table.log import Line

FIND, LOG, STORY = "find", "log", "story"
"""The pages are "find/WORDS", "log/SERIAL.INDEX" and "story/SERIAL"."""
MOST_FOUND = 100
PAGE_LINES = 200
_CHAPTER = "MissionBriefed"
_EXCERPT, _BEFORE_THE_WORD = 150, 40


def _item(event: Event, text: str, opens: str = "") -> PageItem:
    return PageItem(f"[secret] {text}" if len(event.audience) == 1 else text, opens=opens)


def _excerpt(text: str, query: str) -> str:
    text = " ".join(text.split())
    found = text.casefold().find(next(iter(query.casefold().split()), ""))
    start = text.rfind(" ", 0, max(0, min(found - _BEFORE_THE_WORD, len(text) - _EXCERPT))) + 1
    start = max(start, found - 2 * _BEFORE_THE_WORD)  # Some scripts have no spaces.
    return ("..." if start else "") + abridged(text[start:], _EXCERPT)


def _page_at(line: Line) -> str:
    return f"{LOG}/{line.serial}.{line.index}"


def found_in_log(lines: Sequence[Line], query: str) -> Iterator[Section]:
    """The latest lines that have every word, under the mission that each is from."""
    matches, chapter = matcher(query), "Before any mission"
    hits: list[tuple[str, Line]] = []
    for line in lines:
        event = line.event
        if event.kind == _CHAPTER:
            chapter = event.text
        if matches(event.text):
            hits.append((chapter, line))
    has_chapters = chapter != "Before any mission"
    latest = reversed(hits[-MOST_FOUND:])
    for number, (title, group) in enumerate(groupby(latest, key=itemgetter(0))):
        items = (_item(e.event, _excerpt(e.event.text, query), _page_at(e)) for _, e in group)
        yield Section(f"Log: {title}" if has_chapters else "Log", tuple(items), id=f"log-{number}")
    if (more := len(hits) - MOST_FOUND) > 0:
        advice = PageItem("Add a word to narrow the search.")
        yield Section(f"{count(more, 'earlier line')} not shown", (advice,), id="more")


def log_from(lines: Sequence[Line], place: str) -> tuple[Section, ...]:
    serial, index = map(int, place.split("."))
    return _log_page(lines, bisect_left(lines, (serial, index), key=lambda e: (e.serial, e.index)))


def story_ending_at(lines: Sequence[Line], serial: int) -> tuple[Section, ...]:
    """From the briefing before that entry."""
    end = bisect_right(lines, serial, key=lambda line: line.serial)
    briefings = (n for n in reversed(range(end)) if lines[n].event.kind == _CHAPTER)
    return _log_page(lines, next(briefings, 0))


def _log_page(lines: Sequence[Line], start: int) -> tuple[Section, ...]:
    end = start + PAGE_LINES
    items = [_item(line.event, line.event.text) for line in lines[start:end]]
    if start and items:
        items.insert(0, PageItem("(earlier)", opens=_page_at(lines[max(0, start - PAGE_LINES)])))
    if end < len(lines):
        items.append(PageItem("(later)", opens=_page_at(lines[end])))
    return (Section("Log", tuple(items)),) if items else ()
