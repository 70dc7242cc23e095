"""Keeping a campaign and its theater in step.

They are two saves, and a crash may come between writing one and the other. A mission's result is
first recorded in the campaign's history. The theater then applies it and adds it to `operations`,
in one write. So the results still to deliver are always those missing from `operations`.
"""

import contextlib
import shutil
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from ctov_tui.advisor.theater import decide
from ctov_tui.fireteam.campaign.war_room import Front
from ctov_tui.fireteam.model.campaign import Campaign, MissionRecord
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.theaters import TheaterTable
from ctov_tui.games.war_room.effects import apply_result
from ctov_tui.games.war_room.proposals import proposals
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.files import FileError, file_errors
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.home import Home
from ctov_tui.table.entries import EntryKind, JournalEntry
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, SIDES, Level, Side
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.rules.mission_effects import between_moves
from ctov_tui.theater.rules.victory import city_count, tally

WAITING = "A mission's result is waiting for the theater's turn to be finished."


def own_side(state: Theater) -> Side:
    """The side that the team fights for."""
    return next((side for side in SIDES if side not in state.computer), Side.FIRST)


def create_theater(folder: Path, scenario: str, side: Side, enemy: Level, seed: int) -> None:
    """Deploy both sides in a temporary folder and then rename it, so no crash leaves half."""
    state = new_theater(
        theaters.load_scenario(scenario), theaters.tables(), computer={side.enemy: enemy}
    )
    temporary = folder.with_name(f".{folder.name}.new")
    shutil.rmtree(temporary, ignore_errors=True)
    table = theaters.start(Home.at(temporary), state, seed)
    with contextlib.closing(table):
        while table.state.phase is Phase.SETUP:
            play_one(table)
    with file_errors(folder):
        table.save.folder.rename(folder)
        shutil.rmtree(temporary)


def play_one(table: TheaterTable) -> None:
    """The computer answers the next question, for whichever side it is put to."""
    state = table.state
    for side in SIDES:
        for prompt in table.engine.prompts(state, SEATS[side]):
            if prompt.dice:
                table.roll(COMMANDER, prompt, "")
            else:
                view = table.engine.view(state, SEATS[side])
                level = state.computer.get(side, Level.HARD)
                table.play(SEATS[side], decide(view, prompt, level, state.step))
            return


@contextlib.contextmanager
def opened(folder: Path) -> Iterator[TheaterTable]:
    table = theaters.resume(folder)
    with contextlib.closing(table):
        yield table


def undelivered(campaign: Campaign, theater: Theater) -> dict[str, MissionRecord]:
    """The results that the theater has not applied, by their key in `Theater.operations`.

    A result counts once its review has closed. A mission played again after a rewind has the same
    key, and so is not applied twice.
    """
    closed = campaign.history[:-1] if campaign.progress.awarded else campaign.history
    named = {
        f"{n} {each.type} {each.front}": each for n, each in enumerate(closed, 1) if each.front
    }
    return {
        name: record
        for name, record in named.items()
        if name not in theater.operations and record.front in theater.map.hexes
    }


def deliver(table: TheaterTable, campaign: Campaign) -> list[str]:
    """Apply the undelivered results if the war is between moves, and say what each changed."""
    if not between_moves(table.state):
        return []
    news = []
    for name, record in undelivered(campaign, table.state).items():
        before, side = table.state, own_side(table.state)
        state, told = apply_result(before, side, record.type, record.front, record.success)
        news.append(f"{record.name} {'succeeded' if record.success else 'failed'}: {told}.")
        state = evolve(state, operations={**state.operations, name: news[-1]})
        event = Event("OperationFelt", news[-1], Tone.HEADING, (side.value,))
        table.commit(
            JournalEntry(EntryKind.PLAY, label=record.name, events=(event,), final=True), state
        )
    return news


class TheaterReader:
    """Reads the theater's save without taking its lock, since another screen may have it open."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / SAVE_FILE
        self._read: tuple[tuple[int, int], Theater] | None = None

    def theater(self) -> Theater:
        with file_errors(self._path):
            stat = self._path.stat()
        stamp = (stat.st_ino, stat.st_mtime_ns)
        if self._read is None or self._read[0] != stamp:
            self._read = (stamp, theaters.SCHEMA.load(self._path).state)
        return self._read[1]

    def front(self, campaign: Campaign) -> Front:
        try:
            state = self.theater()
        except FileError as error:
            return Front([f"The theater's save cannot be read: {error.problems[0]}"], [])
        lines = [situation(state)]
        if state.phase is Phase.OVER:
            return Front(lines, [])
        if undelivered(campaign, state):
            lines.append(WAITING)
        elif state.operations:
            lines.append(list(state.operations.values())[-1])
        return Front(lines, proposals(state, own_side(state), len(campaign.history)))


def situation(state: Theater) -> str:
    names = state.terms.names
    if state.phase is Phase.OVER:
        outcome = f"{names[state.winner]} won" if state.winner else "a draw"
        return f"The war is over: {outcome}."
    cities = tally(names, city_count(state).held)
    return f"The war, turn {state.turn} of {state.terms.turns}. Cities: {cities}."
