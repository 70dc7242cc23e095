"""The command line. Each command is a module here, with a function `run(arguments)`."""

import gc
from collections.abc import Sequence

from ctov_tui.cli.arguments import parser


class Failure(Exception):
    """A command cannot go on. The message says why, and what to do about it."""


def main(argv: Sequence[str] | None = None) -> int:
    # Importing makes many objects and little garbage; collecting at the usual rate only slows it.
    gc.set_threshold(20_000)
    arguments = parser().parse_args(argv)
    from ctov_tui.cli.dispatch import run_command  # 30 ms that --help and --version do not need.

    return run_command(arguments)
