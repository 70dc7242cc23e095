"""`ctov play`: resumes a campaign or a theater, or sits down at one that is open."""

from argparse import Namespace
from functools import partial

from ctov_tui.cli.opening import sit_down
from ctov_tui.cli.screen import show


def run(arguments: Namespace) -> None:
    options = {"solo": arguments.solo, "recovering": arguments.recover}
    show(arguments, partial(sit_down, named=arguments.campaign, **options))
