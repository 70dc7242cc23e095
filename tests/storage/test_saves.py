"""Nothing is ever lost."""

import errno
import json
import os
import shutil
import stat
import tomllib

import pytest
from attrs import evolve

from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import console, resume, start
from ctov_tui.games.fireteam.files import SCHEMA
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.folders import find_campaign, folder_name
from ctov_tui.storage.saves import journal
from ctov_tui.storage.saves.copies import COPIES_KEPT, recover
from ctov_tui.storage.saves.lock import Busy
from ctov_tui.storage.saves.schema import SAVE_FORMAT
from ctov_tui.storage.saves.snapshot import Snapshots
from ctov_tui.table.opening import Damaged, opening_notice
from tests.playing import act, advance_to, answer, demo_at, in_the_field, said, take_advice


def reopened(home, table):
    table.save.close()
    return resume(home, table.save.folder)


def files(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != "lock"
    }


def test_every_action_of_a_mission_resumes_at_the_same_prompt_with_the_same_dice(home, quick_disk):
    steady, steady_session = demo_at(home, "boundaries")
    table, _ = demo_at(home, "boundaries")
    while not steady.state.history:
        table = reopened(home, table)
        session = console(table)
        assert session.seat_view() == steady_session.seat_view()
        assert said(session) == said(steady_session)
        take_advice(session)
        take_advice(steady_session)
    assert table.state == steady.state


@pytest.mark.parametrize("call", ["os.write", "os.fsync", "os.replace"])
@pytest.mark.parametrize(
    ("code", "words"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")]
)
def test_a_failed_save_is_said_and_changes_nothing(home, monkeypatch, call, code, words):
    table, session = demo_at(home, "pool")
    _, twin = demo_at(home, "pool")
    before, on_disk = session.seat_view(), files(table.save.folder)

    def fail(*_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as broken:
        broken.setattr(call, fail)
        with pytest.raises(Refusal, match=words):
            answer(session, "roll")
    assert session.seat_view() == before
    assert files(table.save.folder) == on_disk
    answer(session, "roll")
    answer(twin, "roll")
    assert console(reopened(home, table)).seat_view() == twin.seat_view()


def test_the_safety_pause_works_on_a_full_disk(home, monkeypatch):
    _, session = demo_at(home, "pool")
    monkeypatch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(errno.ENOSPC, "")))
    session.pause()
    assert session.seat_view().paused


def test_a_read_only_campaign_opens_for_looking(home, monkeypatch):
    table, session = demo_at(home, "pool")
    table.save.close()

    def refuse(_):
        raise OSError(errno.EROFS, "")

    monkeypatch.setattr("ctov_tui.storage.saves.save.FolderLock", refuse)
    table = resume(home, table.save.folder)
    assert "read-only" in opening_notice(table)
    assert console(table).seat_view() == session.seat_view()
    with pytest.raises(Refusal, match="read-only"):
        answer(console(table), "roll")


@pytest.mark.parametrize("cut", [0, 1, 40])
def test_dying_between_journal_and_save_resumes_before_the_action(home, cut):
    table, session = demo_at(home, "pool")
    folder, before, log = table.save.folder, session.seat_view(), said(session)
    save = (folder / "campaign.toml").read_bytes()
    answer(session, "roll")
    rolled = session.seat_view()
    table.close()
    (folder / "campaign.toml").write_bytes(save)
    os.truncate(folder / "journal.jsonl", (folder / "journal.jsonl").stat().st_size - cut)
    table = reopened(home, table)
    session = console(table)
    assert (session.seat_view(), said(session), opening_notice(table)) == (before, log, "")
    answer(session, "roll")
    assert session.seat_view() == rolled
    serials = [
        json.loads(line)["serial"] for line in (folder / "journal.jsonl").read_text().splitlines()
    ]
    assert serials == list(range(1, len(serials) + 1))
    assert (folder / "journal.set-aside.jsonl").read_text().startswith(f'{{"serial":{serials[-1]}')


