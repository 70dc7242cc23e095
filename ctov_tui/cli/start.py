"""`ctov`: the start screen."""

from argparse import Namespace

from ctov_tui.cli.screen import show


def run(arguments: Namespace) -> None:
    show(arguments)
