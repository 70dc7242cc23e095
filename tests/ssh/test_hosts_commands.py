"""`ctov invite` and `ctov serve`, as the host meets them."""

import shlex
import shutil
import socket

import pytest

from ctov_tui.cli import main
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.storage import access as access_module
from ctov_tui.storage.access import Access
from tests.hosting import Served
from tests.playing import in_the_field


@pytest.fixture
def folder(home):
    table, _ = in_the_field(home)
    table.close()
    return table.save.folder


@pytest.fixture
def invite(folder, capsys):
    def run(flags):
        assert main(["invite", "test", *flags.split()]) == 0
        return capsys.readouterr()

    return run


def test_the_list_has_headings(invite):
    invite("--seat soldier --name Zoë")
    invite("--seat spectator")
    assert invite("--revoke Zoe").out == "zoe can no longer log in.\n"
    assert invite("--list").out.splitlines() == [
        "User       Seat       Login    Name",
        "zoe        soldier    revoked  Zoë",
        "spectator  spectator  code     Spectator",
    ]


def test_a_second_commanders_code_says_what_it_ends_and_keeps_the_theme(invite, folder):
    first = invite("--seat commander --name Sam")
    assert "--name was not used" in first.err and "no longer" not in first.out
    Access(folder).set_preferences("commander", theme="amber", bell=False, keys={})
    assert "Their old code no longer works." in invite("--seat commander").out
    access = Access(folder)
    access.refresh()
    assert access.find("commander").theme == "amber"


@pytest.mark.parametrize("name", ["commander", "a\x1b[31m", "a\u202eb", "a\udcff"])
def test_a_name_that_would_mislead_the_table_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match=r"own meaning|control characters"):
        Access(tmp_path).invite(Role.SOLDIER, name)


def test_renewing_a_revoked_seat_obeys_the_rules_of_inviting(tmp_path, monkeypatch):
    access = Access(tmp_path)
    access.revoke(access.invite(Role.SOLDIER, "Ana")[0].user)
    newer, _ = access.invite(Role.SOLDIER, "Ana")
    with pytest.raises(Refusal, match="Ana is invited already"):
        access.renew("ana")
    access.revoke(newer.user)
    access.invite(Role.SOLDIER, "Ben")
    monkeypatch.setattr(access_module, "MOST_INVITED", 1)
    with pytest.raises(Refusal, match="at most 1 seats"):
        access.renew("ana")
    assert access.renew("ben")[0].valid


def test_a_server_that_cannot_listen_says_why_and_leaves_the_campaign_alone(folder, capsys):
    before = (folder / "campaign.toml").read_text()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "test", "--solo", "--port", str(port)]) == 1
    assert f"port {port}: address already in use. Try" in capsys.readouterr().err
    assert (folder / "campaign.toml").read_text() == before


def test_the_banners_invitation_works_for_a_campaign_served_by_its_path(home, folder):
    elsewhere = shutil.move(folder, home.root / "our table")
    with Served(home, str(elsewhere)) as server:
        command = server.banner.partition("Invite with: ctov ")[2].partition("\n")[0]
        assert main(shlex.split(command)) == 0
    assert "NAME" in (elsewhere / "access.toml").read_text()
