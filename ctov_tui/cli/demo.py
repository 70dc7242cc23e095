"""`ctov demo`: the guided mission, as a new campaign."""

from argparse import Namespace

from ctov_tui.cli.screen import show
from ctov_tui.games.fireteam.campaigns import start_demo
from ctov_tui.ui.lobby import Lobby


def run(arguments: Namespace) -> None:
    def begin(lobby: Lobby) -> None:
        lobby.table = start_demo(lobby.home, arguments.seed)

    show(arguments, begin)
