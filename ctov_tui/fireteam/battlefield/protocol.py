"""Everything that the rules of a fight need to know about position."""

from collections.abc import Collection, Sequence
from typing import Protocol

from ctov_tui.fireteam.model.enums import Risk
from ctov_tui.fireteam.model.fight import Enemy, Move, Reserve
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

    def meters_between(self, soldier: str, buddy: str) -> int:
        """0 if they are near enough to give aid or hand over gear."""

    def meters_to_landing(self, soldier: str) -> int:
        """To the edge of the helicopter's landing zone."""

    def is_screened(self, soldier: str) -> bool:
        """By smoke."""

    def is_in_turret(self, soldier: str) -> bool: ...

    def threatens(self, enemy: Enemy, soldier: str) -> bool:
        """Whether it could fire on the Soldier."""

    def targets(self, soldier: str) -> Sequence[Enemy]:
        """Those that the Soldier could fire at."""

    def attackers(self, soldier: str) -> Sequence[Enemy]:
        """Those who fire on the Soldier this round, their own opponent first."""

    def exposure(self, soldier: str) -> int:
        """Between Soldiers whose cover is alike, the highest is the first to be threatened."""

    def at_vehicle(self, soldier: str) -> bool:
        """Whether the Soldier could reach the team's vehicle, if it is there."""

    def target_of(self, soldier: str) -> Enemy | None:
        """Whom the Soldier exchanges fire with: the one they were told to, or else the best."""

    def deploy(self, game: Transition, group: Reserve, members: Sequence[Enemy]) -> None:
        """Put a group's members into the fight."""

    def take_aim(self, game: Transition, busy: Collection[str]) -> None:
        """Settle who fires at whom. The Soldiers who are `busy` have another action."""

    def note_exchange(self, game: Transition, soldier: str, *, ducked: bool, absorbed: int) -> None:
        """An exchange is over. `absorbed` is the Damage that the Soldier's cover stopped."""

    def set_out(self, game: Transition, soldier: Soldier, move: Move) -> tuple[Risk | None, bool]:
        """Begin a round of a move. The risk of its check, if any, and whether smoke screens it."""

    def dash(self, game: Transition, soldier: Soldier, move: Move) -> None:
        """Carry out one round of a move. Any check for it has been passed."""

    def can_reach_cover(self, soldier: Soldier) -> bool:
        """Whether the Soldier has no cover, and would get some by reacting with Heroics."""

    def dive_for_cover(self, game: Transition, soldier: Soldier) -> None:
        """After reacting with Heroics: get into cover, if some is near enough."""

    def drop_smoke(self, game: Transition, soldier: str) -> None:
        """A grenade has gone into a check that this Soldier leads."""

    def lose_cover(self, game: Transition, soldier: str) -> None: ...

    def take_place_of(self, game: Transition, newcomer: str, gone: str) -> None:
        """Put a replacement where the Soldier that they replace was."""

    def end_round(self, game: Transition, *, enemy_moves: bool) -> None: ...
