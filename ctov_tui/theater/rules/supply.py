"""The supply check at the end of a player turn: blocks that are cut off lose a step."""

from functools import partial

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.words import count
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Theater
from ctov_tui.theater.rules.routes import cut_off
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position_of


def _isolated_garrisons(position: Position) -> dict[str, list[Block]]:
    """The blocks in each isolated city, those that would suffer most from a lost step first."""
    garrisons: dict[str, list[Block]] = {}
    for block in sorted(cut_off(position), key=lambda b: (b.steps > 1, -position.unit(b).cost)):
        if block.hex in position.map.cities and position.friendly(block.hex):
            garrisons.setdefault(block.hex, []).append(block)
    return garrisons


def must_choose(position: Position) -> bool:
    """Whether an isolated city holds more blocks than it can supply."""
    return any(
        len(blocks) > position.map.cities[hex]
        for hex, blocks in _isolated_garrisons(position).items()
    )


def check_supply(side: Side, game: TheaterTransition, supplied: list[str] | None = None) -> None:
    """`supplied` names the blocks that isolated cities supply. By default, the neediest."""
    position = game.position(side)
    if supplied is None:
        supplied = []
        for hex, blocks in _isolated_garrisons(position).items():
            supplied += [block.id for block in blocks[: position.map.cities[hex]]]
    for block in cut_off(position):
        if block.id not in supplied:
            game.set_steps(block, block.steps - 1)
            fate = "loses a step" if block.steps > 1 else "is eliminated"
            text = f"{position.label(block)} is out of supply, and {fate}."
            game.tell(side, "BlockStarved", text, Tone.BAD)
    game.finish_phase(side)


def supply_ask(state: Theater, side: Side) -> Ask:
    choose = partial(_ask_supplied, position_of(state, side))
    offers = [
        Offer("auto", "Supply the neediest", partial(check_supply, side), key="a"),
        Offer("feed", "Choose which to supply", key="s", form=choose),
    ]
    title = "An isolated city cannot supply all its blocks"
    return Ask("supply", side.value, title, offers, rule="war-supply")


def _ask_supplied(position: Position, questions: Questions) -> Effect:
    supplied: list[str] = []
    for hex, blocks in _isolated_garrisons(position).items():
        labels, most = {each.id: position.label(each) for each in blocks}, position.map.cities[hex]
        chosen = questions.many(hex, position.map.place(hex), labels, list(labels)[:most])
        if len(chosen) > most:
            questions.problem(f"{position.map.place(hex)} supplies only {count(most, 'block')}.")
        supplied += chosen
    return lambda game: check_supply(position.side, game, supplied)
