"""Solo play's own state: how the players like to play, and a tour of duty. Both are ours."""

from attrs import Factory, frozen

from ctov_tui.fireteam.model.enums import GameEnum

MISSIONS_IN_A_TOUR = 7


class Orders(GameEnum):
    """Who orders the Buddies in a fight."""

    PROPOSED = "proposed"
    """They do, and a player can change it."""
    TEAM = "team"
    OWN = "own"
    """They do, and a player sees only their own Soldier's orders."""


@frozen
class SoloStyle:
    brisk: bool = False
    """Nobody is asked anything that has one answer, and routine checks roll themselves."""
    orders: Orders = Orders.PROPOSED
    no_undo: bool = False


class Aim(GameEnum):
    """What a mission of the tour does against its enemy."""

    SUPPLIES = "supplies"
    KNOWLEDGE = "knowledge"
    PEOPLE = "people"


@frozen
class Tour:
    played: int = 0
    """How many of its missions."""
    won: dict[Aim, int] = Factory(dict)
    let_go: dict[Aim, int] = Factory(dict)
    offered: tuple[str, ...] = ()
    """The names of the missions that have been taken on or let go."""
    taken: Aim | None = None
    """That of the mission under way. With `passed` and `passed_name`, it counts at the review."""
    passed: Aim | None = None
    passed_name: str = ""
    last_won: Aim | None = None
    """What the enemy is answering now."""
    losses: int = 0
    told: int = 0
    """How many missions' news has been told."""
    left: bool = False
    """The players have given it up."""
    skipped: int = 0
    """How many of those counted as played were not, because the war ended first."""

    @property
    def under_way(self) -> bool:
        return self.played < MISSIONS_IN_A_TOUR and not self.left

    @property
    def at_the_finale(self) -> bool:
        return self.played == MISSIONS_IN_A_TOUR - 1

    def ended_with(self, mission_name: str) -> bool:
        return self.played == MISSIONS_IN_A_TOUR and self.offered[-1:] == (mission_name,)

    def holds(self, aim: Aim) -> bool:
        return self.won.get(aim, 0) >= max(1, self.let_go.get(aim, 0))


@frozen
class Bond:
    """What one Soldier has been through with another."""

    soldier: str
    strength: int
    deed: str
    """The latest thing that made it stronger, as a sentence."""
