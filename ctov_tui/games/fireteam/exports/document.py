"""Lays out a campaign's record as blocks, such as headings and tables, for Markdown or HTML."""

import re
from collections.abc import Iterable, Iterator, Mapping
from enum import StrEnum

from attrs import frozen

from ctov_tui.fireteam.rulings import BY_THE_BOOK, ask_rulings
from ctov_tui.games.fireteam.exports.record import Record
from ctov_tui.games.fireteam.notes import SUBJECTS
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions

_PROSE_EVENTS = ("Narrated", "Spoke", "SoldierIntroduced", "DowntimeSpent")
_CHAPTER_EVENTS = ("SceneBegan", "ReviewBegan", "DowntimeBegan")
_COUNT_LABELS = {
    "taken_out": "Enemies taken out",
    "ammunition": "Ammunition spent",
    "morale": "Morale spent",
    "injuries": "Critical Injuries",
}
_AUTHORS = {"commander": "the Commander", "soldier": "a player", "spectator": "a spectator"}


@frozen
class Heading:
    level: int
    text: str


class ParagraphStyle(StrEnum):
    """Each value is also a class in the HTML's stylesheet."""

    PROSE = "prose"
    DETAIL = "detail"
    """A line about dice or numbers, set smaller than the story."""
    STEP = "step"
    """A minor heading over some details, such as the start of a round."""
    SECRET = "secret"


@frozen
class Paragraph:
    text: str
    style: ParagraphStyle = ParagraphStyle.PROSE


@frozen
class Grid:
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@frozen
class Facts:
    """Names and their values, in as many columns as the page has room for."""

    pairs: tuple[tuple[str, str], ...]


@frozen
class Drawing:
    rows: tuple[str, ...]


@frozen
class Card:
    """Blocks that belong on one page."""

    blocks: tuple["Block", ...]


Block = Heading | Paragraph | Grid | Facts | Drawing | Card


def document(record: Record) -> Iterator[Block]:
    yield Heading(1, record["campaign"])
    players = record["edition"] == "players"
    edition = "The players' edition." if players else "The Commander's edition: it holds secrets."
    yield Paragraph(f"A campaign of The Cost of Victory. {edition}")
    columns = {"name": "Mission", "success": "Accomplished", "reward": "Reward"}
    yield from _grid(record["missions"], columns | {"evacuations": "Evacuated", "losses": "Lost"})
    yield Heading(2, "The story so far")
    yield from _story(record["story"])
    yield Heading(2, "Soldiers")
    yield from map(_sheet, record["soldiers"])
    if record["fallen"]:
        yield Heading(2, "Roll of the fallen")
        yield from (Paragraph(f"{e['rank']} {e['name']}. {e['text']}") for e in record["fallen"])
    yield from _journal(record["journal"])
    yield Heading(2, "Mission Hub")
    yield from _hub(record["hub"])
    yield from _maps(record["maps"])
    for key, title in (("past_hubs", "Past Hubs"), ("prepared", "Prepared missions")):
        if record[key]:
            yield Heading(2, title)
        for mission in record[key]:
            # The first section has the mission's name, and the rest go under it.
            yield from _hub(mission["hub"][:1])
            yield from _hub(mission["hub"][1:], level=4) if mission["hub"][1:] else ()
    if record["homebrew"]:
        yield Heading(2, "Homebrew")
        yield from _grid(record["homebrew"], {"name": "Name", "kind": "Kind", "text": "Rules"})
    yield Heading(2, "Playtest report")
    yield from _report(record["report"])


