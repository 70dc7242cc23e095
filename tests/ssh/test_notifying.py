"""The host's command for a seat that the table is waiting for."""

import asyncio
import json

import pytest

from ctov_tui.games.fireteam.campaigns import resume
from ctov_tui.ssh.notifying import Notifier
from ctov_tui.storage.files import FileError
from ctov_tui.table.opening import Damaged
from ctov_tui.table.session import Session
from ctov_tui.ui.config import Notify, load_config
from tests.hosting import Served
from tests.playing import act, answer, in_the_field, seat_players


@pytest.fixture
def waiting(home):
    """Ana is away, and a check is about to be hers."""
    table, commander = in_the_field(home, name="-rf; $(x)")
    (ana,) = seat_players(table, "Ana")
    ana.close()
    return table, commander, lambda: act(commander, "check", lead=table.state.team[1].id)


def recorder(path):
    return ("sh", "-c", 'printf "%s|" "$@" >> "$0"; echo >> "$0"', str(path))


def run(table, settings, story):
    async def main():
        reports = []
        notifier = Notifier(table, settings, reports.append)
        table.listen(notifier.look)
        await story(reports)
        await notifier.close()

    asyncio.run(main())


async def until(condition):
    for _ in range(1000):
        if condition():
            return
        await asyncio.sleep(0.005)
    raise AssertionError("waited in vain")


def lines(path):
    return path.read_text().split("\n")[:-1] if path.exists() else []


def test_it_runs_once_for_a_wait_and_again_only_after_its_rest(waiting, tmp_path):
    table, commander, call = waiting
    out = tmp_path / "out"

    async def story(_):
        call()
        act(commander, "narrate", text="Still waiting.")
        await until(lambda: lines(out))
        answer(commander, "override", result="cancel")
        call()
        await asyncio.sleep(0.1)
        assert lines(out) == ["rf-x|ana|Waiting for Ana: Operation Safe Passage, In the field|"]
        await until(lambda: len(lines(out)) == 2)

    run(table, Notify(recorder(out), minutes=0.01), story)


def test_it_does_not_run_for_a_seat_that_is_here(waiting, tmp_path):
    table, _, call = waiting
    Session(table, table.seats()[0]).arrive()

    async def story(_):
        call()
        assert len(asyncio.all_tasks()) == 1

    run(table, Notify(recorder(tmp_path / "out")), story)


@pytest.mark.parametrize(
    ("command", "said"),
    [
        (("sh", "-c", "exec sleep 60"), "was stopped"),
        (("/no/such",), "could not start"),
        (("false",), "status 1"),
    ],
)
def test_a_command_that_hangs_or_fails_is_reported_and_play_goes_on(
    waiting, monkeypatch, command, said
):
    monkeypatch.setattr("ctov_tui.ssh.notifying.RUN_SECONDS", 0.2)
    table, commander, call = waiting

    async def story(reports):
        call()
        answer(commander, "roll")
        await until(lambda: reports)
        assert said in reports[0]

    run(table, Notify(command), story)


def test_serve_takes_it_from_the_config(home, waiting, tmp_path):
    table, _, call = waiting
    call()
    table.close()
    home.config.write_text(f"[notify]\ncommand = {json.dumps(recorder(tmp_path / 'out'))}\n")
    with Served(home, table.save.folder.name):
        asyncio.run(until(lambda: lines(tmp_path / "out")))


def test_a_campaign_file_cannot_name_a_command(home, waiting):
    table = waiting[0]
    table.close()
    table.save.path.write_text(table.save.path.read_text() + '\n[notify]\ncommand = ["true"]\n')
    with pytest.raises(Damaged, match="notify: is not a key here"):
        resume(home, table.save.folder)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('command = "ping me now"', "No shell is used"),
        ("command = []", "must name a program"),
        ("minutes = 5", "is missing"),
    ],
)
def test_a_mistake_in_the_config_is_named(tmp_path, text, said):
    (tmp_path / "config.toml").write_text(f"[notify]\n{text}\n")
    with pytest.raises(FileError, match=said):
        load_config(tmp_path / "config.toml")
