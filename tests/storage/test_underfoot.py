"""Files that change while a campaign is open, or that are damaged while it is closed."""

import json
import os
import shutil
import subprocess

import pytest

from ctov_tui.cli import main
from ctov_tui.games.fireteam.campaigns import console, resume
from ctov_tui.games.fireteam.exports.record import read_record
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.table.opening import opening_notice
from tests.playing import CTOV, act, in_the_field, said
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")


def serials(path):
    return [json.loads(line)["serial"] for line in path.read_bytes().splitlines()]


def whole(table):
    """The files on disk are this very game."""
    assert SCHEMA.load(table.save.path).state == table.state
    assert serials(table.save.journal.path) == list(range(1, table.bookkeeping.serial + 1))
    return True


def replace(path, content):
    """As a sync tool or an editor does it."""
    path.with_name("incoming").write_bytes(content)
    path.with_name("incoming").replace(path)


def test_deleting_the_lock_lets_no_second_process_in(home):
    table, session = in_the_field(home)
    (table.save.folder / "lock").unlink()
    second = subprocess.run([*CTOV, "play", "test", "--plain"], capture_output=True, input=b"")
    assert second.returncode == 1 and b"is open in another process" in second.stderr
    act(session, "comradery")
    assert "lock file was removed" in said(session)[-2]
    with pytest.raises(Busy, match=f"process {os.getpid()} "):
        resume(home, table.save.folder)


def test_if_another_process_does_get_in_no_action_overwrites_its_work(home):
    table, session = in_the_field(home)
    folder = table.save.folder
    shutil.copytree(folder.rename(folder.with_name("old")), folder)
    other = resume(home, folder)
    act(console(other), "narrate", text="Theirs")
    with pytest.raises(Refusal, match="another process"):
        act(session, "comradery")
    other.close()
    act(session, "comradery")
    assert whole(table) and "Theirs" in (folder / "journal.other-1.jsonl").read_text()


JOURNAL_CHANGES = {
    "deleted": (lambda path: path.unlink(), "was removed", False),
    "emptied": (lambda path: path.write_bytes(b""), "was emptied", False),
    "cut": (lambda path: os.truncate(path, 500), "was changed", True),
    "doubled": (lambda path: path.write_bytes(path.read_bytes() * 2), "was changed", True),
    "replaced": (lambda path: replace(path, b'{"serial":1}\n'), "was changed", True),
}


@pytest.mark.parametrize("how", JOURNAL_CHANGES)
def test_a_journal_that_changes_is_put_back_and_the_other_version_kept(home, how):
    table, session = in_the_field(home)
    change, words, kept = JOURNAL_CHANGES[how]
    path = table.save.journal.path
    change(path)
    theirs = path.read_bytes() if kept else None
    screen = Screen(home, session=session).press("n", "Onward.", "enter")
    assert f"journal.jsonl {words}" in screen.prose and whole(table)
    other = path.with_name("journal.other-1.jsonl")
    assert (other.read_bytes() if other.exists() else None) == theirs
    assert read_record(table.save.folder, "commander")[1] == []


@pytest.mark.parametrize("how", JOURNAL_CHANGES)
def test_quitting_puts_the_journal_back_too(home, how):
    table, _ = in_the_field(home)
    JOURNAL_CHANGES[how][0](table.save.journal.path)
    table.close()
    assert whole(table)


@pytest.mark.parametrize("write", [replace, lambda path, content: path.write_bytes(content)])
def test_an_edit_to_the_save_is_kept_beside_the_game(home, capsys, write):
    table, session = in_the_field(home)
    told = []
    table.on_files_repaired = told.append
    edited = table.save.path.read_bytes().replace(b"comradery = 0", b"comradery = 7", 1)
    write(table.save.path, edited)
    act(session, "comradery")
    assert told == [said(session)[-2]] and "kept as campaign.other-1.toml" in told[0]
    assert str(home.root) not in told[0]
    assert (table.save.folder / "campaign.other-1.toml").read_bytes() == edited
    assert table.state.comradery == 1 and whole(table)
    act(session, "table-undo")
    assert table.state.comradery == 0 and told[0] in said(session)
    assert main(["check", "test"]) == 0
    assert "campaign.other-1.toml is another version" in capsys.readouterr().out


