"""A view in words, for the inspector and for the plain mode alike."""

from collections.abc import Iterator

from ctov_tui.kernel.words import count, listing
from ctov_tui.theater.model.hexes import column_row
from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import Block, Mark, Phase
from ctov_tui.theater.model.tables import Arm, Terrain
from ctov_tui.theater.rules import victory
from ctov_tui.theater.rules.routes import cut_off, supply
from ctov_tui.theater.views import pages
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.text import Ink, Span

_WHOSE_TURN = (Phase.MOVEMENT, Phase.RESPONSE, Phase.BATTLES, Phase.SUPPLY)
_SIGNS = {
    Mark.LEFT: "o",
    Mark.ARRIVED: "+",
    Mark.MISSION: "M",
    Mark.BATTLE: "%",
    Mark.TAKEN: "$",
    Mark.LOSS: "X",
}


def phase(view: TheaterView) -> str:
    if view.phase is Phase.SETUP:
        return "Deployment"
    if view.phase is Phase.OVER:
        return "The war is over"
    side = view.active.enemy if view.phase is Phase.RESPONSE else view.active
    whose = f"{view.terms.names[side]}'s " if view.phase in _WHOSE_TURN else ""
    return f"Turn {view.turn}/{view.terms.turns}: {whose}{view.phase}"


def score(view: TheaterView) -> str:
    held = victory.tally(view.terms.names, view.standing.held)
    return f"{held}; {view.standing.needed} to win"


def outlook(view: TheaterView) -> str:
    """What would win, and how long is left."""
    if view.phase is Phase.OVER:
        return result(view)
    left = view.terms.turns - max(view.turn, 1) + 1
    last = "now" if left == 1 else f"in {left} turns"
    return f"{view.standing.needed} wins, or most {last}"


def result(view: TheaterView) -> str:
    return victory.result(view.terms.names, view.winner)


def ground(view: TheaterView, hex: str) -> str:
    place = view.map.hexes[hex]
    return f"{place.land or place.water}" + (" coast" if place.water is Terrain.COASTAL else "")


def going(view: TheaterView, hex: str) -> str:
    """What the ground does to a march or a fight, in a few words."""
    place = view.map.hexes[hex]
    row = view.tables.terrain[place.land or place.water or Terrain.CLEAR]
    said = {"impassable": row.impassable, "stop": row.stop, "double defense": row.double_defense}
    return ", ".join(text for text, holds in said.items() if holds)


def limits(view: TheaterView, hex: str) -> str:
    place = view.map.hexes[hex]
    kinds = (place.land, place.water, place.settlement and place.settlement.kind)
    rows = view.tables.terrain
    return "; ".join(
        f"{kind}: {pages.describe_terrain(kind, rows[kind])}" for kind in kinds if kind
    )


def settlement(view: TheaterView, hex: str) -> list[str]:
    if (place := view.map.settlements.get(hex)) is None:
        return []
    kind = f"city worth {place.value}" if place.value else "town"
    extras = (["port"] if view.map.hexes[hex].port else []) + (["mine"] if place.resource else [])
    holder = f"{view.terms.names[view.control[hex]]}'s" if hex in view.control else "neutral"
    spending = [f"{view.funds[hex]} PP to spend"] if hex in view.funds else []
    stopped = ["production stopped"] if hex in view.stopped else []
    return [f"{place.name}, {', '.join((kind, *extras))}", holder, *spending, *stopped]


def crossings(view: TheaterView, hex: str) -> Iterator[str]:
    kinds: dict[str, list[str]] = {"road": [], "river": [], "bridge": [], "no way by land": []}
    firm = view.map.hexes[hex].firm
    for there in sorted(view.map.links[hex], key=column_row):
        hexside = view.map.links[hex][there]
        if hexside.river:
            kinds["bridge" if hexside.road else "river"].append(there)
        elif hexside.road:
            kinds["road"].append(there)
        elif firm and view.map.hexes[there].firm and not hexside.land:
            kinds["no way by land"].append(there)
    return (f"{kind}: {' '.join(hexes)}" for kind, hexes in kinds.items() if hexes)


def block_name(view: TheaterView, block: Block) -> str:
    return f"{view.unit(block).name} {block.steps}"


def block_state(block: Block) -> str:
    return "aloft" if block.aloft else "moved" if block.moved else ""


def ratings(view: TheaterView, block: Block) -> str:
    unit = view.unit(block)
    move = f"range {unit.move}" if unit.arm is Arm.AIR else f"move {unit.move or '-'}"
    if view.phase is Phase.RESPONSE:
        move = f"response range {unit.response}"
    return f"{move}, {pages.ratings(unit)}"


def backs(view: TheaterView, hex: str) -> Iterator[str]:
    """The blocks here that are not the viewer's."""
    for side in SIDES:
        if (blocks := view.shown[side].get(hex)) and not (view.playing and side is view.side):
            yield f"{view.terms.names[side]}: {count(blocks, 'block')}"
    if known := view.known_at(hex):
        when = "face up" if view.is_face_up(hex) else f"seen on turn {known[0].turn}"
        yield f"{when}: {', '.join(f'{view.tables.units[k.unit].name} {k.steps}' for k in known)}"


def missions(view: TheaterView) -> list[str]:
    marked = (each for each in view.happenings if each.mark is Mark.MISSION)
    return [f"M at {each.hex}: {each.text}" for each in marked]


def happening_signs(view: TheaterView) -> dict[str, Span]:
    in_order = sorted(view.happenings, key=lambda each: list(Mark).index(each.mark))
    return {each.hex: (_SIGNS[each.mark], Ink.SECRET) for each in in_order}


def supply_signs(view: TheaterView) -> dict[str, Span]:
    lines = supply(view)
    return {
        **dict.fromkeys(lines.supplied | lines.routes, ("+", Ink.REACH)),
        **dict.fromkeys(lines.sources, ("S", Ink.REACH)),
        **dict.fromkeys((*lines.isolated, *(b.hex for b in cut_off(view))), ("!", Ink.ENEMY)),
    }


def _hungry(view: TheaterView) -> str:
    return f"Cut off: {listing(map(view.label, cut_off(view))) or 'nothing'}."


def supply_key(view: TheaterView) -> str:
    return f"S is a source, + is in supply, ! is not. {_hungry(view)}"


def supply_report(view: TheaterView) -> str:
    lines, place = supply(view), view.map.place
    isolated = f" Isolated: {listing(map(place, lines.isolated))}." if lines.isolated else ""
    sources = listing(map(place, lines.sources)) or "none"
    return f"Sources: {sources}.{isolated} {_hungry(view)}"
