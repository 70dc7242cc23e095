"""The supply check."""

from functools import partial

from attrs import evolve

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.words import count
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Theater
from ctov_tui.theater.rules.routes import cut_off
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position


def _besieged(known: Position) -> dict[str, list[Block]]:
    """The blocks in each isolated city, those that would suffer most from a lost step first."""
    garrisons: dict[str, list[Block]] = {}
    for block in sorted(cut_off(known), key=lambda b: (b.steps > 1, -known.unit(b).cost)):
        if block.hex in known.map.cities and known.friendly(block.hex):
            garrisons.setdefault(block.hex, []).append(block)
    return garrisons


def must_choose(known: Position) -> bool:
    return any(len(blocks) > known.map.cities[hex] for hex, blocks in _besieged(known).items())


def check_supply(side: Side, game: TheaterTransition, fed: list[str] | None = None) -> None:
    known = game.position(side)
    if hungry := cut_off(known):
        if fed is None:
            cities = known.map.cities
            fed = [b.id for hex, blocks in _besieged(known).items() for b in blocks[: cities[hex]]]
        for block in hungry:
            if block.id not in fed:
                game.put_block(evolve(game.current(block), steps=block.steps - 1))
                fate = "loses a step" if block.steps > 1 else "is eliminated"
                text = f"{known.label(block)} is out of supply, and {fate}."
                game.tell(side, "BlockStarved", text, Tone.BAD)
    game.finish(side)


def supply_ask(state: Theater, side: Side) -> Ask:
    offers = [
        Offer("auto", "Supply the neediest", partial(check_supply, side), key="a"),
        Offer(
            "feed", "Choose which to supply", key="s", form=partial(_ask_fed, position(state, side))
        ),
    ]
    title = "An isolated city cannot supply all its blocks"
    return Ask("supply", side.value, title, offers, rule="war-supply")


def _ask_fed(known: Position, questions: Questions) -> Effect:
    fed: list[str] = []
    for hex, blocks in _besieged(known).items():
        labels, most = {each.id: known.label(each) for each in blocks}, known.map.cities[hex]
        chosen = questions.many(hex, known.map.place(hex), labels, list(labels)[:most])
        if len(chosen) > most:
            questions.problem(f"{known.map.place(hex)} supplies only {count(most, 'block')}.")
        fed += chosen
    return lambda game: check_supply(known.side, game, fed)
