"""`ctov mission new`: a generated mission, as TOML."""

import secrets
import shlex
from argparse import Namespace

from ctov_tui.cli import Failure
from ctov_tui.cli.output import write_document
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.games.fireteam.codecs import CODEC
from ctov_tui.games.fireteam.files import mission_text
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.kernel.problems import Problems


def run(arguments: Namespace) -> None:
    try:
        kind = None if arguments.type is None else CODEC.read(arguments.type, MissionType)
    except Problems as error:
        raise Failure(f"--type: {error}") from None
    seed = secrets.randbelow(10**6) if arguments.seed is None else arguments.seed
    mission = generate(kind, arguments.region, seed)
    again = ["--type", mission.type, "--region", mission.region, "--seed", str(seed)]
    write_document(f"# ctov mission new {shlex.join(again)}\n{mission_text(mission)}")
