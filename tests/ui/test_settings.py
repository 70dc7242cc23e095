"""Themes, keys and config.toml."""

import pytest

from ctov_tui.storage.files import FileError
from ctov_tui.ui.config import load_config, remember_theme
from ctov_tui.ui.text import Ink
from ctov_tui.ui.themes import find_theme, theme_files
from tests.playing import in_the_field
from tests.screens import Screen


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_the_packaged_themes(home):
    assert set(theme_files(home)) == {
        "lean",
        "night-red",
        "amber",
        "high-contrast",
        "monochrome",
        "rich",
    }
    styles = {name: find_theme(home, name).styles.values() for name in theme_files(home)}
    assert not any(style.color or style.bgcolor for style in styles["monochrome"])
    assert all(not s.bgcolor and (not s.color or s.color.number < 8) for s in styles["lean"])
    assert all(
        style.color.triplet.green == style.color.triplet.blue for style in styles["night-red"]
    )


def test_a_users_theme_is_listed_chosen_and_remembered(home):
    write(home.themes / "My Own.toml", '[Styles]\nHeading = "Bold Magenta"')
    write(home.config, '# mine\nTheme = "amber"  # warm\n[keys]\nhub = "H"\n')
    screen = Screen(home)
    screen.sitting.preferences.remember = lambda chosen: remember_theme(
        home.config, chosen.theme.name
    )
    screen.command("theme").press(" ", "own", "enter", "enter")
    assert screen.sitting.preferences.theme.styles[Ink.HEADING].color.name == "magenta"
    assert home.config.read_text() == '# mine\nTheme = "my-own"  # warm\n[keys]\nhub = "H"\n'
    assert load_config(home.config).theme == "my-own"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[styles]\nheadng = "bold"', 'styles.headng: .*Did you mean "heading"'),
        ('[styles]\nbad = "blurple"', 'styles.bad: "blurple" is no style'),
        ('[styles]\nbad = "link http://example.org"', "is no style"),
        ("[styles]\nbad = 1", "styles.bad: must be text"),
        ('rule = "\\u001b"', "rule: must be one narrow character"),
        ("format = 9", "newer ctov"),
    ],
)
def test_a_bad_theme_is_named(home, text, message):
    write(home.themes / "bad.toml", text)
    with pytest.raises(FileError, match=message):
        find_theme(home, "bad")


def test_a_remapped_key_works_and_is_shown(home):
    keymap = load_config(write(home.config, '[keys]\nhub = "Ctrl-G"\nteam = "h"')).keymap
    screen = Screen(home, in_the_field(home)[0], keymap=keymap)
    assert "^G Hub" in screen.rows[-1] and "h Team" in screen.rows[-1]
    screen.key("ctrl+g")
    assert "Mission Hub" in screen.rows[0]
    assert "Fire team" in screen.press("h").text


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('hub = "t"', 'keys.hub: "t" clashes with "team"'),
        ('hub = "r"', '"r" clashes: it answers prompts'),
        ('hub = "ctrl+l"', "clashes: it repaints"),
        ('hub = "enter"', "is not a key"),
        ('hbu = "H"', 'Did you mean "hub"'),
    ],
)
def test_a_clash_is_named(home, keys, message):
    with pytest.raises(FileError, match=message):
        load_config(write(home.config, f"[keys]\n{keys}"))


def test_a_config_that_does_not_load_is_not_written_over(home):
    write(home.config, "theme = ")
    with pytest.raises(FileError):
        remember_theme(home.config, "amber")
    assert home.config.read_text() == "theme = "
