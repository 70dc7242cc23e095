"""Running the full screen on this terminal, or plain mode if it cannot show one."""

import asyncio
import contextlib
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from ctov_tui.cli import Failure
from ctov_tui.cli.garbage import resume_collection
from ctov_tui.cli.opening import sit_down
from ctov_tui.cli.output import complain, say, write
from ctov_tui.cli.signals import on_signals
from ctov_tui.console import private_socket
from ctov_tui.console.open_table import OpenTable
from ctov_tui.console.typed_lines import next_line
from ctov_tui.console.wishes import Wishes
from ctov_tui.storage.home import Home
from ctov_tui.table.session import AnySession
from ctov_tui.table.table import AnyTable
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.sitting import Sitting
from ctov_tui.wire.abilities import detect, own_environment


def show(arguments: Namespace, begin: Callable[[Lobby], None] = lambda lobby: None) -> None:
    """Run the front end. `begin` may open a game; it is called once the settings have loaded."""
    flags, home, environment = vars(arguments), Home.find(), own_environment()
    on_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    plain = flags.get("plain") or not detect(environment).full_screen or not on_terminal
    wishes = Wishes(
        environment, plain, flags.get("ascii", False), flags.get("theme"), flags.get("baud")
    )
    preferences, lobby = wishes.preferences(home), Lobby(home)
    lobby.can_visit = private_socket.is_listening
    begin(lobby)
    if not lobby.occupied:
        asyncio.run(_Console(lobby, wishes, preferences).run(flags.get("renderer", "lean")))
    if (folder := lobby.occupied) and not _visit(folder, wishes, solo=flags.get("solo", False)):
        show(arguments, lambda lobby: sit_down(lobby, str(folder), solo=flags.get("solo", False)))


def _write_plain(wishes: Wishes, text: str) -> None:
    write(text, encoding="ascii" if wishes.ascii else "")


def _visit(folder: Path, wishes: Wishes, *, solo: bool) -> bool:
    """Sit down at a table that is open elsewhere. False if that process has let it go instead."""
    from ctov_tui.console.visiting import visit  # Cannot be imported on Windows.

    try:
        ending = asyncio.run(visit(folder, wishes, partial(_write_plain, wishes)))
    except TimeoutError:
        advice = 'If it was suspended, resume it with "fg", or end it.'
        raise Failure(f"{folder} is open in a process that does not answer. {advice}") from None
    if ending is None:
        return False
    if ending.status:
        raise Failure(ending.farewell)
    with contextlib.suppress(OSError):
        if solo:
            complain("--solo was not used: the table was already being hosted.")
        say(*filter(None, [ending.farewell]))
    return True


class _Console:
    """This terminal's front end. The table outlasts it if others are still using that."""

    def __init__(self, lobby: Lobby, wishes: Wishes, preferences: Preferences) -> None:
        self._lobby, self._wishes, self._preferences = lobby, wishes, preferences
        self._opened: OpenTable | None = None
        self._session: AnySession | None = None
        self._stop: Callable[[], object] = lambda: None
        self._farewell = ""
        self._terminated = False
        lobby.sit, lobby.close = self._sit, lambda table: None

    def _sit(self, table: AnyTable) -> AnySession:
        self._opened = OpenTable(self._lobby.home, table, self._lobby.drafts)
        self._session = self._opened.sit(self._evict)
        return self._session

    def _evict(self, farewell: str) -> None:
        self._farewell = farewell
        self._stop()

    def _terminate(self) -> None:
        self._terminated = True
        self._stop()
        if self._opened:
            self._opened.shut()

    def _suspend(self) -> None:
        """Ctrl+Z, where no full screen reads it as a key."""
        if self._opened and self._opened.serving:
            with contextlib.suppress(OSError):
                say("", "Ctrl+Z would freeze every player, so it does nothing while you host.")
        else:
            handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
            os.kill(os.getpid(), signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, handler)

    async def run(self, renderer: str) -> None:
        on_signals(lambda: self._stop(), "SIGHUP")
        on_signals(self._terminate, "SIGTERM")
        try:
            await (self._run_plain() if self._wishes.plain else self._run_screen(renderer))
        except Failure as failure:
            if not (self._opened and self._opened.serving):
                raise
            self._farewell = str(failure)
        finally:
            self._stop = lambda: None
            if self._opened:
                try:
                    await self._outlast_console(self._opened)
                finally:
                    await self._opened.close()

    async def _outlast_console(self, opened: OpenTable) -> None:
        if self._session:
            opened.get_up(self._session)
        stays = opened.in_use and not self._terminated and sys.exception() is None
        lines = [self._farewell] if self._farewell and not self._terminated else []
        if stays:
            lines.append(opened.still_hosted())
            lines.append("Ctrl+C stops hosting; everything is saved as it happens.")
        with contextlib.suppress(OSError):
            say(*lines)
        if stays:
            on_signals(lambda: None, "SIGHUP")
            on_signals(opened.shut, "SIGINT", "SIGTERM")
            on_signals(self._suspend, "SIGTSTP")
            await opened.until_unused()

    async def _run_screen(self, renderer: str) -> None:
        from ctov_tui.ui.app import (
            CtovApp,  # Textual takes 170 ms, and plain mode does not need it.
        )

        home = self._lobby.home
        app = CtovApp(
            Sitting(self._preferences, self._lobby),
            abilities=self._wishes.abilities,
            renderer=renderer,
            baud=self._wishes.baud,
            reports=home.reports,
        )
        self._stop = app.stop
        resume_collection()
        await app.run_async(mouse=False)
        self._terminated |= app.was_terminated()
        table = self._lobby.table
        app.sitting.leave()
        if app.failure:
            raise Failure(app.failure)
        quit_here = app.stopped and not self._farewell
        if table and table.save.folder.parent == home.saves and quit_here and not table.directions:
            assert self._opened is not None
            self._farewell = (
                f'Saved. Continue, or "{self._opened.play_command}", takes it up again.'
            )

    async def _run_plain(self) -> None:
        from ctov_tui.ui.plain import Plain  # The full screen does not need it.

        changed, stopped = asyncio.Event(), asyncio.Event()

        def stop() -> None:
            stopped.set()
            changed.set()

        self._stop = stop
        on_signals(self._suspend, "SIGTSTP")
        write_text = partial(_write_plain, self._wishes)
        plain = Plain(write_text, self._preferences.keymap, self._lobby, on_change=changed.set)
        try:
            while not plain.finished:
                typing = asyncio.create_task(next_line())
                typing.add_done_callback(lambda _: changed.set())
                # What this seat did itself has been told already.
                changed.clear()
                while await changed.wait() and not (typing.done() or stopped.is_set()):
                    changed.clear()
                    plain.table_changed()
                if stopped.is_set() or (typed := typing.result()) is None:
                    with contextlib.suppress(OSError):
                        write("\n")
                    return
                if not sys.stdin.isatty():
                    write("\n")
                plain.feed(typed)
        finally:
            plain.close_theater()
