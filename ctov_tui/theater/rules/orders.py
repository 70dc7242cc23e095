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
from ctov_tui.theater.rules.routes import about_to_starve
from ctov_tui.theater.transition import Ask, Effect, Offer, TheaterTransition, position_of

MoveFinder = Callable[[Position, Block], Reach]


def movement_ask(state: Theater, side: Side) -> Ask:
    position, offers = position_of(state, side), []
    unmoved = [block for block in position.blocks if not block.moved]
    if unmoved:
        move = partial(ask_move, position, unmoved, movement.reach)
        offers.append(Offer("move", "Move a block", key="m", form=move))
        several = partial(_ask_orders, position)
        offers.append(Offer("orders", "Type several moves", key="o", form=several))
    detail = f"{count(len(unmoved), 'block')} unmoved" if unmoved else ""
    offers.append(ending(side, "End movement", detail, _supply_warning(position)))
    lines = []
    if state.terms.strategic_moves:
        lines.append(f"Strategic moves left: {movement.strategic_left(position)}.")
    return Ask("movement", side.value, "Movement", offers, lines, "war-movement")


def response_ask(state: Theater, side: Side) -> Ask:
    position, offers = position_of(state, side), []
    if able := [block for block in position.blocks if movement.responses(position, block)]:
        move = partial(ask_move, position, able, movement.responses)
        offers.append(Offer("move", "Send a block to a battle", key="m", form=move))
    offers.append(Offer("done", "End response", finishing(side), key="x"))
    lines = [] if able else ["No block can respond. You are asked so that the enemy cannot tell."]
    return Ask("response", side.value, "Response", offers, lines, "war-response")


def finishing(side: Side) -> Effect:
    return lambda game: game.finish_phase(side)


def ending(side: Side, label: str, detail: str, warning: str) -> Offer:
    """The offer that ends a phase. With a warning, it must be confirmed."""

    def confirm(questions: Questions) -> Effect:
        questions.note(warning)
        return finishing(side)

    if warning:
        return Offer("done", label, None, detail, "x", confirm)
    return Offer("done", label, finishing(side), detail, "x")


def _supply_warning(position: Position) -> str:
    if not (blocks := about_to_starve(position)):
        return ""
    names = listing(map(position.label, blocks))
    return f"Out of supply, and about to lose a step unless a battle opens a route: {names}."


def ask_move(
    position: Position, blocks: list[Block], find: MoveFinder, questions: Questions
) -> Effect:
    """The form for one move, of those that `find` allows."""
    labels = {block.id: position.label(block) for block in blocks}
    block = position.block(questions.pick("block", "Block", labels, leads=True))
    reach = find(position, block)
    if not reach:
        questions.problem("That block has nowhere to go.")
        return lambda game: None
    places = {hex: _describe_destination(position, hex) for hex in reach}
    ways = {move.way: move for move in reach[questions.pick("to", "To", places)]}
    move = ways[
        questions.pick("way", "Way", {way: _describe_way(each) for way, each in ways.items()})
    ]
    aircraft, most = movement.may_ride(position, block, move.to)
    riders: tuple[str, ...] = ()
    if aircraft:
        names = {each.id: position.label(each) for each in aircraft}
        riders = questions.many("carry", "Aircraft aboard", names, list(names)[:most])
        if len(riders) > most:
            questions.problem(f"It can take {count(most, 'aircraft', 'aircraft')} there.")
    return lambda game: carry_out(game, block, move, riders)


def _describe_destination(position: Position, hex: str) -> str:
    place = position.map.place(hex)
    return f"{place}, battle" if hex in position.enemy else place


def _describe_way(move: BlockMove) -> str:
    river = ", over a river: loses round 1" if move.forfeits else ""
    return f"{move.by} from {move.via}{river}" if move.via else move.by.value


def carry_out(
    game: TheaterTransition, block: Block, move: BlockMove, riders: tuple[str, ...] | None = None
) -> None:
    position = game.position(block.side)
    blocks = movement.after_move(position, block, move, riders).blocks
    game.put_force(block.side, evolve(game.force(block.side), blocks=blocks))
    verb = "lands at" if block.aloft else "goes to"
    game.tell(
        block.side, "BlockMoved", f"{position.label(block)} {verb} {position.map.place(move.to)}."
    )


def _ask_orders(position: Position, questions: Questions) -> Effect:
    hint = 'From and to: "B1 D2, C4 C5". Or a block by name, and a way: "ar1 D5 land-C5".'
    typed = questions.text("moves", "Moves", limit=PROSE_LENGTH, required=True, hint=hint)
    end = questions.yes_no("end", "Then end movement")
    steps = []
    try:
        for order in filter(str.strip, typed.split(",")):
            block, move = _read_order(position, order)
            steps.append((block, move))
            position = movement.after_move(position, block, move)
    except Refusal as refusal:
        questions.problem(f"{order.strip()}: {refusal}")
    if end and (warning := _supply_warning(position)):
        questions.note(warning)

    def give(game: TheaterTransition) -> None:
        for block, move in steps:
            carry_out(game, block, move)
        if end:
            game.finish_phase(position.side)

    return give


def _named_block(position: Position, word: str) -> Block:
    """The block with this id, or one in this hex if all that are unmoved there are alike."""
    hex = word.upper()
    if hex not in position.map.hexes or any(each.id == word.lower() for each in position.blocks):
        return position.block(word.lower())
    here = [block for block in position.at(hex) if not block.moved]
    if not here:
        raise Refusal(f"No block of yours at {hex} has yet to move.")
    if len({(block.unit, block.steps) for block in here}) > 1:
        names = (f"{block.id} ({position.unit(block).name} {block.steps})" for block in here)
        raise Refusal(f"Name one of the blocks there: {', '.join(names)}.")
    return here[0]


def _read_order(position: Position, order: str) -> tuple[Block, BlockMove]:
    if len(words := order.split()) not in (2, 3):
        raise Refusal("Name a block or its hex, and then where it goes.")
    block, to = _named_block(position, words[0]), words[1].upper()
    ways = movement.reach(position, block).get(to)
    if not ways:
        raise Refusal(movement.why_not(position, block, to))
    for move in ways:
        if len(words) == 2 or words[2].lower() in (move.way.lower(), move.by):
            return block, move
    raise Refusal(f"The ways there are {listing(move.way for move in ways)}.")


def explain_refusal(state: Theater, side: Side, values: Values) -> None:
    """If a move was refused, raise the rules' reason. The form could only say "not a choice"."""
    if state.phase is Phase.MOVEMENT and "block" in values and "to" in values:
        position = position_of(state, side)
        if reason := movement.why_not(position, position.block(values["block"]), values["to"]):
            raise Refusal(reason) from None
