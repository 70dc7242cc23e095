"""Balancing Encounters: the counts that the rulebook asks playtesters to report."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import Factory, define

from ctov_tui.fireteam.model.enums import Counted
from ctov_tui.kernel.events import Event

_COUNTED = {
    "taken_out": Counted.TAKEDOWN,
    "ammunition": Counted.AMMUNITION,
    "morale": Counted.MORALE,
    "injuries": Counted.INJURY,
}
_ENDINGS = {"FightWon": "won", "ContactBroken": "broke contact", "ReviewBegan": "mission ended"}

Counts = Counter[tuple[str, str]]
"""The keys are what was counted, and a Soldier's id."""


@define
class _FightCounts:
    number: int
    mission: int
    outcome: str = "under way"
    counts: Counts = Factory(Counter)


def _totals(counts: Counts, who: str | None = None) -> dict[str, int]:
    return {
        key: sum(n for (what, id), n in counts.items() if what == kind and who in (None, id))
        for key, kind in _COUNTED.items()
    }


def playtest(events: Iterable[Event], names: Mapping[str, str]) -> dict[str, Any]:
    """Add up the events' tallies. A "fall" is a Soldier's first Critical Injury in a fight."""
    counts: Counts = Counter()
    fights: list[_FightCounts] = []
    falls: list[dict[str, Any]] = []
    fight, mission = None, 0
    for event in events:
        if event.kind == "MissionBriefed":
            mission += 1
        if event.kind == "EnemiesAppeared" and fight is None:
            fights.append(fight := _FightCounts(len(fights) + 1, mission))
        in_event: Counts = Counter()
        for tally in event.tallies:
            in_event[tally.what, tally.who] += tally.amount
        for what, who in in_event:
            if what == Counted.INJURY and fight and not fight.counts[what, who]:
                standing = in_event[Counted.FACED, who]
                falls.append(
                    {
                        "soldier": names.get(who, who),
                        "fight": fight.number,
                        "faced": standing + _totals(fight.counts)["taken_out"],
                        "standing": standing,
                        "taken_out": fight.counts[Counted.TAKEDOWN, who],
                    }
                )
        counts.update(in_event)
        if fight:
            fight.counts.update(in_event)
            if event.kind in _ENDINGS:
                fight.outcome, fight = _ENDINGS[event.kind], None
    everyone = dict.fromkeys((*names, *(who for _, who in counts if who)))
    return {
        "totals": {"fights": len(fights), **_totals(counts)},
        "fights": [
            {"number": each.number, "mission": each.mission, "outcome": each.outcome}
            | _totals(each.counts)
            for each in fights
        ],
        "soldiers": [{"name": names.get(id, id), **_totals(counts, id)} for id in everyone],
        "falls": falls,
    }
