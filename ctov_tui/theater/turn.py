"""The game turn: what follows what, and who controls each settlement."""

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater import attrition, battle, deployment, landing, orders, production, victory
from ctov_tui.theater.hexes import distance
from ctov_tui.theater.movement import CROSSING
from ctov_tui.theater.play import Ask, Play, contested, present
from ctov_tui.theater.sides import SIDES, Side
from ctov_tui.theater.state import By, Phase, Theater
from ctov_tui.theater.tables import Arm
from ctov_tui.theater.victory import standing

_ASKS = {
    Phase.SETUP: deployment.setup_ask,
    Phase.MOVEMENT: orders.movement_ask,
    Phase.RESPONSE: orders.response_ask,
    Phase.LANDING: landing.landing_ask,
    Phase.SUPPLY: attrition.supply_ask,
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
    return _ASKS[state.phase](state, side) if side in state.waiting else None


def _initiative(play: Play, rolls: Faces) -> None:
    first, second = map(sum, rolls)
    said = f"Initiative: {play.name(Side.FIRST)} {first}, {play.name(Side.SECOND)} {second}."
    play.log("InitiativeRolled", said + " Roll again." * (first == second))
    if first != second:
        play.set(initiative=Side.FIRST if first > second else Side.SECOND)
        _begin_player_turn(play, play.state.initiative)


def _begin_player_turn(play: Play, side: Side) -> None:
    play.set(active=side)
    play.enter(Phase.MOVEMENT, *[side] * bool(play.state.forces[side].blocks))
    play.report("MovementBegan", f"Turn {play.state.turn}: {play.name(side)} moves", Tone.HEADING)


def settle(play: Play) -> None:
    """Run on until somebody has to decide or roll."""
    while _advance(play):
        pass


def _advance(play: Play) -> bool:
    state = play.state
    if state.phase in (Phase.INITIATIVE, Phase.OVER):
        return False
    if state.phase is Phase.BATTLES:
        return battle.advance(play) if state.battle else _next_battle(play)
    if not state.waiting:
        _ENDINGS[state.phase](play)
        return True
    for side in state.waiting:
        if state.phase is Phase.LANDING and not landing.must_choose(play.position(side)):
            landing.land_all(side, play)
            return True
        if state.phase is Phase.SUPPLY and not attrition.must_choose(play.position(side)):
            attrition.check_supply(side, play)
            return True
    return False


def _describe_moves(play: Play, side: Side) -> None:
    """Only how the stacks have changed, so that no block can be followed from hex to hex."""
    before = play.state.forces[side].shown
    play.show(side)
    after, place = play.state.forces[side].shown, play.state.map.place
    for verb, more, fewer in (("leave", before, after), ("arrive at", after, before)):
        gains = {hex: blocks - fewer.get(hex, 0) for hex, blocks in more.items()}
        if hexes := [place(h) + f" x{n}" * (n > 1) for h, n in gains.items() if n > 0]:
            play.report("BlocksMoved", f"{play.name(side)}'s blocks {verb} {listing(hexes)}.")


def _end_setup(play: Play) -> None:
    play.enter(Phase.INITIATIVE)
    play.log("SetupEnded", "Both sides have deployed.")


def _end_movement(play: Play) -> None:
    side = play.state.active
    if play.state.forces[side].blocks:
        play.update(side, account=())
    _describe_moves(play, side)
    state = play.state
    blocks, battles = state.forces[side].blocks, contested(state)
    drops = sorted({block.hex for block in blocks if block.moved is By.AIRDROP})
    approaches = {
        hex: tuple(sorted({b.via for b in blocks if b.hex == hex and b.moved in CROSSING}))
        for hex in (*battles, *drops)
    }
    play.set(approaches=approaches, drops=tuple(drops))
    for verb, hexes in (("drops Airborne at", drops), ("attacks", battles)):
        if hexes:
            places = listing(map(state.map.place, hexes))
            play.report("AttackDeclared", f"{play.name(side)} {verb} {places}.")
    # Who is asked must follow from what both sides see, or not being asked would tell.
    farthest = max(state.tables.units[id].response for id in state.terms.units)
    calls = battles + drops * state.options.airdrop_response
    reserves = [hex for hex in state.forces[side.enemy].shown if hex not in battles]
    near = any(distance(hex, call) <= farthest for hex in reserves for call in calls)
    play.enter(Phase.RESPONSE, *[side.enemy] * near)


def _end_response(play: Play) -> None:
    _describe_moves(play, play.state.active.enemy)
    play.enter(Phase.BATTLES)


def _next_battle(play: Play) -> bool:
    battles = contested(play.state)
    if len(battles) == 1:
        battle.begin(battles[0], play)
    elif not battles:
        play.enter(Phase.LANDING, *SIDES)
        for side in SIDES:
            landing.scramble(play, side)
    return len(battles) < 2


def _end_landing(play: Play) -> None:
    for side in SIDES:
        blocks = play.state.forces[side].blocks
        rested = (evolve(b, moved=None, via="") if b.moved else b for b in blocks)
        play.update(side, blocks=tuple(rested))
    play.set(approaches={}, drops=())
    play.enter(Phase.SUPPLY, play.state.active)
    _update_control(play)


def _update_control(play: Play) -> None:
    state, control = play.state, {}
    for hex, place in state.map.settlements.items():
        was, holder = state.control.get(hex), place.home
        for side in SIDES:
            if hex in state.forces[side].shown:
                arms = {state.tables.units[block.unit].arm for block in present(state, side, hex)}
                if Arm.ARMY in arms or (side is was and arms != {Arm.RESOURCE}):
                    holder = side
        if holder:
            control[hex] = holder
        if holder is not was:
            fate = f"passes to {play.name(holder)}" if holder else "is neutral again"
            play.report("ControlChanged", f"{state.map.place(hex)} {fate}.")
    play.set(control=control)


def _end_supply(play: Play) -> None:
    if play.state.active is play.state.initiative:
        _begin_player_turn(play, play.state.active.enemy)
        return
    play.enter(Phase.PRODUCTION, *SIDES)
    _update_control(play)
    # Nothing that could be bought would change the result.
    if victory.decided(play.state):
        victory.end_war(play)
        return
    play.log("ProductionBegan", f"Turn {play.state.turn}: production", Tone.HEADING)
    for side in SIDES:
        production.collect(play, side)


def _end_production(play: Play) -> None:
    for side in SIDES:
        production.close_books(play, side)
        play.update(side, watched=(), cuts=())
    play.set(stopped=())
    play.enter(Phase.INITIATIVE)
    state, score = play.state, standing(play.state)
    # An older save may be in the production of its last turn.
    if victory.decided(state):
        victory.end_war(play)
        return
    tally = victory.tally(state.terms.names, score.held)
    left = count(state.terms.turns - state.turn, "turn")
    play.log("TurnEnded", f"Cities: {tally}; {score.needed} to win. {left} to go.")
    play.set(turn=state.turn + 1)


_ENDINGS = {
    Phase.SETUP: _end_setup,
    Phase.MOVEMENT: _end_movement,
    Phase.RESPONSE: _end_response,
    Phase.LANDING: _end_landing,
    Phase.SUPPLY: _end_supply,
    Phase.PRODUCTION: _end_production,
}
