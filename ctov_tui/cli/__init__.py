"""The command line. Each command is a module here, with a function `run(arguments)`."""

import importlib
import os
import sys
from collections.abc import Sequence

from ctov_tui.cli.arguments import parser
from ctov_tui.cli.garbage import delay_collection
from ctov_tui.kernel.refusal import UserError

FAILED, INTERRUPTED = 1, 130


class Failure(UserError):
    """A command cannot go on. The message says why, and what to do about it."""


def main(argv: Sequence[str] | None = None) -> int:
    delay_collection()
    arguments = parser().parse_args(argv)
    from ctov_tui.cli.output import complain  # 3 ms that --help and --version do not need.

    try:
        # Only this command's module is imported, so that `ctov odds` loads no screen or save.
        importlib.import_module(f"ctov_tui.cli.{arguments.command or 'start'}").run(arguments)
        sys.stdout.flush()
    except UserError as error:
        complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Without this, Python reports the broken pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except Exception as error:
        from ctov_tui.cli.crash import report_crash  # Only a crash needs its imports.

        report_crash(error)
        return FAILED
    return 0
