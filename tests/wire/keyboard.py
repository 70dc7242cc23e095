"""A terminal's keys and reports, and a way to play them to a decoder."""

from ctov_tui.wire.abilities import detect
from ctov_tui.wire.decoder import Decoder, Press

PROSE = "The convoy leaves at dawn along the river road.\r" * 8
ANSWER = b"\x1b[0n"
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
            while (deadline := self.decoder.deadline) is not None and deadline <= self.now:
                found += self.decoder.expire()
        return [item.name or item.character if isinstance(item, Press) else item for item in found]
