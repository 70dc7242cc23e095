"""Which screens are open: they follow the table, and the commands that the user gives."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from ctov_tui.kernel.desk import Desk, Reply
from ctov_tui.kernel.forms import Choice
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.folders import THEATER
from ctov_tui.table.finding import FIND, LOG
from ctov_tui.ui.double_tap import DoubleTap
from ctov_tui.ui.filling import Filling
from ctov_tui.ui.screens.base import CtovScreen
from ctov_tui.ui.screens.game import GameScreen
from ctov_tui.ui.screens.pause import PauseScreen
from ctov_tui.ui.screens.reader import JobScreen, LogScreen, TextScreen
from ctov_tui.ui.screens.start import StartScreen
from ctov_tui.ui.screens.too_small import TooSmallScreen, is_too_small
from ctov_tui.ui.sitting import Sitting
from ctov_tui.ui.wording import narration

if TYPE_CHECKING:
    from ctov_tui.games.theater.session import TheaterSession
    from ctov_tui.table.session import AnySession
    from ctov_tui.ui.app import CtovApp

Kind = TypeVar("Kind", bound=CtovScreen)

MOST_SCREENS = 12


class Navigator:
    """From the bottom, the stack holds the start screen or a game, a campaign's theater, the
    safety pause, and a note that the window is too small. Other screens open over any of these.
    """

    def __init__(self, app: "CtovApp", sitting: Sitting) -> None:
        self.double_tap = DoubleTap()
        self._app = app
        self._sitting = sitting
        self._my_turn = True
        self._last_serial = 0
        self._refusal = ""

    @property
    def screens(self) -> list[CtovScreen]:
        return [each for each in self._app.screen_stack if isinstance(each, CtovScreen)]

    def _find(self, kind: type[Kind]) -> Kind | None:
        return next((each for each in reversed(self.screens) if isinstance(each, kind)), None)

    @property
    def game(self) -> GameScreen | None:
        """The main screen of the game that the keys act on."""
        session = self._sitting.session
        games = (each for each in self.screens if isinstance(each, GameScreen))
        return next((each for each in games if each.session is session), None)

    def follow(self) -> None:
        """Open and close screens to suit the table, and bring those on show up to date."""
        sitting = self._sitting
        if sitting.session:
            sitting.session.start_computer_turn()
        small = is_too_small(self._app.size)
        if not (small and self._find(TooSmallScreen)):
            self._close_from(self._find(TooSmallScreen))
            if not sitting.paused:
                self._close_from(self._find(PauseScreen))
            if not self._find(PauseScreen):
                self._follow_games()
                if sitting.seated and sitting.paused:
                    self._app.push_screen(PauseScreen(sitting.seated))
            if small:
                self._app.push_screen(TooSmallScreen())
        self._show()

    def _show(self) -> None:
        """The top screen, and those that can be seen through it."""
        covered = 0
        for screen in reversed(self.screens):
            screen.covered_rows = covered
            screen.show()
            if screen.band_rows is None:
                return
            covered = max(covered, screen.band_rows)

    def _follow_games(self) -> None:
        """The stack's game screens come to match the sessions that are open."""
        sitting = self._sitting
        sessions = [each for each in (sitting.seated, sitting.theater) if each]
        for screen in self.screens:
            if isinstance(screen, GameScreen) and screen.session not in sessions:
                self._close_from(screen)
                screen.discard()
            elif isinstance(screen, GameScreen) and screen.outdated:
                self._close_from(screen)
                sitting.drafts.clear()
        if sessions:
            self._close_from(self._find(StartScreen))
        elif sitting.lobby and not self.screens:
            self._app.push_screen(StartScreen(sitting.lobby))
        shown = [each.session for each in self.screens if isinstance(each, GameScreen)]
        for session in sessions:
            if session not in shown:
                self._app.push_screen(self._first_screen(session))
        # While something is open over it, a game's screen is only a backdrop and can wait.
        top = self._app.screen
        if isinstance(top, GameScreen) and (wanted := top.successor()) is not top:
            self._app.switch_screen(wanted)

    def _first_screen(self, session: "AnySession") -> GameScreen:
        # Neither game is imported until it is played.
        if session.game == THEATER:
            from ctov_tui.ui.screens.theater import TheaterScreen

            return TheaterScreen(cast("TheaterSession", session))
        from ctov_tui.ui.screens.activities import ActivityScreens

        return ActivityScreens(self._app, session).current()

    def _close_from(self, screen: CtovScreen | None) -> None:
        """Close a screen and all that are over it."""
        while screen in self._app.screen_stack:
            self._app.pop_screen()

    def follow_other_seat(self) -> None:
        """Somebody else has changed the table."""
        sitting, was_my_turn, heard = self._sitting, self._my_turn, self._last_serial
        self.note_turn()
        turn_has_come = self._my_turn and not was_my_turn
        if sitting.notice == self._refusal:
            sitting.notify("")  # It was about the table as it stood before.
        if sitting.session and not sitting.paused and not self._game_is_in_sight:
            news = [each.event for each in sitting.session.log() if each.serial > heard]
            said = [narration.wording(each) for each in news if each.kind in narration.TALK_KINDS]
            if told := [*said[-1:], *(["It is your turn."] if turn_has_come else [])]:
                sitting.notify("  ".join(told))
        self.follow()
        if sitting.preferences.bell and turn_has_come:
            self._app.bell()

    @property
    def _game_is_in_sight(self) -> bool:
        opaque = [screen for screen in self.screens if screen.band_rows is None]
        return bool(opaque) and isinstance(opaque[-1], GameScreen | LogScreen)

    def note_turn(self) -> None:
        """Note how the table stands, so that only what changes from here is announced."""
        session = self._sitting.session
        self._my_turn = session is not None and session.seat_view().my_turn
        self._last_serial = log[-1].serial if session and (log := session.log()) else 0

    @contextmanager
    def explaining_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._refusal = str(refusal)
            self._sitting.notify(self._refusal)

    def open(self, screen: CtovScreen) -> None:
        if len(self.screens) >= MOST_SCREENS and not self._sitting.paused:
            raise Refusal("Too many screens are open. Escape closes this one.")
        self._app.push_screen(screen)

    def open_page(self, name: str, *, in_place: bool = False) -> None:
        """With `in_place`, it replaces any page that is being read. So does more of the log."""
        if game := self.game:
            top = self.screens[-1]
            reads_on = name.startswith(f"{LOG}/") and top.shows_the_log
            if reads_on or (in_place and top.is_for_reading):
                self._app.pop_screen()
            self.open(game.page(name))

    def start(self, command: Command) -> None:
        """Do an action, or open its form."""
        for desk, action in self._sitting.offered():
            if action.id == command.target:
                if action.has_form:
                    self.open_form(desk, command)
                else:
                    self.submit(desk, command)
                return
        raise Refusal("That is not possible now.")

    def open_form(
        self,
        desk: Desk,
        command: Command,
        prompt_id: Callable[[], str] = str,
        when_done: Callable[[], None] = lambda: None,
    ) -> None:
        # Textual's `TextArea` takes 25 ms to import, and the first screen does not need it.
        from ctov_tui.ui.screens.form import FormScreen
        from ctov_tui.ui.screens.soldier import SoldierScreen

        top = self._app.screen
        if isinstance(top, FormScreen) and top.filling.target == command.target:
            raise Refusal("That is open already. Enter confirms it, and Escape goes back.")
        filling = Filling(desk, command, self._sitting.drafts, prompt_id)
        if filling.form.spot and self.game:
            from ctov_tui.ui.screens.square_picker import SquarePickerScreen  # It imports the game.

            self.open(SquarePickerScreen(self.game.session, filling, when_done))
            return
        kind = SoldierScreen if filling.form.steps else FormScreen
        self.open(kind(filling, when_done))

    def list_choices(
        self, title: str, choices: Sequence[Choice], current: str, choose: Callable[[str], None]
    ) -> None:
        from ctov_tui.ui.screens.palette import Palette, choices_provider  # It is slow to import.

        start = [each.value for each in choices].index(current)
        self.open(Palette(title, choices_provider(choices, choose), start))

    def submit(self, desk: Desk, command: Command, closing: CtovScreen | None = None) -> None:
        sitting, game = self._sitting, self.game
        if game and desk is game.session:
            self._refuse_a_double_tap(game.session, command)
            game.before_command(command)
        reply = sitting.submit(desk, command)
        self._close_from(closing)
        if game:
            game.after_command(command)
            if reply and game.outdated:
                self.follow()  # Otherwise the reply would be closed together with that screen.
        if reply and reply.notice:
            sitting.notify(sitting.preferences.keymap.notice_after(command.target, reply.notice))
        elif reply:
            self.show_reply(reply)

    def _refuse_a_double_tap(self, session: "AnySession", command: Command) -> None:
        if self.double_tap.suspected and session.would_spend(command):
            raise Refusal("That looked like a double tap, so nothing was spent. Press it again.")

    def show_reply(self, reply: Reply) -> None:
        if reply.theater and self._sitting.seated:
            self._sitting.open_theater(Path(reply.theater))
            self._sitting.notify(" ".join(reply.lines))
        elif reply.war_map:
            from ctov_tui.ui.screens.war_map import WarMapScreen  # It loads the whole wargame.

            self._app.push_screen(WarMapScreen(Path(reply.war_map)))
        elif reply.page:
            self.open_page(reply.page, in_place=not reply.page.startswith(FIND))
        elif reply.job:
            self._app.push_screen(JobScreen(reply.title, reply.job, reply.rule))
        else:
            self._app.push_screen(TextScreen.of(reply.title, reply.lines))
