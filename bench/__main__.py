import argparse
import compileall
import importlib
import os
import platform
import tempfile
from pathlib import Path

import ctov_tui
from ctov_tui.storage.home import Home
from tests import screens

PARTS = (
    "ssh",
    "slow",
    "wire",
    "battle",
    "screens",
    "peers",
    "speed",
    "endurance",
    "seats",
    "lab",
    "missions",
    "forks",
    "solo",
    "theater",
)


def main():
    parser = argparse.ArgumentParser(prog="scripts/bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of: {', '.join(PARTS)}")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    compileall.compile_dir(Path(ctov_tui.__file__).parent, quiet=1)
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in parts:
        print(f"\n[{part}]", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            for name, figure in importlib.import_module(f"bench.{part}").run(
                Home.at(Path(scratch))
            ):
                print(f"  {name:<64} {figure}", flush=True)
            screens.stop_all()


main()
