"""Everything that the rules of a fight need to know about position."""

from typing import Protocol

from ctov_tui.fireteam.model.fight import Enemy, Move
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Transition


class Battlefield(Protocol):
    """It describes one state. A `soldier` that is a string is that Soldier's id."""

    def has_cover(self, soldier: str) -> bool: ...

    def flanker_of(self, soldier: str) -> Enemy | None:
        """The enemy who has this Soldier's flank, and so makes their cover useless."""

    def can_duck(self, soldier: str) -> bool: ...

    def flanks(self, soldier: str, enemy: Enemy) -> bool:
        """Whether the Soldier has this enemy's flank."""

    def is_flanking(self, soldier: str) -> bool:
        """Whether the Soldier has reached any enemy's flank."""

    def distance(self, soldier: str, enemy: Enemy) -> int:
        """In meters."""

    def distance_from_start(self, enemy: Enemy) -> int:
        """In meters, from where the team began the fight."""

    def exposure(self, soldier: str) -> int:
        """Between Soldiers whose cover is alike, the highest is the first to be threatened."""

    def at_vehicle(self, soldier: str) -> bool:
        """Whether the Soldier could reach the team's vehicle, if it is there."""

    def target_of(self, soldier: str) -> Enemy | None:
        """Whom the Soldier exchanges fire with: the one they were told to, or else the best."""

    def moves(self, soldier: Soldier) -> dict[str, Move]:
        """The moves that can be ordered, by their ids in the form."""

    def run_for_cover(self, soldier: str) -> Move:
        """The move to the nearest cover."""

    def ends_in_cover(self, move: Move) -> bool: ...

    def dash(self, game: Transition, soldier: Soldier, move: Move) -> None:
        """Carry out one round of a move. Any check for it has been passed."""

    def can_reach_cover(self, soldier: Soldier) -> bool:
        """Whether the Soldier has no cover, and would get some by reacting with Heroics."""

    def dive_for_cover(self, game: Transition, soldier: Soldier) -> None:
        """After reacting with Heroics: get into cover, if some is near enough."""

    def lose_cover(self, game: Transition, soldier: str) -> None: ...

    def take_place_of(self, game: Transition, newcomer: str, gone: str) -> None:
        """Put a replacement where the Soldier that they replace was."""

    def maneuver_enemies(self, game: Transition) -> None:
        """The enemies' movement at the end of a round."""
