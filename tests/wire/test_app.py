"""Apps on links held in memory, as an SSH server would run them."""

import asyncio
import contextlib
import gc
import subprocess
import sys
import weakref

import pyte
import pytest
from textual.screen import ModalScreen
from textual.widgets import Button, Input, Label

from ctov_tui.wire.abilities import detect
from ctov_tui.wire.app import LeanApp
from tests.terminal import Screen
from tests.wire.sample_app import SampleApp

XTERM = {"TERM": "xterm-256color", "LANG": "C.UTF-8"}


class MemoryLink:
    def __init__(self, size=(80, 24)):
        self.size = size
        self.unsent = 0
        self.round_trip = None
        self.writes = []
        self.listener = None
        self.screen = Screen(*(size if min(size) else (80, 24)))
        self.stream = pyte.ByteStream(self.screen)

    def open(self, listener, teardown):
        self.listener, self.teardown = listener, teardown

    def write(self, data):
        self.writes.append(data)
        self.stream.feed(data)
        return len(data)

    def suspend(self):
        pass

    def close(self):
        self.write(self.teardown)
        self.listener = None

    def type(self, data):
        self.listener.link_received(data)

    def resize(self, columns, rows):
        self.size = columns, rows
        self.screen.resize(rows, columns)
        self.listener.link_resized()

    async def shows(self, text):
        await until(lambda: text in "\n".join(self.screen.rows()))


async def until(condition):
    async with asyncio.timeout(10):
        while not condition():
            await asyncio.sleep(0.002)


@contextlib.asynccontextmanager
async def running(environ=XTERM, size=(80, 24), **options):
    link = MemoryLink(size)
    app = SampleApp(abilities=detect(environ), link=link, **options)
    task = asyncio.create_task(app.run_async())
    try:
        await link.shows("0 keys")
        yield app, link
    finally:
        if link.listener:
            link.listener.link_closed()
        await asyncio.wait_for(task, 10)


def in_event_loop(test):
    def run(tmp_path, monkeypatch):
        fixtures = {"tmp_path": tmp_path, "monkeypatch": monkeypatch}
        wanted = test.__code__.co_varnames[: test.__code__.co_argcount]
        asyncio.run(test(*(fixtures[name] for name in wanted)))

    return run


@in_event_loop
async def test_keys_have_textuals_names_and_none_is_bound():
    async with running() as (app, link):
        link.type(b"? A\t\x1b[Z\x03\x11\x10\x1b\r\x1b[200~q\x1b[201~\xc3\xa9")
        await link.shows("Say: qé")
        assert app.received == [
            "question_mark", "space", "A", "tab", "shift+tab", "ctrl+c", "ctrl+q", "ctrl+p",
            "escape", "enter", ("paste", "q"), "é",
        ]  # fmt: skip


@in_event_loop
async def test_keys_that_arrive_together_are_handled_in_order_and_painted_once():
    async with running() as (app, link):
        link.writes.clear()
        link.type(b"\x1b[Ba\r1" * 50)
        await link.shows("200 keys")
        assert app.received == ["down", "a", "enter", "1"] * 50
        assert len(link.writes) == 1


@in_event_loop
async def test_a_key_is_painted_without_any_timer(monkeypatch):
    async with running() as (_, link):
        await asyncio.sleep(0.05)
        with monkeypatch.context() as stopped_clock:
            now = asyncio.get_running_loop().time()
            stopped_clock.setattr(asyncio.get_running_loop(), "time", lambda: now)
            link.type(b"a")
            for _ in range(30):
                await asyncio.sleep(0)
        assert "1 keys" in link.screen.rows()[-1]


@in_event_loop
async def test_typing_costs_one_byte_with_the_cursor_shown():
    async with running() as (_, link):
        assert link.screen.cursor.hidden
        link.type(b"tO")
        await link.shows("Say: O")
        link.type(b"k")
        await link.shows("Say: Ok")
        assert link.writes[-1] == b"k"
        assert (link.screen.cursor.x, link.screen.cursor.y) == (8, 23)
        assert not link.screen.cursor.hidden


