"""Trial migrations of every kind of file, run on the kept files of earlier releases.

Each trial stands in for a later release: the model stores one field under a new key, the format's
version goes up, and a migration moves the key.
"""

import shutil
import tomllib
from pathlib import Path

import pytest
from attrs import evolve, fields

from ctov_tui.fireteam.model.catalog import NO_HOMEBREW
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.transfer import SoldierFile
from ctov_tui.games.fireteam import campaigns, files
from ctov_tui.games.fireteam.codecs import codec_for
from ctov_tui.games.theater import theaters
from ctov_tui.kernel.problems import Problems
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.seats import Role
from ctov_tui.kernel.stored import key_of
from ctov_tui.storage import access
from ctov_tui.storage.file_format import FileFormat, find_key
from ctov_tui.storage.files import FileError
from ctov_tui.storage.saves.schema import Bookkeeping
from ctov_tui.table.entries import EntryKind
from ctov_tui.theater.model.scenario import Scenario
from ctov_tui.ui import config, keymap, themes
from tests.playing import act

KEPT = Path(__file__).parent.parent / "kept"
FORMAT_1 = KEPT / "format-1"


def rename(table, old, new):
    if key := find_key(table, old):
        table[new] = table.pop(key)
    return table


def codec_with_keys(monkeypatch, *renames):
    """A codec for a model that stores each (class, present key) under a new key."""
    new_keys = {
        id(next(field for field in fields(cls) if key_of(field) == old)): new
        for cls, old, new in renames
    }
    for module in ("codec", "writing"):
        monkeypatch.setattr(
            f"ctov_tui.storage.toml.{module}.key_of",
            lambda field: new_keys.get(id(field)) or key_of(field),
        )
    codec = codec_for.__wrapped__(NO_HOMEBREW)
    monkeypatch.setattr(files, "codec_for", lambda homebrew: codec)
    return codec


def test_migrations_run_in_order_from_the_files_version():
    def adding(number):
        return lambda data: {"trail": [*data["trail"], number]}

    file_format = FileFormat(5, {4: adding(4), 1: adding(1), 2: adding(2)})
    trails = [file_format.read({"Format": n, "trail": []})["trail"] for n in range(1, 6)]
    assert trails == [[1, 2, 4], [2, 4], [4], [4], []]
    assert file_format.read({"trail": []}) == {"trail": [1, 2, 4]}
    with pytest.raises(Problems, match="is 6, from a newer ctov; this one reads up to 5"):
        file_format.read({"format": 6})


def test_a_migration_does_not_change_the_data_that_was_read():
    data = {"format": 1, "inner": {"old": 1}}
    file_format = FileFormat(2, {1: lambda data: {"inner": rename(data["inner"], "old", "new")}})
    assert file_format.read(data) == {"inner": {"new": 1}}
    assert data == {"format": 1, "inner": {"old": 1}}


def assert_migrates(monkeypatch, module, name, migration, load, expected):
    """The old file is refused under the new key until the format has the migration."""
    monkeypatch.setattr(module, name, FileFormat(2))
    with pytest.raises(FileError, match="is not a key here"):
        load()
    monkeypatch.setattr(module, name, FileFormat(2, {1: migration}))
    assert load() == expected


def test_a_mission(monkeypatch, tmp_path):
    def load():
        return files.load_mission(FORMAT_1 / "mission.toml")

    def migration(data):
        return rename(data, "briefing", "orders")

    expected = load()
    codec = codec_with_keys(monkeypatch, (Mission, "briefing", "orders"))
    monkeypatch.setattr(files, "CODEC", codec)
    assert_migrates(monkeypatch, files, "MISSION_FORMAT", migration, load, expected)
    files.save_mission(tmp_path / "new.toml", expected, replace=False)
    written = tomllib.loads((tmp_path / "new.toml").read_text())
    assert (written["format"], written["orders"]) == (2, expected.briefing)


def test_a_soldier(monkeypatch, tmp_path):
    def load():
        return files.load_soldier(FORMAT_1 / "soldier.toml")

    def migration(data):
        return rename(data, "mos", "speciality")

    expected = load()
    codec = codec_with_keys(monkeypatch, (SoldierFile, "mos", "speciality"))
    monkeypatch.setattr(files, "CODEC", codec)
    assert_migrates(monkeypatch, files, "SOLDIER_FORMAT", migration, load, expected)
    files.save_soldier(tmp_path / "new.toml", expected, replace=False)
    written = tomllib.loads((tmp_path / "new.toml").read_text())
    assert (written["format"], written["speciality"]) == (2, "team-leader")


def test_a_scenario(monkeypatch):
    def load():
        return theaters.load_scenario(FORMAT_1 / "scenario.toml")

    def migration(data):
        return rename(data, "turns", "last_turn")

    expected = load()
    codec = codec_with_keys(monkeypatch, (Scenario, "turns", "last_turn"))
    monkeypatch.setattr(theaters, "CODEC", codec)
    assert_migrates(monkeypatch, theaters, "SCENARIO_FORMAT", migration, load, expected)


