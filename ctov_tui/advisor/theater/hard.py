"""The `hard` level: its responses, its conduct of a battle, and its production."""

from ctov_tui.advisor.theater.appraisal import Appraisal
from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.easy import default_choice
from ctov_tui.advisor.theater.maneuver import plan_movement
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.battles.firepower import ROUNDS
from ctov_tui.theater.model.tables import Arm, Group, UnitTrait
from ctov_tui.theater.rules.movement import responses
from ctov_tui.theater.rules.production import production_choices
from ctov_tui.theater.views.view import BattleBoard, Combatant, TheaterView


def answer(view: TheaterView, prompt: Prompt, chance: SeededChance) -> Answer:
    if prompt.kind == "movement":
        return plan_movement(view, chance)
    if prompt.kind == "response":
        return _respond(view)
    if prompt.kind == "production":
        return _produce(view, chance)
    if prompt.kind == "combat" and view.board:
        return _fight(view, view.board, [option.id for option in prompt.options]), {}
    return default_choice(prompt), {}


def _respond(view: TheaterView) -> Answer:
    for block in view.blocks:
        flies = view.unit(block).arm is Arm.AIR
        garrison = block.hex in view.map.cities and len(view.stack(block.hex, Arm.ARMY)) == 1
        if block.steps > 1 and (flies or not garrison) and (battles := responses(view, block)):
            to = max(battles, key=lambda hex: (view.map.cities.get(hex, 0), view.enemy[hex]))
            hopeless = view.enemy[to] > len(view.at(to)) + 2 and to not in view.map.cities
            if flies or not hopeless:
                return "move", {"block": block.id, "to": to}
    return "done", {}


def _fight(view: TheaterView, board: BattleBoard, options: list[str]) -> str:
    block = next(row for row in board.rows if row.up)
    own = [row for row in board.rows if row.side is view.side]
    enemy = [row for row in board.rows if row.side is not view.side]
    groups = [group for group in block.fire if f"fire-{group}" in options]
    # The group that can hold the hex, which is the better target when ratings are equal.
    main_group = Group.NAVAL if view.at_sea(board.hex) else Group.GROUND
    target = max(groups, key=lambda group: (block.fire[group], group is main_group), default=None)
    if block.group is Group.AIR:
        flak = sum(row.dice * row.flak for row in enemy if row.group is target) / 6
        hits = block.dice * block.fire[target] / 6 if target else 0
        decisive = board.hex in view.map.cities and any(row.group is main_group for row in own)
        if target is None or block.steps <= flak or hits * (3 if decisive else 1.2) < flak:
            return "retreat"
    elif "retreat" in options and _losing(view, board, block, own, enemy):
        return "retreat"
    return f"fire-{target}" if target else "pass"


def _losing(
    view: TheaterView,
    board: BattleBoard,
    block: Combatant,
    own: list[Combatant],
    enemy: list[Combatant],
) -> bool:
    """Whether the battle is going badly enough for this block to retreat."""

    def fire(rows: list[Combatant], group: Group) -> float:
        return sum(row.dice * row.fire.get(group, 0) for row in rows) / 6

    def staying_power(rows: list[Combatant], group: Group) -> int:
        members = (row for row in rows if row.group is group)
        return sum(2 * row.steps if row.double_defense else row.steps for row in members)

    group, rounds = block.group, ROUNDS + 1 - board.round
    taking, giving = fire(enemy, group), max(fire(own, each) for each in {r.group for r in enemy})
    city = board.hex in view.map.cities and group is Group.GROUND
    if board.attacker is view.side:
        can_clear = city and giving * rounds >= 0.8 * staying_power(enemy, group)
        return giving < taking * (0.6 if can_clear else 0.9) and board.round < ROUNDS
    return not city and taking > 1.5 * giving and taking * rounds >= 0.8 * staying_power(own, group)


def _produce(view: TheaterView, chance: SeededChance) -> Answer:
    available = production_choices(view, view.funds)
    for id in available.resources:
        hex = view.block(id).hex
        if hex in available.builds or any(
            view.block(each).hex == hex for each in available.repairs
        ):
            return "cash", {"block": id}
    repairs = sorted(map(view.block, available.repairs), key=lambda b: (view.unit(b).cost, b.steps))
    for block in repairs:
        if view.unit(block).ground or view.unit(block).naval:
            return "repair", {"block": block.id}
    for hex, units in available.builds.items():
        worth = {id: _worth_building(view, hex, id, steps) for id, steps in units.items()}
        unit = max(worth, key=lambda id: worth[id] * (1 + chance.below(100) / 400))
        return "build", {"hex": hex, "unit": unit}
    if repairs:
        return "repair", {"block": repairs[0].id}
    return ("resupply" if available.resupplies else "done"), {}


def _worth_building(view: TheaterView, city: str, id: str, steps: int) -> float:
    unit, overland = view.tables.units[id], view.map.distances(city)
    objectives = [hex for hex in view.map.cities if view.control.get(hex) is not view.side]
    overseas = view.map.hexes[city].port and not any(hex in overland for hex in objectives)
    rating = (max(unit.ground, unit.naval) if overseas else unit.ground) + 0.3 * unit.air
    worth = steps * (unit.strength_per_step * rating + 1) * (1 + 0.1 * unit.move)
    if unit.arm is not Arm.ARMY:
        return worth * (0.5 if overseas or unit.arm is Arm.AIR else 0.1)
    if UnitTrait.G3_DEFENDING_CITIES in unit.notes and Appraisal(view).threat(city):
        return worth * 1.5
    return worth * (1.6 if unit.invasion and overseas else 1)
