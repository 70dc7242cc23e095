"""The Commander's edits to a fight on a map: the ground, and where everyone is."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.battlefield.deployment import put_soldier_at
from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.battlefield.routes import has_room
from ctov_tui.fireteam.battlefield.sighting import look
from ctov_tui.fireteam.model.battle_map import (
    LOW_COVER,
    TERRAIN_NAMES,
    WALL,
    painted,
    vehicle_squares,
)
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.catalog import MAX_TOUGHNESS
from ctov_tui.fireteam.model.fight import Enemy, Fate
from ctov_tui.fireteam.model.scenes import MOST_ALLIES, AllyGroup
from ctov_tui.fireteam.tactics import allies
from ctov_tui.fireteam.tactics.square_field import ask_square
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import Square

VEHICLE = "(vehicle)"
TERRAIN_CHOICES = {name.split()[0]: name for name in TERRAIN_NAMES.values()}
TERRAIN_OF_CHOICE = dict(zip(TERRAIN_CHOICES, TERRAIN_NAMES, strict=True))


def board_actions(state: Campaign) -> Iterator[Offer]:
    offer = partial(Offer, group="Edit", rule="map-editing")
    grid = Grid(state)
    yield offer("place", "Move anyone on the map", form=partial(_ask_place, grid))
    yield offer("paint", "Paint the ground", form=partial(_ask_paint, grid))
    if grid.fight.standing:
        yield offer("hide", "Hide or show enemies", form=partial(_ask_hidden, grid))
    if grid.fight.allies:
        yield offer("ally", "Edit an ally", form=partial(_ask_ally, grid))
    if len(grid.fight.allies) < MOST_ALLIES:
        yield offer("allies", "Add allies", form=partial(_ask_allies, grid), rule="allies")


def label_of(grid: Grid, enemy: Enemy) -> str:
    """Until it is seen it has no letter, so its square tells it from the others."""
    figure = grid.board.figures[enemy.id]
    return enemy.name if figure.seen else f"{enemy.name}, unseen at {figure.square}"


def look_again(game: Transition, before: Grid) -> None:
    """Nobody takes a new aim because of an edit that the team cannot see."""
    look(game)
    old, new = (Grid(state, known=True) for state in (before.state, game.state))
    changed = (old.enemies, old.allies, old.soldiers) != (new.enemies, new.allies, new.soldiers)
    if changed or old.terrain.rows != new.terrain.rows:
        battlefield(game.state).take_aim(game, game.state.acted)


def insist_on_room(grid: Grid, figure: Enemy, questions: Questions) -> None:
    """For one who is to get up again where they fell."""
    square = grid.board.figures[figure.id].square
    if square in grid.taken:
        questions.problem(f"Somebody is on its square, {square}. Move them first.")
    elif not grid.terrain.can_stand(square):
        questions.problem(f"Nobody fits on its square, {square}. Clear it first.")


def _ask_place(grid: Grid, questions: Questions) -> Effect:
    fight, board = grid.fight, grid.board
    figures = [*fight.standing, *(each for each in fight.allies if each.up)]
    labels = {f"soldier {id}": name for id, name in names(grid.state.present).items()}
    labels |= {each.id: label_of(grid, each) for each in figures} | {VEHICLE: "the vehicle"}
    who = questions.pick("who", "Who", labels, leads=True)
    if who == VEHICLE:
        return _ask_vehicle(grid, questions)
    soldier = who.partition(" ")[2]
    here = grid.square_of(soldier) if soldier else board.figures[who].square
    square = ask_square(questions, "To", grid.terrain, {here: "where they are"})
    fits = has_room(grid, square) and (bool(soldier) or grid.terrain.can_stand(square))
    if square != here and not fits:
        questions.problem("Somebody is there." if square in grid.taken else "Nobody fits there.")

    def place(game: Transition) -> None:
        if soldier:
            put_soldier_at(game, soldier, square)
            game.put_post(soldier, evolve(game.fight.post(soldier), move=None))
        else:
            # Wiping the trail of one who is out of sight would tell that it had been moved.
            figure = board.figures[who]
            trail = () if figure.seen else figure.trail
            game.put_figure(who, evolve(figure, square=square, trail=trail))
        look_again(game, grid)
        seen = bool(soldier) or (board.figures[who].seen and game.board.figures[who].seen)
        text = f"The Commander moves {labels[who]} to {square}."
        game.log("Overridden", text, Tone.ASIDE, secret=not seen)

    return place


def _ask_vehicle(grid: Grid, questions: Questions) -> Effect:
    old = grid.board.vehicle
    named = {old: "where it is"} if old else {}
    corner = ask_square(questions, "Its top left", grid.terrain, named)
    on_foot = grid.taken - set(grid.terrain.vehicle)
    if grid.terrain.fits_vehicle(corner) and on_foot.isdisjoint(vehicle_squares(corner)):
        questions.mark(vehicle_squares(corner))
    else:
        questions.problem("It needs 4 by 2 squares of open ground, with nobody on them.")

    def place(game: Transition) -> None:
        riders = {
            id: Square(square.x + corner.x - old.x, square.y + corner.y - old.y)
            for id, square in grid.soldiers.items()
            if old and grid.is_aboard(id)
        }
        battle_map = evolve(grid.board.map, vehicle=grid.board.map.vehicle or corner)
        soldiers = grid.board.soldiers | riders
        game.board = evolve(grid.board, map=battle_map, vehicle=corner, soldiers=soldiers)
        game.vehicle = evolve(game.vehicle, near=True)
        game.log("Overridden", f"The Commander puts the vehicle at {corner}.", Tone.ASIDE)
        look_again(game, grid)

    return place


def _ask_paint(grid: Grid, questions: Questions) -> Effect:
    choice = questions.pick("terrain", "With", TERRAIN_CHOICES, "low")
    terrain = TERRAIN_OF_CHOICE[choice]
    middle = Square(grid.terrain.width // 2, grid.terrain.height // 2)
    square = ask_square(questions, "Where", grid.terrain, {middle: "the middle"}, repeats=True)
    if square in grid.terrain.vehicle or (square in grid.taken and terrain in WALL + LOW_COVER):
        questions.problem("Somebody is there." if square in grid.taken else "The vehicle is there.")

    def paint(game: Transition) -> None:
        board = game.board
        game.board = evolve(
            board,
            map=evolve(board.map, grid=painted(board.map.grid, (square,), terrain)),
            opened=tuple([door for door in board.opened if door != square]),
            seen_open=tuple([door for door in board.seen_open if door != square]),
        )
        text = f"The Commander puts {TERRAIN_NAMES[terrain]} at {square}."
        game.log("Overridden", text, Tone.ASIDE)
        look_again(game, grid)

    return paint


def _ask_hidden(grid: Grid, questions: Questions) -> Effect:
    figures = grid.board.figures
    labels = {each.id: label_of(grid, each) for each in grid.fight.standing}
    hidden = questions.many("who", "Hidden", labels, [id for id in labels if figures[id].hidden])
    questions.note(
        "A hidden enemy is not seen, and does nothing. It shows itself when a Soldier comes "
        "within 3 m, or at the end of a round in which no other enemy is left."
    )

    def hide(game: Transition) -> None:
        for id in labels:
            game.put_figure(id, evolve(figures[id], hidden=id in hidden))
        text = f"Hidden: {'; '.join(labels[id] for id in hidden) or 'nobody'}."
        game.log("EnemiesHidden", text, Tone.ASIDE, secret=True)
        look_again(game, grid)

    return hide


def _ask_allies(grid: Grid, questions: Questions) -> Effect:
    group = AllyGroup(
        name=questions.text("name", "Called", "Ally", limit=NAME_LENGTH, required=True),
        count=questions.number("count", "How many", 2, 1, MOST_ALLIES - len(grid.fight.allies)),
        toughness=questions.number("toughness", "Toughness", 2, 1, MAX_TOUGHNESS),
    )
    return partial(allies.join, groups=[group])


def _ask_ally(grid: Grid, questions: Questions) -> Effect:
    by_id = {each.id: each for each in grid.fight.allies}
    labels = {id: each.name for id, each in by_id.items()}
    old = by_id[questions.pick("which", "Which", labels, leads=True)]
    hint = "At their toughness, they are out."
    damage = questions.number("damage", "Damage", old.damage, 0, old.toughness, hint=hint)
    if not old.up and damage < old.toughness:
        insist_on_room(grid, old, questions)

    def edit(game: Transition) -> None:
        edited = [evolve(old, damage=damage) if each is old else each for each in by_id.values()]
        game.fight = evolve(game.fight, allies=tuple(edited))
        game.log("Overridden", f"The Commander sets {old.name}'s Damage to {damage}.", Tone.ASIDE)
        look_again(game, grid)

    return edit


def ask_fate(old: Enemy, questions: Questions) -> Fate | None:
    choices = {"": "fights on", Fate.FLED: "has fled", Fate.SURRENDERED: "has surrendered"}
    fate = questions.pick("fate", "Nerve", choices, old.fate or "")
    return Fate(fate) if fate else None
