"""Reporting an internal error that has ended a command."""

from ctov_tui.cli.output import complain
from ctov_tui.storage.home import Home
from ctov_tui.wire.abilities import detect, own_environment
from ctov_tui.wire.report import write_report


def report_crash(error: Exception) -> None:
    complain(write_report(error, Home.find().reports, detect(own_environment())))
