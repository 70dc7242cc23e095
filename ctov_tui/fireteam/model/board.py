"""A fight on a battle map: where everyone is, and what each side knows."""

from attrs import Factory, field, frozen

from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.kernel.squares import Square

SMOKE_ROUNDS = 2


@frozen
class Figure:
    """An enemy or an ally on the map."""

    square: Square
    letter: str = ""
    """Given when the team first sees it: a gap in the letters would give unseen enemies away."""
    seen: bool = False
    """A Soldier sees it now."""
    last_seen: Square | None = None
    seen_in: int = 0
    """How many rounds had been played when it was last seen."""
    trail: tuple[Square, ...] = ()
    """The squares on which the team saw it during its last move."""
    hidden: bool = False
    """It lies in wait. Nobody sees it, and it does nothing."""
    pinned: bool = False
    aim: str = ""
    """Whom it fires at. An enemy that a Soldier fires at has no aim: it fires back."""
    entry: str = field(default="", metadata=refers_to("enemies"))
    """Its entry on the Hub, which the first sight of it reveals."""


@frozen
class Cloud:
    middle: Square
    rounds_left: int


@frozen
class Board:
    map: BattleMap
    soldiers: dict[str, Square] = Factory(dict)
    vacated: dict[str, Square] = Factory(dict)
    """Where each Soldier who has left the fight was, for whoever takes their place."""
    figures: dict[str, Figure] = Factory(dict)
    """By the id of the enemy or ally."""
    opened: tuple[Square, ...] = ()
    """Doors."""
    seen_open: tuple[Square, ...] = ()
    """Those of them that the team knows about."""
    clouds: tuple[Cloud, ...] = ()
    vehicle: Square | None = None
    vehicle_damage: int = 0
    driver: str = ""
    driving_to: Square | None = None
    landing: Square | None = None
    """Where the helicopter will set down, once somebody needs it."""
    spotted: dict[str, Square] = Factory(dict)
    """Where the enemy last saw each Soldier."""
    ducked: dict[str, int] = Factory(dict)
    """For how many rounds running each Soldier has only kept down."""
    ordered: tuple[str, ...] = ()
    """Soldiers who have been given this round's orders."""
    quiet_rounds: int = 0
    """Rounds running that have ended with neither side in sight of the other."""
