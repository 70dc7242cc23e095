"""Every key that terminfo lists for our terminals."""

import re

import pytest

from tests.wire.keyboard import Keyboard
from tests.wire.terminfo import capabilities

TERMS = """xterm xterm-256color xterm-color xterm-r5 xterm-r6 xterm-xfree86 xterm-vt220 xterm-8bit
    xterm-sun xterm-sco xterm-hp putty putty-256color putty-vt100 putty-sco rxvt rxvt-basic
    rxvt-unicode tmux tmux-256color screen screen-256color screen.xterm-256color alacritty foot
    kitty wezterm konsole vte st mintty iterm2 ms-terminal vscode linux ansi vt100 vt102 vt220
    vt220-8bit vt320 vt420 vt510 vt520 vt525"""
MOVES = {
    "UP": "up", "DN": "down", "LFT": "left", "RIT": "right", "HOM": "home", "END": "end",
    "PRV": "pageup", "NXT": "pagedown", "IC": "insert", "DC": "delete",
}  # fmt: skip
MODIFIERS = {
    "": "shift", "3": "alt", "4": "alt+shift", "5": "ctrl", "6": "ctrl+shift", "7": "alt+ctrl",
    "8": "alt+ctrl+shift",
}  # fmt: skip
NAMES = {
    "kcuu1": "up", "kcud1": "down", "kcub1": "left", "kcuf1": "right", "khome": "home",
    "kend": "end", "kpp": "pageup", "knp": "pagedown", "kich1": "insert", "kdch1": "delete",
    "kbs": "backspace", "kent": "enter", "kcbt": "shift+tab", "kcbt2": "shift+tab",
    "kpZRO": "0", "kpDOT": ".", "kpCMA": ",",
    **{f"kf{number}": f"f{number}" for number in range(1, 13)},
    **{
        f"k{capability}{suffix}": f"{modifiers}+{name}"
        for capability, name in MOVES.items()
        for suffix, modifiers in MODIFIERS.items()
    },
}  # fmt: skip
# Where terminfo's name is not ours: a pattern for the terminal, and one for its capabilities.
DIFFERENCES = {
    "rxvt.*": "k(UP|DN|LFT|RIT)6",  # Listed with the sequences of the plain arrows.
    ".*-sco": "kdch1",  # DEL, which is Backspace everywhere else.
    "vt[45].*": "kf([5-9]|10)",  # Listed with the sequences of F6 to F10 and Do.
}


def listed_keys(term):
    listed = capabilities(term).items()
    # km is no key, and kmous is only the start of a mouse report.
    return {name: unescaped(value) for name, value in listed if re.match("k(?!m$|mous)", name)}


def unescaped(value):
    def character(found):
        if found[0].startswith("^"):
            return chr(ord(found[0][1]) ^ 0x40)
        return chr(int(found[1], 8)) if found[1].isdigit() else found[1].replace("E", "\x1b")

    return re.sub(r"\\([0-7]{3}|.)|\^.", character, value).encode("latin-1")


@pytest.mark.parametrize("term", TERMS.split())
def test_a_listed_key_arrives_under_its_name_and_never_as_several(term):
    differing = [names for terms, names in DIFFERENCES.items() if re.fullmatch(terms, term)]
    for capability, data in listed_keys(term).items():
        *keys, following = Keyboard(term).play(data, b"z")
        assert following == "z", capability
        assert len(keys) <= 1, capability
        assert not any(key == "escape" or (len(key) == 1 and key.isalpha()) for key in keys)
        if capability in NAMES and not any(re.fullmatch(each, capability) for each in differing):
            assert keys == [NAMES[capability]], capability


def test_the_application_keypad_types_what_its_keys_show():
    data = b"".join(b"\x1bO" + bytes([letter]) for letter in b"pqrstuvwxynjkmoM")
    assert Keyboard().play(data) == [*"0123456789.*+-/", "enter"]