@in_event_loop
async def test_an_idle_app_sends_nothing_and_has_no_timer_set():
    async with running() as (_, link):
        link.type(b"\r")
        await link.shows("1 keys")
        await asyncio.sleep(0.2)
        link.writes.clear()
        await asyncio.sleep(0.1)
        scheduled = asyncio.get_running_loop()._scheduled
        assert [timer for timer in scheduled if not timer.cancelled()] == []
        assert link.writes == []


@in_event_loop
async def test_a_backlog_skips_frames_and_bells_until_it_drains():
    async with running() as (app, link):
        link.writes.clear()
        link.unsent = 1
        for count in range(1, 11):
            link.type(b"n")
            app.bell()
            await until(lambda count=count: len(app.received) == count)
        assert link.writes == []
        link.unsent = 0
        link.listener.link_drained()
        await link.shows("10 keys")
        assert [data.count(b"\a") for data in link.writes] == [1]


@in_event_loop
async def test_no_more_is_sent_than_the_baud_rate_carries():
    loop = asyncio.get_running_loop()
    start = loop.time()
    async with running(baud=57_600) as (_, link):
        for _ in range(30):
            link.type(b"n")
            await asyncio.sleep(0.005)
        await link.shows("30 keys")
        assert sum(map(len, link.writes[1:-1])) <= (loop.time() - start) * 5760


@in_event_loop
async def test_resizing_repaints_even_back_to_the_same_size():
    async with running() as (_, link):
        link.resize(100, 30)
        await link.shows("100x30")
        link.resize(10, 5)
        link.resize(100, 30)
        await link.shows("100x30")
        assert "0 keys" in link.screen.rows()[29]


@in_event_loop
async def test_absurd_sizes_are_tamed():
    async with running(size=(0, 0)) as (app, link):
        assert app.size == (80, 24)
        link.size = (2**31, 2**31)
        link.listener.link_resized()
        await until(lambda: app.size == (500, 200))


@in_event_loop
async def test_repaint_mends_a_spoiled_screen():
    async with running() as (_, link):
        link.stream.feed(b"\x1b[2J")
        link.type(b"\x0c")
        await link.shows("SAFE PASSAGE")
        assert "Okafor" in link.screen.rows()[2]


@in_event_loop
async def test_keys_before_a_hang_up_count_and_keys_after_quitting_do_not():
    async with running() as (app, link):
        link.type(b"ab")
    assert app.received == ["a", "b"]
    async with running() as (app, link):
        link.type(b"aqb")
    assert app.received == ["a", "q"]


