"""Files are taken as people save them, and nothing in them is guessed at or ignored."""

import pytest
from attrs import field, frozen
from hypothesis import given
from hypothesis import strategies as st

from ctov_tui import content
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.stored import stored_as, within
from ctov_tui.storage import files
from ctov_tui.storage.files import FileError, read_toml
from ctov_tui.storage.folders import game_of
from ctov_tui.storage.saves import patches
from ctov_tui.storage.toml.codec import Codec
from ctov_tui.storage.toml.parsing import parse_toml
from ctov_tui.storage.toml.writing import sparse


@frozen
class Sample:
    dice_count: int = field(default=2, metadata=within(1, 6))
    open: bool = False
    skill: Skill | None = None
    names: tuple[str, ...] = ()


def read(**data):
    return Codec().read(data, Sample)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_ending(tmp_path, encoding, newline):
    path = tmp_path / "mission.toml"
    path.write_bytes(content.DEMO.read_text().replace("\n", newline).encode(encoding))
    assert load_mission(path) == load_mission(content.DEMO)


@pytest.mark.parametrize(
    "name", ["First Aid", "first_aid", "FIRST-AID", " firstaid ", "Field Medicine"]
)
def test_names_in_any_case_or_spacing(name):
    assert read(skill=name).skill is Skill.FIRST_AID


def test_forgiven_spellings():
    data = {"Dice Count": " 3", "OPEN": "false", "names": "only one"}
    assert read(**data) == Sample(3, False, None, ("only one",))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"dice_count": 2.9}, "dice_count: must be a whole number"),
        ({"dice_count": True}, "dice_count: must be a whole number"),
        ({"dice_count": 7}, "dice_count: is 7. Make it 1 to 6"),
        ({"open": "maybe"}, "open: must be true or false"),
        ({"open": 2}, "open: must be true or false"),
        ({"skill": "frist aid"}, 'Did you mean "first-aid"'),
        ({"nmaes": []}, 'nmaes: is not a key here. Did you mean "names"'),
        ({"names": ["a", ["b"]]}, r"names\[2\]: must be text"),
        ({"open": True, "Open": False}, "Open: is given twice"),
    ],
)
def test_what_is_unclear_is_refused(data, message):
    with pytest.raises(Problems, match=message):
        read(**data)


def test_every_problem_is_listed():
    with pytest.raises(Problems) as caught:
        read(dice_count=0, open=3, extra=1)
    assert [each.place for each in caught.value.problems] == ["dice_count", "open", "extra"]


@frozen
class Renamed:
    dice: int = field(metadata=stored_as("pool"))


def test_a_renamed_field_is_written_and_read_under_its_stored_key():
    assert sparse(Renamed(3)) == Codec().write(Renamed(3)) == {"pool": 3}
    assert Codec().read({"pool": 3}, Renamed) == Renamed(3)


def test_a_misspelt_key_is_not_also_reported_as_missing():
    with pytest.raises(Problems) as caught:
        Codec().read({"pol": 3}, Renamed)
    assert str(caught.value) == 'pol: is not a key here. Did you mean "pool"?'


def test_a_theater_saved_as_utf_16_is_still_known_as_a_theater(tmp_path):
    (tmp_path / "campaign.toml").write_text('format = 2\ngame = "theater"\n', encoding="utf-16")
    assert game_of(tmp_path) == "theater"


def test_none_is_left_out_and_a_default_number_is_not():
    assert Codec().write(Sample()) == {"dice_count": 2, "open": False}


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b'a = 1\nname = "Zo\xeb"', "line 2: is not UTF-8"),
        (b"\xef\xbb\xbfa = 1\n\xeb = 2", "line 2: is not UTF-8"),
        ("a = '\u010a'\nb = 2".encode("utf-16")[:-1], "line 2: is damaged or cut short"),
        ("name = \u201cx\u201d".encode(), "line 1, column 8.*straight quotes"),
        (b"name = Safe Passage", 'Put text in "quotes"'),
        (b"a = 1\na = 2\n", "line 2.*given twice"),
        (b"a = " + b"[" * 5000 + b"]" * 5000, "nested deeper"),
        (b"a = " + b"[" * 30 + b"]" * 30, "nested deeper"),
        (b"a." * 200_000 + b"a = 1", "nested deeper"),
        (b"a = " + b"9" * 5000, "far too long"),
        (b"#" * (files.MOST_BYTES + 1), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_where_and_what_to_do(tmp_path, raw, message):
    path = tmp_path / "bad.toml"
    path.write_bytes(raw)
    with pytest.raises(FileError, match=f"bad.toml: .*{message}"):
        read_toml(path)


def test_toml_1_1_is_read_on_every_python():
    text = 'then = {\n  delay = 1, # slow\n  text = "\\x41\\e",\n}\n'
    assert parse_toml(text) == {"then": {"delay": 1, "text": "A\x1b"}}


def test_text_that_looks_like_a_deep_key_is_only_text():
    words = "x," + "a." * 5000
    assert parse_toml(f'text = "{words}"') == {"text": words}


leaves = st.one_of(
    st.integers(-3, 99), st.booleans(), st.text(max_size=5), st.floats(allow_nan=False)
)
trees = st.recursive(
    leaves,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=8,
)


@given(
    st.dictionaries(st.sampled_from("abc"), trees), st.dictionaries(st.sampled_from("abc"), trees)
)
def test_a_patch_restores_the_old_data(new, old):
    restored = patches.restored(new, [list(patches.reverse_patch(new, old))])
    assert restored == old
