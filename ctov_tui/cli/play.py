"""`ctov play`"""

from argparse import Namespace

from ctov_tui.cli.opening import open_campaign
from ctov_tui.cli.screen import show
from ctov_tui.table.campaigns import seat_solo
from ctov_tui.ui.lobby import Lobby


def run(arguments: Namespace) -> None:
    def begin(lobby: Lobby) -> None:
        lobby.table = open_campaign(lobby.home, arguments.campaign, recovering=arguments.recover)
        seat_solo(lobby.table, at_console=True, wanted=arguments.solo)

    show(arguments, begin)
