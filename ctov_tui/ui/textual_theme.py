"""One of our themes as a Textual theme, which is what colors the stock widgets."""

from rich.color import Color, ColorType
from rich.style import Style
from textual.theme import Theme as TextualTheme

from ctov_tui.ui.text import Ink
from ctov_tui.ui.themes import Theme

_ANSI_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_TEXT_STYLES = ("bold", "dim", "italic", "underline", "reverse", "strike")
_INKS_IN_THE_STYLESHEET = (Ink.TEXT, Ink.VALUE, Ink.SELECTED)


def as_textual_theme(theme: Theme, name: str) -> TextualTheme:
    """The stylesheet gets variables such as `$value-color`, `$value-ground` and `$value-style`."""
    styles, variables = theme.styles, {"ansi-background": "ansi_black"}
    variables["ansi-foreground"] = "ansi_white"
    for ink in _INKS_IN_THE_STYLESHEET:
        variables[f"{ink}-color"] = _color(styles[ink].color)
        variables[f"{ink}-ground"] = _color(styles[ink].bgcolor)
        variables[f"{ink}-style"] = _text_style(styles[ink])
    background = _color(styles[Ink.TEXT].bgcolor)
    return TextualTheme(
        name,
        primary=_color(styles[Ink.HEADING].color),
        accent=_color(styles[Ink.KEY].color),
        success=_color(styles[Ink.GOOD].color),
        warning=_color(styles[Ink.WARNING].color),
        error=_color(styles[Ink.BAD].color),
        foreground=_color(styles[Ink.TEXT].color),
        background=background,
        surface=background,
        panel=background,
        ansi=True,
        variables=variables,
    )


def _color(color: Color | None) -> str:
    """The terminal's own 16 colors stay its own, and cost the fewest bytes."""
    if color is None or color.type is ColorType.DEFAULT:
        return "ansi_default"
    if color.number is None or color.number >= 2 * len(_ANSI_NAMES):
        return color.get_truecolor().hex
    bright, number = divmod(color.number, len(_ANSI_NAMES))
    return f"ansi_{'bright_' if bright else ''}{_ANSI_NAMES[number]}"


def _text_style(style: Style) -> str:
    return " ".join(name for name in _TEXT_STYLES if getattr(style, name)) or "none"
