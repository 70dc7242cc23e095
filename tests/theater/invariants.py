"""What must hold of every position that play produces, beyond what loading a save checks."""

from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import Phase
from ctov_tui.theater.model.tables import AIR_STACK, FULL_STEPS, Arm
from ctov_tui.theater.rules.mission_effects import between_moves
from ctov_tui.theater.rules.turn import settle
from ctov_tui.theater.transition import TheaterTransition, blocks_at, position_of


def broken_limits(state):
    """Each way in which the position breaks a limit of the rules."""
    for side in SIDES:
        position = position_of(state, side)
        for block in position.blocks:
            if not 1 <= block.steps <= FULL_STEPS:
                yield f"{side} {block.id} has {block.steps} steps"
            if position.in_pool(block.unit) < 0:
                yield f"{side} has more {block.unit} blocks than its pool"
        for hex in position.stacks:
            in_battle = blocks_at(state, side.enemy, hex) or (
                state.battle and state.battle.hex == hex
            )
            fighting = state.battle and state.battle.hex == hex
            if fighting and len(position.stack(hex, Arm.AIR)) > AIR_STACK:
                yield f"{side} has too many aircraft in the battle at {hex}"
            # Aircraft whose Carrier has left, or been hit, stay until they are landed.
            landed = between_moves(state) or state.phase is Phase.PRODUCTION
            for arm in () if in_battle else (Arm.NAVAL, Arm.ARMY, *[Arm.AIR] * landed):
                if len(position.stack(hex, arm)) > position.stacking_limit(hex, arm):
                    yield f"{side} has too many {arm} blocks at {hex}"


def is_settled(state):
    """Whether every automatic step has been played."""
    game = TheaterTransition(state)
    settle(game)
    return game.state is state
