"""Seeded noise for the key decoder. At length: python -m tests.wire.fuzz_decoder 200000"""

import random
import re
import sys
from itertools import pairwise

from ctov_tui.wire.decoder import LONGEST_PASTE, TAIL_WAIT, Pasted, PasteStalled
from tests.wire.keyboard import ANSWER, PROSE, REPORTS, SEQUENCES, Keyboard

REAL = [
    *(b"\x1b" + tail for tail in (*SEQUENCES, *REPORTS)),
    *(ANSWER, b"\x1b", b"\r\n", b"\r\0", b"\x03", b"\x7f", b"Ok", "é山🙂".encode(), PROSE.encode()),
    *(b"\x1b[200~", b"\x1b[201~", b"\x1b[200~one\r\ntwo\x1b[201~", b"\x1b]0;title"),
    *(b"\x1bb", b"\x1b\x1b[D", b"\x1b\t", b"\x9bA", b"\x8fP"),
]
TELLING = b"\x1b\x1b[[O]P_G\\;$~>|012\x07\r\n\xc3\xe2\xf0\x80\x9b\xff"
TERMINALS = [("xterm", "C.UTF-8"), ("vt100", "C"), ("tmux", "C"), ("xterm", "fr_FR.ISO-8859-1")]
GAPS = (0, 0, 0, 0.01, 0.3, 0.5, 2.5, 6)
MOST_KEYS_SWALLOWED = 40
UNKNOWN_STRING = re.compile(rb"\x1b(?!]11;|P>\||_G)[]P_^X][^\x00-\x1f]*\x1b\\")
"""It is recognised only if it arrives in one packet."""


def mutated(chance, real):
    data = bytearray(real)
    for _ in range(chance.choice((0, 0, 1, 1, 2, 4))):
        at = chance.randint(0, len(data))
        match chance.randrange(5):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + 1]
            case 2:
                data[at : at + 1] = chance.randbytes(1)
            case 3:
                data.insert(at, chance.choice(TELLING))
            case 4:
                data[at:at] = data[at : at + 1] * chance.choice((1, 5, 20, 300))
    return bytes(data)


def noise(chance):
    match chance.randrange(4):
        case 0:
            return chance.randbytes(chance.randint(1, 60))
        case 1:
            return bytes(chance.choices(TELLING, k=chance.randint(1, 30)))
    return b"".join(mutated(chance, real) for real in chance.choices(REAL, k=chance.randint(1, 5)))


def packets(chance, data):
    cuts = sorted(chance.choices(range(len(data) + 1), k=chance.choice((0, 1, 3, 12))))
    return [data[start:stop] for start, stop in pairwise((0, *cuts, len(data)))]


def check(seed):
    chance = random.Random(seed)
    data, terminal = noise(chance), chance.choice(TERMINALS)
    keyboard = Keyboard(*terminal)
    keyboard.play(*[ANSWER] * chance.randrange(2))
    for packet in packets(chance, data):
        for found in keyboard.play(packet, chance.choice(GAPS)):
            if isinstance(found, PasteStalled):
                continue
            text = found.text if isinstance(found, Pasted) else found
            assert not any((c < " " and c not in "\t\n") or "\x7f" <= c <= "\x9f" for c in text)
            assert text.encode() or isinstance(found, Pasted), "no surrogate, and no empty key"
        keyboard.decoder.take_status_query()
        held = [len(each) for each in vars(keyboard.decoder).values() if isinstance(each, str)]
        assert sum(held) <= (LONGEST_PASTE if b"200~" in data else 256)
    if b"200~" in data:
        # Ctrl+C ends a paste that has lost its end. Half a character may spoil the first.
        keyboard.play(0.3, b"\x03", 0.3, b"\x03")
    if chance.randrange(2):
        keyboard.play(TAIL_WAIT + 1)
        assert keyboard.decoder.deadline is None, "it waits for nothing after a silence"
        assert keyboard.play(b"q\x1b[A") == ["q", "up"], "keys work after a silence"
    else:
        key = chance.choice("q1!")
        typed = keyboard.play(*(0.3, key.encode()) * MOST_KEYS_SWALLOWED)
        assert typed[-1:] == [key], "keys work again for someone who never stops typing"
    # Elsewhere, Alt keys and pastes are known partly by the packets that they come in.
    terminal = ("tmux", terminal[1])
    if not UNKNOWN_STRING.search(data):
        whole = Keyboard(*terminal).play(data, TAIL_WAIT + 1)
        assert Keyboard(*terminal).play(*packets(chance, data), TAIL_WAIT + 1) == whole, "cuts"


def failures(seeds):
    for seed in seeds:
        try:
            check(seed)
        except Exception as error:
            yield f"seed {seed}: {error!r}"[:200]


if __name__ == "__main__":
    sys.exit("\n".join(failures(range(int(sys.argv[1])))) or None)
