"""The counts that the book's author asks of playtesters, from the events' tallies."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import Factory, define

from ctov_tui.fireteam.model.enums import Counted
from ctov_tui.kernel.events import Event

_SPENT = {
    "taken_out": Counted.TAKEDOWN,
    "ammunition": Counted.AMMUNITION,
    "morale": Counted.MORALE,
    "injuries": Counted.INJURY,
}
_ENDINGS = {"FightWon": "won", "ContactBroken": "broke contact", "ReviewBegan": "mission ended"}

Counts = Counter[tuple[str, str]]
"""By what was counted, and for whom."""


@define
class _Fight:
    number: int
    mission: int
    outcome: str = "under way"
    counts: Counts = Factory(Counter)


def _totals(counts: Counts, who: str | None = None) -> dict[str, int]:
    return {
        key: sum(n for (what, id), n in counts.items() if what == kind and who in (None, id))
        for key, kind in _SPENT.items()
    }


def playtest(events: Iterable[Event], names: Mapping[str, str]) -> dict[str, Any]:
    """A Soldier falls at their first Critical Injury in a fight."""
    counts: Counts = Counter()
    fights: list[_Fight] = []
    falls: list[dict[str, Any]] = []
    fight, mission = None, 0
    for event in events:
        mission += event.kind == "MissionBriefed"
        if event.kind == "EnemiesAppeared" and fight is None:
            fights.append(fight := _Fight(len(fights) + 1, mission))
        now: Counts = Counter()
        for tally in event.tallies:
            now[tally.what, tally.who] += tally.amount
        for what, who in now:
            if what == Counted.INJURY and fight and not fight.counts[what, who]:
                standing = now[Counted.FACED, who]
                falls.append(
                    {
                        "soldier": names.get(who, who),
                        "fight": fight.number,
                        "faced": standing + _totals(fight.counts)["taken_out"],
                        "standing": standing,
                        "taken_out": fight.counts[Counted.TAKEDOWN, who],
                    }
                )
        counts.update(now)
        if fight:
            fight.counts.update(now)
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
