"""Every command's arguments and help. It imports none of the game, so that `--help` is quick."""

import argparse
import re
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from ctov_tui import __version__


def _integer_between(low: int, high: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if low <= int(text) <= high:
                return int(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"give a whole number from {low} to {high}, not {text!r}")

    return parse


def _pool(text: str) -> tuple[int, int]:
    """Parse a pool such as "4" or "4d6+1" into its dice and its pips."""
    shown = re.fullmatch(r"(\d+)d6([+-]\d\d?)?", text.lower().replace(" ", ""))
    dice, pips = (shown[1], shown[2]) if shown else (text, None)
    return _integer_between(1, 99)(dice), int(pips or 0)


def _number(low: int, high: int, metavar: str = "N") -> dict[str, Any]:
    return {"type": _integer_between(low, high), "metavar": metavar}


def _one_of(*choices: str, **aliases: str) -> dict[str, Any]:
    return {"type": lambda text: aliases.get(text.lower(), text.lower()), "choices": choices}


_SEED = _number(-(2**63), 2**64)
_DICE_SEED: dict[str, Any] = _SEED | {"help": "the same seed, the same dice"}
_CORES: dict[str, Any] = _number(1, 256) | {"help": "processes to use; default: all"}
_JSON: dict[str, Any] = {"action": "store_true", "help": "print JSON"}
_SOLO: dict[str, Any] = {"action": "store_true", "help": "the advisor commands, and fills the team"}
_CAMPAIGN: dict[str, Any] = {"metavar": "CAMPAIGN", "help": "a name under saves/, or a path"}


def _screen_options(parser: ArgumentParser) -> None:
    """These may come before or after the command. With defaults, one would override the other."""
    add = parser.add_argument_group("screen", argument_default=argparse.SUPPRESS).add_argument
    add("--theme", metavar="NAME", help="a theme, for this run")
    add("--ascii", action="store_true", help="send nothing but ASCII")
    add("--plain", action="store_true", help="numbered prompts, with no screen")
    add("--baud", **_number(50, 10**9), help="pace the output for a link of N bit/s")
    add("--renderer", **_one_of("lean", "textual"), help="ours (the default), or Textual's own")


def _roll_options(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--bonus", **_number(-99, 99, "K"), default=0, help="pips; may be negative")
    pairings = "for the most Victories (the default), or highest against highest"
    add("--pairing", **_one_of("best", "ranked"), default="best", help=pairings)
    add("--json", **_JSON)


def _demo(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", **_DICE_SEED)
    _screen_options(parser)


def _play(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", **_CAMPAIGN)
    add("--recover", action="store_true", help="if it is damaged, open its last good copy anew")
    add("--solo", **_SOLO)
    _screen_options(parser)


def _theater(parser: ArgumentParser) -> None:
    add, levels = parser.add_argument, ("passive", "random", "easy", "hard")
    others = "millers-bridge (guided), road-to-uralinsk, kestrel-islands"
    scenarios = f'varda-crossing (default), {others}, a file, or "selfplay"'
    add("what", nargs="?", metavar="SCENARIO", help=scenarios)
    add("--seed", **_DICE_SEED)
    add("--opponent", **_one_of(*levels, "human"), help="default: easy")
    add("--side", help="yours: first (default), second, or a side's name")
    _screen_options(parser)
    match = parser.add_argument_group("selfplay", "the computer against itself, sides alternating")
    add = match.add_argument
    add("--games", **_number(1, 10**6), help="default: 100")
    add("--first", **_one_of(*levels), help="one player; default: hard")
    add("--second", **_one_of(*levels), help="the other; default: easy")
    add("--scenario", metavar="S", help="a name or a file; default: varda-crossing")
    add("--cores", **_CORES)
    add("--json", **_JSON)


def _odds(parser: ArgumentParser) -> None:
    add, risks = parser.add_argument, ("low", "moderate", "significant", "high")
    add("--dice", type=_pool, required=True, metavar="N", help="the pool, such as 4 or 4d6+1")
    add("--risk", **_one_of(*risks), required=True, help="the Commander rolls 1, 2, 3 or 4 dice")
    _roll_options(parser)


def _resolve(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--soldier", required=True, metavar="6,4,2", help="the faces of the Soldier's pool")
    add("--commander", required=True, metavar="5,3,2,1", help="the faces of the Commander's dice")
    _roll_options(parser)


def _check(parser: ArgumentParser) -> None:
    about = "a file, a folder of them, or a campaign's name"
    parser.add_argument("paths", nargs="+", metavar="PATH", help=about)


def _map(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a map or a mission: its file or its name")
    add("--name", help="only the mission's map with this name or id")
    sight = "show what is seen from this column and row, counted from 0 at the top left"
    add("--from", dest="viewer", metavar="X,Y", help=sight)
    add("--json", **_JSON)


def _serve(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", **_CAMPAIGN)
    address = "the address to listen on; default: this machine only"
    add("--host", default="127.0.0.1", metavar="H", help=address)
    add("--port", **_number(0, 65535, "P"), default=2222, help="default: 2222")
    add("--solo", **_SOLO)


def _simulate(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("mission", metavar="MISSION", help='a file, a mission\'s name or type, or "lone-soldier"')
    add("--runs", **_number(1, 10**6), default=1000, help="default: 1000")
    add("--seed", **_DICE_SEED, default=0)
    add("--fight", metavar="SCENE", help="only the combat scene with this id")
    add("--campaign", help="take its team and rulings, not a ready team by the book")
    sets = "book, tuned, or changes such as gunner=lower-die,ties=both; give two to compare"
    add("--rulings", action="append", metavar="SET", help=sets)
    players = "who answers for the Soldiers; passive never moves or uses smoke; default: advisor"
    add("--team", **_one_of("advisor", "passive", "random"), default="advisor", help=players)
    tactics = _one_of("flanks", "covering-fire", "smoke", "first-aid")
    add("--without", **tactics, action="append", help="a tactic that the team does not use")
    choosing = "how the story's choices are made; default: sensible"
    add("--choices", **_one_of("sensible", "random", "first"), default="sensible", help=choosing)
    add("--choose", action="append", metavar="SCENE=N", help="always take this choice there")
    add(
        "--mos", metavar="JOBS", help="a ready-made team, such as team-leader,medic,linguist,driver"
    )
    add("--cores", **_CORES)
    add("--json", **_JSON)


def _mission(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("verb", choices=("new",), metavar="new", help="as in: ctov mission new > FILE")
    add("--type", metavar="T", help="such as search-and-rescue; default: any")
    add("--region", default="", metavar="R", help="Zovena, Donovia, Ariana or Zaristan")
    add("--seed", **_SEED, help="the same seed, the same mission")


def _export(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("campaign", **_CAMPAIGN)
    formats = _one_of("markdown", "html", "json", md="markdown")
    add("--format", **formats, help="default: by the ending of FILE, or else markdown")
    editions = _one_of("players", "commander")
    add("--edition", **editions, default="players", help="default: players, which holds no secrets")
    add("--output", metavar="FILE", help="default: stdout")


def _invite(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", **_CAMPAIGN)
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("--seat", **_one_of("commander", "soldier", "spectator"), help="make a login and its code")
    add("--renew", metavar="USER", help="a new code for the same seat")
    add("--revoke", metavar="USER", help="end their access")
    add("--list", action="store_true", help="everyone who has been invited")
    parser.add_argument("--name", default="", help="what the table calls them")
    parser.add_argument("--json", **_JSON)


COMMANDS: dict[str, tuple[Callable[[ArgumentParser], None], str]] = {
    "demo": (_demo, "play the guided mission, saved as a new campaign"),
    "play": (_play, "resume a campaign or a theater at the prompt that was open"),
    "theater": (_theater, "play Blocks of War, or measure its computer players"),
    "serve": (_serve, "host a campaign or a theater over SSH"),
    "invite": (_invite, "make, renew, revoke or list invitations to a table"),
    "mission": (_mission, "generate a mission, as TOML on stdout"),
    "check": (_check, "validate a campaign, mission, map, Soldier, scenario, theme or config"),
    "map": (_map, "print a battle map, and what is seen from a square"),
    "simulate": (_simulate, "play a mission many times, and report its balance"),
    "export": (_export, "write a campaign's story, sheets, Hub and playtest report"),
    "odds": (_odds, "the exact odds of a Risk Assessment"),
    "resolve": (_resolve, "judge real dice"),
}


def parser() -> ArgumentParser:
    top = ArgumentParser(
        prog="ctov",
        description="The Cost of Victory, for terminals. With no command, opens the start screen.",
        epilog="CTOV_HOME names the folder that holds saves/, missions/ and config.toml.",
        allow_abbrev=False,
    )
    top.add_argument("--version", action="version", version=f"ctov {__version__}")
    _screen_options(top)
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    for name, (declare, purpose) in COMMANDS.items():
        declare(commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False))
    return top
