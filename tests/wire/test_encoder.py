"""What common changes cost. `Emulated.show` also checks that the screen comes out right."""

import pyte
import pytest
from rich.segment import Segment
from rich.style import Style

from ctov_tui.wire.abilities import detect
from ctov_tui.wire.encoder import Encoder
from ctov_tui.wire.rows import build_row
from tests.wire.emulated import Emulated
from tests.wire.sample_app import log_line

RULE = " " + "-" * 78
SENTENCE = " Reyes dives for the ditch while Lind calls the fall of shot."


def bands(first=0, log_height=10, choice=0):
    options = [f" {' >'[n == choice]} Option number {n}" for n in range(19 - log_height)]
    log = [log_line(first + offset) for offset in range(log_height)]
    return [" SAFE PASSAGE", RULE, *log, RULE, *options, RULE, " h Hub  t Team"]


def styled(text, style):
    return Segment(text, Style.parse(style))


def cost(before, after, term="xterm-256color"):
    terminal = Emulated(term)
    terminal.show(before)
    return len(terminal.show(after))


def test_an_unchanged_frame_costs_nothing():
    assert cost(bands(), bands()) == 0


def test_typing_costs_a_byte_and_deleting_three():
    terminal = Emulated()
    terminal.show([" Name: O"], (8, 0))
    assert terminal.show([" Name: Ok"], (9, 0)) == b"k"
    assert terminal.show([" Name: Ok "], (10, 0)) == b" "
    terminal.show([" Name: Ok"], (9, 0))
    assert terminal.show([" Name: O"], (8, 0)) == b"\b \b"


def test_typing_inside_a_line_slides_the_rest():
    terminal = Emulated()
    terminal.show([SENTENCE], (3, 0))
    assert terminal.show([" Rex" + SENTENCE[3:]], (4, 0)) == b"\x1b[@x"
    assert terminal.show([SENTENCE], (3, 0)) == b"\b\x1b[P"


def test_moving_a_marker():
    assert cost(bands(choice=0), bands(choice=1)) <= 12


@pytest.mark.parametrize("term", ["xterm-256color", "screen", "vt100"])
@pytest.mark.parametrize(("count", "log_height"), [(1, 10), (3, 10), (3, 8), (1, 12)])
def test_a_scrolling_log_costs_little_more_than_its_new_lines(term, count, log_height):
    before, after = bands(), bands(count, log_height)
    new_text = sum(len(line) for line in after if line not in before)
    assert cost(before, after, term) <= new_text + (30 if log_height == 10 else 70)


def test_scrolling_back():
    assert cost(bands(5), bands(4)) <= len(log_line(4)) + 25


def test_a_whole_screen_costs_little_more_than_its_text():
    text = sum(map(len, bands()))
    assert len(Emulated().show(bands())) <= text + 2 * 24 + 15


def test_emptying_the_screen_is_one_erasure():
    assert cost(bands(), [" SAFE PASSAGE"]) <= 8


def test_a_gap_in_a_line_is_erased_not_typed():
    assert cost([SENTENCE], [SENTENCE[:5] + " " * 30 + SENTENCE[35:]]) <= 12


def test_styles_that_blanks_do_not_show_are_not_sent():
    assert cost([[styled("     ", "bold red")]], [[styled("     ", "green")]]) == 0
    line = [styled("one", "bold"), Segment(" "), styled("two", "bold")]
    assert b"\x1b[1mone two" in Emulated().show([line])


def test_only_the_changed_part_of_a_style_is_sent():
    line = [styled("a", "bold red on blue"), styled("b", "bold green on blue")]
    assert b"a\x1b[32mb" in Emulated().show([line])


def test_a_painted_background_is_erased_in_only_with_bce():
    line = [[styled(" " * 80, "on blue")]]
    assert cost([], line, "xterm") <= 8
    assert cost([], line, "screen") >= 80


def test_the_last_cell_does_not_scroll_the_screen():
    terminal = Emulated(size=(4, 2))
    terminal.show(["abcd", "efgh"])
    assert terminal.screen.rows() == ["abcd", "efgh"]


def test_forgetting_sends_everything_again():
    terminal = Emulated()
    first = terminal.show(bands())
    terminal.stream.feed("\x1b[5;5H\x1b[31mline noise")
    terminal.encoder.forget()
    assert terminal.show(bands()) == first


@pytest.mark.parametrize(("glyph", "drawn_as"), [("😀", "e"), ("🕊", "山")])
def test_a_terminal_that_disagrees_about_an_emoji_keeps_the_row_in_place(glyph, drawn_as):
    terminal = Emulated(size=(12, 1))
    screen = pyte.Screen(12, 1)
    stream = pyte.Stream(screen)
    for line in ("############", f"a{glyph}#bc"):
        stream.feed(terminal.show([line]).decode().replace(glyph, drawn_as))
    intended = [char.data or " " for _, char in sorted(terminal.screen.buffer[0].items())]
    assert [screen.buffer[0][x].data for x in range(2, 12)] == intended[2:12]


def test_only_terminals_in_the_same_state_share_the_bytes_of_a_change():
    abilities = detect({"TERM": "xterm-256color", "LANG": "C.UTF-8"})

    def frame(text):
        return [build_row([Segment(text)], 12, abilities)]

    first, twin, other = (Encoder(abilities) for _ in range(3))
    for encoder, text in ((first, "one"), (twin, "one"), (other, "two")):
        encoder.encode(frame(text))
    changes = [each.encode(frame("one more")) for each in (first, twin, other)]
    assert changes == [b" more", b" more", b"\rone more"]
    assert twin.encode(frame("one more!")) == b"!"
