"""What is wrong with a map or a scenario, with the place of each mistake."""

from collections.abc import Iterator
from itertools import pairwise

from ctov_tui.kernel.forms import NAME_LENGTH, PROSE_LENGTH
from ctov_tui.kernel.problems import Problem
from ctov_tui.kernel.words import did_you_mean, printable
from ctov_tui.theater.model.hexes import MOST_COLUMNS, MOST_ROWS, hex_name
from ctov_tui.theater.model.map import SYMBOLS, Map
from ctov_tui.theater.model.sides import SIDES
from ctov_tui.theater.model.state import Phase, Theater
from ctov_tui.theater.model.tables import Terrain
from ctov_tui.theater.rules.deployment import ready_deployment

MOST_SETTLEMENTS = 80
PROMPT_KINDS = (
    "setup", "movement", "response", "battles", "combat", "hit", "withdrawal", "overstack",
    "landing", "supply", "production",
)  # fmt: skip
_BAD_NAME = f"must be one line of 1 to {NAME_LENGTH} characters."
_NOT_HEXSIDES = (Terrain.CITY, Terrain.TOWN, Terrain.RIVER, Terrain.BRIDGE)


def scenario_errors(state: Theater) -> list[Problem]:
    """Everything that keeps a new theater from being begun."""
    problems = list(_rows(state.map))
    if not problems:
        problems = [*_features(state.map), *_map_limits(state.map)]
    map_is_sound = not problems
    problems += [*_facts(state), *_text_limits(state)]
    if map_is_sound:
        for side in SIDES:
            ready = ready_deployment(state, side)
            problems += [*ready.mistakes, *ready.broken_rules]
    return problems


def shape_errors(state: Theater) -> list[Problem]:
    """The scenario errors that also apply to a save: those that are not a rule or a limit."""
    problems = list(_rows(state.map)) or list(_features(state.map))
    if not problems and state.phase is Phase.SETUP:
        problems = [each for side in SIDES for each in ready_deployment(state, side).mistakes]
    return [*problems, *_facts(state)]


def _rows(map: Map) -> Iterator[Problem]:
    if not 1 <= len(map.rows) <= MOST_ROWS:
        yield Problem("map.rows", f"has {len(map.rows)} rows. Give it 1 to {MOST_ROWS}.")
        return
    width = map.size[0]
    if not 1 <= width <= MOST_COLUMNS:
        yield Problem("map.rows[1]", f"has {width} hexes. Give it 1 to {MOST_COLUMNS}.")
        return
    for row, line in enumerate(map.rows):
        place, symbols = f"map.rows[{row + 1}]", line.split()
        if len(symbols) != width:
            yield Problem(place, f"has {len(symbols)} hexes, but row 1 has {width}. Match them.")
        for column, symbol in enumerate(symbols[:width]):
            if symbol not in SYMBOLS:
                hint = did_you_mean(symbol, SYMBOLS)
                yield Problem(place, f'"{symbol}" at {hex_name(column, row)} is no terrain. {hint}')


def off_map(map: Map, place: str, *hexes: str) -> list[Problem]:
    last = next(reversed(map.hexes))
    return [
        Problem(place, f'"{hex}" is not a hex from A1 to {last}. {did_you_mean(hex, map.hexes)}')
        for hex in hexes
        if hex not in map.hexes
    ]


def _hexside(map: Map, place: str, ends: list[str], *, on_land: bool) -> list[Problem]:
    if len(ends) != 2:
        return [Problem(place, f'"{"-".join(ends)}" is not a hexside. Write it like "C3-D3".')]
    if problems := off_map(map, place, *ends):
        return problems
    one, other = ends
    if other not in map.links[one]:
        hint = f"{one} touches {', '.join(map.links[one])}."
        return [Problem(place, f"{one} and {other} are not neighbours. {hint}")]
    if on_land and not map.links[one][other].land:
        return [Problem(place, f"{one} and {other} are not joined by land. Go round.")]
    return []


def _features(map: Map) -> Iterator[Problem]:
    for hex, settlement in map.settlements.items():
        place = f"map.settlements.{hex}"
        yield from off_map(map, place, hex)
        yield from _name(f"{place}.name", settlement.name)
        if hex in map.hexes and not map.hexes[hex].firm:
            yield Problem(place, "is on sea, shoal or alpine. Move it, or change the hex.")
    for side in SIDES:
        if not any(map.settlements[hex].home is side for hex in map.cities):
            yield Problem("map.settlements", f'has no city with home = "{side}". Add one.')
    for number, road in enumerate(map.roads, 1):
        place = f"map.roads[{number}]"
        if problems := off_map(map, place, *road.split()):
            yield from problems
        elif len(road.split()) < 2:
            yield Problem(place, 'needs two hexes or more, like "A1 A2".')
        else:
            for ends in pairwise(road.split()):
                yield from _hexside(map, place, list(ends), on_land=True)
    for number, river in enumerate(map.rivers, 1):
        for written in river.split():
            yield from _hexside(map, f"map.rivers[{number}]", written.split("-"), on_land=False)
    for written, kind in map.hexsides.items():
        place = f"map.hexsides.{written}"
        yield from _hexside(map, place, written.split("-"), on_land=False)
        if kind in _NOT_HEXSIDES:
            yield Problem(place, f'cannot be "{kind}". Use settlements, rivers and roads for that.')


def _map_limits(map: Map) -> Iterator[Problem]:
    if len(map.settlements) > MOST_SETTLEMENTS:
        yield Problem("map.settlements", f"are more than {MOST_SETTLEMENTS}. Remove some.")
    for hex, settlement in map.settlements.items():
        place = f"map.settlements.{hex}"
        yield from _name_length(f"{place}.name", settlement.name)
        if settlement.resource and settlement.value:
            yield Problem(place, "is a city, and only towns are resource sites. Drop one key.")


def _is_one_line(name: str) -> bool:
    return bool(name.strip()) and printable(name) == name


def _name(place: str, name: str) -> Iterator[Problem]:
    if not _is_one_line(name):
        yield Problem(place, _BAD_NAME)


def _name_length(place: str, name: str) -> Iterator[Problem]:
    if _is_one_line(name) and len(name) > NAME_LENGTH:
        yield Problem(place, _BAD_NAME)


def _facts(state: Theater) -> Iterator[Problem]:
    terms = state.terms
    yield from _name("title", terms.title)
    for side, name in terms.names.items():
        yield from _name(f"{side}.name", name)
    for number, unit in enumerate(terms.units, 1):
        if unit not in state.tables.units:
            hint = did_you_mean(unit, state.tables.units)
            yield Problem(f"units[{number}]", f'"{unit}" is not a unit. {hint}')
    for kind in terms.tips:
        if kind not in PROMPT_KINDS:
            yield Problem(f"tips.{kind}", f"is not a prompt. {did_you_mean(kind, PROMPT_KINDS)}")


def _text_limits(state: Theater) -> Iterator[Problem]:
    terms = state.terms
    yield from _name_length("title", terms.title)
    for side, name in terms.names.items():
        yield from _name_length(f"{side}.name", name)
    prose = {"briefing": terms.briefing, **{f"tips.{k}": tip for k, tip in terms.tips.items()}}
    for place, text in prose.items():
        if len(text) > PROSE_LENGTH:
            yield Problem(place, f"is over {PROSE_LENGTH} characters. Shorten it.")
