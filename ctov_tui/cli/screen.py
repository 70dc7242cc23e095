"""Running the full screen on this terminal, or plain mode if it cannot show one."""

import os
import shlex
import signal
import sys
from argparse import Namespace
from collections.abc import Callable

from ctov_tui.cli import Failure
from ctov_tui.cli.garbage import resume_collection
from ctov_tui.cli.output import say, write
from ctov_tui.storage.home import Home
from ctov_tui.ui.config import load_config, remember_theme
from ctov_tui.ui.keymap import Keymap
from ctov_tui.ui.lobby import Lobby
from ctov_tui.ui.plain import Plain
from ctov_tui.ui.preferences import Preferences
from ctov_tui.ui.sitting import Sitting
from ctov_tui.ui.themes import find_theme
from ctov_tui.wire.abilities import detect


def show(arguments: Namespace, begin: Callable[[Lobby], None] = lambda lobby: None) -> None:
    """Run the front end. `begin` may open a game; it is called once the settings have loaded."""
    flags, home = vars(arguments), Home.find()
    config = load_config(home.config)
    theme = find_theme(home, flags.get("theme", config.theme))
    abilities = detect(os.environ, ascii_only=flags.get("ascii", False))
    lobby = Lobby(home)
    begin(lobby)
    on_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if flags.get("plain") or not abilities.full_screen or not on_terminal:
        _run_plain(lobby, config.keymap, "ascii" if flags.get("ascii") else "")
        return

    from ctov_tui.ui.app import CtovApp  # Textual takes 170 ms, and plain mode does not need it.

    preferences = Preferences(home, theme, config.keymap)
    preferences.remember = lambda chosen: remember_theme(home.config, chosen.theme.name)
    app = CtovApp(
        Sitting(preferences, lobby),
        abilities=abilities,
        renderer=flags.get("renderer", "lean"),
        baud=flags.get("baud"),
        reports=home.reports,
    )
    resume_collection()
    app.run(mouse=False)
    table = lobby.table
    app.sitting.leave()
    if app.failure:
        raise Failure(app.failure)
    if table and table.save.folder.parent == home.saves and app.stopped:
        name = shlex.quote(table.save.folder.name)
        say(f'Saved. Continue, or "ctov play {name}", takes it up again.')


def _run_plain(lobby: Lobby, keymap: Keymap, encoding: str) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    plain = Plain(lambda text: write(text, encoding=encoding), keymap, lobby)
    while not plain.finished and sys.stdin is not None:
        try:
            typed = sys.stdin.buffer.readline()
        except OSError:
            return
        if not typed:
            break
        if not sys.stdin.isatty():
            write("\n")
        try:
            plain.feed(typed.decode(sys.stdin.encoding))
        except UnicodeDecodeError:
            plain.feed(typed.decode("latin-1"))
    if not plain.finished:
        write("\n")