def test_only_the_end_of_a_long_journal_is_read_for_undo(tmp_path):
    path = tmp_path / "journal.jsonl"
    path.write_text(
        "".join(json.dumps({"serial": n, "pad": "x" * 990}) + "\n" for n in range(1, 3001))
    )
    in_the_tail = 3001 - journal.JournalLines(path, 3000).start_of_tail()
    assert journal.TAIL_BYTES // 1100 < in_the_tail < journal.TAIL_BYTES // 900


def test_an_unreadable_journal_line_is_said_and_the_game_opens(home):
    table, session = demo_at(home, "pool")
    path = table.save.folder / "journal.jsonl"
    table.close()
    lines = path.read_bytes().split(b"\n")
    path.write_bytes(b"\n".join([*lines[:2], b"\xff{oops", *lines[3:]]))
    table = reopened(home, table)
    assert "unreadable" in opening_notice(table)
    assert console(table).seat_view() == session.seat_view()


def test_a_second_process_is_told_who_has_the_campaign(home):
    table, _ = demo_at(home, "boundaries")
    with pytest.raises(Busy, match=f"process {os.getpid()} "):
        resume(home, table.save.folder)


DAMAGE = {
    "newer": (lambda text: text.replace("format = ", "format = 9"), "format: is 9.*Upgrade"),
    "empty": (lambda text: "", "format: is missing"),
    "cut short": (lambda text: text[: text.index('mos = "') + 8], "stops short"),
    "zeroed": (lambda text: "\0" * 4096, "line 1, column 1"),
    "zeroed, of an odd length": (lambda text: "\0" * 4099, "line 1: is damaged"),
    "a fraction": (
        lambda text: text.replace("morale = 12", "morale = 2.9"),
        r"team\[1 .*morale: must be a whole",
    ),
    "out of range": (
        lambda text: text.replace("morale = 12", "morale = 40000"),
        "morale: is 40000. Make it 0 to 9999",
    ),
    "negative": (
        lambda text: text.replace("ammo = 50", "ammo = -1"),
        "ammo: is -1. Make it 0 or more",
    ),
    "a slip": (
        lambda text: text.replace("comradery = 0", "comradry = 0", 1),
        'Did you mean "comradery"',
    ),
    "no such MOS": (lambda text: text.replace('"gunner"', '"gunnr"'), 'Did you mean "gunner"'),
    "no such frame": (
        lambda text: text.replace('kind = "field"', 'kind = "feild"'),
        'Did you mean "field"',
    ),
    "a lost Soldier": (
        lambda text: text.replace('\nid = "ueda"', '\nid = "u"'),
        'no Soldier "ueda"',
    ),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_damaged_save_is_named_left_alone_and_its_last_good_copy_offered(home, fault):
    table, session = demo_at(home, "pool")
    table.save.close()
    damage, message = DAMAGE[fault]
    folder, path = table.save.folder, table.save.folder / "campaign.toml"
    path.write_text(damage(path.read_text()))
    on_disk = files(folder)
    with pytest.raises(Damaged, match=message) as caught:
        resume(home, folder)
    assert str(caught.value).startswith(str(path))
    recovered = console(resume(home, recover(folder, caught.value.copy, home.saves)))
    assert (recovered.seat_view(), said(recovered)) == (session.seat_view(), said(session))
    assert files(folder) == on_disk


def test_a_value_past_todays_rules_loads_and_check_cautions_about_it(home, capsys):
    table, _ = demo_at(home, "pool")
    table.close()
    table.save.path.write_text(table.save.path.read_text().replace("morale = 12", "morale = 40"))
    assert main(["check", "demo"]) == 0
    assert "morale: is 40, above their full Morale of 12." in capsys.readouterr().out
    assert resume(home, table.save.folder).state.team[0].morale == 40


def test_an_older_copy_is_offered_when_the_latest_is_damaged_too(home):
    table, _ = demo_at(home, "boundaries")
    for _ in range(COPIES_KEPT + 2):
        table = reopened(home, table)
        take_advice(console(table))
    table.save.close()
    folder = table.save.folder
    assert len(list(folder.glob("backups/action-*"))) == COPIES_KEPT
    (folder / "campaign.toml").unlink()
    (folder / "backups/last-good.toml").write_text("?")
    with pytest.raises(Damaged) as caught:
        resume(home, find_campaign(home, "demo"))
    assert resume(home, recover(folder, caught.value.copy, home.saves)).state == table.state


def test_a_save_edited_by_hand_opens_with_the_edit_and_without_stale_undo(home):
    table, _ = demo_at(home, "pool")
    path = table.save.folder / "campaign.toml"
    edited = path.read_text().replace("comradery = 0", 'Comradery = "7"', 1).replace("\n", "\r\n")
    path.write_bytes(edited.encode("utf-16"))
    table = reopened(home, table)
    assert table.state.comradery == 7
    act(console(table), "comradery")
    table = reopened(home, table)
    act(console(table), "table-undo")
    assert table.state.comradery == 7
    with pytest.raises(Refusal, match="nothing to undo"):
        act(console(table), "table-undo")


@pytest.mark.parametrize(
    "text", ["a [/ b", "\x1b[2J\x07", "Zoë Ångström", "中文名字", '"""\\', "x" * 4000]
)
def test_users_text_comes_back_as_it_was(home, text):
    table, session = in_the_field(home)
    act(session, "narrate", text=text)
    act(session, "hub-mission", briefing=text)
    table = reopened(home, table)
    assert table.state.mission.briefing == text
    assert text in said(console(table))


@pytest.mark.parametrize(
    "name", ["../x", "/etc/x", "..", "a\\b", "\x1b[2J", "中文", "NUL", "é" * 300, "x\0y"]
)
def test_a_campaigns_name_is_never_a_path(home, name):
    table = start(home, new_campaign(name))
    assert table.save.folder.parent == home.saves
    assert table.save.folder.name == folder_name(name)
    assert reopened(home, table).state.name == name


def test_two_campaigns_of_one_name_do_not_share_a_folder(home):
    folders = [start(home, new_campaign("Alpha")).save.folder.name for _ in range(3)]
    assert folders == ["alpha", "alpha-2", "alpha-3"]


def test_a_save_is_private_and_plain_toml(home):
    table, _ = demo_at(home, "round")
    for path in files(table.save.folder):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    data = tomllib.loads((table.save.folder / "campaign.toml").read_text())
    assert (data["format"], data["rulings"]["gunner"], data["stack"][-1]["kind"]) == (
        SAVE_FORMAT,
        "sum",
        "fire-fight",
    )


def test_a_campaign_can_be_moved_and_opened_by_its_path(home, tmp_path):
    table, session = demo_at(home, "cost")
    table.save.close()
    moved = shutil.move(table.save.folder, tmp_path / "elsewhere")
    for named in (str(moved), f"{moved}/campaign.toml"):
        table = resume(home, find_campaign(home, named))
        assert console(table).seat_view() == session.seat_view()
        table.save.close()
    advance_to(console(resume(home, moved)), "downtime")


def test_a_journal_that_has_lost_its_last_line_ending_loses_nothing_else(home, quick_disk):
    table, session = demo_at(home, "pool")
    path, log = table.save.journal.path, said(session)
    table.close()
    path.write_bytes(path.read_bytes().rstrip())
    table = reopened(home, table)
    assert said(console(table)) == log
    take_advice(console(table))
    serials = [json.loads(line)["serial"] for line in path.read_text().splitlines()]
    assert serials == list(range(1, table.bookkeeping.serial + 1))


def test_a_history_that_has_grown_is_saved_as_if_it_were_written_whole(home):
    table = demo_at(home, "downtime")[0]
    state, snapshots = table.state, table.save.snapshots
    longer = evolve(state, history=(*state.history, evolve(state.history[0], reward=3)))
    afresh = Snapshots(SCHEMA).of(longer, table.bookkeeping)
    assert snapshots.of(longer, table.bookkeeping) == afresh
