import random

import pytest

from ctov_tui.wire.abilities import detect
from ctov_tui.wire.decoder import LONGEST_PASTE, Decoder, Pasted

PROSE = "The convoy leaves at dawn along the river road.\r" * 8
ANSWER = b"\x1b[0n"


class Keyboard:
    """Plays packets (bytes) and pauses (seconds) to a decoder, keeping its deadlines."""

    def __init__(self, term="xterm", lang="C.UTF-8"):
        self.decoder = Decoder(detect({"TERM": term, "LANG": lang}))
        self.now = 100.0

    def play(self, *script):
        found = []
        for step in script:
            if isinstance(step, bytes):
                found += self.decoder.feed(step, self.now)
                continue
            self.now += step
            if (deadline := self.decoder.deadline) is not None and deadline <= self.now:
                found += self.decoder.expire()
        return [item if isinstance(item, Pasted) else item.name or item.character for item in found]


def play(*script, **terminal):
    return Keyboard(**terminal).play(*script)


SEQUENCES = {
    b"[A": "up", b"OB": "down", b"[H": "home", b"OF": "end", b"[1~": "home", b"[4~": "end",
    b"[7~": "home", b"[8~": "end", b"[3~": "delete", b"[5~": "pageup", b"[6~": "pagedown",
    b"OP": "f1", b"[11~": "f1", b"[[A": "f1", b"[[E": "f5", b"Ot": "f5", b"[24~": "f12",
    b"[Z": "shift+tab", b"OM": "enter", b"[1;5C": "ctrl+right", b"[3;2~": "shift+delete",
    b"[a": "shift+up", b"Od": "ctrl+left", b"[3$": "shift+delete", b"[5^": "ctrl+pageup",
}  # fmt: skip
REPORTS = [
    b"[12;40R", b"[1;2R", b"[?62;1;6c", b"[I", b"[<0;3;4M", b"[?2026;2$y", b"[99~", b"[201~",
    b"]11;rgb:00/00/00\x07", b"]11;rgb:00/00/00\x1b\\", b"P>|xterm(380)\x1b\\", b"_Gi=1;OK\x1b\\",
]  # fmt: skip


@pytest.mark.parametrize("tail", [*SEQUENCES, *REPORTS])
def test_a_sequence_is_one_key_or_none_wherever_a_300_ms_gap_splits_it(tail):
    data = b"\x1b" + tail
    expected = [SEQUENCES[tail], "x"] if tail in SEQUENCES else ["x"]
    for cut in range(len(data)):
        assert play(data[:cut], 0.3, data[cut:] + b"x", 10) == expected
    assert play(*(step for byte in data for step in (bytes([byte]), 0.3)), b"x") == expected


@pytest.mark.parametrize(
    ("script", "keys"),
    [
        (
            [b"a \t\x7f\x08\x01\x1a"],
            ["a", " ", "tab", "backspace", "backspace", "ctrl+a", "ctrl+z"],
        ),
        ([b"\r\n\n\r\r", 0.3, b"\n", b"\r\0"], ["enter"] * 5),
        ([b"\x1b\r"], ["escape", "enter"]),
        ([b"\x1bq\x1b\x1b[A"], ["escape", "q", "escape", "up"]),
        ([b"\x1bPam"], ["escape", "P", "a", "m"]),
        ([b"\x1b", 0.1, b"P", 0.5], ["escape", "P"]),
        ([b"\x1b", 0.41], ["escape"]),
        ([b"\x1b[", 3, b"A"], ["up"]),
        ([b"\x1b[", 6, b"q"], ["q"]),
        ([b"\x1b[1;\rq"], ["enter", "q"]),
        ([b"\x1b", 1, b"[", 0.5], ["escape", "["]),
        ([b"\x1b", 1, b"Ok"], ["escape", "O", "k"]),
        ([b"\xc3", 3, b"\xbc"], ["ü"]),
        ([b"\xfc\x9b\xe9a"], ["ü", "é", "a"]),
        ([b"\x1b]0;" + b"t" * 9000, b"t" * 9000, b"\x07q"], ["q"]),
    ],
)
def test_keys(script, keys):
    assert play(*script) == keys


def test_latin_1_keys_need_no_second_byte():
    assert play(b"\xe9", lang="fr_FR.ISO-8859-1") == ["é"]


def test_a_late_tail_is_swallowed_and_the_wait_grows():
    keyboard = Keyboard()
    assert keyboard.play(b"\x1b", 0.9, b"[A") == ["escape"]
    assert keyboard.play(1, b"\x1b", 0.9, b"[A") == ["up"]


def test_a_terminal_that_answers_makes_escape_prompt_and_long_gaps_safe():
    keyboard = Keyboard()
    assert keyboard.play(ANSWER, b"\x1b") == []
    assert keyboard.decoder.take_status_query()
    assert keyboard.play(0.001, ANSWER) == ["escape"]
    assert keyboard.play(b"\x1b", 1.5, b"[A", ANSWER) == ["up"]


def test_a_split_answer_is_not_questioned_in_turn():
    keyboard = Keyboard()
    keyboard.play(ANSWER, b"\x1b")
    assert keyboard.decoder.take_status_query()
    assert keyboard.play(b"\x1b") == ["escape"]
    assert not keyboard.decoder.take_status_query()


def test_a_terminal_that_has_never_answered_is_not_asked():
    keyboard = Keyboard()
    keyboard.play(b"\x1b")
    assert not keyboard.decoder.take_status_query()


def test_a_paste_is_text_wherever_it_is_split():
    data = "a\x1b[200~q\r\né\x1b[A\x1b[201~b".encode()
    for cut in range(len(data)):
        assert play(data[:cut], 0.3, data[cut:]) == ["a", Pasted("q\né[A"), "b"]


def test_a_huge_paste_is_cut_and_its_rest_is_not_commands():
    found = play(b"\x1b[200~", *[b"q" * 50_000] * 4, b"\x1b[201~x")
    assert found == [Pasted("q" * LONGEST_PASTE), "x"]


@pytest.mark.parametrize("way_out", [6, b"\x03"])
def test_a_paste_that_never_ends(way_out):
    assert play(b"\x1b[200~abc", way_out, b"q") == [Pasted("abc"), "q"]


def test_without_brackets_a_burst_of_prose_is_a_paste():
    found = play(PROSE.encode(), 0.01, b"more\r", 1, b"q", term="vt100")
    assert found == [Pasted(PROSE.replace("\r", "\n")), Pasted("more\n"), "q"]


@pytest.mark.parametrize("typed", [PROSE[:200], "\r" * 400, "12 r\r" * 80])
def test_keys_typed_ahead_are_never_taken_for_a_paste(typed):
    assert play(typed.encode(), term="vt100") == ["enter" if c == "\r" else c for c in typed]


def test_after_any_noise_and_a_pause_keys_work():
    chance = random.Random(3)
    pieces = [b"\x1b", b"[", b"O", b"]0;", b"P", b"\\", b"200~", b"1;", b"\xe2", b"\xff", b"\r"]
    for _ in range(500):
        noise = [
            chance.choice([*pieces, chance.randbytes(3), 0.3, 1])
            for _ in range(chance.randint(1, 12))
        ]
        assert play(*noise, b"!", 6, b"\x1b[Aq")[-2:] == ["up", "q"]
