"""The shortest escape sequence for a change of pen, a cursor move or a change of mode."""

from functools import lru_cache

from ctov_tui.wire import cells
from ctov_tui.wire.abilities import Abilities
from ctov_tui.wire.cells import BOLD, DEFAULT, DIM, PLAIN, RGB, Pen

CSI = "\x1b["
REVERSE_INDEX = "\x1bM"
SHOW_CURSOR, HIDE_CURSOR = CSI + "?25h", CSI + "?25l"
STATUS_QUERY = CSI + "5n"
CLEAR = f"{CSI}m{CSI}H{CSI}J"
_RESET_SCROLL_REGION = CSI + "r"
_WRAP_ON, _WRAP_OFF = CSI + "?7h", CSI + "?7l"

_ATTRIBUTE_CODES = (
    (BOLD, "1", "22"),
    (DIM, "2", "22"),
    (cells.ITALIC, "3", "23"),
    (cells.UNDERLINE, "4", "24"),
    (cells.REVERSE, "7", "27"),
    (cells.STRIKE, "9", "29"),
)


def counted(count: int, final: str) -> str:
    """A sequence with one parameter, which is left out when it is the default."""
    return f"{CSI}{final}" if count == 1 else f"{CSI}{count}{final}"


def setup(abilities: Abilities) -> str:
    """Take over the screen. Wrapping is off, so that no character can ever scroll it."""
    text = ""
    if abilities.alternate_screen:
        text += CSI + "?1049h"
    if abilities.bracketed_paste:
        text += CSI + "?2004h"
    if abilities.scroll_region:
        text += _RESET_SCROLL_REGION
    return text + _WRAP_OFF


def teardown(abilities: Abilities) -> str:
    """Undo `setup`, and whatever a frame that was cut short may have left set."""
    text = _RESET_SCROLL_REGION if abilities.scroll_region else ""
    text += CLEAR + _WRAP_ON
    if abilities.bracketed_paste:
        text += CSI + "?2004l"
    if abilities.hide_cursor:
        text += SHOW_CURSOR
    if abilities.alternate_screen:
        text += CSI + "?1049l"
    return text


def absolute_move(x: int, y: int) -> str:
    return counted(y + 1, "H") if x == 0 else f"{CSI}{y + 1};{x + 1}H"


def vertical_move(start: int, y: int, abilities: Abilities) -> str:
    """From row `start` to row `y`, in the same column."""
    distance = y - start
    if 0 <= distance <= 3:
        return "\n" * distance
    if distance == -1 and abilities.scroll_region:
        return REVERSE_INDEX
    relative = counted(abs(distance), "B" if distance > 0 else "A")
    if abilities.single_axis_moves:
        return min(relative, counted(y + 1, "d"), key=len)
    return relative


def horizontal_move(start: int | None, x: int, abilities: Abilities) -> str:
    """From column `start`, which is None if unknown, to column `x`."""
    if start == x:
        return ""
    if x == 0:
        return "\r"
    ways = [counted(x + 1, "G") if abilities.single_axis_moves else "\r" + counted(x, "C")]
    if start is not None and start < x:
        ways.append(counted(x - start, "C"))
    elif start is not None:
        ways += ["\b" * (start - x), counted(start - x, "D")]
    return min(ways, key=len)


@lru_cache(maxsize=4096)
def pen_change(old: Pen, new: Pen, attributes_off: bool) -> str:
    if new == PLAIN:
        return CSI + "m"
    codes = ";".join(["0", *_pen_codes(PLAIN, new)])
    if attributes_off or not old.attributes & ~new.attributes:
        codes = min(codes, ";".join(_pen_codes(old, new)), key=len)
    return f"{CSI}{codes}m"


def _pen_codes(old: Pen, new: Pen) -> list[str]:
    dropped = old.attributes & ~new.attributes
    # One code turns off both bold and dim.
    kept = old.attributes & ~(BOLD | DIM) if dropped & (BOLD | DIM) else old.attributes
    codes = list(dict.fromkeys(off for bit, _, off in _ATTRIBUTE_CODES if dropped & bit))
    codes += [on for bit, on, _ in _ATTRIBUTE_CODES if new.attributes & ~kept & bit]
    if new.foreground != old.foreground:
        codes.append(_color_code(new.foreground, 30))
    if new.background != old.background:
        codes.append(_color_code(new.background, 40))
    return codes


def _color_code(color: int, base: int) -> str:
    if color == DEFAULT:
        return str(base + 9)
    if color < 16:
        return str(base + color if color < 8 else base + 52 + color)
    if color < RGB:
        return f"{base + 8};5;{color}"
    return f"{base + 8};2;{color >> 16 & 255};{color >> 8 & 255};{color & 255}"
