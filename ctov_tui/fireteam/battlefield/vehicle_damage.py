"""Damage to the vehicle, and the Commander's call on whether it breaks down (rulings 35 and 50)."""

from collections.abc import Iterator

from attrs import frozen

from ctov_tui.fireteam.battlefield.deployment import BREAKS_AT, DAMAGED_AT, shelter_riders
from ctov_tui.fireteam.battlefield.grid import Grid, on_a_map
from ctov_tui.fireteam.events.battle_map import VehicleBrokeDown, VehicleHit
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import VehicleState
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat

MOST_IN_A_ROUND = 3


def hit_vehicle(game: Transition, damage: int) -> None:
    condition = game.vehicle.condition
    if condition is VehicleState.BROKEN_DOWN:
        return
    total = game.board.vehicle_damage + damage
    game.board = evolve(game.board, vehicle_damage=total)
    became = (
        VehicleState.DAMAGED if total >= DAMAGED_AT and condition is VehicleState.SOUND else None
    )
    game.vehicle = evolve(game.vehicle, condition=became or condition)
    game.emit(VehicleHit(damage, total, became))
    if total >= BREAKS_AT:
        game.push(Breakdown())


def fire_at_the_vehicle(game: Transition) -> None:
    """While someone is in it, each enemy with nobody else to fire at does it 1 Damage."""
    grid = Grid(game.state, known=True)
    riders = [square for id, square in grid.soldiers.items() if grid.is_aboard(id)]
    engaged = {grid.fight.post(id).target for id in grid.soldiers}
    engaged |= {grid.board.figures[ally.who.id].aim for ally in grid.allies}
    idle = [
        each
        for each in grid.enemies
        if each.who.id not in engaged and not grid.board.figures[each.who.id].aim
        if any(grid.sight.sees(each.square, at) and each.reaches(at) for at in riders)
    ]
    if idle:
        hit_vehicle(game, min(len(idle), MOST_IN_A_ROUND))


@frozen
class Breakdown(Frame):
    tag = "breakdown"

    def is_obsolete(self, state: Campaign) -> bool:
        return not on_a_map(state) or state.vehicle.condition is VehicleState.BROKEN_DOWN

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        offers = [
            Offer("break", "It breaks down", _break_down, "it stops, and shelters nobody", "x"),
            Offer("run", "It keeps running", Transition.pop, "until it is hit again", "s"),
        ]
        title = f"The vehicle has taken {Grid(state).board.vehicle_damage} Damage. Does it stop?"
        yield Ask("breakdown", COMMANDER.id, title, offers, rule="vehicle-in-combat")


def _break_down(game: Transition) -> None:
    game.pop()
    game.vehicle = evolve(game.vehicle, condition=VehicleState.BROKEN_DOWN)
    game.emit(VehicleBrokeDown())
    shelter_riders(game)