def _cell(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _grid(rows: Iterable[Record], columns: Mapping[str, str]) -> Iterator[Grid]:
    """One table, or none if there are no rows. `columns` gives the header for each key."""
    if cells := tuple(tuple(_cell(row[key]) for key in columns) for row in rows):
        yield Grid(tuple(columns.values()), cells)


def _story(events: list[Record]) -> Iterator[Block]:
    if not events:
        yield Paragraph("Nothing has happened yet.")
    for event in events:
        kind, text = event["kind"], event["text"]
        if event["secret"]:
            yield Paragraph(text, ParagraphStyle.SECRET)
        elif kind == "MissionBriefed":
            yield Heading(3, text)
        elif event["tone"] == Tone.HEADING and kind in _CHAPTER_EVENTS:
            yield Heading(4, text)
        elif event["tone"] == Tone.HEADING:
            yield Paragraph(text, ParagraphStyle.STEP)
        elif kind in _PROSE_EVENTS:
            yield from map(Paragraph, re.split(r"\n\s*\n", text))
        else:
            yield Paragraph(text, ParagraphStyle.DETAIL)


def _sheet(soldier: Record) -> Card:
    numbers = {
        "Damage": "{damage} of {threshold}",
        "Morale": "{morale} of {max_morale}",
        "Weapon": "{weapon}, {ammo} bullets",
        "Movement": "{movement} m",
        "Promotion Points": "{points}",
    }
    who = "{mos}, age {age}. Background: {background}. Status: {status}.".format_map(soldier)
    lines = [f"Gear: {soldier['gear']}.", f"Injuries: {', '.join(soldier['injuries']) or 'none'}."]
    lines += [f"Ability: {ability}" for ability in soldier["abilities"]]
    lines += soldier["ties"]
    lines += [f"Condition: {condition}" for condition in soldier["conditions"]]
    service = (
        Paragraph(
            " ".join((f"{e['mission']}: {e['outcome']}.", *e["lines"])), ParagraphStyle.DETAIL
        )
        for e in soldier["service"]
    )
    return Card(
        (
            Heading(3, f"{soldier['rank']} {soldier['name']}"),
            Paragraph(f"{who} {soldier['story']}".strip()),
            Facts(tuple((name, each.format_map(soldier)) for name, each in numbers.items())),
            Facts(tuple(soldier["skills"].items())),
            *map(Paragraph, lines),
            *service,
        )
    )


def _journal(parts: Mapping[str, list[Record]]) -> Iterator[Block]:
    if any(parts.values()):
        yield Heading(2, "Campaign journal")
    for part, subjects in parts.items():
        if subjects:
            yield Heading(3, part.capitalize())
        for subject in subjects:
            marks = [mark for mark in ("closed", "hidden") if subject[mark]]
            yield Heading(4, subject["name"] + "".join(f" ({mark})" for mark in marks))
            if subject["text"]:
                yield Paragraph(subject["text"])
            if subject["notes"]:
                yield Paragraph(subject["notes"], ParagraphStyle.SECRET)
            for each in subject["history"]:
                style = ParagraphStyle.SECRET if each["secret"] else ParagraphStyle.DETAIL
                yield Paragraph(f"{each['mission'] or 'At base'}: {each['text']}", style)


def _hub(sections: list[Record], level: int = 3) -> Iterator[Block]:
    if not sections:
        yield Paragraph("No mission is under way.")
    for section in sections:
        yield Heading(level, section["title"])
        for item in section["items"]:
            bare = not (item["lines"] or item["secrets"])
            yield Paragraph(item["heading"]) if bare else Heading(level + 1, item["heading"])
            if item["drawing"]:
                yield Drawing(tuple(item["drawing"]))
            yield from map(Paragraph, item["lines"])
            yield from (Paragraph(text, ParagraphStyle.SECRET) for text in item["secrets"])


def _maps(maps: list[Record]) -> Iterator[Block]:
    if maps:
        yield Heading(2, "Battle maps")
    for each in maps:
        used = [Paragraph(f"The map for: {', '.join(each['scenes'])}.")] if each["scenes"] else []
        yield Card(
            (Heading(3, each["name"]), *used, Drawing((*each["drawing"], "", *each["legend"])))
        )


def _report(report: Record) -> Iterator[Block]:
    yield from _grid([report["totals"]], {"fights": "Fights", **_COUNT_LABELS})
    yield Heading(3, "Enemies faced before falling")
    yield Paragraph(
        "By the book, a Soldier should be a match for two or three enemies. Here a Soldier "
        "falls at their first Critical Injury in a fight."
    )
    if falls := report["falls"]:
        columns = {"soldier": "Soldier", "fight": "Fight", "faced": "Enemies the team had faced"}
        yield from _grid(
            falls, columns | {"standing": "Still standing", "taken_out": "Taken out by them"}
        )
        mean = sum(fall["taken_out"] for fall in falls) / len(falls)
        yield Paragraph(f"On average a Soldier took out {mean:.1f} before falling.")
    else:
        yield Paragraph("Nobody has fallen in a fight.")
    yield Heading(3, "By Soldier")
    yield from _grid(report["soldiers"], {"name": "Soldier", **_COUNT_LABELS})
    if report["fights"]:
        yield Heading(3, "By fight")
        columns = {"number": "Fight", "mission": "Mission", "outcome": "Outcome", **_COUNT_LABELS}
        yield from _grid(report["fights"], columns)
    for about, title in SUBJECTS.items():
        yield Heading(3, title)
        notes = [note for note in report["notes"] if note["about"] == about]
        yield from (Paragraph(f"{note['text']} ({_AUTHORS[note['by']]})") for note in notes)
        if not notes:
            yield Paragraph("No notes.")
    yield Heading(3, "Rulings in force")
    yield _rulings(report["rulings"])


def _rulings(chosen: Mapping[str, str]) -> Grid:
    """The chosen rulings, worded with the labels and hints of the form that sets them."""
    questions = Questions(chosen)
    ask_rulings(questions, BY_THE_BOOK)
    fields = questions.form("").fields
    return Grid(("Question", "At this table"), tuple((each.label, each.hint) for each in fields))
