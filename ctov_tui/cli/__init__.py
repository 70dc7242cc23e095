"""The command line. Each command's module is imported only when it is the one being run."""

import argparse
import gc
import importlib
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ctov_tui import __version__

FAILED, INTERRUPTED = 1, 130


class Failure(Exception):
    """A command cannot go on. The message names the cause and the mend."""


def whole(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if low <= int(text) <= high:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}, not {text!r}")

    return parse


def _screen_flags(parser: argparse.ArgumentParser) -> None:
    """They may stand before or after the command, so neither place sets a default."""
    group = parser.add_argument_group("screen", argument_default=argparse.SUPPRESS)
    group.add_argument("--theme", metavar="NAME", help="a theme, for this run")
    group.add_argument("--ascii", action="store_true", help="send nothing but ASCII")
    group.add_argument("--plain", action="store_true", help="numbered prompts, with no screen")
    group.add_argument(
        "--baud", type=whole(50, 10**9), metavar="BITS_PER_SECOND", help="the link's speed"
    )
    group.add_argument("--renderer", choices=("lean", "textual"), help="ours, or Textual's own")


def _judging_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--bonus", type=whole(-99, 99), default=0, metavar="K", help="pips; may be negative"
    )
    parser.add_argument("--pairing", type=str.lower, choices=("best", "ranked"), default="best")
    parser.add_argument("--json", action="store_true")


def _theater_flags(parser: argparse.ArgumentParser, seed: Mapping[str, Any]) -> None:
    levels = ("random", "easy", "hard")
    parser.add_argument(
        "what",
        nargs="?",
        metavar="SCENARIO",
        help='varda-crossing (default), road-to-uralinsk, kestrel-islands, a file, or "selfplay"',
    )
    parser.add_argument("--seed", **seed)
    parser.add_argument(
        "--opponent", type=str.lower, choices=(*levels, "human"), help="default: easy"
    )
    parser.add_argument("--side", help="first (default), second, or a side's name")
    _screen_flags(parser)
    match = parser.add_argument_group("selfplay", "the computer against itself, sides alternating")
    match.add_argument("--games", type=whole(1, 10**6), metavar="N", help="default: 100")
    match.add_argument("--first", type=str.lower, choices=levels, help="default: hard")
    match.add_argument("--second", type=str.lower, choices=levels, help="default: easy")
    match.add_argument("--scenario", metavar="S")
    match.add_argument("--cores", type=whole(1, 256), metavar="N", help="default: all")
    match.add_argument("--json", action="store_true")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ctov",
        description="The Cost of Victory, for terminals. With no command, opens the start screen.",
        epilog="CAMPAIGN is a name under saves/, or a path. CTOV_HOME says where saves/ is.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"ctov {__version__}")
    _screen_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)

    seed = {"type": whole(-(2**63), 2**64), "metavar": "N", "help": "the same seed, the same dice"}
    demo = command("demo", "play the guided mission, saved as a new campaign")
    demo.add_argument("--seed", **seed)  # type: ignore[arg-type]
    _screen_flags(demo)

    play = command("play", "resume a campaign or a theater at the prompt that was open")
    play.add_argument("campaign", metavar="CAMPAIGN")
    play.add_argument(
        "--recover", action="store_true", help="open its last good copy as a new campaign"
    )
    play.add_argument(
        "--solo", action="store_true", help="the advisor commands, and fills the team"
    )
    _screen_flags(play)

    _theater_flags(command("theater", "play Blocks of War, or measure its computer players"), seed)

    odds = command("odds", "the exact odds of a Risk Assessment")
    odds.add_argument("--dice", type=whole(1, 99), required=True, metavar="N", help="the pool")
    risks = ("low", "moderate", "significant", "high")
    odds.add_argument("--risk", type=str.lower, choices=risks, required=True)
    _judging_flags(odds)

    resolve = command("resolve", "judge real dice")
    resolve.add_argument("--soldier", required=True, metavar="6,4,2")
    resolve.add_argument("--commander", required=True, metavar="5,3,2,1")
    _judging_flags(resolve)

    check = command("check", "validate a campaign, mission, Soldier, scenario, theme or config")
    check.add_argument("path", metavar="PATH")

    serve = command("serve", "host a campaign or a theater over SSH")
    serve.add_argument("campaign", metavar="CAMPAIGN")
    serve.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: this machine only"
    )
    serve.add_argument(
        "--port", type=whole(0, 65535), default=2222, metavar="P", help="default: 2222"
    )

    serve.add_argument(
        "--solo", action="store_true", help="the advisor commands, and fills the team"
    )

    simulate = command("simulate", "play a mission many times, and report its balance")
    simulate.add_argument(
        "mission", metavar="MISSION", help='a file, a mission\'s name or type, or "lone-soldier"'
    )
    simulate.add_argument("--runs", type=whole(1, 10**6), default=1000, metavar="N")
    simulate.add_argument("--seed", **{**seed, "default": 0})  # type: ignore[arg-type]
    simulate.add_argument("--fight", metavar="SCENE", help="only this combat scene")
    simulate.add_argument(
        "--campaign", help="take its team and rulings, not a ready team by the book"
    )
    simulate.add_argument(
        "--rulings",
        action="append",
        metavar="SET",
        help="book, tuned, or changes such as gunner=lower-die,ties=both; give two to compare",
    )
    simulate.add_argument(
        "--team",
        type=str.lower,
        choices=("advisor", "random"),
        default="advisor",
        help="who answers for the Soldiers",
    )
    simulate.add_argument("--cores", type=whole(1, 256), metavar="N", help="default: all")
    simulate.add_argument("--json", action="store_true")

    mission = command("mission", "generate a mission, as TOML on stdout")
    mission.add_argument("verb", choices=("new",))
    mission.add_argument("--type", metavar="T", help="such as search-and-rescue; default: any")
    mission.add_argument(
        "--region", default="", metavar="R", help="Zovena, Donovia, Ariana or Zaristan"
    )
    mission.add_argument(
        "--seed", type=whole(-(2**63), 2**64), metavar="N", help="the same seed, the same mission"
    )

    export = command("export", "write a campaign's story, sheets, Hub and playtest report")
    export.add_argument("campaign", metavar="CAMPAIGN")
    export.add_argument(
        "--format",
        type=str.lower,
        choices=("markdown", "html", "json"),
        help="default: by the ending of FILE, or else markdown",
    )
    export.add_argument(
        "--edition",
        type=str.lower,
        choices=("players", "commander"),
        default="players",
        help="default: players, which holds no secrets",
    )
    export.add_argument("--output", metavar="FILE", help="default: stdout")

    invite = command("invite", "make, renew, revoke or list invitations to a table")
    invite.add_argument("campaign", metavar="CAMPAIGN")
    what = invite.add_mutually_exclusive_group(required=True)
    what.add_argument("--seat", type=str.lower, choices=("commander", "soldier", "spectator"))
    what.add_argument("--renew", metavar="USER", help="a new code for the same seat")
    what.add_argument("--revoke", metavar="USER")
    what.add_argument("--list", action="store_true")
    invite.add_argument("--name", default="", help="what the table calls them")
    invite.add_argument("--json", action="store_true")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    # Importing makes many objects and little garbage; collecting at the usual rate only slows it.
    gc.set_threshold(20_000)
    arguments = _parser().parse_args(argv)
    from ctov_tui.cli.output import complain
    from ctov_tui.kernel.refusal import Refusal
    from ctov_tui.storage.files import FileError
    from ctov_tui.storage.lock import Busy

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
