"""What ships with the program: missions, themes and the rules reference."""

from pathlib import Path

_HERE = Path(__file__).parent

MISSIONS = _HERE / "missions"
TOUR = _HERE / "tour"
DEMO = MISSIONS / "demo.toml"
# A wheel carries the themes inside the package; a checkout has them at its top.
THEMES = _HERE / "themes" if (_HERE / "themes").is_dir() else _HERE.parent.parent / "themes"
