"""The game turn: the order of its phases, and who controls each settlement.

set-up -> initiative -> player turn -> player turn -> production -> initiative ...
player turn: movement -> response -> battles -> landing -> supply
"""

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater.battles import battle
from ctov_tui.theater.model.hexes import distance
from ctov_tui.theater.model.sides import SIDES, Side
from ctov_tui.theater.model.state import Mark, MoveKind, Phase, Theater
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules import deployment, landing, orders, production, supply, victory
from ctov_tui.theater.rules.movement import CROSSING
from ctov_tui.theater.transition import Ask, TheaterTransition, battle_hexes, blocks_at

_ASKS = {
    Phase.SETUP: deployment.setup_ask,
    Phase.MOVEMENT: orders.movement_ask,
    Phase.RESPONSE: orders.response_ask,
    Phase.LANDING: landing.landing_ask,
    Phase.SUPPLY: supply.supply_ask,
    Phase.PRODUCTION: production.production_ask,
}


def shared_ask(state: Theater) -> Ask | None:
    """The one open question of a phase that both sides watch."""
    if state.phase is Phase.INITIATIVE:
        dice = [Dice(state.terms.names[side], 2) for side in SIDES]
        return Ask(
            "initiative", COMMANDER.id, "Initiative", rule="war-turn", dice=dice, rolled=_initiative
        )
    if state.phase is Phase.BATTLES:
        return battle.battle_ask(state) if state.battle else battle.choice_ask(state)
    return None


def secret_ask(state: Theater, side: Side) -> Ask | None:
    """The question that only `side` sees, until it has finished the phase."""
    return _ASKS[state.phase](state, side) if side in state.waiting else None


def _initiative(game: TheaterTransition, rolls: Faces) -> None:
    first, second = map(sum, rolls)
    said = f"Initiative: {game.name(Side.FIRST)} {first}, {game.name(Side.SECOND)} {second}."
    if first == second:
        game.log("InitiativeRolled", f"{said} Roll again.")
    else:
        game.log("InitiativeRolled", said)
        game.state = evolve(game.state, initiative=Side.FIRST if first > second else Side.SECOND)
        _begin_player_turn(game, game.state.initiative)


def _begin_player_turn(game: TheaterTransition, side: Side) -> None:
    game.state = evolve(game.state, active=side)
    game.begin_phase(Phase.MOVEMENT, (side,) if game.force(side).blocks else ())
    game.log("MovementBegan", f"Turn {game.state.turn}: {game.name(side)} moves", Tone.HEADING)


def settle(game: TheaterTransition) -> None:
    """Play every automatic step, until somebody has to decide or roll."""
    while _advance(game):
        pass


def _advance(game: TheaterTransition) -> bool:
    """Play one automatic step. False if there is none."""
    state = game.state
    if state.phase in (Phase.INITIATIVE, Phase.OVER):
        return False
    if state.phase is Phase.BATTLES:
        return battle.advance(game) if state.battle else _next_battle(game)
    if not state.waiting:
        _ENDINGS[state.phase](game)
        return True
    for side in state.waiting:
        if state.phase is Phase.LANDING and not landing.must_choose(game.position(side)):
            landing.land_all(side, game)
            return True
        if state.phase is Phase.SUPPLY and not supply.must_choose(game.position(side)):
            supply.check_supply(side, game)
            return True
    return False


def _describe_moves(game: TheaterTransition, side: Side) -> None:
    """Log only how the stacks have changed, so that no block can be followed from hex to hex."""
    before = game.force(side).shown
    game.show_stacks(side)
    after, place = game.force(side).shown, game.state.map.place
    changes = ((Mark.LEFT, "leave", before, after), (Mark.ARRIVED, "arrive at", after, before))
    for mark, verb, more, fewer in changes:
        gains = {hex: n - fewer.get(hex, 0) for hex, n in more.items() if n > fewer.get(hex, 0)}
        if hexes := [f"{place(h)} x{n}" if n > 1 else place(h) for h, n in gains.items()]:
            game.log("BlocksMoved", f"{game.name(side)}'s blocks {verb} {listing(hexes)}.")
        for hex, blocks in gains.items():
            did = "left" if mark is Mark.LEFT else "arrived at"
            text = f"{count(blocks, f'{game.name(side)} block')} {did} {place(hex)}."
            game.mark(mark, hex, text, (side.enemy,))


def _end_setup(game: TheaterTransition) -> None:
    game.begin_phase(Phase.INITIATIVE)
    game.log("SetupEnded", "Both sides have deployed.")


