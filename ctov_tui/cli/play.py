"""`ctov play`: resumes a campaign or a theater."""

from argparse import Namespace

from ctov_tui.cli.opening import open_campaign
from ctov_tui.cli.screen import show
from ctov_tui.games.either import assign_seats
from ctov_tui.ui.lobby import Lobby


def run(arguments: Namespace) -> None:
    def begin(lobby: Lobby) -> None:
        lobby.table = open_campaign(lobby.home, arguments.campaign, recovering=arguments.recover)
        assign_seats(lobby.table, at_console=True, solo=arguments.solo)

    show(arguments, begin)
