"""A terminal's keys and reports, and a way to play them to a decoder."""

from ctov_tui.wire.abilities import detect
from ctov_tui.wire.decoder import Decoder
from ctov_tui.wire.keys import Press

PROSE = "The convoy leaves at dawn along the river road.\r" * 8
ANSWER = b"\x1b[0n"
SEQUENCES = {
    b"[A": "up", b"OB": "down", b"[H": "home", b"OF": "end", b"[1~": "home", b"[4~": "end",
    b"[7~": "home", b"[8~": "end", b"[3~": "delete", b"[5~": "pageup", b"[6~": "pagedown",
    b"OP": "f1", b"[11~": "f1", b"[[A": "f1", b"[[E": "f5", b"Ot": "4", b"[24~": "f12",
    b"[Z": "shift+tab", b"OM": "enter", b"[1;5C": "ctrl+right", b"[3;2~": "shift+delete",
    b"[a": "shift+up", b"Od": "ctrl+left", b"[3$": "shift+delete", b"[5^": "ctrl+pageup",
    b"[1;3D": "alt+left", b"[1;9C": "alt+right", b"[3;3~": "alt+delete", b"\x7f": "alt+backspace",
    b"O5C": "ctrl+right", b"O1;2A": "shift+up", b"O2R": "shift+f3", b"On": ".", b"[L": "insert",
    # xterm's modifyOtherKeys.
    b"[27;5;99~": "ctrl+c", b"[27;2;85~": "U", b"[27;2;33~": "!", b"[27;2;9~": "shift+tab",
    b"[27;3;127~": "alt+backspace", b"[27;3;98~": "alt+b", b"[27;2;13~": "enter",
    b"[27;6;85~": "ctrl+shift+u", b"[27;5;91~": "escape", b"[27;5;1079~": "ctrl+p",
    # The kitty protocol.
    b"[27u": "escape", b"[13u": "enter", b"[9;2u": "shift+tab", b"[127;3u": "alt+backspace",
    b"[112;5u": "ctrl+p", b"[99;197u": "ctrl+c", b"[102;3u": "alt+f", b"[117;2u": "U",
    b"[117;65u": "U", b"[49:33;2u": "!", b"[49;2;33u": "!", b"[49;2u": "shift+1", b"[32;2u": " ",
    b"[97;;229u": "\xe5", b"[113;1:2u": "q", b"[1089::99;5u": "ctrl+c", b"[57403;129u": "4",
    b"[57414u": "enter", b"[57419u": "up", b"[1;129A": "up", b"[1;1:1B": "down", b"[P": "f1",
    b"[3;131~": "alt+delete", b"[99;9u": "super+c", b"[47;3u": "alt+slash",
}  # fmt: skip
REPORTS = [
    b"[12;40R", b"[1;2R", b"[?62;1;6c", b"[I", b"[<0;3;4M", b"[?2026;2$y", b"[99~", b"[201~",
    b"]11;rgb:00/00/00\x07", b"]11;rgb:00/00/00\x1b\\", b"P>|xterm(380)\x1b\\", b"_Gi=1;OK\x1b\\",
    # Mouse reports, focus, and a window's size.
    b"[M q!", b"[M#\x9bA", b"[M \xc8d", b"[M \xc4\x80d", b"[M \0q", b"[32;3;4M", b"[<0;-3;4m",
    b"[O", b"[48;24;80;0;0t",
    # Kitty's releases, modifier keys and flags, and codes that are no character.
    b"[113;1:3u", b"[1;1:3A", b"[57441;2u", b"[?25u", b"[0u", b"[155u", b"[55296u", b"[9999999u",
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