def _end_movement(game: TheaterTransition) -> None:
    side = game.state.active
    if game.force(side).blocks:
        game.put_force(side, evolve(game.force(side), account=(), happenings=()))
    _describe_moves(game, side)
    state = game.state
    blocks, battles = state.forces[side].blocks, battle_hexes(state)
    drops = sorted({block.hex for block in blocks if block.moved is MoveKind.AIRDROP})
    approaches = {
        hex: tuple(sorted({b.via for b in blocks if b.hex == hex and b.moved in CROSSING}))
        for hex in (*battles, *drops)
    }
    game.state = evolve(game.state, approaches=approaches, drops=tuple(drops))
    for verb, hexes in (("drops Airborne at", drops), ("attacks", battles)):
        if hexes:
            places = listing(map(state.map.place, hexes))
            game.log("AttackDeclared", f"{game.name(side)} {verb} {places}.")
    game.begin_phase(Phase.RESPONSE, (side.enemy,) if _might_respond(game.state) else ())


def _might_respond(state: Theater) -> bool:
    """Judged only by what both sides see, since skipping the question would give blocks away."""
    farthest = max(state.tables.units[id].response for id in state.terms.units)
    battles = battle_hexes(state)
    targets = [*battles, *state.drops] if state.options.airdrop_response else battles
    reserves = [hex for hex in state.forces[state.active.enemy].shown if hex not in battles]
    return any(distance(hex, target) <= farthest for hex in reserves for target in targets)


def _end_response(game: TheaterTransition) -> None:
    _describe_moves(game, game.state.active.enemy)
    game.begin_phase(Phase.BATTLES)


def _next_battle(game: TheaterTransition) -> bool:
    """Begin the only battle, or end the phase. False if the attacker has several to pick from."""
    battles = battle_hexes(game.state)
    if len(battles) == 1:
        battle.begin(battles[0], game)
    elif not battles:
        game.begin_phase(Phase.LANDING, SIDES)
        for side in SIDES:
            landing.launch_unbased_aircraft(game, side)
    return len(battles) < 2


def _end_landing(game: TheaterTransition) -> None:
    for side in SIDES:
        blocks = game.force(side).blocks
        rested = (evolve(b, moved=None, via="") if b.moved else b for b in blocks)
        game.put_force(side, evolve(game.force(side), blocks=tuple(rested)))
    game.state = evolve(game.state, approaches={}, drops=())
    game.begin_phase(Phase.SUPPLY, (game.state.active,))
    _update_control(game)


def _update_control(game: TheaterTransition) -> None:
    """An army captures a settlement, and any block but a Resource holds it. Else it reverts."""
    state, control = game.state, {}
    for hex, place in state.map.settlements.items():
        was, holder = state.control.get(hex), place.home
        for side in SIDES:
            if hex in state.forces[side].shown:
                arms = {state.tables.units[block.unit].arm for block in blocks_at(state, side, hex)}
                if Arm.ARMY in arms or (side is was and arms != {Arm.RESOURCE}):
                    holder = side
        if holder:
            control[hex] = holder
        if holder is not was:
            fate = f"passes to {game.name(holder)}" if holder else "is neutral again"
            game.log("ControlChanged", text := f"{state.map.place(hex)} {fate}.")
            game.mark(Mark.TAKEN, hex, text)
    game.state = evolve(game.state, control=control)


def _end_supply(game: TheaterTransition) -> None:
    if game.state.active is game.state.initiative:
        _begin_player_turn(game, game.state.active.enemy)
        return
    game.begin_phase(Phase.PRODUCTION, SIDES)
    _update_control(game)
    # The last production is skipped, since nothing bought in it could change the result.
    if victory.decided(game.state):
        victory.end_war(game)
        return
    game.log("ProductionBegan", f"Turn {game.state.turn}: production", Tone.HEADING)
    for side in SIDES:
        production.collect(game, side)


def _end_production(game: TheaterTransition) -> None:
    for side in SIDES:
        production.discard_unspent(game, side)
        game.put_force(side, evolve(game.force(side), face_up_hexes=(), cuts=()))
    game.state = evolve(game.state, stopped=())
    game.begin_phase(Phase.INITIATIVE)
    state, score = game.state, victory.city_count(game.state)
    # An earlier release did not skip the last production, and a save may have stopped in it.
    if victory.decided(state):
        victory.end_war(game)
        return
    tally = victory.tally(state.terms.names, score.held)
    left = count(state.terms.turns - state.turn, "turn")
    game.log("TurnEnded", f"Cities: {tally}; {score.needed} to win. {left} to go.")
    game.state = evolve(game.state, turn=state.turn + 1)


_ENDINGS = {
    Phase.SETUP: _end_setup,
    Phase.MOVEMENT: _end_movement,
    Phase.RESPONSE: _end_response,
    Phase.LANDING: _end_landing,
    Phase.SUPPLY: _end_supply,
    Phase.PRODUCTION: _end_production,
}
