"""Secret set-up."""

from functools import partial

from attrs import evolve

from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean, listing, slug
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Theater
from ctov_tui.theater.model.tables import FULL_STEPS
from ctov_tui.theater.rules.orders import finishing
from ctov_tui.theater.rules.production import affordable, pick_unit
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position

CITY_GARRISON = 2
_STEPS = [str(steps) for steps in range(1, FULL_STEPS + 1)]


def homes(known: Position) -> list[str]:
    return [hex for hex, place in known.map.settlements.items() if place.home is known.side]


def spent(known: Position) -> int:
    return sum(block.steps * known.unit(block).cost for block in known.blocks)


def _thin_cities(known: Position) -> list[str]:
    cities = (hex for hex in homes(known) if hex in known.map.cities)
    return [known.map.place(hex) for hex in cities if len(known.at(hex)) < CITY_GARRISON]


def ready_deployment(state: Theater, side: Side) -> tuple[tuple[Block, ...], list[Problem]]:
    """The scenario's deployment, and all that is illegal in it."""
    muster, problems = state.musters[side], []
    known = position(state, side)
    # A save is checked in mid-war too, when these settlements may have fallen.
    known = evolve(known, blocks=(), enemy={}, control=dict.fromkeys(homes(known), side))
    for hex, listed in muster.deployment.items():
        place = f"{side}.deployment.{hex}"
        if hex not in homes(known):
            mend = did_you_mean(hex, homes(known))
            problems.append(Problem(place, f"is not a home settlement of this side. {mend}"))
            continue
        for entry in filter(str.strip, listed.split(",")):
            name, _, steps = entry.strip().rpartition(" ")
            if steps not in _STEPS:
                fault = f'"{entry.strip()}" needs 1 to {FULL_STEPS} steps, as in "infantry 3".'
            elif (unit := slug(name)) not in known.tables.units:
                fault = f'"{name}" is not a unit. {did_you_mean(unit, known.tables.units)}'
            elif not (fault := known.why_not_place(unit, hex)):
                known = evolve(
                    known, blocks=(*known.blocks, known.new_block(unit, int(steps), hex))
                )
                continue
            problems.append(Problem(place, fault))
    if spent(known) > muster.budget:
        fault = f"costs {spent(known)} PP, over the budget of {muster.budget}. Trim it."
        problems.append(Problem(f"{side}.deployment", fault))
    if not problems and (thin := _thin_cities(known)):
        fault = f"needs {CITY_GARRISON} blocks in every city. Add some at {listing(thin)}."
        problems.append(Problem(f"{side}.deployment", fault))
    return known.blocks, problems


def _take_ready(side: Side, finish: bool, game: TheaterTransition) -> None:
    game.put_force(side, evolve(game.force(side), blocks=ready_deployment(game.state, side)[0]))
    game.tell(side, "ForceDeployed", "You take the ready deployment.")
    if finish:
        game.finish(side)


def sites(known: Position, points: int) -> dict[str, dict[str, int]]:
    """By home settlement, then unit: the most steps that could be placed."""
    return {hex: units for hex in homes(known) if (units := affordable(known, hex, points))}


def setup_ask(state: Theater, side: Side) -> Ask:
    known = position(state, side)
    left, thin = state.musters[side].budget - spent(known), _thin_cities(known)
    offers = [
        Offer("ready", "Use the ready deployment", partial(_take_ready, side, True), key="r"),
        Offer("adapt", "Start from the ready one", partial(_take_ready, side, False), key="a"),
    ]
    if open_ := sites(known, left):
        offers.append(
            Offer("place", "Place a block", key="p", form=partial(_ask_place, known, open_))
        )
    if known.blocks:
        offers.append(Offer("remove", "Take one back", key="b", form=partial(_ask_remove, known)))
    if known.blocks and not thin:
        offers.insert(0, Offer("done", "Finish deploying", finishing(side), key="x"))
    lines = [f"{left} PP left."]
    if thin:
        lines.append(f"{CITY_GARRISON} blocks are needed at {listing(thin)}.")
    return Ask("setup", side.value, "Deploy in secret", offers, lines, "war-setup")


def _ask_place(known: Position, open_: dict[str, dict[str, int]], questions: Questions) -> Effect:
    hex = questions.pick("hex", "Where", {hex: known.map.place(hex) for hex in open_}, leads=True)
    block = known.new_block(*pick_unit(known, questions, open_[hex]), hex)

    def place(game: TheaterTransition) -> None:
        game.add(block)
        game.tell(block.side, "BlockPlaced", f"{known.label(block)} is placed.")

    return place


def _ask_remove(known: Position, questions: Questions) -> Effect:
    labels = {block.id: known.label(block) for block in known.blocks}
    block = known.block(questions.pick("block", "Block", labels))

    def remove(game: TheaterTransition) -> None:
        game.put_block(evolve(game.current(block), steps=0))
        game.tell(block.side, "BlockRemoved", f"{known.label(block)} is taken back.")

    return remove