def test_access(monkeypatch, tmp_path):
    def load():
        reader = access.Access(tmp_path)
        reader.refresh()
        return reader.invitations

    def migration(data):
        return {"invitations": [rename(each, "digest", "hash") for each in data["invitations"]]}

    shutil.copy(FORMAT_1 / "saves/rewound/access.toml", tmp_path)
    expected = load()
    codec = codec_with_keys(monkeypatch, (access.Invitation, "digest", "hash"))
    monkeypatch.setattr(access, "_CODEC", codec)
    assert_migrates(monkeypatch, access, "ACCESS_FORMAT", migration, load, expected)
    access.Access(tmp_path).invite(Role.SPECTATOR)
    written = tomllib.loads((tmp_path / "access.toml").read_text())
    assert (written["format"], written["invitations"][0]["hash"]) == (2, expected[0].digest)


def test_a_theme(monkeypatch):
    def load():
        return themes.load_theme(FORMAT_1 / "theme.toml")

    def migration(data):
        return rename(data, "rule", "line")

    expected = load()
    monkeypatch.setattr(themes, "RULE_KEY", "line")
    assert_migrates(monkeypatch, themes, "THEME_FORMAT", migration, load, expected)


def test_a_config_is_migrated_when_read_and_when_edited(monkeypatch, tmp_path):
    def load():
        read = config.load_config(path)
        return read.theme, sorted(read.keymap.keys.values())

    def migration(data):
        rename(data["keys"], "hub", "mission-hub")
        return data

    path = tmp_path / "config.toml"
    path.write_text(f"# Mine.\n{(FORMAT_1 / 'config.toml').read_text()}")
    expected = load()
    bindings = rename(dict(keymap.BINDINGS), "hub", "mission-hub")
    for module in (config, keymap):
        monkeypatch.setattr(module, "BINDINGS", bindings)
    assert_migrates(monkeypatch, config, "CONFIG_FORMAT", migration, load, expected)
    config.remember_theme(path, "rich")
    edited = 'format = 2\n# Mine.\ntheme = "rich"\n\n[keys]\nmission-hub = "H"\n'
    assert path.read_text() == edited


def to_format_3(data):
    for soldier in (*data.get("team", ()), *data.get("bench", ())):
        rename(soldier, "morale", "nerve")
    # The journal's old values do not include this table.
    rename(data.get("table", {}), "drawn", "dice_rolled")
    return data


def use_format_3(monkeypatch):
    renames = (Soldier, "morale", "nerve"), (Bookkeeping, "drawn", "dice_rolled")
    file_format = FileFormat(3, {**files.SCHEMA.format.migrations, 2: to_format_3})
    schema = evolve(files.SCHEMA, codec=codec_with_keys(monkeypatch, *renames), format=file_format)
    monkeypatch.setattr(campaigns, "SCHEMA", schema)


def undo_points(table):
    return [step.before() for step in table.history.steps if step.kind is EntryKind.PLAY]


@pytest.mark.parametrize("kept", ["format-1", "format-2"])
def test_a_save_keeps_every_undo_point_of_an_evening(monkeypatch, home, quick_disk, kept):
    # The last save's journal holds the whole evening.
    folder = shutil.copytree(max((KEPT / kept / "evening").iterdir()), home.saves / "evening")
    table = campaigns.resume(home, folder)
    state, bookkeeping, points = table.state, table.bookkeeping, undo_points(table)
    assert len(points) == 88
    # Some of the journal's old values are of the very key that will be renamed.
    assert '"morale"],' in table.save.journal.path.read_text()
    table.close()

    use_format_3(monkeypatch)
    table = campaigns.resume(home, folder)
    assert (table.state, table.bookkeeping) == (state, bookkeeping)
    act(campaigns.console(table), "comradery")
    table.close()
    written = tomllib.loads(table.save.path.read_text())
    assert written["format"] == 3 and "nerve" in written["team"][0]

    table = campaigns.resume(home, folder)
    assert undo_points(table) == [*points, state]
    for _ in range(2):
        act(campaigns.console(table), "table-undo")
    table.close()
    table = campaigns.resume(home, folder)
    assert table.state == points[-1]
    act(campaigns.console(table), "table-redo")
    assert table.state == state


def test_old_values_that_were_not_migrated_would_be_noticed(monkeypatch, home):
    folder = shutil.copytree(max((KEPT / "format-2/evening").iterdir()), home.saves / "evening")
    use_format_3(monkeypatch)
    table = campaigns.resume(home, folder)
    monkeypatch.delitem(campaigns.SCHEMA.format.migrations, 2)
    with pytest.raises(Refusal, match="journal is damaged"):
        undo_points(table)
