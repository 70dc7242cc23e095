# ruff: noqa: RUF001
"""Typed faces of real dice."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ctov_tui.kernel.refusal import Refusal
from ctov_tui.table.faces import LEFT_TO_ROLL, faces_so_far, read_faces
from tests.playing import in_the_field
from tests.ui.test_plain import Reader


@pytest.mark.parametrize(
    "text",
    [
        *("642", " 6 4\t2 ", "6,4,2", "6, 4, 2,", "64 2", "6;4;2", "6/4/2", "6-4-2", "6\xa04\n2"),
        *("６４２", "６，４、２", "６\u3000４\u3000２", "٦،٤،٢", "\u200f۶۴۲", "६ ४ २", "๖๔๒"),
    ],
)
def test_faces_are_read_however_they_are_typed(text):
    assert read_faces(text, 3) == faces_so_far(text) == (6, 4, 2)


@pytest.mark.parametrize("text", ["6.2", "6 . 2", "６．２", "６。２"])
def test_a_full_stop_leaves_one_die_to_the_program(text):
    assert read_faces(text, 3) == (6, LEFT_TO_ROLL, 2)


def test_a_blank_leaves_every_die_to_the_program():
    assert read_faces(" ", 2) == (LEFT_TO_ROLL, LEFT_TO_ROLL)


@pytest.mark.parametrize(
    ("text", "count", "message"),
    [
        ("4d6", 4, '"4d6" names dice'),
        ("4D6+1", 2, '"4d6" names dice'),
        ("４ｄ６", 3, '"4d6" names dice'),
        ("d6", 1, '"d6" names dice'),
        ("6 7 2", 3, "1 to 6, not 7.$"),
        ("602", 3, "1 to 6, not 0.$"),
        ("7", 1, "1 to 6, not 7.$"),
        ("14", 4, "takes 4 dice; you typed 2. If 14 is the total"),
        ("10", 2, "not 0. If 10 is the total"),
        ("9", 3, "not 9. If 9 is the total"),
        ("64", 3, "takes 3 dice; you typed 2.$"),
        ("6 4", 1, "takes 1 die; you typed 2.$"),
        (",", 2, "takes 2 dice; you typed 0.$"),
        ("6.4.2", 3, 'you typed 5. Each "." counts as a die'),
        ("6 4 +1", 3, "Do not add or subtract"),
        ("6 4 -1", 3, "Do not add or subtract"),
        ("6 four 2", 3, '"four" is not a face'),
        ("6\x1b2", 3, r'"\^\[" is not a face'),
    ],
)
def test_a_refusal_names_its_cause(text, count, message):
    with pytest.raises(Refusal, match=message):
        read_faces(text, count)


@pytest.mark.parametrize(
    ("text", "faces"),
    [
        ("", ()),
        ("6, ", (6,)),
        ("6-", (6,)),
        ("6.", (6, LEFT_TO_ROLL)),
        ("6471", (6, 4)),
        ("4d6", ()),
    ],
)
def test_a_half_typed_entry_is_read_up_to_its_first_mistake(text, faces):
    assert faces_so_far(text) == faces


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.text(st.characters() | st.sampled_from("0123456789., d-６")), st.integers(1, 8))
def test_any_text_gives_the_right_number_of_faces_or_a_short_refusal(text, count):
    try:
        faces = read_faces(text, count)
    except Refusal as refusal:
        assert len(str(refusal)) < 120
    else:
        assert len(faces) == count
        assert set(faces) <= {LEFT_TO_ROLL, 1, 2, 3, 4, 5, 6}


def test_the_plain_mode_explains_dice_notation_and_takes_full_width_faces(home):
    table, session = in_the_field(home)
    reader = Reader(session=session)
    reader.type("d", "c", ".", "r")
    for notation in ("4d6", "d6", "d 6"):
        assert "names dice" in reader.type(notation)
    assert table.bookkeeping.typed_dice
    needed = sum(dice.count for dice in session.seat_view().prompts[0].dice)
    drawn = table.bookkeeping.drawn
    reader.type("，".join("３" * (needed - 1) + "。"))
    assert table.bookkeeping.drawn == drawn + 1
