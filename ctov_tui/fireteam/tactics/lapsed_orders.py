"""Dropping orders that can no longer be carried out, so that none comes back to life later."""

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.grid_moves import can_drag
from ctov_tui.fireteam.model.campaign import names
from ctov_tui.fireteam.model.fight import Post
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics.driving import drivers
from ctov_tui.fireteam.tactics.smoke import why_no_throw
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


def drop_lapsed_orders(game: Transition) -> None:
    grid = Grid(game.state, known=True)
    for soldier in grid.state.present:
        post = grid.fight.post(soldier.id)
        if (kept := _still_possible(grid, soldier, post)) is not post:
            game.put_post(soldier.id, kept)
    driver = grid.board.driver
    if driver and driver not in names(drivers(grid.state, grid.state.present)):
        game.board = evolve(game.board, driver="", driving_to=None)


def _still_possible(grid: Grid, soldier: Soldier, post: Post) -> Post:
    here, dragging = grid.square_of(soldier.id), post.move.dragging if post.move else ""
    if (post.move and not soldier.movement) or (
        dragging and not can_drag(grid, soldier.id, dragging)
    ):
        post = evolve(post, move=None)
    if post.smoke and (not soldier.smoke or why_no_throw(grid, here, post.smoke)):
        post = evolve(post, smoke=None)
    if post.covering and (post.sheltered or not grid.sight.sees(here, post.covering)):
        post = evolve(post, covering=None)
    if post.chosen and all(each.who.id != post.chosen for each in grid.in_sight_of(here)):
        post = evolve(post, chosen="")
    return post
