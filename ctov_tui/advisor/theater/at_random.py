"""The `random` level: any legal move, at any moment."""

from ctov_tui.advisor.theater.chance import Answer, Lots
from ctov_tui.kernel.prompts import Prompt
from ctov_tui.theater.rules.production import choices
from ctov_tui.theater.views.view import TheaterView, destinations


def answer(view: TheaterView, prompt: Prompt, lots: Lots) -> Answer:
    if prompt.kind == "setup":
        return "ready", {}
    if prompt.kind in ("movement", "response"):
        return _move(view, lots)
    target = lots.pick(prompt.options).id
    if target == "build":
        hex, units = lots.pick(choices(view, view.funds).builds.items())
        return target, {"hex": hex, "unit": lots.pick(units)}
    if target == "repair":
        return target, {"block": lots.pick(choices(view, view.funds).repairs)}
    return target, {}


def _move(view: TheaterView, lots: Lots) -> Answer:
    """Ending the phase is as likely as moving any one block."""
    blocks = [block for block in view.blocks if not block.moved]
    while (index := lots.below(len(blocks) + 1)) < len(blocks):
        block = blocks.pop(index)
        if reach := destinations(view, block):
            move = lots.pick(lots.pick(reach.values()))
            return "move", {"block": block.id, "to": move.to, "way": move.way}
    return "done", {}
