"""The stack of screens, and the keys that mean the same on all of them. It knows no terminal."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ctov_tui.kernel.desk import Desk, OfferDesk, Reply
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.prompts import Action, Command, Option
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.folders import THEATER
from ctov_tui.ui.keymap import BINDINGS, GROUPS, WHILE_TYPING, action_of
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.pages import commands
from ctov_tui.ui.pages.form import FormPage
from ctov_tui.ui.pages.job import JobPage
from ctov_tui.ui.pages.menu import MenuPage
from ctov_tui.ui.pages.page import Hints, Page, Picture
from ctov_tui.ui.pages.pause import PausePage
from ctov_tui.ui.pages.reader import SectionsPage, TextPage
from ctov_tui.ui.pages.start import StartPage
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.text import BLANK, Ink, fit, key_hints, prose

if TYPE_CHECKING:
    from ctov_tui.games.theater.session import TheaterSession
    from ctov_tui.table.session import AnySession
    from ctov_tui.ui.pages.game import GamePage

Drafts = dict[object, dict[str, str]]

LEAST_SIZE = (80, 24)
MOST_PAGES = 12
MOST_NOTICE_ROWS = 4


class Shell:
    def __init__(
        self,
        preferences: Preferences,
        lobby: Lobby | None = None,
        extras: Sequence[Offer[None]] = (),
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """A remote seat has no `lobby`: nothing of the host is open to it but `extras`."""
        self.preferences = preferences
        self.keymap = preferences.keymap
        self._seated: AnySession | None = None
        self._theater: TheaterSession | None = None
        """A campaign's own theater, while it is open on top of the campaign."""
        self._uncover: Callable[[], None] = lambda: None
        self.size = LEAST_SIZE
        self.drafts: Drafts = {}
        self.finished = False
        self.on_change: Callable[[], None] = lambda: None
        """Called when another seat has changed something."""
        self.bell_due = False
        self.lobby = lobby
        self._clock = clock
        self._local: list[OfferDesk[Preferences] | OfferDesk[None]] = [
            OfferDesk(preferences.offers, preferences),
            OfferDesk(lambda: extras, None),
        ]
        self._pages: list[Page] = [StartPage(self, lobby)] if lobby else []
        self._paused_pages: list[Page] = []
        self._notice = ""
        self._acting = self._disturbed = self._my_turn = False
        self._stop_listening: Callable[[], None] = lambda: None
        self._sit_if_opened()

    @property
    def session(self) -> "AnySession | None":
        """Whatever the keys act on. A campaign's pause covers its theater too."""
        return self._theater if self.over_campaign else self._seated

    @property
    def over_campaign(self) -> bool:
        return bool(self._theater and self._seated and not self._seated.seat_view().paused)

    def _main_page(self, session: "AnySession") -> Page:
        # Neither game is imported until it is played.
        if session.game == THEATER:
            from ctov_tui.ui.theater.screen import TheaterPage

            return TheaterPage(self, cast("TheaterSession", session), self._clock)
        from ctov_tui.ui.pages.play import PlayPage

        return PlayPage(self, session, self._clock)

    def sit(self, session: "AnySession", drafts: Drafts | None = None) -> None:
        self._seated, self.drafts = session, {} if drafts is None else drafts
        self.notify(session.missed_summary())
        self._pages = [self._main_page(session)]
        self._my_turn = session.seat_view().my_turn
        self._stop_listening = session.listen(self._table_changed)

    def _sit_if_opened(self) -> None:
        if self.lobby and (table := self.lobby.table) and self.session is None:
            from ctov_tui.games.either import console
            from ctov_tui.table.opening import opening_notice

            self.sit(console(table))
            self.notify(opening_notice(table))

    def _open_theater(self, campaign: "AnySession", folder: Path) -> None:
        from ctov_tui.games.theater.session import open_over

        theater = open_over(campaign, folder)
        pages, drafts, stop_listening = (
            self._pages,
            self.drafts,
            theater.listen(self._table_changed),
        )

        def uncover() -> None:
            self._close_pages()
            stop_listening()
            theater.close_table()
            self._theater, self._pages, self.drafts = None, pages, drafts
            campaign.refresh()

        self._theater, self._uncover, self.drafts = theater, uncover, {}
        self._pages = [self._main_page(theater)]

    def close_theater(self) -> None:
        if self._theater:
            self._uncover()

    def _close_pages(self) -> None:
        for page in self._pages[1:]:
            self.close(page)

    def leave(self) -> None:
        """Get up from the table, closing it if it was opened here."""
        self._stop_listening()
        self.close_theater()
        self._close_pages()
        self._stop_listening, self._seated, self.drafts = lambda: None, None, {}
        if self.lobby:
            if self.lobby.table:
                self.lobby.table.close()
            self.lobby.table, self._pages = None, [StartPage(self, self.lobby)]

    def _table_changed(self) -> None:
        # This runs within another seat's action, so it does nothing that could fail.
        if not self._acting:
            self._disturbed = True
            self.on_change()

    def _catch_up(self) -> None:
        if self.session:
            self.session.start_computer_turn()
            if self.game.outdated:
                self._close_pages()
                self._pages, self.drafts = [self._main_page(self.session)], {}
            was, self._my_turn = self._my_turn, self.session.seat_view().my_turn
            if self._disturbed:
                self._disturbed = False
                self.game.disturbed()
                self.bell_due |= bool(self.preferences.bell) and self._my_turn and not was

    @property
    def game(self) -> "GamePage":
        return cast("GamePage", self._pages[0])

    @property
    def _stack(self) -> list[Page]:
        """A pause has a stack of its own, so that what it covers is there afterwards."""
        if self.session is None or not self.session.seat_view().paused:
            self._paused_pages.clear()
            return self._pages
        if not self._paused_pages:
            self._paused_pages.append(PausePage(self))
        return self._paused_pages

    @property
    def page(self) -> Page:
        return self._stack[-1]

    def beneath(self, page: Page) -> list[Page]:
        return self._stack[: self._stack.index(page)]

    def open(self, page: Page) -> None:
        self._stack.append(page)
        for buried in self._stack[1:-MOST_PAGES]:
            self.close(buried)

    def close(self, page: Page) -> None:
        for stack in (self._pages, self._paused_pages):
            if page in stack[1:]:
                stack.remove(page)
                page.closed()

    def notify(self, text: str) -> None:
        self._notice = text

    def show(self, reply: Reply) -> None:
        if reply.theater and self._seated:
            self._open_theater(self._seated, Path(reply.theater))
            self.notify(" ".join(reply.lines))
            return
        if reply.job:
            self.open(JobPage(self, reply.title, reply.job, reply.rule))
            return
        self.open(
            TextPage(
                self,
                reply.title,
                lambda width: [r for t in ("", *reply.lines) for r in prose(t, width)],
            )
        )

    def submit(self, desk: Desk, command: Command, closing: Page | None = None) -> None:
        if self.session:
            self.game.mark_read()
        self._acting = True
        try:
            reply = desk.submit(command)
        finally:
            self._acting = False
        if closing:
            self.close(closing)
        if self.session and "value" not in command.values:
            self.game.acted()
        self._sit_if_opened()
        if reply and reply.notice:
            self.notify(self.keymap.notice_after(command.target, reply.notice))
        elif reply:
            self.show(reply)

    def offered(self) -> list[tuple[Desk, Action]]:
        desks = [*([self.session] if self.session else []), *self._local]
        return [(desk, action) for desk in desks for action in desk.actions()]

    def is_action(self, option: Option) -> bool:
        return any((each.id, each.label) == (option.id, option.label) for _, each in self.offered())

    def start(self, command: Command) -> None:
        """Do an action, or open its form."""
        for desk, action in self.offered():
            if action.id == command.target:
                if action.has_form:
                    self.open(FormPage(self, desk, command))
                else:
                    self.submit(desk, command)
                return
        raise Refusal("That is not possible now.")

    def command_of(self, key: str) -> str:
        typed = self.page.typing and len(key) == 1
        return WHILE_TYPING.get(key) or ("" if typed else self.keymap.commands.get(key, ""))

    def press(self, key: str) -> None:
        self._notice = ""
        self._catch_up()
        command = self.command_of(key)
        try:
            if command == "pause" and (len(key) > 1 or not key.isalnum()):
                self.run(command)
            elif self._too_small or WHILE_TYPING.get(key) == "quit":
                self.finished = command == "quit"
            elif key in WHILE_TYPING or not self.page.press(key):
                if key == "escape":
                    self.close(self.page)
                elif command:
                    self.run(command)
        except Refusal as refusal:
            self.notify(str(refusal))
        if self._seated:
            self._seated.heard()

    def paste(self, text: str) -> None:
        self._notice = ""
        if not self._too_small:
            self.page.paste(text)

    def run(self, command: str) -> None:
        if command == "quit" and self.over_campaign:
            self.close_theater()
        elif command == "quit":
            self.finished = True
        elif command in ("rules", "search"):
            from ctov_tui.ui.pages.rules import TopicPage, search_page

            searching = command == "search" or isinstance(self.page, TopicPage)
            self.open(search_page(self) if searching else TopicPage(self, self.page.rule))
        elif command == "commands":
            self.open(MenuPage.of(self, "Commands", partial(commands.everything, self)))
        elif self.session is None or self._seated is None:
            raise Refusal("Start or open a campaign first.")
        elif command == "pause":
            self._seated.pause()
        elif command in commands.SCREENS:
            self._open_screen(self.session, command)
        elif command in GROUPS:
            group = partial(commands.actions, self, GROUPS[command])
            if not group():
                raise Refusal("There is nothing of that kind for you to do now.")
            self.open(MenuPage.of(self, BINDINGS[command].label, group))
        else:
            target = action_of(command, {action.id for _, action in self.offered()})
            if not target:
                raise Refusal(BINDINGS[command].refusal)
            self.start(Command(target))

    def _open_screen(self, session: "AnySession", name: str) -> None:
        from ctov_tui.ui.pages.log import LogPage

        if isinstance(page := self.page, SectionsPage | TextPage):
            self.close(page)
        if name == "log":
            self.open(LogPage(self, session))
        else:
            self.open(self.game.reading(name))

    def standard_hints(self) -> Hints:
        if self.page.typing:
            return [("F1", "Rules"), *([("^P", "Pause")] if self.session else [])]
        return self.keymap.hints("rules", *(["pause"] if self.session else []))

    @property
    def _too_small(self) -> bool:
        return self.size[0] < LEAST_SIZE[0] or self.size[1] < LEAST_SIZE[1]

    def draw(self) -> Picture:
        self._catch_up()
        width, height = self.size
        if self._too_small:
            plain = "run ctov --plain" if self.lobby else "log in with ssh -T"
            text = "This window is {}x{}. Make it {}x{} or more, or press {} and " + f"{plain}."
            picture = Picture(
                prose(
                    text.format(*self.size, *LEAST_SIZE, self.keymap.shown("quit")), max(8, width)
                )
            )
            foot = []
        else:
            picture = self.page.draw(width, height - 1)
            notice = (
                prose(self._notice, width, Ink.NOTICE)[:MOST_NOTICE_ROWS] if self._notice else []
            )
            foot = notice or [key_hints(self.page.hints(), width)]
        body = [*picture.lines, *[BLANK] * height][: height - len(foot)]
        cursor = picture.cursor if picture.cursor and picture.cursor[1] < len(body) else None
        return Picture([fit(row, width) for row in body + foot], cursor)
