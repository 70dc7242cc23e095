"""Reading journal lines, among them those of format 1, which had no `kind` and no redo."""

import re
from itertools import takewhile

from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.saves.journal import JournalLines, RawEntry
from ctov_tui.table.entries import EntryKind, JournalEntry

_TAKEN_BY_A_REWIND = (EntryKind.PLAY, EntryKind.STORY, EntryKind.BOUNDARY)
_QUOTATION = re.compile(r', from ".*"(?=\.$)', re.DOTALL)


def read_entries(journal: JournalLines, *, whole: bool) -> list[tuple[JournalEntry, RawEntry]]:
    """All of them or only the latest, each with its line's data. `journal` counts the bad ones."""
    raws: list[RawEntry] = []
    for raw in journal.entries() if whole else journal.latest_entries():
        raws.append(raw if "kind" in raw else _upgraded(raw, raws))
    entries = []
    for raw in raws:
        try:
            entries.append((JournalEntry.read(raw), raw))
        except Problems:
            journal.unreadable += 1
    return entries


def _upgraded(raw: RawEntry, earlier: list[RawEntry]) -> RawEntry:
    events = raw.get("events", [])
    if not isinstance(events, list) or not all(isinstance(each, dict) for each in events):
        return raw
    if type(raw.get("rewound_to")) is int:
        return _undo(raw, earlier)
    label = str(raw.get("label", ""))
    if events:
        # A label went on to quote the action's first event.
        label = label.partition(f": {str(events[0].get('text'))[:20]}")[0]
    return {**raw, "kind": _kind(raw), "label": label}


def _kind(raw: RawEntry) -> EntryKind:
    first = next((each.get("kind") for each in raw.get("events", [])), "")
    if first == "BoundarySet":
        return EntryKind.BOUNDARY
    if raw.get("before"):
        return EntryKind.PLAY
    if first in ("Talked", "Whispered") or "note" in raw:
        return EntryKind.REMARK
    return EntryKind.STORY if first and raw.get("steps") else EntryKind.NOTICE


def _undo(raw: RawEntry, earlier: list[RawEntry]) -> RawEntry:
    """It took back everything from one entry on, and recorded no way back to before itself.

    So the ways back of the entries that it covered are dropped. A rewind to a roll did record
    one, from the roll to the start of its entry, and that entry gets it.
    """
    target = raw["rewound_to"]
    covered = list(takewhile(lambda each: each["serial"] >= target, reversed(earlier)))
    for each in covered:
        each["before"] = raw.get("before") if each["serial"] == target else None
    undoes = [each["serial"] for each in covered if each.get("kind") in _TAKEN_BY_A_REWIND]
    upgraded = {"serial": raw["serial"], "kind": EntryKind.UNDO, "undoes": undoes}
    if "events_kept" in raw:
        upgraded["undoes"] = [serial for serial in undoes if serial != target]
        upgraded["cuts"] = {"serial": target, "events": raw["events_kept"]}
    # Its events quoted what had been taken back.
    upgraded["events"] = [
        {**each, "text": _QUOTATION.sub("", str(each.get("text")))}
        for each in raw.get("events", [])
        if not each.get("audience")
    ]
    return upgraded | {key: raw[key] for key in ("checksum", "edited_before") if key in raw}
