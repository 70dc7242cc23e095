"""Nothing is written that cannot be read, and no good file is spoiled."""

import os
import resource
import stat
import subprocess

import pytest
from attrs import evolve

from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import resume, start
from ctov_tui.games.fireteam.files import load_mission, load_soldier
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.files import MOST_BYTES, FileError
from ctov_tui.table.entries import EntryKind, JournalEntry
from tests.playing import CTOV, act, demo_at, in_the_field

pytestmark = pytest.mark.usefixtures("quick_disk")

MISSION = 'name = "Test"\ntype = "escort"\n'


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_an_export_that_fails_leaves_the_earlier_file(home, tmp_path):
    demo_at(home, "round")[0].close()
    output = tmp_path / "out" / "story.html"
    output.parent.mkdir()
    output.write_text("earlier")
    failed = subprocess.run(
        [*CTOV, "export", "demo", "--output", output],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2048, 2048)),
    )
    assert failed.returncode == 1 and "size limit" in failed.stderr
    assert [each.read_text() for each in output.parent.iterdir()] == ["earlier"]


def test_saving_keeps_a_files_mode_and_a_link_to_it(home, tmp_path):
    table, session = in_the_field(home)
    table.close()
    real = table.save.path.rename(tmp_path / "synced.toml")
    table.save.path.symlink_to(real)
    real.chmod(0o640)
    table = resume(home, table.save.folder)
    table.announce()
    assert table.save.path.is_symlink() and mode(real) == 0o640
    assert f"serial = {table.bookkeeping.serial}\n" in real.read_text()
    assert session.seat_view().view.team


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
def test_saving_keeps_a_files_owner(home):
    table, session = in_the_field(home)
    os.chown(table.save.path, 1234, 5678)
    act(session, "comradery")
    assert (table.save.path.stat().st_uid, table.save.path.stat().st_gid) == (1234, 5678)


def test_a_mission_that_would_not_fit_in_a_save_is_refused_when_it_is_read(tmp_path):
    scene = '[[scenes]]\nid = "s{}"\nkind = "narration"\ntext = "' + "x" * 49_000 + '"\n'
    path = tmp_path / "long.toml"
    path.write_text(MISSION + "".join(map(scene.format, range(170))))
    assert MOST_BYTES - 100_000 < path.stat().st_size < MOST_BYTES
    with pytest.raises(FileError, match="past its limit of 8 MB"):
        load_mission(path)


@pytest.mark.parametrize(
    ("load", "text", "words"),
    [
        (load_mission, f'name = "{"x" * 10**6}"', "line 1, name: is 1,000,000 characters.* 500"),
        (load_mission, f'{MISSION}briefing = "{"x" * 50_001}"', "briefing: .*50,000 at most"),
        (load_mission, f'{MISSION}[[people]]\nName = "{"x" * 501}"', r"people\[1\].Name: is 501"),
        (load_soldier, f'name = "A"\nmos = "medic"\nstory = "{"x" * 10**6}"', "story: is 1,0"),
    ],
    ids=["name", "prose", "inner name", "soldier"],
)
def test_a_text_past_its_limit_is_refused(tmp_path, load, text, words):
    (tmp_path / "file.toml").write_text(text)
    with pytest.raises(FileError, match=words):
        load(tmp_path / "file.toml")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"name": "x" * MOST_BYTES}, "limit of 8 MB"),
        ({"name": "," * 200_001}, "limit of 200,000 values"),
        ({"comradery": -1}, "comradery"),
        ({"boundaries": ("x",) * 5001}, "boundaries has more than the limit"),
        ({"stack": ()}, "stack must begin"),
    ],
    ids=["bytes", "values", "range", "list", "audit"],
)
def test_an_action_whose_save_would_not_open_is_refused(home, changes, words):
    table = start(home, new_campaign("Test"))
    state, saved = table.state, table.save.path.read_bytes()
    with pytest.raises(Refusal, match=f"would not open again.*{words}"):
        table.commit(JournalEntry(EntryKind.PLAY), evolve(state, **changes))
    assert (table.state, table.save.path.read_bytes()) == (state, saved)
    assert main(["check", "test"]) == 0