@in_event_loop
async def test_each_app_has_its_own_colors_and_encoding(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with (
        running({**XTERM, "COLORTERM": "truecolor"}, painted=True) as (_, rich),
        running({"TERM": "vt100"}, painted=True) as (_, poor),
        running() as (_, plain),
    ):
        assert rich.screen.buffer[1][1][:3] == ("─", "d0d0c0", "101820")
        assert poor.screen.buffer[1][1][:3] == ("-", "default", "default")
        assert plain.screen.buffer[5][3][:3] == ("P", "red", "default")
        assert plain.screen.buffer[2][3][:3] == ("P", "default", "default")


@in_event_loop
async def test_apps_leave_the_standard_streams_alone_and_can_be_collected():
    streams = sys.stdout, sys.stderr
    first, second = running(), running()
    apps = [weakref.ref((await context.__aenter__())[0]) for context in (first, second)]
    assert (sys.stdout, sys.stderr) == streams
    for context in (first, second):
        await context.__aexit__(None, None, None)
    assert (sys.stdout, sys.stderr) == streams
    await asyncio.sleep(0.05)
    gc.collect()
    assert [app() for app in apps] == [None, None]


@in_event_loop
async def test_one_apps_error_ends_only_that_app(tmp_path):
    (tmp_path / "file").touch()
    async with running() as (_, other), running(reports=tmp_path / "file" / "x") as (app, link):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("tempfile.tempdir", str(tmp_path))
            link.type(b"x")
            await until(lambda: link.listener is None)
        assert app.failure.endswith(str(next(tmp_path.glob("ctov-error-*"))))
        other.type(b"a")
        await other.shows("1 keys")


class Question(ModalScreen):
    CSS = "Question { background: transparent; align: left bottom; }"

    def compose(self):
        yield Input()

    def on_input_submitted(self, event):
        self.dismiss(event.value)


class Asking(LeanApp):
    BINDINGS = (("n", "ask"),)

    def compose(self):
        self.answers = []
        yield Label("underneath")

    def action_ask(self):
        self.push_screen(Question(), self.answers.append)


class Form(LeanApp):
    def compose(self):
        yield Label("one")
        yield Label("two \x1b]0;title\x07", markup=False)
        yield Label("[ansi_red]red")
        yield Button("first")
        yield Button("second")


@in_event_loop
async def test_ordinary_widgets_are_drawn_too(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    link = MemoryLink()
    async with Form(abilities=detect(XTERM), link=link).run_test(headless=False) as pilot:
        await link.shows("two")
        pilot.app.query(Label).first().update("three")
        await link.shows("three")
        assert b"\x1b]" not in b"".join(link.writes)
        assert link.screen.buffer[0][0][:3] == ("t", "default", "default")
        assert link.screen.buffer[2][0][:3] == ("r", "red", "default")


@in_event_loop
async def test_keys_typed_ahead_reach_the_screen_that_the_key_before_them_opened():
    link = MemoryLink()
    app = Asking(abilities=detect(XTERM), link=link)
    async with app.run_test(headless=False):
        await link.shows("underneath")
        link.writes.clear()
        link.type(b"none\rntwo\rnthr")
        await link.shows("thr")
        assert app.answers == ["one", "two"]
        assert "underneath" in link.screen.rows()[0] and len(link.writes) == 1
        app.screen_stack[0].query_one(Label).update("changed")
        await link.shows("changed")


@in_event_loop
async def test_a_remote_app_that_outlives_the_local_one_frees_the_streams(monkeypatch):
    console = MemoryLink()
    monkeypatch.setattr("ctov_tui.wire.tty.TtyLink", lambda: console)
    monkeypatch.setattr(sys, "stdout", sys.__stdout__)
    monkeypatch.setattr(sys, "stderr", sys.__stderr__)
    local = asyncio.create_task(SampleApp(abilities=detect(XTERM)).run_async())
    await console.shows("0 keys")
    async with running():
        console.type(b"q")
        await local
    assert (sys.stdout, sys.stderr) == (sys.__stdout__, sys.__stderr__)


@in_event_loop
async def test_headless_keys_work_and_errors_propagate(tmp_path):
    app = SampleApp(reports=tmp_path)
    with pytest.raises(RuntimeError, match="on purpose"):
        async with app.run_test() as pilot:
            await pilot.press("tab", "ctrl+l", "ctrl+z", "down")
            assert "last&#160;down" in app.export_screenshot()
            await pilot.press("x")
    assert str(tmp_path) in app.failure


def test_windows_gets_textuals_driver_and_imports_nothing_posix():
    check = (
        "import sys; from ctov_tui.wire.app import LeanApp; sys.platform = 'win32'\n"
        "print(LeanApp().make_lean_driver(), 'ctov_tui.wire.tty' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "None False\n"


@pytest.mark.parametrize(
    "options", [{"renderer": "fast"}, {"baud": 0}, {"renderer": "textual", "link": MemoryLink()}]
)
def test_impossible_options_are_refused(options):
    with pytest.raises(ValueError):
        LeanApp(**options)


@in_event_loop
async def test_behind_another_ssh_server_frames_wait_for_the_terminals_answers():
    async with running({**XTERM, "SSH_TTY": "/dev/pts/1"}) as (app, link):
        link.type(b"\x1b[0n" * 2)
        async with asyncio.timeout(10):
            while "Catching up" not in link.screen.rows()[-1]:
                app.repaint()
                await asyncio.sleep(0.002)
        link.type(b"k")
        await app.input.drained()
        assert "1 keys" not in "".join(link.screen.rows())
        soon = asyncio.get_running_loop().call_soon
        link.screen.write_process_input = lambda reply: soon(link.type, reply.encode())
        link.type(b"\x1b[0n")
        await link.shows("1 keys")
