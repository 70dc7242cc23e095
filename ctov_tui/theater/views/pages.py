"""Pages to read: a side's forces, the state of the war, and the two tables."""

from ctov_tui.kernel.pages import PageItem, Section
from ctov_tui.theater.model.tables import Arm, Terrain, TerrainRow, Unit, UnitTrait
from ctov_tui.theater.rules.routes import cut_off
from ctov_tui.theater.rules.victory import tally
from ctov_tui.theater.views.view import TheaterView

_NOTES = {
    UnitTrait.ELITE: "elite",
    UnitTrait.FIGHTER: "fires at aircraft, but gives no Flak",
    UnitTrait.CARRIER_BASED: "may base on a Carrier",
    UnitTrait.G3_IN_THE_OPEN: "G3 in the open",
    UnitTrait.G3_IN_MOUNTAINS: "G3 in mountains",
    UnitTrait.G3_DEFENDING_CITIES: "G3 defending cities",
    UnitTrait.NO_MOUNTAIN_STOP: "not stopped by mountains",
    UnitTrait.IGNORES_RIVERS: "ignores rivers",
    UnitTrait.AIRBASE: "bases 1 aircraft",
    UnitTrait.CONVERTS_TO_STEPS: "turns into steps for armies",
}


def forces_page(view: TheaterView) -> tuple[Section, ...]:
    sections = []
    if view.playing:
        sections.append(Section("Your blocks, with their names for typed moves", _own_blocks(view)))
    for side, stacks in view.shown.items():
        if not view.playing or side is not view.side:
            items = tuple(PageItem(f"{view.map.place(hex)}: {n}") for hex, n in stacks.items())
            sections.append(Section(f"{view.terms.names[side]}'s blocks", items))
    seen = tuple(
        PageItem(f"{view.tables.units[each.unit].name} {each.steps} at {view.map.place(each.hex)}")
        for each in view.sightings
    )
    if seen:
        sections.append(Section("Seen face up", seen))
    return tuple(sections)


def _own_blocks(view: TheaterView) -> tuple[PageItem, ...]:
    unsupplied, items = cut_off(view), []
    for block in view.blocks:
        remarks = []
        if block.moved:
            remarks.append("moved")
        if block in unsupplied:
            remarks.append("cut off")
        items.append(PageItem(f"{block.id}: {view.label(block)}", tuple(remarks)))
    return tuple(items)


def war_page(view: TheaterView) -> tuple[Section, ...]:
    names, score = view.terms.names, view.standing
    lines = [f"{names[side]} holds {held} of {score.total}." for side, held in score.held.items()]
    lines.append(f"{score.needed} wins at once; else the most after turn {view.terms.turns}.")
    if view.options.tie_break:
        lines.append(f"A tie goes to fewer steps lost in battle: {tally(names, score.lost)}.")
    cities = tuple(
        PageItem(
            f"{view.map.place(hex)}, worth {value}",
            (names[view.control[hex]] if hex in view.control else "neutral",),
        )
        for hex, value in view.map.cities.items()
    )
    if view.terms.briefing:
        lines.insert(0, view.terms.briefing)
    summary = PageItem(f"Turn {view.turn}", tuple(lines))
    return (
        Section(view.terms.title, (summary,)),
        Section("Cities", cities),
        Section("The enemy's turn", tuple(map(PageItem, view.account))),
    )


def ratings(unit: Unit) -> str:
    return f"A{unit.air or '-'} N{unit.naval or '-'} G{unit.ground or '-'}"


def describe_unit(unit: Unit) -> tuple[str, ...]:
    move = f"{unit.move}+{unit.move}" if unit.arm is Arm.AIR else unit.move or "-"
    ranges = {"response": unit.response, "airdrop": unit.airdrop, "invasion": unit.invasion}
    notes = [_NOTES[note] for note in unit.notes]
    if unit.arm is Arm.RESOURCE:
        notes.append("moves strategically, and turns into PP")
    notes += [f"{name} range {hexes}" for name, hexes in ranges.items() if hexes]
    if unit.deck:
        notes.append(f"bases {unit.deck} aircraft")
    if unit.strength_per_step > 1:
        notes.append(f"{unit.strength_per_step} dice a step")
    numbers = f"cost {unit.cost or '-'}, {unit.pool} blocks, move {move}, {ratings(unit)}"
    return (numbers, "; ".join(notes)) if notes else (numbers,)


def describe_terrain(kind: Terrain, row: TerrainRow) -> str:
    river, water = kind is Terrain.RIVER, kind in (Terrain.SEA, Terrain.COASTAL)
    stacking = f"stacking {row.stacking} afloat" if water else f"stacking {row.stacking}"
    stop = "armies stop after crossing" if river else "armies stop unless all by road"
    facts = {
        stacking: row.stacking,
        f"hexside limit {row.hexside}": row.hexside,
        stop: row.stop,
        "attackers lose round 1": river,
        "double defense": row.double_defense,
        f"bases {row.bases} aircraft": row.bases,
        "impassable": row.impassable,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def tables_page(view: TheaterView) -> tuple[Section, ...]:
    has_resources = any(place.resource for place in view.map.settlements.values())
    units = (
        unit
        for id, unit in view.tables.units.items()
        if (has_resources if unit.arm is Arm.RESOURCE else id in view.terms.units)
    )
    terrain = (
        PageItem(kind.capitalize(), (describe_terrain(kind, row),))
        for kind, row in view.tables.terrain.items()
    )
    return (
        Section("Units", tuple(PageItem(f"{u.code} {u.name}", describe_unit(u)) for u in units)),
        Section("Terrain", tuple(terrain)),
    )


PAGES = {"forces": forces_page, "war": war_page, "tables": tables_page}
