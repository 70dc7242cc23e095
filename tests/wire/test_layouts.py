import ctypes
import ctypes.util

import pytest

from ctov_tui.wire.layouts import LAYOUTS, latin_key

XKB_NAMES = {
    "Russian": "ru", "Ukrainian": "ua", "Greek": "gr", "Hebrew": "il", "Arabic": "ara",
    "Persian": "ir", "Georgian": "ge", "Thai": "th", "Hindi": "in",
}  # fmt: skip
XKB_KEYCODES = [49, *range(10, 22), *range(24, 36), 51, *range(38, 49), *range(52, 62)]


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("йцукенЙЦУКЕН", "qwertyqwerty"),
        ("іїєґІ", "s]'\\s"),
        ("ςερτυΝΣ", "wertyns"),
        ("קמש", "ena"),
        ("ضىؤ", "qnc"),
        ("پ۳", "m3"),
        ("ქნ", "qn"),
        ("ๆภ", "q4"),
        ("क५", "k5"),
    ],
)
def test_a_character_gives_the_us_key_in_its_place(typed, keys):
    assert "".join(map(latin_key, typed)) == keys


@pytest.mark.parametrize("typed", ["q", "Q", "_", " ", ";", "é", "山", "љ", "İ", "", "йц", "enter"])
def test_other_characters_give_none(typed):
    assert latin_key(typed) is None


@pytest.mark.parametrize("typed", "طظزذد")
def test_letters_that_arabic_and_persian_keyboards_place_differently_give_none(typed):
    assert latin_key(typed) is None


def unshifted_keys_in_xkb(name):
    library = ctypes.util.find_library("xkbcommon")
    if library is None:
        pytest.skip("libxkbcommon is not installed")
    xkb = ctypes.CDLL(library)
    for function in (xkb.xkb_context_new, xkb.xkb_keymap_new_from_names, xkb.xkb_state_new):
        function.restype = ctypes.c_void_p
    names = (ctypes.c_char_p * 5)(b"evdev", b"pc105", name.encode(), b"", b"")
    context = xkb.xkb_context_new(0)
    keymap = context and xkb.xkb_keymap_new_from_names(ctypes.c_void_p(context), names, 0)
    if not keymap:
        pytest.skip("The xkb layouts are not installed")
    state = ctypes.c_void_p(xkb.xkb_state_new(ctypes.c_void_p(keymap)))
    return [chr(xkb.xkb_state_key_get_utf32(state, code)) for code in XKB_KEYCODES]


@pytest.mark.parametrize("language", LAYOUTS)
def test_each_layout_agrees_with_xkb(language):
    ours = LAYOUTS[language].replace(" ", "")
    for listed, typed in zip(ours, unshifted_keys_in_xkb(XKB_NAMES[language]), strict=True):
        assert listed == typed or (listed == "_" and not typed.isalpha())
