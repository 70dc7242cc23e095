"""Themes: a style for each kind of text, from TOML."""

import re
from functools import cache
from pathlib import Path
from unicodedata import normalize

from attrs import frozen
from rich.errors import StyleSyntaxError
from rich.style import Style

from ctov_tui import content
from ctov_tui.kernel.problems import Problem, Problems
from ctov_tui.kernel.words import did_you_mean, slug
from ctov_tui.storage.file_format import FileFormat
from ctov_tui.storage.files import FileError, reading
from ctov_tui.storage.folders import toml_files, toml_stem
from ctov_tui.storage.home import Home
from ctov_tui.storage.toml.settings import known_texts, known_values
from ctov_tui.ui.text import RULE, Ink, width_of

THEME_FORMAT = FileFormat(1)
DEFAULT_THEME = "lean"
RULE_KEY = "rule"
_UNLESS_GIVEN = {Ink.WAR_TERRAIN: Ink.TERRAIN, Ink.WAR_WATER: Ink.WATER}
_FROM_PALETTE = {
    Ink.TEXT: "{foreground} on {background}",
    **dict.fromkeys((Ink.TITLE, Ink.HEADING, Ink.MARKER), "bold {text-primary}"),
    **dict.fromkeys((Ink.RULE, Ink.GRID, Ink.WATER), "{primary}"),
    **dict.fromkeys((Ink.KEY, Ink.VALUE, Ink.REACH), "{text-accent}"),
    **dict.fromkeys((Ink.GOOD, Ink.FRIEND, Ink.TERRAIN), "{text-success}"),
    **dict.fromkeys((Ink.WARNING, Ink.ROAD), "{text-warning}"),
    **dict.fromkeys((Ink.BAD, Ink.ENEMY), "{text-error}"),
    **dict.fromkeys((Ink.NOTICE, Ink.CURSOR), "reverse"),
    Ink.SELECTED: "bold",
    Ink.SECRET: "italic {text-secondary}",
}


@frozen
class Theme:
    name: str
    description: str
    rule: str
    """The character that lines are drawn with."""
    styles: dict[Ink, Style]


def theme_files(home: Home) -> dict[str, Path]:
    """A user's theme takes the place of a packaged one of the same name."""
    folders = (content.THEMES, home.themes)
    files = {slug(toml_stem(path)): path for folder in folders for path in toml_files(folder)}
    return {DEFAULT_THEME: files[DEFAULT_THEME], **files}


def find_theme(home: Home, name: str) -> Theme:
    files = theme_files(home)
    # An earlier release dropped vowel signs from the theme's name when it wrote the config.
    bare = {slug(re.sub(r"\W", " ", known)): path for known, path in files.items()}
    if path := (bare | files).get(slug(name)):
        return load_theme(path)
    if theme := _textuals_themes().get(slug(name)):
        return theme
    guess = did_you_mean(name, theme_names(home))
    raise FileError(home.themes, f'there is no theme "{name}". {guess}')


def theme_names(home: Home) -> list[str]:
    return list({**theme_files(home), **_textuals_themes()})


@cache
def _textuals_themes() -> dict[str, Theme]:
    """Textual's own palettes, such as "nord", with a color for each kind of text."""
    from textual.theme import BUILTIN_THEMES  # Plain mode starts 170 ms sooner without Textual.

    themes = {}
    for name, theme in BUILTIN_THEMES.items():
        if not theme.ansi:
            colors = {id: text[:7] for id, text in theme.to_color_system().generate().items()}
            styles = {ink: Style.parse(t.format_map(colors)) for ink, t in _FROM_PALETTE.items()}
            themes[name] = Theme(name, "One of Textual's themes.", RULE, _completed(styles))
    return themes


def _completed(styles: dict[Ink, Style]) -> dict[Ink, Style]:
    base = styles.get(Ink.TEXT, Style())
    styles = {ink: styles.get(like, Style()) for ink, like in _UNLESS_GIVEN.items()} | styles
    return {ink: base + styles.get(ink, Style()) for ink in Ink}


def load_theme(path: Path) -> Theme:
    with reading(path) as data:
        problems: list[Problem] = []
        top = known_values(
            THEME_FORMAT.read(data), ("description", RULE_KEY, "styles"), "", problems
        )
        inks = known_texts(top.pop("styles", {}), tuple(Ink), "styles.", problems)
        texts = known_texts(top, ("description", RULE_KEY), "", problems)
        rule = texts.get(RULE_KEY, "-")
        if len(rule) != 1 or width_of(rule) != 1 or not rule.isprintable():
            problems.append(Problem(RULE_KEY, 'must be one narrow character, such as "-".'))
        styles = {}
        for ink, text in inks.items():
            try:
                styles[Ink(ink)] = _style(text)
            except StyleSyntaxError:
                example = '"bold red", "#ffb000 on black" or "color(208) underline"'
                problems.append(Problem(f"styles.{ink}", f'"{text}" is no style. Try {example}.'))
        if problems:
            raise Problems(problems)
    return Theme(slug(toml_stem(path)), texts.get("description", ""), rule, _completed(styles))


def _style(text: str) -> Style:
    """Parse a Rich style, allowing commas, capitals and "bright red". Raises `StyleSyntaxError`."""
    words = " ".join(re.split(r"\s+|,(?![^(]*\))", normalize("NFKC", text).lower().rstrip(". ")))
    style = Style.parse(re.sub(r"bright[ -]", "bright_", words))
    if style.link or style.blink or style.blink2 or style.conceal:
        raise StyleSyntaxError(text)
    return style
