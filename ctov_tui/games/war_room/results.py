"""Keeping a campaign and its theater in step.

They are two saves, and a crash may come between writing one and the other. A mission's result is
first recorded in the campaign's history. The theater then applies it and adds it to `operations`,
in one write. So the results still to deliver are always those missing from `operations`.
"""

import contextlib
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from attrs import evolve

from ctov_tui.fireteam.model.campaign import Campaign, MissionRecord
from ctov_tui.fireteam.model.front import Front
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.theaters import TheaterTable
from ctov_tui.games.war_room import posting
from ctov_tui.games.war_room.dispatch import answer_one, own_side, situation
from ctov_tui.games.war_room.effects import apply_result
from ctov_tui.games.war_room.proposals import proposals
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.storage.files import FileError, file_errors
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.home import Home
from ctov_tui.table.entries import EntryKind, JournalEntry
from ctov_tui.table.turn import Turn
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.theater.model.state import Mark, Phase, Theater
from ctov_tui.theater.rules import mission_effects
from ctov_tui.theater.rules.mission_effects import between_moves
from ctov_tui.theater.transition import TheaterTransition
from ctov_tui.theater.views.view import TheaterView, view

WAITING = "A mission's result is waiting for the theater's turn to be finished."


def create_theater(
    folder: Path, scenario: str, side: Side, enemy: Level, seed: int, *, follows: bool = False
) -> None:
    """Deploy both sides in a temporary folder and then rename it, so no crash leaves half."""
    state = new_theater(
        theaters.load_scenario(scenario), theaters.tables(), computer={side.enemy: enemy}
    )
    temporary = folder.with_name(f".{folder.name}.new")
    shutil.rmtree(temporary, ignore_errors=True)
    table = theaters.start(Home.at(temporary), evolve(state, follows_missions=follows), seed)
    with contextlib.closing(table):
        turn = Turn(table)
        while turn.state.phase in (Phase.SETUP, Phase.INITIATIVE):
            answer_one(turn)
        turn.finish(SEATS[side])
    with file_errors(folder):
        table.save.folder.rename(folder)
        shutil.rmtree(temporary)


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
        game = TheaterTransition(state)
        game.mark(Mark.MISSION, record.front, news[-1], (side,))
        owed = state.turns_owed + state.follows_missions * _turns_after(campaign, record, state)
        state = evolve(game.state, operations={**state.operations, name: news[-1]}, turns_owed=owed)
        event = Event("OperationFelt", news[-1], Tone.HEADING, (side.value,))
        table.commit(
            JournalEntry(EntryKind.PLAY, label=record.name, events=(event,), final=True), state
        )
    return news


def _turns_after(campaign: Campaign, record: MissionRecord, theater: Theater) -> int:
    """The war is played out after the last mission of a tour."""
    return theater.terms.turns if campaign.tour and campaign.tour.ended_with(record.name) else 1


def team_view(folder: Path) -> TheaterView:
    """Raises `FileError`."""
    state = TheaterReader(folder).theater()
    return view(state, own_side(state))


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
            return Front([f"The theater's save cannot be read: {error.problems[0]}"])
        lines, side = [situation(state)], own_side(state)
        rename = posting.renaming(state, side)
        if state.phase is Phase.OVER:
            return Front(lines, over=True, rename=rename)
        if undelivered(campaign, state):
            lines.append(WAITING)
        elif state.operations:
            lines.append(list(state.operations.values())[-1])
        taskings = proposals(state, side, len(campaign.history))
        post = partial(posting.post, state, side, mission_effects.front(state, side))
        return Front(lines, taskings, post=post, rename=rename)