def test_files_that_are_only_touched_raise_no_alarm(home):
    table, session = in_the_field(home)
    for path in (table.save.path, table.save.journal.path):
        replace(path, path.read_bytes())
    act(session, "comradery")
    assert whole(table) and "game was open" not in str(said(session))
    assert list(table.save.folder.glob("*.other-*")) == []


def test_an_edit_followed_by_quitting_takes_effect_and_the_game_is_kept_beside_it(home):
    table, _ = in_the_field(home)
    ours = table.save.path.read_bytes()
    replace(table.save.path, ours.replace(b"comradery = 0", b"comradery = 7", 1))
    table.close()
    table = resume(home, table.save.folder)
    assert table.state.comradery == 7 and "campaign.other-1.toml" in opening_notice(table)
    assert (table.save.folder / "campaign.other-1.toml").read_bytes() == ours


def test_a_folder_that_is_deleted_comes_back_with_the_next_action(home):
    table, session = in_the_field(home)
    shutil.rmtree(table.save.folder)
    act(session, "comradery")
    assert whole(table) and (table.save.folder / "backups/last-good.toml").exists()
    shutil.rmtree(table.save.folder)
    table.close()
    assert not table.save.folder.exists()


def test_an_older_save_put_in_place_is_said_and_the_later_game_kept(home):
    table, session = in_the_field(home)
    older = table.save.path.read_bytes()
    for _ in range(3):
        act(session, "comradery")
    table.close()
    table.save.path.write_bytes(older)
    table = resume(home, table.save.folder)
    assert "campaign.toml is 3 actions older" in opening_notice(table)
    act(console(table), "narrate", text="Onward.")
    assert SCHEMA.load(table.save.folder / "campaign.other-1.toml").state.comradery == 3
    assert whole(table) and len(serials(table.save.folder / "journal.set-aside.jsonl")) == 3


DAMAGE = {
    "emptied": (lambda lines: [], "is empty"),
    "doubled": (lambda lines: lines * 2, "repeats"),
    "a line doubled": (lambda lines: [*lines[:3], *lines[2:]], "repeats 1 line"),
    "a gap": (lambda lines: lines[:2] + lines[4:], "has 2 lines missing, from action 3"),
    "its end lost": (lambda lines: lines[:-2], "has 2 lines missing"),
}


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_journal_is_reported_and_the_campaign_plays_on(home, capsys, how):
    table, session = in_the_field(home)
    act(session, "narrate", text="Once.")
    table.close()
    damage, words = DAMAGE[how]
    path = table.save.journal.path
    path.write_bytes(b"".join(damage(path.read_bytes().splitlines(keepends=True))))
    assert main(["check", "test"]) == 1
    assert words in capsys.readouterr().err
    assert main(["export", "test"]) == 0
    out, error = capsys.readouterr()
    assert words in error and out.count("Once") <= 1
    again = resume(home, table.save.folder)
    assert words in Screen(home, again).prose
    assert again.state == table.state and said(console(again)).count("Once.") <= 1
    act(console(again), "comradery")
    act(console(again), "table-undo")
    assert again.state == table.state


def test_a_campaign_passed_on_without_its_journal_is_only_cautioned(home, capsys):
    table, _ = in_the_field(home)
    table.close()
    table.save.journal.path.unlink()
    assert main(["check", "test"]) == 0
    assert "journal.jsonl is missing" in capsys.readouterr().out
    table = resume(home, table.save.folder)
    act(console(table), "comradery")
    assert serials(table.save.journal.path) == [table.bookkeeping.serial]
