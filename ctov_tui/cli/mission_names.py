"""Finding the mission that a command names."""

import os
from collections.abc import Sequence
from pathlib import Path

from ctov_tui import content
from ctov_tui.cli import Failure
from ctov_tui.fireteam.campaign.war_room import MissionFile, short_name
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.games.fireteam.files import BUILT_IN, MissionFolder, load_mission
from ctov_tui.games.fireteam.homebrew_files import load_library
from ctov_tui.kernel.words import closest, listing, slug
from ctov_tui.storage.folders import toml_files, toml_stem
from ctov_tui.storage.home import Home


def find_mission(home: Home, named: str, other_names: Sequence[str] = ()) -> Mission:
    """By its path, its file's name, its own name or its type."""
    path, homebrew = Path(named), load_library(home.homebrew).catalog
    if path.suffix.lower() == ".toml" or len(path.parts) > 1 or os.path.isfile(path):
        return load_mission(path, homebrew)
    # A packaged mission's file is named for its type. A user's file of that name comes first.
    paths = (*toml_files(content.MISSIONS), *toml_files(home.missions))
    files = {slug(toml_stem(each)): each for each in paths}
    if slug(named) in files:
        return load_mission(files[slug(named)], homebrew)
    available = [each for each in MissionFolder(home)() if isinstance(each, MissionFile)]
    missions = [each.mission for each in available]
    # The user's missions are listed before the packaged ones. A name means the user's, since an
    # edited copy often keeps its name.
    names = {
        slug(name): each for each in reversed(missions) for name in (each.name, short_name(each))
    }
    same_named = [
        each.source
        for each in available
        if each.source != BUILT_IN
        and slug(named) in (slug(each.mission.name), slug(short_name(each.mission)))
    ]
    if len(same_named) > 1:
        raise Failure(
            f'"{named}" is the name in {listing(same_named)}. Give the file that you mean.'
        )
    if mission := names.get(slug(named)):
        return mission
    if meant := closest(slug(named), [*files, *names, *other_names]):
        advice = f'Did you mean "{meant}"?'
    else:
        advice = f"Give a file, a mission's name, or one of: {', '.join(files)}."
    raise Failure(f'There is no mission "{named}". {advice}')
