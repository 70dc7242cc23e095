"""The command line. Each command's module is imported only when it is the one being run."""

import gc
import importlib
import os
import sys
from collections.abc import Sequence

from ctov_tui.cli.arguments import parser

FAILED, INTERRUPTED = 1, 130


class Failure(Exception):
    """A command cannot go on. The message names the cause and the mend."""


def main(argv: Sequence[str] | None = None) -> int:
    # Importing makes many objects and little garbage; collecting at the usual rate only slows it.
    gc.set_threshold(20_000)
    arguments = parser().parse_args(argv)
    from ctov_tui.cli.output import complain
    from ctov_tui.kernel.refusal import Refusal
    from ctov_tui.storage.files import FileError
    from ctov_tui.storage.saves.lock import Busy

    try:
        importlib.import_module(f"ctov_tui.cli.{arguments.command or 'start'}").run(arguments)
        sys.stdout.flush()
    except (Failure, FileError, Busy, Refusal) as error:
        complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; keep Python from complaining of it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except Exception as error:
        from ctov_tui.storage.home import Home
        from ctov_tui.wire.abilities import detect
        from ctov_tui.wire.report import write_report

        complain(write_report(error, Home.find().reports, detect(os.environ)))
        return FAILED
    return 0
