"""Set-up: each side deploys its blocks in secret."""

from functools import partial

from attrs import evolve, frozen

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean, listing, slug
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Theater
from ctov_tui.theater.model.tables import FULL_STEPS
from ctov_tui.theater.rules.orders import finishing
from ctov_tui.theater.rules.production import affordable, pick_unit
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position_of

CITY_GARRISON = 2
"""The fewest blocks that a side must deploy in each of its cities."""
_WRITTEN_STEPS = tuple("123456789")


@frozen
class ReadyDeployment:
    """The deployment that a scenario offers to a side."""

    blocks: tuple[Block, ...]
    """Those that can be placed, at no more than full strength."""
    mistakes: list[Problem]
    """Entries that cannot be understood."""
    broken_rules: list[Problem]
    """A new scenario may have none. A save made under other rules may."""


def home_settlements(position: Position) -> list[str]:
    return [hex for hex, place in position.map.settlements.items() if place.home is position.side]


def points_spent(position: Position) -> int:
    return sum(block.steps * position.unit(block).cost for block in position.blocks)


def _undermanned_cities(position: Position) -> list[str]:
    cities = (hex for hex in home_settlements(position) if hex in position.map.cities)
    return [position.map.place(hex) for hex in cities if len(position.at(hex)) < CITY_GARRISON]


def ready_deployment(state: Theater, side: Side) -> ReadyDeployment:
    setup, position = state.deployments[side], position_of(state, side)
    homes = home_settlements(position)
    position = evolve(position, blocks=(), enemy={}, control=dict.fromkeys(homes, side))
    mistakes, broken_rules = [], []
    for hex, listed in setup.deployment.items():
        place = f"{side}.deployment.{hex}"
        if hex not in homes:
            hint = did_you_mean(hex, homes)
            mistakes.append(Problem(place, f"is not a home settlement of this side. {hint}"))
            continue
        for entry in filter(None, map(str.strip, listed.split(","))):
            name, _, steps = entry.rpartition(" ")
            wrong_steps = f'"{entry}" needs 1 to {FULL_STEPS} steps, as in "infantry 3".'
            if steps not in _WRITTEN_STEPS:
                mistakes.append(Problem(place, wrong_steps))
            elif (unit := slug(name)) not in position.tables.units:
                hint = did_you_mean(unit, position.tables.units)
                mistakes.append(Problem(place, f'"{name}" is not a unit. {hint}'))
            elif reason := position.why_not_place(unit, hex):
                broken_rules.append(Problem(place, reason))
            else:
                if int(steps) > FULL_STEPS:
                    broken_rules.append(Problem(place, wrong_steps))
                block = position.new_block(unit, min(int(steps), FULL_STEPS), hex)
                position = evolve(position, blocks=(*position.blocks, block))
    if (spent := points_spent(position)) > setup.budget:
        reason = f"costs {spent} PP, over the budget of {setup.budget}. Trim it."
        broken_rules.append(Problem(f"{side}.deployment", reason))
    # A city may be short of blocks only because of a problem that is already listed.
    if not mistakes and not broken_rules and (cities := _undermanned_cities(position)):
        reason = f"needs {CITY_GARRISON} blocks in every city. Add some at {listing(cities)}."
        broken_rules.append(Problem(f"{side}.deployment", reason))
    return ReadyDeployment(position.blocks, mistakes, broken_rules)


def _take_ready(side: Side, finish: bool, game: TheaterTransition) -> None:
    blocks = ready_deployment(game.state, side).blocks
    game.put_force(side, evolve(game.force(side), blocks=blocks))
    game.tell(side, "ForceDeployed", "You take the ready deployment.")
    if finish:
        game.finish_phase(side)


def placements(position: Position, points: int) -> dict[str, dict[str, int]]:
    """The most steps that `points` could place, by home settlement and then by unit."""
    return {
        hex: units
        for hex in home_settlements(position)
        if (units := affordable(position, hex, points))
    }


def setup_ask(state: Theater, side: Side) -> Ask:
    position = position_of(state, side)
    left = state.deployments[side].budget - points_spent(position)
    undermanned = _undermanned_cities(position)
    offers = [
        Offer("ready", "Use the ready deployment", partial(_take_ready, side, True), key="r"),
        Offer("adapt", "Start from the ready one", partial(_take_ready, side, False), key="a"),
    ]
    if available := placements(position, left):
        offers.append(
            Offer("place", "Place a block", key="p", form=partial(_ask_place, position, available))
        )
    if position.blocks:
        offers.append(
            Offer("remove", "Take one back", key="b", form=partial(_ask_remove, position))
        )
    if position.blocks and not undermanned:
        offers.insert(0, Offer("done", "Finish deploying", finishing(side), key="x"))
    lines = [f"{left} PP left."]
    if undermanned:
        lines.append(f"{CITY_GARRISON} blocks are needed at {listing(undermanned)}.")
    return Ask("setup", side.value, "Deploy in secret", offers, lines, "war-setup")


def _ask_place(
    position: Position, available: dict[str, dict[str, int]], questions: Questions
) -> Effect:
    hex = questions.pick(
        "hex", "Where", {hex: position.map.place(hex) for hex in available}, leads=True
    )
    block = position.new_block(*pick_unit(position, questions, available[hex]), hex)

    def place(game: TheaterTransition) -> None:
        game.add(block)
        game.tell(block.side, "BlockPlaced", f"{position.label(block)} is placed.")

    return place


def _ask_remove(position: Position, questions: Questions) -> Effect:
    labels = {block.id: position.label(block) for block in position.blocks}
    block = position.block(questions.pick("block", "Block", labels))

    def remove(game: TheaterTransition) -> None:
        game.set_steps(block, 0)
        game.tell(block.side, "BlockRemoved", f"{position.label(block)} is taken back.")

    return remove
