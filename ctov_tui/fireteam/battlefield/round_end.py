"""What happens on a map when a round ends: the enemy moves, pins lift and smoke thins."""

from ctov_tui.fireteam.battlefield import grid_maneuvers
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.battlefield.vehicle_damage import fire_at_the_vehicle
from ctov_tui.fireteam.events.battle_map import ContactLost, SmokeCleared
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve

MOST_QUIET_ROUNDS = 8
"""After so many with nobody in sight, the two sides have lost each other."""


def end_round(game: Transition, *, enemy_moves: bool) -> None:
    if enemy_moves:
        fire_at_the_vehicle(game)
        grid_maneuvers.maneuver(game)
    board = game.board
    clouds = [evolve(each, rounds_left=each.rounds_left - 1) for each in board.clouds]
    lasting = tuple([each for each in clouds if each.rounds_left])
    if len(lasting) < len(clouds):
        game.emit(SmokeCleared())
    figures = {id: evolve(f, pinned=False) if f.pinned else f for id, f in board.figures.items()}
    game.board = evolve(board, clouds=lasting, figures=figures, ordered=())
    for id, post in game.fight.posts.items():
        if post.covering:
            game.put_post(id, evolve(post, covering=None))
    look(game)
    _count_quiet_rounds(game)


def _count_quiet_rounds(game: Transition) -> None:
    quiet = game.state.under_fire and not Grid(game.state, known=True).enemies
    rounds = game.board.quiet_rounds + 1 if quiet else 0
    game.board = evolve(game.board, quiet_rounds=rounds)
    if rounds >= MOST_QUIET_ROUNDS:
        game.fight = game.fight.left_behind()
        game.emit(ContactLost(rounds))
