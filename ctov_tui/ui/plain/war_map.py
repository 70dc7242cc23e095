"""The map of a campaign's theater, as lines of text."""

from pathlib import Path

from ctov_tui.games.war_room.results import team_view
from ctov_tui.ui.plain.theater import chart_lines, forces
from ctov_tui.ui.theater import facts


def war_map(folder: Path) -> list[str]:
    view = team_view(folder)
    standing = f"{facts.phase(view)}. Cities: {facts.score(view)}."
    return [*chart_lines(view), standing, *forces(view), *facts.missions(view)]
