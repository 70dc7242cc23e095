"""What the computer does with a seat of The Cost of Victory: its answers, and its own actions."""

from collections.abc import Iterator, Sequence

from ctov_tui.advisor.fireteam import preferred
from ctov_tui.fireteam.casualties.recovery import MORALE, RECOVERY_PRICE, most_to_donate
from ctov_tui.fireteam.model.campaign import BUDDIES
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Tactic
from ctov_tui.fireteam.model.gear import slots
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.items import VEHICLE
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.seats import Seat

WORTH_AN_IFAK = 4
"""Damage."""
WORTH_RECOVERING = 4
"""Morale below full."""
LEADER_KEEPS = 5
"""Morale that the Team Leader does not give away."""
GIFT = 3
COMRADERY_KEPT = 2
"""For rerolls."""
ENOUGH_TO_FLANK = 4
"""Enemies."""
_ROUNDS = ("round", "evac-round")


def play_for(view: FireteamView, seat: Seat, prompts: Sequence[Prompt]) -> Command | None:
    """The seat's next command, chosen from its own view. None if it is waiting for someone."""
    if not view.dice_are_down and not view.asking and view.afield:
        for command in _look_after_the_team(view, seat):
            return command
    mine = [p for p in prompts if p.seat == seat.id and not p.optional and not p.shared]
    if not mine:
        return None
    prompt = mine[0]
    if view.asking:
        prompt = next((each for each in mine if each.kind == "request"), prompt)
    if prompt.kind in _ROUNDS and sum(not each.optional for each in prompts) > 1:
        return None  # A player has yet to give their orders.
    if prompt.kind == "orders" and seat.id == BUDDIES.id and view.buddies_await_orders:
        return Command("ready", prompt.id)
    if prompt.kind in _ROUNDS and (maneuver := _maneuver(view)):
        return maneuver
    if prompt.kind == "pool" and (tool := _use_a_tool(view, prompt)):
        return tool
    if prompt.kind == "reaction" and not view.solo:
        return Command("brisk", prompt.id)  # No player is there to build a pool.
    option = preferred(view, prompt, unattended=True)
    return Command(option.id, prompt.id) if option else None


def _look_after_the_team(view: FireteamView, seat: Seat) -> Iterator[Command]:
    """Healing, Morale and ammunition, for whoever is nearest their Damage Threshold first."""
    team = view.present
    needy = [each for each in team if each.damage or each.morale < 2 or each.low_on_ammo]
    # The story may be about to end, and the Comradery would then have been spent for nothing.
    can_recover = view.comradery >= RECOVERY_PRICE + COMRADERY_KEPT and not view.only_story
    if not needy and not can_recover:
        return
    own = [soldier for soldier in team if soldier.seat == seat.id]
    hardest_hit = view.hardest_hit
    for soldier in sorted(needy, key=lambda soldier: soldier.threshold - soldier.damage):
        if soldier.damage >= min(WORTH_AN_IFAK, max(1, soldier.threshold - hardest_hit)):
            for medic in own:
                if (kit := medic.medical_kit) and view.within_reach(medic, soldier):
                    yield _healing(view, soldier, medic, kit)
        if soldier.morale <= (1 if soldier.bleeding else 0):
            for leader in own:
                if leader.morale > LEADER_KEEPS and (most := most_to_donate(leader, soldier)):
                    gift = {"from": leader.id, "to": soldier.id, "amount": str(min(most, GIFT))}
                    yield Command("donate", values=gift)
        if soldier.low_on_ammo and not soldier.has(soldier.refill):
            yield from _resupply(view, own, soldier)
    if can_recover and not any(soldier.id in view.refused for soldier in own):
        for soldier in own:
            if soldier.max_morale - soldier.morale >= WORTH_RECOVERING:
                yield Command("recover", values={"who": soldier.id, "stat": MORALE})


def _healing(view: FireteamView, patient: Soldier, medic: Soldier, kit: Item) -> Command:
    kits = {piece.item for each in view.own() for piece in each.gear if piece.item.is_medical}
    which = {"item": kit.id} if len(kits) > 1 else {}
    return Command("heal", values={"patient": patient.id, "owner": medic.id, **which})


def _resupply(view: FireteamView, own: list[Soldier], short: Soldier) -> Iterator[Command]:
    if short.free_slots < slots([short.refill]):
        return
    handover = {"item": short.refill.label, "to": short.id}
    if short.refill in view.cargo and short in own and short.id in view.at_vehicle:
        yield Command("hand-over", values={"from": VEHICLE, **handover})
    for giver in own:
        if giver.has(short.refill) and not giver.low_on_ammo and view.within_reach(giver, short):
            yield Command("hand-over", values={"from": giver.id, **handover})


def _use_a_tool(view: FireteamView, prompt: Prompt) -> Command | None:
    """What is good for nothing but checks goes into any pool whose odds it improves."""
    for use in view.helpful_tools():
        return Command(f"gear-{use.item.id}", prompt.id, {"value": use.soldier})
    return None


def _maneuver(view: FireteamView) -> Command | None:
    """A flanked group shifts its cover. One that has the numbers sends somebody round the side."""
    if not view.round or view.on_a_map:
        return None
    enemies = view.enemies
    holding = [enemy for enemy in enemies if enemy.tactic is Tactic.HOLD]
    outflanked = [enemy for enemy in holding if enemy.outflanked]
    if outflanked and view.round % 2 and all(e.tactic is not Tactic.COVER for e in enemies):
        return Command("enemy", values={"which": outflanked[0].id, "tactic": Tactic.COVER})
    if len(holding) == len(enemies) >= ENOUGH_TO_FLANK:
        return Command("enemy", values={"which": holding[-1].id, "tactic": Tactic.FLANK})
    return None
