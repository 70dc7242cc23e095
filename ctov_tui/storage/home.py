"""Where a user's files live."""

import os
from pathlib import Path

import platformdirs
from attrs import frozen


def _config_in(folder: Path) -> Path:
    """The path of config.toml, or of config.toml.txt if only that exists."""
    usual, from_notepad = folder / "config.toml", folder / "config.toml.txt"
    return from_notepad if os.path.exists(from_notepad) and not os.path.exists(usual) else usual


@frozen
class Home:
    """The folder of a user's saves, missions and themes, and the path of their config."""

    root: Path
    config: Path

    @classmethod
    def at(cls, root: Path) -> "Home":
        return cls(root, _config_in(root))

    @classmethod
    def find(cls) -> "Home":
        """`CTOV_HOME` if it is set, or else the platform's usual folders."""
        if named := os.environ.get("CTOV_HOME"):
            return cls.at(Path(named).expanduser())
        config = platformdirs.user_config_path("ctov", appauthor=False)
        return cls(platformdirs.user_data_path("ctov", appauthor=False), _config_in(config))

    @property
    def saves(self) -> Path:
        return self.root / "saves"

    @property
    def themes(self) -> Path:
        return self.root / "themes"

    @property
    def missions(self) -> Path:
        return self.root / "missions"

    @property
    def maps(self) -> Path:
        return self.root / "maps"

    @property
    def homebrew(self) -> Path:
        return self.root / "homebrew"

    @property
    def soldiers(self) -> Path:
        return self.root / "soldiers"

    @property
    def reports(self) -> Path:
        return self.root / "reports"
