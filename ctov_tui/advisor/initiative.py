"""What the computer does without being asked: for its Soldiers, and for the enemy."""

from collections.abc import Iterator, Sequence

from ctov_tui.advisor.fireteam import preferred
from ctov_tui.fireteam.casualties.recovery import MORALE, RECOVERY_PRICE, most_to_donate
from ctov_tui.fireteam.model.enums import Item, Tactic
from ctov_tui.fireteam.model.gear import slots
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.seats import Seat

WORTH_AN_IFAK = 4
LEADER_KEEPS = 5
GIFT = 3
COMRADERY_KEPT = 2
ENOUGH_TO_FLANK = 4
_ROUNDS = ("round", "evac-round")


def play_for(view: FireteamView, seat: Seat, prompts: Sequence[Prompt]) -> Command | None:
    """The next command of a seat that the computer plays, from that seat's view. None waits."""
    pressing = [prompt for prompt in prompts if not prompt.optional]
    mine = [prompt for prompt in pressing if prompt.seat == seat.id and not prompt.shared]
    prompt = next((each for each in mine if each.kind == "request"), mine[0] if mine else None)
    if view.afield and not view.rolled and not view.shots and not view.asking:
        own = [m.soldier for m in view.team if m.soldier.seat == seat.id and m.soldier.present]
        if command := next(_upkeep(view, own), None):
            return command
    if prompt is None or (prompt.kind in _ROUNDS and len(pressing) > 1):
        return None
    if prompt.kind in _ROUNDS and (command := _maneuver(view)):
        return command
    if prompt.kind == "pool" and view.room_in_pool and (command := _reach_for_gear(prompt)):
        return command
    if prompt.kind == "reaction" and not view.solo:
        return Command("brisk", prompt.id)  # No player is there to build a pool.
    option = preferred(view, prompt, automatic=True)
    return Command(option.id, prompt.id) if option else None


def _upkeep(view: FireteamView, own: list[Soldier]) -> Iterator[Command]:
    team = [member.soldier for member in view.team if member.soldier.present]
    team.sort(key=lambda soldier: soldier.threshold - soldier.damage)
    for soldier in team if own else ():
        if soldier.damage >= min(WORTH_AN_IFAK, max(1, soldier.threshold - 1)):
            for medic in own:
                if medic.has(Item.IFAK):
                    yield Command("heal", values={"patient": soldier.id, "owner": medic.id})
        if soldier.morale <= soldier.bleeding:
            for leader in own:
                if leader.morale > LEADER_KEEPS and (most := most_to_donate(leader, soldier)):
                    gift = {"from": leader.id, "to": soldier.id, "amount": str(min(most, GIFT))}
                    yield Command("donate", values=gift)
        if soldier.low_on_ammo and not soldier.has(soldier.refill):
            yield from _resupply(view, own, soldier)
    if view.comradery >= RECOVERY_PRICE + COMRADERY_KEPT:
        for soldier in own:
            if soldier.max_morale - soldier.morale >= WORTH_AN_IFAK:
                yield Command("recover", values={"who": soldier.id, "stat": MORALE})


def _resupply(view: FireteamView, own: list[Soldier], short: Soldier) -> Iterator[Command]:
    if short.free_slots < slots([short.refill]):
        return
    handover = {"item": short.refill.label, "to": short.id}
    near = next(member.at_vehicle for member in view.team if member.soldier is short)
    if short in own and near and short.refill in view.cargo:
        yield Command("hand-over", values={"from": "the vehicle", **handover})
    for giver in own:
        if giver.has(short.refill) and not giver.low_on_ammo:
            yield Command("hand-over", values={"from": giver.id, **handover})


def _reach_for_gear(prompt: Prompt) -> Command | None:
    """A Multi-Tool has three uses, and is good for nothing else."""
    for option in prompt.options:
        if option.id == f"gear-{Item.MULTI_TOOL}" and option.value == option.choices[0].value:
            return Command(option.id, prompt.id, {"value": option.choices[1].value})
    return None


def _maneuver(view: FireteamView) -> Command | None:
    """An outflanked group shifts its cover; one that has the numbers sends somebody round."""
    tactics = {enemy.tactic for enemy in view.enemies}
    holding = [enemy for enemy in view.enemies if enemy.tactic is Tactic.HOLD]
    outflanked = [enemy for enemy in holding if enemy.outflanked]
    if outflanked and Tactic.COVER not in tactics and view.round % 2:
        return Command("enemy", values={"which": outflanked[0].id, "tactic": Tactic.COVER})
    if view.round and len(holding) == len(view.enemies) >= ENOUGH_TO_FLANK:
        return Command("enemy", values={"which": holding[-1].id, "tactic": Tactic.FLANK})
    return None
