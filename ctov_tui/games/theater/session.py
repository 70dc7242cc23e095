"""One screen's session at a theater: for a side, a spectator, or two players who share it."""

from pathlib import Path

from attrs import evolve

from ctov_tui.advisor.theater import decide
from ctov_tui.games.theater import theaters
from ctov_tui.kernel.desk import FormFiller, Reply
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role, Seat
from ctov_tui.kernel.words import listing
from ctov_tui.storage.files import FileError
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.opening import Damaged
from ctov_tui.table.session import AnySession, Session
from ctov_tui.theater.battles.odds import estimate
from ctov_tui.theater.model.sides import SIDES, Level, Side
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.views.view import TheaterView, destinations

ONLOOKER = Seat("(both sides)", Role.SPECTATOR, "Both sides")
WATCHING_HOST = Seat("(host)", Role.SPECTATOR, "Host")


class TheaterSession(Session[Theater, TheaterView]):
    def __init__(self, table: theaters.TheaterTable, seat: Seat | None = None) -> None:
        """With no `seat` it is the console, which plays every side that the computer does not."""
        self._theater = table
        self._holder: Side | None = None
        """When two players share the screen, the side whose player has it now."""
        self._is_console = seat is None
        super().__init__(table, seat or ONLOOKER)
        if seat is None:
            self.sit_at_console()
        table.play_automatic_steps()

    @property
    def hot_seat(self) -> bool:
        return self._is_console and len(self._theater.console_sides()) > 1

    @property
    def seats_held(self) -> tuple[Seat, ...]:
        if not self.hosted:
            return ()
        return tuple(map(self._seat_for, self._theater.console_sides())) or (WATCHING_HOST,)

    def _seat_for(self, side: Side) -> Seat:
        seat = self._theater.side_seat(side)
        return evolve(seat, name=f"Host ({seat.name})") if self.hosted else seat

    @property
    def _awaited(self) -> list[Side]:
        if self._table.state.phase is Phase.INITIATIVE:
            return theaters.people(self._table.state)  # Either may type in the roll.
        awaited = self._table.engine.awaited(self._table.state)
        return [side for side in SIDES if side in awaited]

    @property
    def _in_the_open(self) -> bool:
        """Battles are fought face up, so two players at one screen both watch them."""
        return self._table.state.phase in (Phase.BATTLES, Phase.INITIATIVE)

    @property
    def seat(self) -> Seat:
        if not self._is_console:
            return self._seat
        sides = self._theater.console_sides()
        if len(sides) == 1:
            return self._seat_for(sides[0])
        if not sides:
            return WATCHING_HOST if self.hosted else ONLOOKER
        side = next(iter(self._awaited), None) if self._in_the_open else self._holder
        return self._seat_for(side) if side else ONLOOKER

    @property
    def viewer(self) -> Seat:
        return ONLOOKER if self.hot_seat and self._in_the_open else self.seat

    @property
    def next_player(self) -> str:
        """The side that the shared screen must be handed to; empty if there is no hand-over."""
        if not self.hot_seat or self._holder or self._in_the_open:
            return ""
        return next(map(self.name_of, self._awaited), "")

    def take_over(self) -> None:
        if self.next_player:
            self._holder = self._awaited[0]
            self._table.changed()

    def _submit(self, command: Command) -> Reply | None:
        reply = super()._submit(command)
        if self._holder and (self._in_the_open or self._holder not in self._awaited):
            self._holder = None
            self._table.changed()
        return reply

    def name_of(self, seat_id: str) -> str:
        names = self._table.state.terms.names
        return names[Side(seat_id)] if seat_id in names else super().name_of(seat_id)

    @property
    def thinking(self) -> bool:
        """Whether only the computer has something to answer."""
        awaited, computer = self._awaited, self._table.state.computer
        return bool(awaited) and all(side in computer for side in awaited)

    def waiting(self) -> str:
        """What a seat with nothing to answer is told."""
        if trouble := self._theater.opponent.last_refusal:
            return f"The computer cannot move. {trouble} Any key tries again"
        names = listing(map(self.name_of, self._awaited))
        if self.thinking:
            return f"{names} (the computer) is thinking"
        if self._is_console and not self.hosted and not self.hot_seat:
            return f"Waiting for {names}. Host this table to let them in"
        return f"Waiting for {names}"

    def proposal(self, prompt: Prompt) -> Command:
        """What the computer would do in this side's place, with its form filled in."""
        return decide(self.seat_view().view, prompt, Level.HARD)

    def start_computer_turn(self, *, wait: bool = False) -> None:
        self._theater.opponent.wake(wait=wait)

    def retry(self) -> None:
        self._theater.opponent.last_refusal = ""

    def open_form(self, command: Command) -> FormFiller:
        fill, view = super().open_form(command), self.seat_view().view
        return lambda values: _with_odds(fill(values), view)

    def close_table(self) -> None:
        self._table.close()


def _with_odds(form: Form, view: TheaterView) -> Form:
    """The form, with the odds added if it orders an attack."""
    values = {field.id: field.value for field in form.fields}
    if "way" not in values or view.phase is not Phase.MOVEMENT:
        return form
    block = view.block(values["block"])
    moves = destinations(view, block).get(values["to"], ())
    odds = (estimate(view, m.to, (block, m)) for m in moves if m.way == values["way"])
    return evolve(form, notes=(*form.notes, *(f"Odds: {each}." for each in odds if each)))


def open_over(campaign: AnySession, folder: Path) -> TheaterSession:
    """Open a campaign's theater. Refusals give no full path, since the player may be remote."""
    try:
        table = theaters.resume(folder)
    except Busy:
        raise Refusal("The theater is open on another screen. Close it there first.") from None
    except (Damaged, FileError):
        raise Refusal(
            f'The theater cannot be opened. "ctov check" on the folder {folder.name}, inside the '
            "campaign's, says why."
        ) from None
    table.opponent.is_paused = lambda: campaign.seat_view().paused
    table.bookkeeping = evolve(table.bookkeeping, paused=False)
    campaign.on_theater_opened(table)
    try:
        return TheaterSession(table)
    except Refusal:
        table.close()
        raise
