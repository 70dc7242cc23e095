"""Fit a pen to the colours and attributes that a terminal has, keeping text readable."""

from ctov_tui.wire.abilities import TRUECOLOR, Abilities
from ctov_tui.wire.cells import DEFAULT, DIM, ITALIC, RGB, STRIKE, Pen

_BLACK, _WHITE, _GREY, _BRIGHT_WHITE = 0, 7, 8, 15
_BRIGHT = 8
_XTERM_PALETTE = (
    0x000000, 0xCD0000, 0x00CD00, 0xCDCD00, 0x0000EE, 0xCD00CD, 0x00CDCD, 0xE5E5E5,
    0x7F7F7F, 0xFF0000, 0x00FF00, 0xFFFF00, 0x5C5CFF, 0xFF00FF, 0x00FFFF, 0xFFFFFF,
)  # fmt: skip
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_READABLE = 40
"""The least difference in brightness, out of 255, between text and its background."""


def fit_pen(pen: Pen, abilities: Abilities) -> Pen:
    attributes = pen.attributes
    if not abilities.dim:
        attributes &= ~DIM
    if not abilities.italic:
        attributes &= ~ITALIC
    if not abilities.strike:
        attributes &= ~STRIKE
    colors = abilities.colors
    if colors == 0:
        return Pen(attributes=attributes)
    foreground = _reduce(pen.foreground, colors, darkest=48)
    background = _reduce(pen.background, colors, darkest=96)
    if foreground == DEFAULT or (foreground, background) == pen[:2]:
        return Pen(foreground, background, attributes)
    if background == DEFAULT:
        # On an unknown background, either end of the grey scale may be invisible.
        if foreground in (_BLACK, _WHITE, _BRIGHT_WHITE):
            foreground = DEFAULT
    elif _contrast(foreground, background) < min(
        _READABLE, _contrast(pen.foreground, pen.background)
    ):
        foreground = _BLACK if _brightness(background) > 120 else _WHITE
    return Pen(foreground, background, attributes)


def _reduce(color: int, colors: int, darkest: int) -> int:
    """The nearest that a terminal of `colors` has. Of 8 or 16, below `darkest` becomes black."""
    if color < colors or colors == TRUECOLOR:
        return color
    if colors == 256:
        return _nearest_of_256(color)
    basic = color if color < 16 else _same_hue_of_16(color, darkest)
    return basic % colors


def _nearest_of_256(color: int) -> int:
    """From the cube and the grey ramp only: users redefine the first sixteen."""
    channels = _channels(color)
    red, green, blue = (_nearest_level(channel) for channel in channels)
    cube = 16 + 36 * red + 6 * green + blue
    grey = 232 + min(23, max(0, (sum(channels) // 3 - 3) // 10))

    def distance(index: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(channels, _channels(index), strict=True))

    return min(cube, grey, key=distance)


def _nearest_level(channel: int) -> int:
    return min(range(6), key=lambda level: abs(_CUBE_LEVELS[level] - channel))


def _same_hue_of_16(color: int, darkest: int) -> int:
    """Match by hue, since the nearest of 16 colours to a muted red or green would be grey."""
    channels = _channels(color)
    high, low = max(channels), min(channels)
    if high < darkest:
        return _BLACK
    if high - low < high // 4:
        if high < 160:
            return _GREY
        return _WHITE if high < 240 else _BRIGHT_WHITE
    hue = sum(1 << bit for bit, channel in enumerate(channels) if channel > (high + low) // 2)
    return hue + (_BRIGHT if high > 224 else 0)


def _channels(color: int) -> tuple[int, int, int]:
    if color < 16:
        color = RGB | _XTERM_PALETTE[color]
    if color >= RGB:
        return color >> 16 & 255, color >> 8 & 255, color & 255
    if color >= 232:
        level = 8 + 10 * (color - 232)
        return level, level, level
    cube = color - 16
    return _CUBE_LEVELS[cube // 36], _CUBE_LEVELS[cube // 6 % 6], _CUBE_LEVELS[cube % 6]


def _brightness(color: int) -> int:
    red, green, blue = _channels(color)
    return (299 * red + 587 * green + 114 * blue) // 1000


def _contrast(one: int, other: int) -> int:
    return abs(_brightness(one) - _brightness(other))
