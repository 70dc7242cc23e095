"""The `hard` level: its responses, and its conduct of a battle."""

from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.easy import default_choice
from ctov_tui.advisor.theater.maneuver import plan_movement
from ctov_tui.advisor.theater.spending import deploy, produce
from ctov_tui.advisor.theater.weights import WEIGHTS
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.battles.firepower import ROUNDS
from ctov_tui.theater.model.tables import Arm, Group
from ctov_tui.theater.rules.movement import responses
from ctov_tui.theater.views.view import BattleBoard, Combatant, TheaterView


def answer(view: TheaterView, prompt: Prompt, chance: SeededChance) -> Answer:
    if prompt.kind == "setup":
        return deploy(view, prompt, chance)
    if prompt.kind == "movement":
        return plan_movement(view, chance)
    if prompt.kind == "response":
        return _respond(view)
    if prompt.kind == "production":
        return produce(view, chance)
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
        least = WEIGHTS.press_on_for_a_city if can_clear else WEIGHTS.press_on
        return giving < taking * least and board.round < ROUNDS
    doomed = taking * rounds >= 0.8 * staying_power(own, group)
    return not city and doomed and giving < taking * WEIGHTS.stand
