"""The `easy` level: it holds what it takes and marches on the nearest city, block by block."""

from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.advisor.theater.plan import FAR, Plan
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.model.tables import Arm
from ctov_tui.theater.rules.production import production_choices
from ctov_tui.theater.views.view import TheaterView

_DEFAULTS = ("done", "ready", "auto")


def default_choice(prompt: Prompt) -> str:
    """The option that finishes the phase or settles it automatically. In a battle, it fires."""
    ids = [option.id for option in prompt.options]
    if prompt.kind == "combat":
        return ids[0] if ids[0].startswith("fire-") else "pass"
    if "remove" in ids and "done" not in ids:
        # The player's half-made deployment is about to be replaced, and "adapt" can be undone.
        return "adapt"
    return next((id for id in _DEFAULTS if id in ids), ids[0])


def passive_answer(view: TheaterView, prompt: Prompt, chance: SeededChance) -> Answer:
    """The `passive` level never moves or builds. It does fire when it is attacked."""
    return "fight" if prompt.kind == "combat" else default_choice(prompt), {}


def answer(view: TheaterView, prompt: Prompt, chance: SeededChance) -> Answer:
    if prompt.kind == "movement":
        return _advance(Plan(view))
    if prompt.kind == "production":
        available = production_choices(view, view.funds)
        if available.repairs:
            return "repair", {}
        for hex, units in available.builds.items():
            if armies := [id for id in units if view.tables.units[id].ground]:
                return "build", {"hex": hex, "unit": chance.pick(armies)}
    if prompt.kind == "combat":
        return "fight", {}
    return default_choice(prompt), {}


def _advance(plan: Plan) -> Answer:
    view = plan.view
    for block in sorted(plan.free(Arm.ARMY), key=lambda each: each.steps):
        if block.hex in view.map.cities and not plan.armies(block.hex):
            plan.hold(block)
            continue
        invades = bool(view.unit(block).invasion)
        goals = [plan.distances_to(goal, invades) for goal in plan.objectives]
        nearest = min(goals, key=lambda each: each.get(block.hex, FAR), default={})
        plan.go_to_best(block, {h: -nearest.get(h, FAR) for h in (block.hex, *plan.moves(block))})
    battles = [hex for hex in plan.held if hex in view.enemy]
    for block in (*plan.free(Arm.AIR), *plan.free(Arm.NAVAL)):
        if view.unit(block).ground:
            plan.go_to_best(block, dict.fromkeys(battles, 1.0))
    return plan.answer()
