"""The installed terminfo database. Debian has most entries in ncurses-term."""

import shutil
import subprocess

import pytest


def capabilities(term):
    """Each one's value as infocmp writes it. Skips the test if there is no entry."""
    if not shutil.which("infocmp"):
        pytest.skip("infocmp is not installed")
    entry = subprocess.run(["infocmp", "-1x", term], capture_output=True, text=True)
    if entry.returncode:
        pytest.skip(f"terminfo has no entry for {term}")
    lines = (line[1:-1] for line in entry.stdout.splitlines() if line.startswith("\t"))
    return {name: value for name, _, value in (line.partition("=") for line in lines)}
