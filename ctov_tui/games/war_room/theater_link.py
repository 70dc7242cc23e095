"""What a campaign does with its theater: begin it, read it, and deliver results to it."""

import contextlib
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import cast

from ctov_tui.fireteam.campaign.war_room import Front
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.theater import theaters
from ctov_tui.games.war_room import results
from ctov_tui.games.war_room.automatic_turn import AutoTurn
from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.table.table import AnyTable, Table
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.rules.mission_effects import between_moves


class TheaterLink:
    def __init__(self, table: Table[Campaign, FireteamView], folder: Path) -> None:
        self._table, self._folder = table, folder
        self._reader = results.TheaterReader(folder)

    def front(self, state: Campaign) -> Front:
        return self._reader.front(state)

    def deliver(self, open_table: AnyTable | None) -> list[Event]:
        """Apply the waiting results if that is possible now. Returns what to tell the campaign.

        `open_table` is the theater's table, if this process has it open already.
        """
        state, opened = self._table.state, cast(theaters.TheaterTable | None, open_table)
        theater = opened.state if opened else self._reader.theater()
        if not results.undelivered(state, theater):
            return []
        if between_moves(theater):
            with contextlib.nullcontext(opened) if opened else results.opened(self._folder) as war:
                news = results.deliver(war, state)
            return [Event("WarChanged", text, Tone.HEADING) for text in news]
        if theater.phase is Phase.OVER or self._has_announced_wait():
            return []
        return [Event("WarWaits", results.WAITING, Tone.ASIDE)]

    def _has_announced_wait(self) -> bool:
        """Whether the log already says, since the last mission, that a result is waiting."""
        kinds = (line.event.kind for line in reversed(self._table.log(COMMANDER)))
        latest = next((kind for kind in kinds if kind in ("WarWaits", "DowntimeBegan")), "")
        return latest == "WarWaits"

    def ask_new_theater(self, questions: Questions) -> Callable[[ReplyHolder], None]:
        titles = {name: theaters.packaged(name).title for name in theaters.SCENARIOS}
        name = questions.pick("scenario", "Scenario", titles, "road-to-uralinsk", leads=True)
        scenario = theaters.packaged(name)
        sides = {Side.FIRST: scenario.first.name, Side.SECOND: scenario.second.name}
        side = questions.pick("side", "The team fights for", sides, Side.SECOND)
        levels = {each: each.value for each in Level}
        enemy = questions.pick("enemy", "The enemy plays", levels, Level.HARD)
        questions.note("Our own addition: the front will ask for missions, and feel their results.")

        def begin(_: ReplyHolder) -> None:
            digest = blake2b(f"theater/{self._table.bookkeeping.seed}".encode(), digest_size=16)
            results.create_theater(self._folder, name, side, enemy, int.from_bytes(digest.digest()))
            text = f"The team joins a larger war, for {sides[side]}: {scenario.title}."
            self._table.announce(Event("TheaterAdded", text, Tone.HEADING))

        return begin

    def start_automatic_turn(self) -> AutoTurn:
        def refresh_screens() -> None:
            self._table.version += 1

        return AutoTurn(self._folder, self._table.state, refresh_screens)
