"""What one seat sees, built up from the facts that it may know."""

from attrs import frozen

from ctov_tui.theater.battles import battle, volley
from ctov_tui.theater.battles.firepower import double_defense, firepower, flak
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import (
    BattleStage,
    Block,
    Force,
    Happening,
    LastSeen,
    Phase,
    Sighting,
    Theater,
    block_key,
)
from ctov_tui.theater.model.tables import Group
from ctov_tui.theater.rules import deployment, movement, production
from ctov_tui.theater.rules.victory import CityCount, city_count
from ctov_tui.theater.transition import battle_hexes, position_of


@frozen
class Combatant:
    """One row of the battle board."""

    side: Side
    id: str
    """Empty, unless the block is the viewer's own."""
    unit: str
    steps: int
    dice: int
    group: Group
    fire: dict[Group, int]
    """Its rating against each group that it can fire at."""
    flak: int
    double_defense: bool
    half_hit: bool
    sits_out: bool
    acted: bool
    up: bool
    """Whether it is this block's turn."""


@frozen
class BattleBoard:
    hex: str
    attacker: Side
    stage: BattleStage
    round: int
    rows: tuple[Combatant, ...]
    """In firing order."""
    losses: dict[Side, int]


@frozen
class TheaterView(Position):
    """For a spectator `playing` is false, and `blocks` and `enemy` are empty: use `shown`."""

    name: str
    playing: bool
    turn: int
    phase: Phase
    active: Side
    initiative: Side
    shown: dict[Side, dict[str, int]]
    sightings: tuple[Sighting, ...]
    """Enemy blocks that a mission, or the end of the war, has turned face up."""
    last_seen: tuple[LastSeen, ...]
    """Enemy blocks as they were when face up. They may have been moved or repaired since."""
    units_seen: dict[str, int]
    """See `Force.units_seen`. It is the enemy's."""
    happenings: tuple[Happening, ...]
    battles: tuple[str, ...]
    board: BattleBoard | None
    funds: dict[str, int]
    """In production, the PP of each producing city."""
    budget: int
    """In set-up, the PP left."""
    stopped: tuple[str, ...]
    account: tuple[str, ...]
    automatic_hits: bool
    standing: CityCount
    winner: Side | None

    def is_face_up(self, hex: str) -> bool:
        in_battle = self.board is not None and self.board.hex == hex
        return in_battle or any(each.hex == hex for each in self.sightings)

    def known_at(self, hex: str) -> list[LastSeen]:
        """The enemy blocks that are face up in a hex or, failing that, were last seen there."""
        if self.board and self.board.hex == hex and self.playing:
            rows = (row for row in self.board.rows if row.side is not self.side)
            return [LastSeen(hex, row.unit, row.steps, self.turn) for row in rows]
        now = [LastSeen(hex, s.unit, s.steps, self.turn) for s in self.sightings if s.hex == hex]
        return now or [each for each in self.last_seen if each.hex == hex]


def view(state: Theater, side: Side | None) -> TheaterView:
    own, enemy = (state.forces[side], state.forces[side.enemy]) if side else (Force(), Force())
    battles, budget, funds = battle_hexes(state), 0, {}
    if side and state.phase is Phase.SETUP:
        budget = state.deployments[side].budget - deployment.points_spent(position_of(state, side))
    elif side and state.phase is Phase.PRODUCTION:
        funds = production.producing(state, side)
    elif side and state.phase in (Phase.MOVEMENT, Phase.RESPONSE):
        battles = sorted({block.hex for block in own.blocks} & enemy.shown.keys())
    return TheaterView(
        map=state.map,
        tables=state.tables,
        terms=state.terms,
        options=state.options,
        side=side or Side.FIRST,
        blocks=own.blocks,
        enemy=enemy.shown,
        control=state.control,
        cuts=own.cuts,
        approaches=state.approaches,
        drops=state.drops,
        name=state.name,
        playing=side is not None,
        turn=state.turn,
        phase=state.phase,
        active=state.active,
        initiative=state.initiative,
        shown={each: state.forces[each].shown for each in SIDES},
        sightings=enemy.face_up_blocks,
        last_seen=enemy.last_seen,
        units_seen=enemy.units_seen,
        happenings=own.happenings,
        battles=tuple(battles),
        board=_board(state, side),
        funds=funds,
        budget=budget,
        stopped=state.stopped,
        account=own.account,
        automatic_hits=own.automatic_hits,
        standing=city_count(state),
        winner=state.winner,
    )


def _board(state: Theater, viewer: Side | None) -> BattleBoard | None:
    if (fight := state.battle) is None:
        return None
    position, hex = position_of(state, state.active), fight.hex
    up = battle.next_up(state) if fight.stage is BattleStage.ROUNDS and not fight.hits else None

    def row(block: Block) -> Combatant:
        unit, defending = position.unit(block), block.side is not state.active
        return Combatant(
            block.side,
            block.id if block.side is viewer else "",
            block.unit,
            block.steps,
            block.steps * unit.strength_per_step,
            position.group(unit, hex),
            {g: n for g in Group if (n := firepower(position, unit, hex, g, defending))},
            flak(position, unit, hex),
            double_defense(position, unit, hex, defending),
            block_key(block) in fight.half_hit,
            volley.sits_out(state, block),
            block_key(block) in fight.acted,
            block is up,
        )

    rows = tuple(map(row, battle.combatants(state)))
    return BattleBoard(hex, state.active, fight.stage, fight.round, rows, fight.losses)


def destinations(view: TheaterView, block: Block) -> movement.Reach:
    """Where one of the viewer's blocks may go in the present phase."""
    if view.phase is Phase.MOVEMENT and view.active is view.side:
        return movement.reach(view, block)
    if view.phase is Phase.RESPONSE and view.active is not view.side:
        return movement.responses(view, block)
    if view.phase is Phase.LANDING and block.aloft:
        return movement.landings(view, block)
    return {}
