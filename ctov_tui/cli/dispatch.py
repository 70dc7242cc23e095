"""Running one command, and turning its errors into a message and an exit status."""

import importlib
import os
import sys
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.output import complain
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.files import FileError
from ctov_tui.storage.saves.lock import Busy

FAILED, INTERRUPTED = 1, 130


def run_command(arguments: Namespace) -> int:
    try:
        # Only this command's module is imported, so that `ctov odds` loads no screen or save.
        importlib.import_module(f"ctov_tui.cli.{arguments.command or 'start'}").run(arguments)
        sys.stdout.flush()
    except (Failure, FileError, Busy, Refusal) as error:
        complain(str(error))
        return FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone. Without this, Python reports the broken pipe again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except Exception as error:
        from ctov_tui.cli.crash import report_crash  # It would add 12 ms to `ctov odds`.

        report_crash(error)
        return FAILED
    return 0
