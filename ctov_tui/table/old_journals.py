"""Reading journal entries, including those of format 1, which had no `kind` and no redo."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ctov_tui.kernel.problems import Problems
from ctov_tui.storage.saves.journal import JournalLines, RawEntry
from ctov_tui.table.entries import EntryKind, JournalEntry

_TAKEN_BY_A_REWIND = (EntryKind.PLAY, EntryKind.STORY, EntryKind.BOUNDARY)
_QUOTATION = re.compile(r', from ".*"(?=\.$)', re.DOTALL)


def raw_entries(journal: JournalLines) -> Iterator[RawEntry]:
    """Every line, in today's shape. Those of format 1 wait, since a later one may change them."""
    old: list[RawEntry] = []
    for raw in journal.entries():
        if "kind" in raw:
            yield from (*old, raw)
            old = []
        else:
            old.append(_upgraded(raw, old))
    yield from old


def read_entries(journal: JournalLines, since: int = 0) -> Iterator[tuple[JournalEntry, RawEntry]]:
    """Each entry with its raw data. Before `since` they are only skimmed.

    `journal` counts the unreadable ones.
    """
    for raw in raw_entries(journal):
        try:
            entry = JournalEntry.read(raw) if raw["serial"] >= since else JournalEntry.skim(raw)
        except Problems:
            journal.unreadable += 1
        else:
            yield entry, raw


def _upgraded(raw: RawEntry, earlier: list[RawEntry]) -> RawEntry:
    """A format 1 line in today's shape. `earlier` holds the lines before it."""
    events = raw.get("events", [])
    if not isinstance(events, list) or not all(isinstance(each, dict) for each in events):
        return raw
    if type(raw.get("rewound_to")) is int:
        return _undo(raw, earlier)
    label = str(raw.get("label", ""))
    if events:
        # In format 1 a label ended with a quotation of the action's first event.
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
    """Convert a format 1 rewind, which undid every entry from `rewound_to` on.

    It stored no patch leading back to the state before itself, so the patches of the entries that
    it undid no longer apply, and are dropped. A rewind to a roll did store a patch, from that roll
    to the start of its entry, and this becomes that entry's patch.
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
    # Its events quoted the undone text, which must not be shown again.
    upgraded["events"] = [
        {**each, "text": _QUOTATION.sub("", str(each.get("text")))}
        for each in raw.get("events", [])
        if not each.get("audience")
    ]
    return upgraded | {key: raw[key] for key in ("checksum", "edited_before") if key in raw}
