"""The three phases in which a side moves blocks: movement, response and landing."""

from collections.abc import Callable
from functools import partial

from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import PROSE_LENGTH, Questions, Values
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import count, listing
from ctov_tui.theater import movement
from ctov_tui.theater.movement import Move, Reach
from ctov_tui.theater.play import Ask, Effect, Offer, Play, position
from ctov_tui.theater.position import Position
from ctov_tui.theater.sides import Side
from ctov_tui.theater.state import Block, Phase, Theater
from ctov_tui.theater.tables import Arm

Finder = Callable[[Position, Block], Reach]


def movement_ask(state: Theater, side: Side) -> Ask:
    known, offers = position(state, side), []
    unmoved = [block for block in known.blocks if not block.moved]
    if unmoved:
        move = partial(_ask_move, known, unmoved, movement.reach)
        offers.append(Offer("move", "Move a block", key="m", form=move))
        several = partial(_ask_orders, known)
        offers.append(Offer("orders", "Type several moves", key="o", form=several))
    left = count(len(unmoved), "block")
    offers.append(Offer("done", "End movement", finishing(side), f"{left} unmoved", "x"))
    lines = [f"Strategic moves left: {movement.strategic_left(known)}."]
    return Ask("movement", side.value, "Movement", offers, lines, "war-movement")


def response_ask(state: Theater, side: Side) -> Ask:
    known, offers = position(state, side), []
    if able := [block for block in known.blocks if movement.responses(known, block)]:
        move = partial(_ask_move, known, able, movement.responses)
        offers.append(Offer("move", "Send a block to a battle", key="m", form=move))
    offers.append(Offer("done", "End response", finishing(side), key="x"))
    lines = [] if able else ["No block can respond. You are asked so that the enemy cannot tell."]
    return Ask("response", side.value, "Response", offers, lines, "war-response")


def landing_ask(state: Theater, side: Side) -> Ask:
    known = position(state, side)
    able = [block for block in known.blocks if block.aloft and movement.landings(known, block)]
    move = partial(_ask_move, known, able, movement.landings)
    offers = [
        Offer("auto", "Land them all", partial(land_all, side), "at their own bases if free", "a"),
        Offer("move", "Land one aircraft", key="m", form=move),
    ]
    return Ask("landing", side.value, "Landing", offers, rule="war-air")


def finishing(side: Side) -> Effect:
    return lambda play: play.finish(side)


def _ask_move(known: Position, blocks: list[Block], find: Finder, questions: Questions) -> Effect:
    labels = {block.id: known.label(block) for block in blocks}
    block = known.block(questions.pick("block", "Block", labels, leads=True))
    reach = find(known, block)
    if not reach:
        questions.problem("That block has nowhere to go.")
        return lambda play: None
    places = {hex: known.map.place(hex) + ", battle" * (hex in known.enemy) for hex in reach}
    ways = {move.way: move for move in reach[questions.pick("to", "To", places)]}
    move = ways[questions.pick("way", "Way", {way: _way(each) for way, each in ways.items()})]
    aircraft, most = movement.may_ride(known, block, move.to)
    riders: tuple[str, ...] = ()
    if aircraft:
        names = {each.id: known.label(each) for each in aircraft}
        riders = questions.many("carry", "Aircraft aboard", names, list(names)[:most])
        if len(riders) > most:
            questions.problem(f"It can take {count(most, 'aircraft', 'aircraft')} there.")
    return lambda play: _carry_out(play, block, move, riders)


def _way(move: Move) -> str:
    river = ", over a river: loses round 1" * move.forfeits
    return f"{move.by} from {move.via}{river}" if move.via else move.by.value


def _carry_out(play: Play, block: Block, move: Move, riders: tuple[str, ...] | None = None) -> None:
    known = play.position(block.side)
    play.update(block.side, blocks=movement.moved(known, block, move, riders).blocks)
    verb = "lands at" if block.aloft else "goes to"
    play.tell(block.side, "BlockMoved", f"{known.label(block)} {verb} {known.map.place(move.to)}.")


def _ask_orders(known: Position, questions: Questions) -> Effect:
    hint = 'a block, a hex and if you like a way, such as "in1 C4, ar1 D5 land-C5"'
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

    def give(play: Play) -> None:
        for block, move in steps:
            _carry_out(play, block, move)
        if end:
            play.finish(known.side)

    return give


def _read_order(known: Position, order: str) -> tuple[Block, Move]:
    if len(words := order.split()) not in (2, 3):
        raise Refusal("Name a block and a hex.")
    block, to = known.block(words[0].lower()), words[1].upper()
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


def scramble(play: Play, side: Side) -> None:
    """Aircraft that have lost their base must find another."""
    known = play.position(side)
    for hex in known.stacks:
        based: list[Block] = []
        for block in known.stack(hex, Arm.AIR):
            if known.bases(hex, map(known.unit, (*based, block))):
                based.append(block)
            else:
                play.change(block, aloft=True)


def must_choose_landing(known: Position) -> bool:
    bases = [list(movement.landings(known, block)) for block in known.blocks if block.aloft]
    if any(len(each) > 1 for each in bases):
        return True
    return len(_landing_plan(known)) < sum(map(len, bases))


def _landing_plan(known: Position) -> list[tuple[Block, Move]]:
    """Aircraft with the fewest bases choose first, and leave room for the others if they can."""
    plan: list[tuple[Block, Move]] = []
    while True:
        open_to = {b: r for b in known.blocks if b.aloft and (r := movement.landings(known, b))}
        if not open_to:
            return plan
        block = min(open_to, key=lambda each: (len(open_to[each]), -each.steps))
        outcomes = {m: movement.moved(known, block, m) for (m,) in open_to[block].values()}
        others = [each for each in open_to if each is not block]
        stranded = {
            move: sum(not movement.landings(after, each) for each in others)
            for move, after in outcomes.items()
        }
        move = min(stranded, key=stranded.__getitem__)
        plan.append((block, move))
        known = outcomes[move]


def land_all(side: Side, play: Play) -> None:
    for block, move in _landing_plan(play.position(side)):
        _carry_out(play, block, move)
    known = play.position(side)
    for block in known.blocks:
        if block.aloft:
            play.change(block, steps=0)
            play.tell(side, "AircraftLost", f"{known.label(block)} has no base: lost.", Tone.BAD)
    play.finish(side)
