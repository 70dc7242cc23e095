"""Writing the report of an internal error."""

import os
import platform
import tempfile
import time
import traceback
from pathlib import Path

from ctov_tui.wire.abilities import Abilities


def write_report(
    error: BaseException, folder: Path | None, abilities: Abilities, *, remote: bool = False
) -> str:
    """Write the traceback, without local variables, and return the one line to show.

    The file goes to the temporary folder if `folder` is None or cannot be written.
    """
    system = f"Python {platform.python_version()} on {platform.system()}"
    text = f"{system}\n{abilities}\n\n{''.join(traceback.format_exception(error))}"
    prefix = time.strftime("ctov-error-%Y%m%d-%H%M%S-")
    ended = "the connection" if remote else "the program"
    problem = None
    for place in dict.fromkeys((folder, None)):
        path = None
        try:
            if place is not None:
                place.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor, path = tempfile.mkstemp(".txt", prefix, place)  # Private to its owner.
            with os.fdopen(descriptor, "w", encoding="utf-8", errors="backslashreplace") as file:
                file.write(text)
        except OSError as failure:
            problem = failure.strerror
            if path is not None:
                Path(path).unlink(missing_ok=True)
        else:
            return f"An internal error ended {ended}. A report is in {path}"
    return (
        f"An internal error ({type(error).__name__}) ended {ended}, "
        f"and its report could not be written: {problem}"
    )
