"""Each Soldier's service record, and the roll of the fallen. Neither has any secrets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import NamedTuple

from ctov_tui.fireteam.journal.memory import Memory, verdict
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.memory import Served
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.kernel.words import count


class Tour(NamedTuple):
    """One Soldier's part in one mission."""

    mission: str
    outcome: str
    lines: tuple[str, ...]
    fell: str
    """How they were lost, if it was there."""


def _tour(soldier: Soldier, mission: str, outcome: str, service: Iterable[Served]) -> Tour:
    own = [each for each in service if each.soldier == soldier.id]
    times = Counter(each.text for each in own)
    lines = (text if n == 1 else f"{text.rstrip('.')}, {n} times." for text, n in times.items())
    return Tour(mission, outcome, tuple(lines), next((each.text for each in own if each.fell), ""))


def tours(state: Campaign, memory: Memory, soldier: Soldier) -> list[Tour]:
    def took_part(team: Iterable[str], service: Iterable[Served]) -> bool:
        return soldier.id in team or any(each.soldier == soldier.id for each in service)

    found = [
        _tour(soldier, past.kept.hub.name, verdict(past.kept.success), past.service)
        for past in memory.missions
        if took_part(past.kept.team, past.service)
    ]
    if state.mission and state.progress.begun and took_part(names(state.team), memory.service):
        found.append(_tour(soldier, state.mission.name, "under way", memory.service))
    return found


def fallen(state: Campaign, memory: Memory) -> Iterator[tuple[Soldier, str]]:
    """Each with a line about their service and their loss."""
    for soldier in (*state.bench, *state.team):
        if soldier.status is Status.LOST:
            served = tours(state, memory, soldier)
            last = [f"{each.mission}: {each.fell}" for each in served if each.fell][-1:]
            missions = [f"{count(len(served), 'mission')}."] if served else []
            yield soldier, " ".join((f"{soldier.mos.name}, age {soldier.age}.", *missions, *last))


def service_page(state: Campaign, memory: Memory) -> tuple[Section, ...]:
    def item(soldier: Soldier, line: str) -> PageItem:
        return PageItem(soldier.title, (line,), id=soldier.id, opens=f"service/{soldier.id}")

    def serving(soldier: Soldier) -> PageItem:
        missions = count(len(tours(state, memory, soldier)), "mission")
        status = "" if soldier.status is Status.ACTIVE else f" {soldier.status.label}."
        return item(soldier, f"{soldier.mos.name}. {missions}.{status}")

    living = [each for each in (*state.team, *state.bench) if each.status is not Status.LOST]
    sections = (
        Section("Service records", tuple(map(serving, living)), id="service"),
        Section("Roll of the fallen", tuple(starmap(item, fallen(state, memory))), id="fallen"),
    )
    return tuple(section for section in sections if section.items)


def record_page(state: Campaign, memory: Memory, id: str) -> tuple[Section, ...]:
    for soldier in (each for each in (*state.team, *state.bench) if each.id == id):
        items = [
            PageItem(f"{each.mission}: {each.outcome}", each.lines)
            for each in tours(state, memory, soldier)
        ]
        title = f"{soldier.title}, {soldier.mos.name}"
        return (Section(title, tuple(items or [PageItem("No missions yet.")])),)
    return ()
