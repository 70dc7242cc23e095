"""A campaign's side of the war room. Without a theater it imports and shows none of the war."""

import contextlib
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from hashlib import blake2b
from typing import TYPE_CHECKING, cast

from ctov_tui.fireteam.campaign.war_room import Front
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.desk import Outbox, Reply
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import THEATER_FOLDER
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.table import AnyTable, Table

if TYPE_CHECKING:
    from ctov_tui.games.theater.theaters import TheaterTable
    from ctov_tui.games.war_room.results import TheaterReader


class CampaignTheater:
    def __init__(self, table: Table[Campaign, FireteamView]) -> None:
        self._table = table
        self.folder = table.save.folder / THEATER_FOLDER
        self._delivering = False
        table.listen(self.deliver)
        table.attend = self._attend

    @cached_property
    def _reader(self) -> "TheaterReader":
        from ctov_tui.games.war_room.results import TheaterReader

        return TheaterReader(self.folder)

    def front(self, state: Campaign) -> Front | None:
        return self._reader.front(state) if self.folder.exists() else None

    def deliver(self, opened: "TheaterTable | None" = None) -> None:
        """Pass on any result that the theater has not had. What cannot be now is tried again."""
        state = self._table.state
        idle = state.mission is None and not self._delivering and not self._table.save.read_only
        if not idle or not any(each.front for each in state.history) or not self.folder.exists():
            return
        self._delivering = True
        try:
            with contextlib.suppress(FileError, Busy, Refusal):
                if events := self._pass_on(state, opened):
                    self._table.announce(*events)
        finally:
            self._delivering = False

    def _pass_on(self, state: Campaign, opened: "TheaterTable | None") -> list[Event]:
        from ctov_tui.games.war_room import results
        from ctov_tui.theater.model.state import Phase
        from ctov_tui.theater.rules.mission_effects import between_moves

        theater = opened.state if opened else self._reader.theater()
        owed = results.undelivered(state, theater)
        if owed and between_moves(theater):
            with contextlib.nullcontext(opened) if opened else results.opened(self.folder) as war:
                news = results.deliver(war, state)
            return [Event("WarChanged", text, Tone.HEADING) for text in news]
        kinds = (line.event.kind for line in reversed(self._table.log(COMMANDER)))
        latest = next((kind for kind in kinds if kind in ("WarWaits", "DowntimeBegan")), "")
        waits = bool(owed) and theater.phase is not Phase.OVER and latest != "WarWaits"
        return [Event("WarWaits", results.WAITING, Tone.ASIDE)] if waits else []

    def _attend(self, theater: AnyTable) -> None:
        """The computer may move first in a turn, so on the map a lull can come and go."""
        theater.listen(partial(self.deliver, cast("TheaterTable", theater)))

    def offers(self, seat: Seat) -> Iterator[Offer[Outbox]]:
        state = self._table.state
        in_charge = seat.commands or (state.solo and seat.role is Role.SOLDIER)
        if not in_charge or state.mission is not None or self._table.save.read_only:
            return
        offer = partial(Offer, group="War room", rule="war-room")
        if not self.folder.exists():
            if seat.commands or seat == PLAYER:
                detail = "a war that the missions are part of"
                yield offer(
                    "table-theater-new", "Add a theater", detail=detail, form=self._ask_theater
                )
            return
        yield offer("table-theater", "Play the theater's turn", self._visit, "on the map")
        yield offer(
            "table-theater-auto", "Let the computer play the theater's turn", self._automatic
        )

    def _ask_theater(self, questions: Questions) -> Callable[[Outbox], None]:
        from ctov_tui.games.theater import theaters
        from ctov_tui.games.war_room import results
        from ctov_tui.theater.model.sides import Level, Side

        titles = {name: theaters.packaged(name).title for name in theaters.SCENARIOS}
        name = questions.pick("scenario", "Scenario", titles, "road-to-uralinsk", leads=True)
        scenario = theaters.packaged(name)
        sides = {Side.FIRST: scenario.first.name, Side.SECOND: scenario.second.name}
        side = questions.pick("side", "The team fights for", sides, Side.SECOND)
        enemy = questions.pick(
            "enemy", "The enemy plays", {each: each.value for each in Level}, Level.HARD
        )
        questions.note("Our own addition: the front will ask for missions, and feel their results.")

        def begin(_: Outbox) -> None:
            digest = blake2b(
                f"theater/{self._table.bookkeeping.seed}".encode(), digest_size=16
            ).digest()
            results.create_theater(self.folder, name, side, enemy, int.from_bytes(digest))
            text = f"The team joins a larger war, for {sides[side]}: {scenario.title}."
            self._table.announce(Event("TheaterAdded", text, Tone.HEADING))

        return begin

    def _visit(self, outbox: Outbox) -> None:
        self.deliver()
        outbox.reply = Reply("Theater", (), theater=self.folder)

    def _automatic(self, outbox: Outbox) -> None:
        from ctov_tui.games.war_room.automatic_turn import AutoTurn

        def look_again() -> None:
            self._table.version += 1

        outbox.reply = Reply(
            "The theater's turn",
            (),
            AutoTurn(self.folder, self._table.state, look_again),
            rule="war-room",
        )
