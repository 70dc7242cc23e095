import pytest
from hypothesis import settings

from ctov_tui.storage.home import Home

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CTOV_HOME", str(tmp_path / "home"))
    return Home.at(tmp_path / "home")


@pytest.fixture
def quick_disk(monkeypatch):
    """For tests of thousands of actions, none of which cuts the power."""
    monkeypatch.setattr("os.fsync", lambda handle: None)
