"""A side's orders to move, in its own movement and in response to the enemy's."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from ctov_tui.kernel.forms import PROSE_LENGTH, Questions, Values
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater.model.position import Position
from ctov_tui.theater.model.sides import Side
from ctov_tui.theater.model.state import Block, Phase, Theater
from ctov_tui.theater.rules import movement
from ctov_tui.theater.rules.movement import BlockMove, Reach
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position

Finder = Callable[[Position, Block], Reach]


def movement_ask(state: Theater, side: Side) -> Ask:
    known, offers = position(state, side), []
    unmoved = [block for block in known.blocks if not block.moved]
    if unmoved:
        move = partial(ask_move, known, unmoved, movement.reach)
        offers.append(Offer("move", "Move a block", key="m", form=move))
        several = partial(_ask_orders, known)
        offers.append(Offer("orders", "Type several moves", key="o", form=several))
    detail = f"{count(len(unmoved), 'block')} unmoved" if unmoved else ""
    offers.append(Offer("done", "End movement", finishing(side), detail, "x"))
    lines = [f"Strategic moves left: {movement.strategic_left(known)}."]
    return Ask("movement", side.value, "Movement", offers, lines, "war-movement")


def response_ask(state: Theater, side: Side) -> Ask:
    known, offers = position(state, side), []
    if able := [block for block in known.blocks if movement.responses(known, block)]:
        move = partial(ask_move, known, able, movement.responses)
        offers.append(Offer("move", "Send a block to a battle", key="m", form=move))
    offers.append(Offer("done", "End response", finishing(side), key="x"))
    lines = [] if able else ["No block can respond. You are asked so that the enemy cannot tell."]
    return Ask("response", side.value, "Response", offers, lines, "war-response")


def finishing(side: Side) -> Effect:
    return lambda game: game.finish(side)


def ask_move(known: Position, blocks: list[Block], find: Finder, questions: Questions) -> Effect:
    labels = {block.id: known.label(block) for block in blocks}
    block = known.block(questions.pick("block", "Block", labels, leads=True))
    reach = find(known, block)
    if not reach:
        questions.problem("That block has nowhere to go.")
        return lambda game: None
    places = {
        hex: known.map.place(hex) + (", battle" if hex in known.enemy else "") for hex in reach
    }
    ways = {move.way: move for move in reach[questions.pick("to", "To", places)]}
    move = ways[questions.pick("way", "Way", {way: _way(each) for way, each in ways.items()})]
    aircraft, most = movement.may_ride(known, block, move.to)
    riders: tuple[str, ...] = ()
    if aircraft:
        names = {each.id: known.label(each) for each in aircraft}
        riders = questions.many("carry", "Aircraft aboard", names, list(names)[:most])
        if len(riders) > most:
            questions.problem(f"It can take {count(most, 'aircraft', 'aircraft')} there.")
    return lambda game: carry_out(game, block, move, riders)


def _way(move: BlockMove) -> str:
    river = ", over a river: loses round 1" if move.forfeits else ""
    return f"{move.by} from {move.via}{river}" if move.via else move.by.value


def carry_out(
    game: TheaterTransition, block: Block, move: BlockMove, riders: tuple[str, ...] | None = None
) -> None:
    known = game.position(block.side)
    game.put_force(
        block.side,
        evolve(game.force(block.side), blocks=movement.moved(known, block, move, riders).blocks),
    )
    verb = "lands at" if block.aloft else "goes to"
    game.tell(block.side, "BlockMoved", f"{known.label(block)} {verb} {known.map.place(move.to)}.")


def _ask_orders(known: Position, questions: Questions) -> Effect:
    hint = 'From and to: "B1 D2, C4 C5". Or a block by name, and a way: "ar1 D5 land-C5".'
    typed = questions.text("moves", "Moves", limit=PROSE_LENGTH, required=True, hint=hint)
    end = questions.yes_no("end", "Then end movement")
    steps = []
    try:
        for order in filter(str.strip, typed.split(",")):
            block, move = _read_order(known, order)
            steps.append((block, move))
            known = movement.moved(known, block, move)
    except Refusal as refusal:
        questions.problem(f"{order.strip()}: {refusal}")

    def give(game: TheaterTransition) -> None:
        for block, move in steps:
            carry_out(game, block, move)
        if end:
            game.finish(known.side)

    return give


def _named_block(known: Position, word: str) -> Block:
    """By its name or, if that leaves no doubt, by its hex."""
    hex = word.upper()
    if hex not in known.map.hexes or any(each.id == word.lower() for each in known.blocks):
        return known.block(word.lower())
    here = [block for block in known.at(hex) if not block.moved]
    if not here:
        raise Refusal(f"No block of yours at {hex} has yet to move.")
    if len({(block.unit, block.steps) for block in here}) > 1:
        names = (f"{block.id} ({known.unit(block).name} {block.steps})" for block in here)
        raise Refusal(f"Name one of the blocks there: {', '.join(names)}.")
    return here[0]


def _read_order(known: Position, order: str) -> tuple[Block, BlockMove]:
    if len(words := order.split()) not in (2, 3):
        raise Refusal("Name a block or its hex, and then where it goes.")
    block, to = _named_block(known, words[0]), words[1].upper()
    ways = movement.reach(known, block).get(to)
    if not ways:
        raise Refusal(movement.why_not(known, block, to))
    for move in ways:
        if len(words) == 2 or words[2].lower() in (move.way.lower(), move.by):
            return block, move
    raise Refusal(f"The ways there are {listing(move.way for move in ways)}.")


def explain_refusal(state: Theater, side: Side, values: Values) -> None:
    """A form only knows that a hex is not among its choices; the rules know why."""
    if state.phase is Phase.MOVEMENT and "block" in values and "to" in values:
        known = position(state, side)
        if reason := movement.why_not(known, known.block(values["block"]), values["to"]):
            raise Refusal(reason) from None
