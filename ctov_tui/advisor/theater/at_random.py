"""The `random` level: any legal move, at any moment."""

from ctov_tui.advisor.theater.chance import Answer, SeededChance
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.rules.production import production_choices
from ctov_tui.theater.views.view import TheaterView, destinations


def answer(view: TheaterView, prompt: Prompt, chance: SeededChance) -> Answer:
    if prompt.kind == "setup":
        return "ready", {}
    if prompt.kind in ("movement", "response"):
        return _move(view, chance)
    target = chance.pick(prompt.options).id
    if target == "build":
        hex, units = chance.pick(production_choices(view, view.funds).builds.items())
        return target, {"hex": hex, "unit": chance.pick(units)}
    if target == "repair":
        return target, {"block": chance.pick(production_choices(view, view.funds).repairs)}
    return target, {}


def _move(view: TheaterView, chance: SeededChance) -> Answer:
    """Ending the phase is as likely as moving any one block."""
    blocks = [block for block in view.blocks if not block.moved]
    while (index := chance.below(len(blocks) + 1)) < len(blocks):
        block = blocks.pop(index)
        if reach := destinations(view, block):
            move = chance.pick(chance.pick(reach.values()))
            return "move", {"block": block.id, "to": move.to, "way": move.way}
    return "done", {}
