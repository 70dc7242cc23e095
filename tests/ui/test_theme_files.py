"""Themes and the config file, as people write them."""

import pytest

from ctov_tui.ui.config import load_config, remember_theme
from ctov_tui.ui.themes import load_theme, theme_files


def test_an_editors_hidden_file_is_no_theme(home):
    packaged = theme_files(home)
    home.themes.mkdir(parents=True)
    (home.themes / "._amber.toml").write_bytes(b"\0\5\26\7")
    assert theme_files(home) == packaged


def test_a_style_may_be_written_as_a_list_of_words(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[styles]\ngood = "Bold, Bright Red on rgb(1,2,3)."')
    assert str(load_theme(path).styles["good"]) == "bold bright_red on rgb(1,2,3)"


@pytest.mark.parametrize(
    "text", ['Theme_ = "amber" # mine', "theme\xa0= '''amber''' # mine", "```\n[keys] # mine\n```"]
)
def test_a_theme_is_remembered_in_any_config_that_can_be_read(tmp_path, text):
    path = tmp_path / "config.toml"
    path.write_text(text)
    remember_theme(path, "rich")
    assert load_config(path).theme == "rich" and "# mine" in path.read_text()
