"""One seat's connection to a table. A front end reads and acts only through this."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from attrs import evolve, frozen

from ctov_tui.kernel.desk import FormFiller, OfferDesk, Reply, ReplyHolder
from ctov_tui.kernel.engine import STALE
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Form
from ctov_tui.kernel.offers import Offer, find_offer
from ctov_tui.kernel.pages import Section
from ctov_tui.kernel.prompts import Action, Command, Option, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import ANY_PLAYER, COMMANDER, Role, Seat
from ctov_tui.kernel.words import count
from ctov_tui.storage.files import FileError
from ctov_tui.table.dice import groups_to_type, typed_groups
from ctov_tui.table.finding import FIND, LOG, STORY, found_in_log, log_from, story_ending_at
from ctov_tui.table.log import Line
from ctov_tui.table.offers import PREFIX, table_offers
from ctov_tui.table.table import Table

State = TypeVar("State")
View = TypeVar("View")

FACES = "faces"
"""The id of the option that answers a roll, and the name of its value: the typed faces."""


@frozen
class Attendance:
    """Who is at a shared table, by name."""

    here: tuple[str, ...]
    away: tuple[str, ...]
    awaited: tuple[str, ...]
    silent: tuple[str, ...] = ()
    """Those who are still logged in, but whose link does not answer. They are not in `here`."""


@frozen
class SeatView(Generic[View]):
    """Everything that a seat sees at one moment."""

    view: View
    prompts: tuple[Prompt, ...]
    paused: bool
    may_resume: bool
    typed_dice: bool
    attendance: Attendance | None
    my_turn: bool


class Session(Generic[State, View]):
    def __init__(self, table: Table[State, View], seat: Seat = COMMANDER) -> None:
        self._table = table
        self._seat = seat
        self.commands_sent = 0
        """How many commands it has sent, for rate limiting."""
        self.missed = range(0)
        """The serials of the entries that came while this seat was away."""
        self._recap: Sequence[str] = ()
        self._irreversible = ""
        self._closed = False
        self._last_active = table.bookkeeping.serial
        self._seat_view: tuple[int, SeatView[View]] | None = None
        self._page: tuple[int, str, tuple[Section, ...]] | None = None
        self._reply_holder = ReplyHolder()
        self._table_desk = OfferDesk(self._table_offers, self._reply_holder)
        self.own_offers: Callable[[], Iterable[Offer[ReplyHolder]]] = tuple
        """Returns actions that only this session has. Their ids must begin with "table-"."""
        self._console_seats: tuple[Seat, ...] = ()
        self._leave_console: Callable[[], None] | None = None

    def _table_offers(self) -> Iterable[Offer[ReplyHolder]]:
        at_console = self._leave_console is not None
        yield from table_offers(self._table, self.seat, self._irreversible, at_console=at_console)
        yield from self.own_offers()

    @property
    def hosted(self) -> bool:
        return self._table.directions is not None

    @property
    def seats_held(self) -> tuple[Seat, ...]:
        return (self.seat,)

    def sit_at_console(self) -> None:
        """The console's seats can change during play, so they are noted after every change."""
        self._leave_console = self._table.listen(self._note_console_seats)
        self._note_console_seats()

    def _note_console_seats(self) -> None:
        table, held = self._table, self.seats_held
        table.console_seats = held if self.hosted else ()
        for seat in self._console_seats:
            if seat not in held and table.connected.get(seat.id) is seat:
                del table.connected[seat.id]
        if held != self._console_seats:
            self._console_seats = held
            table.connected.update({seat.id: seat for seat in held})

    @property
    def seat(self) -> Seat:
        return self._seat

    @property
    def viewer(self) -> Seat:
        """The seat whose secrets the screen may show."""
        return self.seat

    @property
    def game(self) -> str:
        return self._table.game

    @property
    def next_player(self) -> str:
        """Who must be handed this screen before play goes on. Empty if nobody."""
        return ""

    def take_over(self) -> None:
        """Confirm that the next player has the screen."""

    def start_computer_turn(self, *, wait: bool = False) -> None:
        """In a game that has one. Without `wait`, it goes on in the background."""

    def retry(self) -> None:
        """Let the computer try again after a move of its own was refused."""

    def refresh(self) -> None:
        """Update every screen, since something outside the game's state has changed."""
        self._table.changed()

    def on_theater_opened(self, theater: Table[Any, Any]) -> None:
        """Tell the campaign that this screen has opened its theater."""
        self._table.on_theater_opened(theater)

    def arrive(self) -> None:
        """Take the seat. If the advisor was answering for it, that stops."""
        table, id = self._table, self.seat.id
        seen = table.bookkeeping.seen.get(id, table.bookkeeping.serial)
        self.missed = range(seen + 1, table.bookkeeping.serial + 1)
        self.recall(afresh=id not in table.visitors)
        table.visitors.add(id)
        table.connected[id] = self.seat
        advised = tuple(each for each in table.bookkeeping.advised if each != id)
        table.bookkeeping = evolve(table.bookkeeping, advised=advised)
        table.changed()

    def recall(self, *, afresh: bool) -> None:
        """Make the recap. A seat that only lost its link is told only what it missed."""
        missed = self._table.archive.lines(self.viewer, self.missed.start) if self.missed else ()
        self._recap = self._table.recap([line.event for line in missed], afresh)

    def heard(self) -> None:
        """Note that a key has arrived, which shows that the link was up until now."""
        self._last_active = self._table.bookkeeping.serial

    def set_silent(self, silent: bool) -> None:
        """Tell the table that this seat's link has stopped answering, or answers again."""
        if silent:
            self._table.silent.add(self.seat.id)
        else:
            self._table.silent.discard(self.seat.id)
        self._table.changed()

    def close(self) -> None:
        if self._closed:
            return
        table, self._closed = self._table, True
        if self._leave_console:
            self._leave_console()
        for seat in self._console_seats:
            table.connected.pop(seat.id, None)
        table.silent.discard(self.seat.id)
        table.connected.pop(self.seat.id, None)
        seen = table.bookkeeping.seen | {self.seat.id: self._last_active}
        table.bookkeeping = evolve(table.bookkeeping, seen=seen)
        table.changed()

    @property
    def welcome(self) -> str:
        """What to tell a seat that has just come back to the game. It may be nothing."""
        return f"Previously: {' '.join(self._recap)}" if self._recap else self.missed_summary()

    def missed_summary(self) -> str:
        """A summary of the log since this seat's last key, when its link may have dropped."""
        events = [line.event for line in self.log() if line.serial in self.missed]
        if not events:
            return ""
        missed = f"You may have missed {count(len(events), 'log entry', 'log entries')}"
        headings = [each.text.rstrip(".") for each in events if each.tone is Tone.HEADING]
        if latest := list(dict.fromkeys(headings))[-4:]:
            return f"{missed}: {', '.join(latest)}."
        return f"{missed}."

    def _count_command(self) -> None:
        if self._closed:
            raise Refusal("This seat is closed.")
        self.commands_sent += 1

    def seat_view(self) -> SeatView[View]:
        table = self._table
        if self._seat_view is None or self._seat_view[0] != table.version:
            awaited = table.engine.awaited(table.state)
            prompts = self._prompts()
            seat_view = SeatView(
                table.engine.view(table.state, self.viewer),
                prompts,
                table.bookkeeping.paused,
                self._may_resume,
                table.bookkeeping.typed_dice,
                self._attendance(awaited),
                any(each.seat == self.seat.id and not each.optional for each in prompts),
            )
            self._seat_view = (table.version, seat_view)
        return self._seat_view[1]

    def _prompts(self) -> tuple[Prompt, ...]:
        """The seat's prompts. Their ids include the count of rewinds, so none is ever reused."""
        table, seat = self._table, self.seat
        prompts = [
            evolve(
                prompt,
                id=f"{table.bookkeeping.rewinds}:{prompt.id}",
                dice=groups_to_type(table.bookkeeping, prompt),
            )
            for prompt in table.engine.prompts(table.state, seat)
            if not prompt.dice or seat.commands or typed_groups(table.bookkeeping, prompt)
        ]
        return tuple(sorted(prompts, key=lambda each: (each.seat != seat.id, each.optional)))

    def _attendance(self, awaited: tuple[str, ...]) -> Attendance | None:
        table = self._table
        seats = table.everyone()
        if len(seats) == 1 or self.seat not in seats:
            return None
        people = (seat for seat in seats if seat not in table.computer_seats(table.state))
        away = [s for s in people if s.id not in table.connected and s.role is not Role.SPECTATOR]
        present = [seat for seat in seats if seat.id in table.connected]
        return Attendance(
            tuple(seat.name for seat in present if seat.id not in table.silent),
            tuple(seat.name for seat in away),
            tuple(dict.fromkeys(map(self.name_of, awaited))),
            tuple(seat.name for seat in present if seat.id in table.silent),
        )

    def roll_call(self) -> Reply:
        """A list of every seat, and whether its holder is connected."""
        table, awaited = self._table, self._table.engine.awaited(self._table.state)
        lines = []
        for seat in table.everyone():
            facts = [seat.role.value, "here" if seat.id in table.connected else "away"]
            if seat.id in table.silent:
                facts.append("their link is silent")
            if seat.id in table.bookkeeping.advised:
                facts.append("the advisor is answering")
            if seat.id in awaited:
                facts.append("the table is waiting for them")
            lines.append(f"{seat.name}: {', '.join(facts)}")
        return Reply("Who is here", tuple(lines))

    def name_of(self, seat_id: str) -> str:
        """The name of whoever answers for a seat. For a revoked seat, that is the Commander."""
        table = self._table
        seats = (*table.seats(), *table.computer_seats(table.state), self.seat)
        anyone = "any player" if seat_id == ANY_PLAYER else COMMANDER.name
        return next((seat.name for seat in seats if seat.id == seat_id), anyone)

    @property
    def _may_resume(self) -> bool:
        table = self._table
        absent = COMMANDER.id not in table.connected or COMMANDER in table.computer_seats(
            table.state
        )
        return self.seat.commands or absent

    def advice(self, prompt: Prompt) -> Option | None:
        return self._table.advise(self.seat_view().view, prompt)

    def log(self) -> Sequence[Line]:
        return self._table.log(self.viewer)

    def page(self, name: str) -> tuple[Section, ...]:
        table = self._table
        if self._page is None or self._page[:2] != (table.version, name):
            self._page = (table.version, name, self._new_page(name))
        return self._page[2]

    def _new_page(self, name: str) -> tuple[Section, ...]:
        table, seat = self._table, self.viewer
        kind, _, rest = name.partition("/")
        if kind == FIND:
            return (*table.find(seat, rest), *found_in_log(table.archive.lines(seat), rest))
        if kind == LOG:
            return log_from(table.archive.lines(seat), rest)
        if kind == STORY:
            return story_ending_at(table.archive.lines(seat), int(rest))
        return table.engine.page(table.state, seat, name)

    def actions(self) -> list[Action]:
        return [
            *self._table.engine.actions(self._table.state, self.seat),
            *self._table_desk.actions(),
        ]

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        return self._table.listen(listener)

    def form(self, command: Command) -> Form:
        return self.open_form(command)(command.values)

    def open_form(self, command: Command) -> FormFiller:
        if _is_for_the_table(command):
            return self._table_desk.open_form(command)
        engine, state, seat = self._table.engine, self._table.state, self.seat
        command = self._without_rewind_count(command)
        return lambda values: engine.form(state, seat, evolve(command, values=values))

    def would_spend(self, command: Command) -> bool:
        """Whether the command would use up points, Morale or gear. It is not carried out."""
        if _is_for_the_table(command) or command.target == FACES:
            return False
        engine, state = self._table.engine, self._table.state
        applied = engine.apply(state, self.seat, self._without_rewind_count(command))
        return engine.spends(state, applied.state)

    def submit(self, command: Command) -> Reply | None:
        try:
            self._count_command()
            return self._submit(command)
        finally:
            self.heard()

    def _submit(self, command: Command) -> Reply | None:
        table = self._table
        if _is_for_the_table(command):
            return self._take_table_action(command)
        if command.prompt and command.target == FACES:
            prompt = next((p for p in self.seat_view().prompts if p.id == command.prompt), None)
            if prompt is None or not prompt.dice:
                raise Refusal(STALE)
            # The seat may have been shown only some of the roll's dice.
            id = self._without_rewind_count(command).prompt
            whole = next(p for p in table.engine.prompts(table.state, self.seat) if p.id == id)
            table.roll(self.seat, whole, command.values.get(FACES, ""))
        else:
            table.play(self.seat, self._without_rewind_count(command))
        self._irreversible = ""
        return None

    def _take_table_action(self, command: Command) -> Reply | None:
        """Take one of `table_offers`, which the table handles without the engine."""
        history = self._table.history
        steps = list(history.steps)
        offer = find_offer(self._table_desk.offers(), command.target)
        self._reply_holder.reply = None
        try:
            offer.take(self._reply_holder, command.values)
        except FileError as error:
            # A remote seat must not learn the host's paths.
            raise Refusal(f"Not done: {error.path.name}: {error.problems[0]}") from None
        reply = self._last_reply()
        if not (reply and reply.page):
            self._irreversible = offer.label if history.steps == steps else ""
        return reply

    def _last_reply(self) -> Reply | None:
        return self._reply_holder.reply

    def _without_rewind_count(self, command: Command) -> Command:
        """The command with the engine's own prompt id. Refuses one from before a rewind."""
        if not command.prompt:
            return command
        rewinds, _, id = command.prompt.partition(":")
        if rewinds != str(self._table.bookkeeping.rewinds) or not id:
            raise Refusal(STALE)
        return evolve(command, prompt=id)

    def pause(self) -> None:
        self._count_command()
        self._table.set_paused(True)

    def resume(self) -> None:
        self._count_command()
        if not self._may_resume:
            raise Refusal("The Commander resumes the game, once everyone is ready.")
        self._table.set_paused(False)
        self._table.resume_computer_seats()


def _is_for_the_table(command: Command) -> bool:
    return not command.prompt and command.target.startswith(PREFIX)


AnySession = Session[Any, Any]
