"""Learning a line's speed from the answers to pings, against a model of the line."""

import math

import pytest

from ctov_tui.wire.floods import FloodGuard
from ctov_tui.wire.pacing import Pacer

FRAME, PING, TICK = 600, 36, 0.01


class Line:
    def __init__(self, bits, round_trip):
        self.bits, self.round_trip = bits, round_trip
        self.pacer = Pacer(round_trip=round_trip + 90 * 10 / bits)
        self.now = self.free_at = 0.0
        self.answers, self.pings = [], 0

    def _carry(self, size):
        self.free_at = max(self.free_at, self.now) + size * 10 / self.bits

    def play(self, seconds, every):
        """Each frame's wait on this side, and the longest that the line was ever behind."""
        end, next_change, due, waits, backlog = self.now + seconds, self.now, None, [], 0
        while self.now < end:
            while self.answers and self.answers[0] <= self.now:
                self.pacer.answered(self.answers.pop(0))
            if self.now >= next_change:
                due, next_change = self.now if due is None else due, next_change + every
            if due is not None and self.pacer.free_at <= self.now < self.pacer.overdue_at:
                waits.append(self.now - due)
                due = None
                self._send_frame()
                backlog = max(backlog, self.free_at - self.now)
            self.now += TICK
        return waits, backlog

    def _send_frame(self):
        self._carry(FRAME)
        self.pacer.sent(FRAME, self.now)
        if self.pacer.wants_ping(self.now):
            self._carry(PING)
            self.pacer.pinged(PING, self.now)
            self.answers.append(self.free_at + self.round_trip)
            self.pings += 1


@pytest.mark.parametrize("bits", [2400, 9600, 28_800])
@pytest.mark.parametrize("round_trip", [0.02, 0.3, 0.6])
def test_a_slow_line_is_kept_busy_but_never_much_more_than_a_frame_behind(bits, round_trip):
    line, a_frame = Line(bits, round_trip), FRAME * 10 / bits
    line.play(5, every=5)
    waits, backlog = line.play(60, every=0.05)
    assert backlog < a_frame + 0.4 and len(waits) > 0.85 * 60 / a_frame


@pytest.mark.parametrize("round_trip", [0.001, 0.1, 0.8])
def test_a_fast_line_is_never_held_however_far_away(round_trip):
    waits, _ = Line(10**7, round_trip).play(30, every=0.03)
    assert max(waits) == 0


def test_ordinary_play_costs_few_pings():
    line = Line(10**7, 0.1)
    waits, _ = line.play(100, every=1)
    assert line.pings <= len(waits) // 9


def test_a_line_that_slows_and_recovers_is_followed():
    line = Line(10**7, 0.1)
    line.play(5, every=0.5)
    line.bits = 9600
    assert line.play(10, every=0.1)[1] < 4
    assert line.play(10, every=0.1)[1] < 1.1
    line.bits = 10**7
    line.play(10, every=0.1)
    assert max(line.play(5, every=0.1)[0]) == 0


def test_a_stated_speed_is_obeyed_and_asks_for_no_ping():
    pacer = Pacer(9600)
    pacer.sent(960, 5.0)
    assert (pacer.free_at, pacer.wants_ping(5.0), pacer.overdue_at) == (6.0, False, math.inf)


@pytest.mark.parametrize(("size", "refusals"), [(65_536, 0), (65_537, 1), (10**6, 1)])
def test_a_paste_is_refused_only_past_the_limit(size, refusals):
    refused, paste = [], b"\x1b[200~" + b"x" * size + b"\x1b[201~"
    guard = FloodGuard(lambda: refused.append(1))
    passed = b"".join(guard.filter(paste[at : at + 1000], 0) for at in range(0, len(paste), 1000))
    assert len(refused) == refusals and passed.endswith(b"\x1b[201~") and len(passed) < 66_000
    assert guard.filter(b"q", 0) == b"q"


def test_a_key_that_is_held_down_for_an_hour_is_no_paste():
    guard = FloodGuard(pytest.fail)
    assert all(guard.filter(b"\x1b[A", n / 30) == b"\x1b[A" for n in range(100_000))
