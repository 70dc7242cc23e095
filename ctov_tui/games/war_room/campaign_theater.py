"""The theater's hooks and commands in a campaign. One with no theater imports none of the war."""

import contextlib
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.front import NO_FRONT, Front
from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role, Seat
from ctov_tui.storage.files import FileError
from ctov_tui.storage.folders import THEATER_FOLDER
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.table import AnyTable, Table

if TYPE_CHECKING:
    from ctov_tui.games.war_room.theater_link import TheaterLink


class CampaignTheater:
    def __init__(self, table: Table[Campaign, FireteamView]) -> None:
        self._table = table
        self.folder = table.save.folder / THEATER_FOLDER
        self._delivering = False
        table.listen(self.deliver)
        table.on_theater_opened = self._attend

    @cached_property
    def _link(self) -> "TheaterLink":
        # Imported on first use, since it loads the whole wargame and would slow every start.
        from ctov_tui.games.war_room.theater_link import TheaterLink

        return TheaterLink(self._table, self.folder)

    def front(self, state: Campaign) -> Front:
        return self._link.front(state) if self.folder.exists() else NO_FRONT

    def deliver(self, opened: AnyTable | None = None) -> None:
        """Pass on any result that the theater has not had. A failure is retried later."""
        state = self._table.state
        idle = state.mission is None and not self._delivering and not self._table.save.read_only
        if not idle or not state.history or not self.folder.exists():
            return
        self._delivering = True
        try:
            with contextlib.suppress(FileError, Busy, Refusal):
                if events := self._link.deliver(opened):
                    self._table.announce(*events)
        finally:
            self._delivering = False

    def _attend(self, theater: AnyTable) -> None:
        """While the map is open, try after each change: the computer may move first in a turn."""
        theater.listen(partial(self.deliver, theater))

    def offers(self, seat: Seat) -> Iterator[Offer[ReplyHolder]]:
        state = self._table.state
        offer = partial(Offer, group="War room", rule="war-room")
        if has_theater := self.folder.exists():
            yield offer("table-war-map", "See the war's map", self._look)
        in_charge = seat.commands or (state.solo and seat.role is Role.SOLDIER)
        if not in_charge or state.mission is not None or self._table.save.read_only:
            return
        if not has_theater:
            if seat.commands or seat.id == PLAYER.id:
                detail = "a war that the missions are part of"
                yield offer(
                    "table-theater-new", "Add a theater", detail=detail, form=self._ask_theater
                )
            return
        yield offer("table-theater", "Play the theater's turn", self._visit, "on the map")
        yield offer(
            "table-theater-auto", "Let the computer play the theater's turn", self._automatic
        )
        label = "Switch the war's turn after each mission on or off"
        yield offer("table-theater-pace", label, lambda _: self._link.switch_following())

    def _ask_theater(self, questions: Questions) -> Callable[[ReplyHolder], None]:
        # A method of its own, so that merely offering it does not import the link.
        return self._link.ask_new_theater(questions)

    def _visit(self, reply_holder: ReplyHolder) -> None:
        self.deliver()
        reply_holder.reply = Reply("Theater", (), theater=self.folder)

    def _automatic(self, reply_holder: ReplyHolder) -> None:
        self.deliver()
        self._link.play_turn()

    def _look(self, reply_holder: ReplyHolder) -> None:
        if not self._link.is_readable():
            raise Refusal('The theater cannot be read. "ctov check" says why.')
        reply_holder.reply = Reply("The war", (), war_map=self.folder)


def add_usual_theater(table: Table[Campaign, FireteamView]) -> None:
    from ctov_tui.games.war_room.theater_link import TheaterLink

    TheaterLink(table, table.save.folder / THEATER_FOLDER).begin()
