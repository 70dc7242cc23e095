"""What a campaign knows of its theater, the wargame that its missions are part of."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import frozen

from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.mission import Mission


@frozen
class FrontMission:
    """A mission proposed at one hex of the theater's map."""

    hex: str
    place: str
    type: MissionType
    promise: str
    """What success would do for the war."""
    make: Callable[[Sequence[str]], Mission]
    """From the topics that the table keeps out of the game."""


class Posting(NamedTuple):
    """Where on the front a mission would be run, and what is near."""

    hex: str
    words: str
    support: Callable[[Mission], Mission]
    """Gives a mission's fights whoever is near, friend or enemy."""


@frozen
class Front:
    lines: Sequence[str]
    """News of the war."""
    taskings: Sequence[FrontMission] = ()
    over: bool = False
    post: Callable[[Mission, str], Posting | None] = lambda mission, hex: None
    """With no hex, the front chooses one. None once the war is over."""
    rename: Callable[[str], str] = str
    """Puts the theater's countries in place of those that our own missions name."""

    def wants(self, mission: Mission) -> bool:
        return any(each.type is mission.type for each in self.taskings)

    def about(self, mission: Mission, *, built_in: bool = True) -> str:
        """The mission's synopsis, and where it would be run."""
        synopsis = self.rename(mission.synopsis) if built_in else mission.synopsis
        posting = self.post(mission, "")
        return f"{synopsis} {posting.words}".strip() if posting else synopsis


NO_FRONT = Front(())
