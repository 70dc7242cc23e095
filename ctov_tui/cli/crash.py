"""Reporting an internal error that has ended a command."""

import os

from ctov_tui.cli.output import complain
from ctov_tui.storage.home import Home
from ctov_tui.wire.abilities import detect
from ctov_tui.wire.report import write_report


def report_crash(error: Exception) -> None:
    complain(write_report(error, Home.find().reports, detect(os.environ)))
