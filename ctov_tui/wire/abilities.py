"""What a terminal can do, judged from its environment variables alone.

The terminfo database is not consulted: curses loads one entry per process, and a remote
client's TERM must never become a file name on the host.
"""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass, replace

TRUECOLOR = 1 << 24


@dataclass(frozen=True, kw_only=True)
class Abilities:
    """One terminal. The defaults describe a VT100."""

    term: str = "vt100"
    colors: int = 0
    """0, 8, 16, 256 or `TRUECOLOR`."""
    encoding: str = "ascii"
    """What may be sent: "utf-8", "latin-1" or "ascii"."""
    full_screen: bool = True
    """The cursor can be addressed with ANSI sequences."""

    scroll_region: bool = True  # DECSTBM and RI
    edit_lines: bool = False  # IL and DL
    insert_characters: bool = False  # ICH
    delete_characters: bool = False  # DCH
    erase_characters: bool = False  # ECH
    single_axis_moves: bool = False  # CHA and VPA
    erases_in_color: bool = False  # terminfo's bce
    attributes_off: bool = False  # SGR 22 to 29
    dim: bool = False
    italic: bool = False
    strike: bool = False
    hide_cursor: bool = False
    alternate_screen: bool = False
    bracketed_paste: bool = False
    reports_status: bool = True
    """Whether the terminal itself answers a status query. Under tmux or screen it does not."""
    multiplexed: bool = False
    """Under tmux or screen."""
    compressed: bool = False
    """The link to it compresses, so text that it has carried before is cheap."""
    remote: bool = False
    """At the far end of somebody else's SSH server, so the line to it may be slow."""


_VT100 = Abilities()
_UNKNOWN = Abilities(reports_status=False)
_NO_CURSOR = Abilities(full_screen=False, scroll_region=False, reports_status=False)
_ANSI = replace(_UNKNOWN, colors=8, scroll_region=False, edit_lines=True, delete_characters=True)
_OLD_XTERM = Abilities(colors=8, edit_lines=True, delete_characters=True, alternate_screen=True)
_VT220 = Abilities(
    edit_lines=True,
    insert_characters=True,
    delete_characters=True,
    erase_characters=True,
    attributes_off=True,
    hide_cursor=True,
)
_LINUX = replace(_VT220, colors=8, single_axis_moves=True, erases_in_color=True, dim=True)
_XTERM = replace(_LINUX, italic=True, strike=True, alternate_screen=True, bracketed_paste=True)
_MODERN = replace(_XTERM, colors=256)
_KITTY = replace(_MODERN, erases_in_color=False)
_KONSOLE = replace(_MODERN, insert_characters=False)
_TMUX = replace(_XTERM, erase_characters=False, erases_in_color=False, reports_status=False)
_SCREEN = replace(_TMUX, italic=False, strike=False)
_PUTTY = replace(_XTERM, insert_characters=False, dim=False, italic=False, strike=False)
_URXVT = replace(_XTERM, dim=False, strike=False)
_RXVT = replace(_URXVT, delete_characters=False, erase_characters=False, italic=False)

# Each pattern must match a name up to a hyphen, a dot or its end. The first match wins.
_FAMILIES = (
    (r"$|dumb|unknown|emacs|network|dialup|glasstty|9term|vt5\d|xterm-vt52|h19|z29", _NO_CURSOR),
    (r"(adm|wy|tvi|hp|hz|ibm3|tty|tek|regent|viewpoint|qvt|dg)\w*", _NO_CURSOR),
    (r"xterm-(color|r5|r6|old|mono)", _OLD_XTERM),
    (r"(xterm-)?kitty", _KITTY),
    (r"alacritty|foot|wezterm|(xterm-)?ghostty|contour|rio|st|vte|gnome", _MODERN),
    (r"konsole", _KONSOLE),
    (r"mintty|iterm2?|ms-terminal|vscode", _MODERN),
    (r"xterm", _XTERM),
    (r"tmux", _TMUX),
    (r"screen", _SCREEN),
    (r"putty", _PUTTY),
    (r"rxvt-unicode", _URXVT),
    (r"rxvt", _RXVT),
    (r"linux", _LINUX),
    (r"vt[2-5]\d\d", _VT220),
    (r"vt1\d\d", _VT100),
    (r"ansi", _ANSI),
)
_LONGEST_NAME = 64
LOCALE_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE")
_VARIABLES = (*LOCALE_VARIABLES, "TERM", "COLORTERM", "NO_COLOR", "TMUX", "STY", "OS", "SSH_TTY")


def own_environment() -> dict[str, str]:
    """The variables that describe this process's terminal, as the user set them."""
    environ = {name: os.environ[name] for name in _VARIABLES if name in os.environ}
    # Finding itself in the C locale, Python sets LC_CTYPE (PEP 538) and its UTF-8 mode (PEP 540).
    if sys.flags.utf8_mode and environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8"):
        del environ["LC_CTYPE"]
    return environ


def detect(environ: Mapping[str, str], *, ascii_only: bool = False) -> Abilities:
    """The abilities of the terminal that `environ` describes."""
    term = re.sub(r"[^A-Za-z0-9._+-]", "?", environ.get("TERM", "")[:_LONGEST_NAME])
    name = term.lower()
    if not name and environ.get("OS") == "Windows_NT":
        family, encoding = _MODERN, "utf-8"
    else:
        family, encoding = _family(name), _encoding(environ)
    # A multiplexer may be set up to pass on the outer terminal's name.
    multiplexed = family in (_TMUX, _SCREEN) or "TMUX" in environ or "STY" in environ
    return replace(
        family,
        term=term,
        colors=_colors(name, family, environ),
        encoding="ascii" if ascii_only else encoding,
        reports_status=family.reports_status and not multiplexed,
        multiplexed=multiplexed,
        remote="SSH_TTY" in environ,
    )


def _family(name: str) -> Abilities:
    for pattern, family in _FAMILIES:
        if re.match(rf"(?:{pattern})(?:[-.]|$)", name):
            return family
    return _UNKNOWN


def _colors(name: str, family: Abilities, environ: Mapping[str, str]) -> int:
    if environ.get("NO_COLOR") or not family.full_screen or name.endswith(("-m", "-mono")):
        return 0
    # screen and consoles inherit COLORTERM whatever they can show, so it is not trusted there.
    trusts_colorterm = family in (_XTERM, _MODERN, _KITTY, _KONSOLE, _TMUX, _PUTTY, _UNKNOWN)
    if "-direct" in name or (
        trusts_colorterm and environ.get("COLORTERM") in ("truecolor", "24bit")
    ):
        return TRUECOLOR
    if "256color" in name:
        return 256
    if "16color" in name or "88color" in name or family is _URXVT:
        return 16
    return family.colors or (8 if "color" in name else 0)


def _encoding(environ: Mapping[str, str]) -> str:
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG", "")
    codeset = locale.partition("@")[0].rpartition(".")[2].lower().replace("-", "").replace("_", "")
    return {"utf8": "utf-8", "iso88591": "latin-1", "latin1": "latin-1"}.get(codeset, "ascii")
