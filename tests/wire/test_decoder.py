import pytest

from ctov_tui.wire.decoder import LONGEST_PASTE, Pasted, PasteStalled
from ctov_tui.wire.keys import Press
from tests.wire.fuzz_decoder import failures
from tests.wire.keyboard import ANSWER, PROSE, REPORTS, SEQUENCES, Keyboard


def play(*script, **terminal):
    return Keyboard(**terminal).play(*script)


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
        ([b"\x1b\r\r"], ["escape", "enter", "enter"]),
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
        ([b"caf\xe9", 6], ["c", "a", "f", "é"]),
        ([b"\xfc\x9b\xe9a"], ["ü", "é", "a"]),
        ([b"\x9bA\x8fP\x9b0n\x9bM \x9bAq"], ["up", "f1", "q"]),
        ([b"\x1bP1!~d00d\x1b\\\x1b]Ltitle\x1b\\\x1b^private\x1b\\q"], ["q"]),
        ([b"\x1b[0;;1087:1088u"], ["\u043f", "\u0440"]),
        ([b"\x1b]0;" + b"t" * 9000, b"t" * 9000, b"\x07q"], ["q"]),
    ],
)
def test_keys(script, keys):
    assert play(*script) == keys


EDITING_KEYS = {
    b"\x7f": "alt+backspace", b"\x08": "alt+backspace", b"b": "alt+b", b"f": "alt+f", b"d": "alt+d",
    b"B": "alt+shift+b", b"\x1b[D": "alt+left", b"\x1bOC": "alt+right", b"\x1b[3~": "alt+delete",
    b"\t": "shift+tab",
}  # fmt: skip


@pytest.mark.parametrize("term", ["xterm", "tmux", "linux"])
@pytest.mark.parametrize(("tail", "name"), EDITING_KEYS.items())
def test_alt_and_an_editing_key_is_one_key_even_among_others(tail, name, term):
    data = b"a\x1b" + tail + b"z"
    assert play(data, term=term) == ["a", name, "z"]
    at_300_baud = (step for byte in data for step in (bytes([byte]), 1 / 30))
    assert play(*at_300_baud, term=term) == ["a", name, "z"]
    assert Keyboard(term).decoder.feed(b"\x1b" + tail, 0) == [Press(name, None)]


@pytest.mark.parametrize(
    ("tail", "name", "typed"),
    [
        (b"q", "alt+q", "q"),
        (b".", "alt+full_stop", "."),
        (b"P", "alt+shift+p", "P"),
        (b"\r", "alt+enter", "enter"),
        (b"\x1b[A", "alt+up", "up"),
    ],
)
def test_escape_and_another_key_are_alt_only_if_they_come_together_and_alone(tail, name, typed):
    data = b"\x1b" + tail
    assert play(data, 1, data * 2, 1)[::2] == [name, name]
    assert play(b"1" + data, 1) == ["1", "escape", typed]
    assert play(data + b"x", 1) == ["escape", typed, "x"]
    assert play(b"\x1b", tail, 1) == ["escape", typed]
    assert play(data, 1, term="tmux") == ["escape", typed]


@pytest.mark.parametrize(
    ("script", "keys"),
    [
        ([b"\x1b", 0.1, b"f"], ["escape", "f"]),
        ([b"\x1b", 0.1, b"\x1b[D"], ["escape", "left"]),
        ([b"\x1b\x1b", 0.5], ["escape", "escape"]),
        ([b"\x1b\x1b", 0.1, b"d"], ["escape", "escape", "d"]),
        ([b"\x1b\x1bb"], ["escape", "alt+b"]),
        ([b"\x1b\x1b", 0.3, b"[D"], ["alt+left"]),
        ([b"\x1b\x10"], ["escape", "ctrl+p"]),
        ([b"\x1b\x1b[<0;3;4Mb"], ["escape", "b"]),
        ([b"\x1b\x1b[200~b\x1b[201~"], ["escape", Pasted("b")]),
        ([b"\x1b", 0.3, b"[A", 1, b"\x1b", 0.3, b"b"], ["up", "alt+b"]),
    ],
)
def test_escape_is_told_from_alt(script, keys):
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
    assert keyboard.play(0.1, b"\x1b") == ["escape"]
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


@pytest.mark.parametrize("stall", [6, 3600])
def test_no_stall_anywhere_in_a_paste_lets_its_text_run_as_keys(stall):
    data = "\x1b[200~quit\r\né\x1b[A\x0cd\x1b[201~".encode()
    for cut in range(1, len(data)):
        found = play(data[:cut], stall, data[cut:], 1, b"x")
        # Nothing tells a marker that stalls on its first byte from the Escape key.
        expected = ["escape"] if cut == 1 else []
        assert [each for each in found if each != PasteStalled()] == [
            *expected,
            Pasted("quit\né[Ad"),
            "x",
        ]


def test_a_paste_that_comes_at_the_pace_of_typing_stays_text():
    found = play(b"\x1b[200~", *(0.3, b"q") * 40, 7, b"d", 7, b"\x1b[201~")
    assert found == [PasteStalled(), Pasted("q" * 40 + "d")]


@pytest.mark.parametrize(
    ("way_out", "keys"),
    [(b"\x03", []), (b"\x10", ["ctrl+p"]), (b"\x11", ["ctrl+q"]), (b"\x1b[99;5u", [])],
)
def test_a_paste_that_never_ends_is_reported_and_can_be_ended(way_out, keys):
    found = play(b"\x1b[200~abc", 6, way_out, b"q")
    assert found == [PasteStalled(), Pasted("abc"), *keys, "q"]


def test_typing_does_not_keep_a_lost_report_open():
    assert play(b"\x1b]0;", *(0.3, b"q") * 34) == ["q", "q"]


def test_a_paste_at_300_baud_with_stutters_and_a_control_character_stays_whole():
    line = [step for byte in b"quit\x03now" for step in (1 / 30, bytes([byte]))]
    found = play(b"\x1b[200~", *(*line, 1, b"!") * 100, b"\x1b[201~")
    assert found == [Pasted("quitnow!" * 100)]


def test_without_brackets_a_burst_of_prose_is_a_paste():
    found = play(PROSE.encode(), 0.01, b"more\r", 1, b"q", term="vt100")
    assert found == [Pasted(PROSE.replace("\r", "\n")), Pasted("more\n"), "q"]


@pytest.mark.parametrize("typed", [PROSE[:200], "\r" * 400, "12 r\r" * 80])
def test_keys_typed_ahead_are_never_taken_for_a_paste(typed):
    assert play(typed.encode(), term="vt100") == ["enter" if c == "\r" else c for c in typed]


def test_no_noise_crashes_it_fills_it_or_stops_later_keys():
    assert list(failures(range(2000))) == []
