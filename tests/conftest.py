import gc

import pytest
from hypothesis import settings

from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.save import Save
from tests import screens

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Otherwise every full collection of garbage goes through all the tests and modules."""
    gc.freeze()


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CTOV_HOME", str(tmp_path / "home"))
    return Home.at(tmp_path / "home")


@pytest.fixture(autouse=True)
def close_saves(monkeypatch):
    """Most tests leave their campaign open, and its lock would use up file descriptors."""
    opened, begin = [], Save.__init__

    def tracked(save, *arguments):
        begin(save, *arguments)
        opened.append(save)

    monkeypatch.setattr(Save, "__init__", tracked)
    yield
    screens.stop_all()
    for save in opened:
        save.close()


@pytest.fixture
def quick_disk(monkeypatch):
    """For tests of thousands of actions, none of which cuts the power."""
    monkeypatch.setattr("os.fsync", lambda handle: None)
