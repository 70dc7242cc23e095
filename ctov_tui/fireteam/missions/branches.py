"""Mission Details: testing a scene's conditions, and applying the effects of its branches."""

from ctov_tui.fireteam.casualties.damage import injure
from ctov_tui.fireteam.journal.keeping import remember, settle_thread
from ctov_tui.fireteam.missions.reputation import ReputationChange
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Injury, Progress, Skill
from ctov_tui.fireteam.model.gear import Gear, slots
from ctov_tui.fireteam.model.scenes import Branch, When
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.conditions import impose
from ctov_tui.fireteam.soldiers.strain import strain
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import alike, count, counts_time, measured, the


def holds(state: Campaign, when: When | None) -> bool:
    """Whether every part of the condition is true. No condition at all counts as true."""
    if when is None:
        return True

    def raised(flag: str) -> bool:
        return any(alike(flag, each) for each in state.progress.flags)

    location = state.location(when.location)
    return (
        (not when.flag or raised(when.flag))
        and not (when.unless and raised(when.unless))
        and state.progress.delay >= when.delay
        and (not when.morale or _average_morale(state) >= when.morale)
        and (not when.met or when.met in state.progress.met)
        and (not when.standing or (location is not None and location.standing in when.standing))
        and (not when.mos or any(soldier.mos == when.mos for soldier in state.present))
        and (not when.item or any(soldier.has(when.item) for soldier in state.present))
    )


def _average_morale(state: Campaign) -> float:
    return sum(each.morale for each in state.present) / max(1, len(state.present))


def follow(game: Transition, branch: Branch) -> None:
    """Read out the branch's text and apply its effects. The caller moves on to the next scene."""
    game.log("Narrated", branch.text)
    game.revealed = True
    if branch.set:
        flags = tuple(dict.fromkeys((*game.progress.flags, *branch.set)))
        game.progress = evolve(game.progress, flags=flags)
    if branch.delay:
        _move_clock(game, branch.delay)
    if branch.strain:
        strain(game, branch.strain)
    if branch.rest:
        for soldier in game.state.present:
            morale = min(soldier.max_morale, soldier.morale + branch.rest)
            game.put_soldier(evolve(soldier, morale=max(morale, soldier.morale)))
        game.log("Rested", f"Every Soldier gets back up to {branch.rest} Morale.", Tone.GOOD)
    if branch.bullets:
        for soldier in game.state.present:
            game.put_soldier(evolve(soldier, ammo=max(0, soldier.ammo - branch.bullets)))
        game.log("BulletsFired", f"Every Soldier fires {count(branch.bullets, 'bullet')}.")
    for id in branch.reveal:
        reveal(game, id)
    for id in branch.meet:
        settle_objective(game, id, Progress.MET)
    for id in branch.miss:
        settle_objective(game, id, Progress.MISSED)
    if branch.comradery:
        game.earn("the team has earned it", branch.comradery)
    if branch.civilians:
        record_civilians(game, branch.civilians)
    for item in branch.give:
        _give_item(game, item)
    for id, text in branch.remember.items():
        if entry := game.mission.entry(id):
            remember(game, entry, text)
    if branch.close_thread:
        settle_thread(game, branch.close_thread, closes=True)
    if branch.open_thread:
        settle_thread(game, branch.open_thread, closes=False)
    if branch.condition:
        impose(game, game.state.present, branch.condition)
    if branch.vehicle:
        game.vehicle = evolve(game.vehicle, condition=branch.vehicle)
        game.log("VehicleChanged", f"The vehicle is {branch.vehicle.label.lower()}.")
    if branch.at_vehicle is not None:
        game.vehicle = evolve(game.vehicle, near=branch.at_vehicle)
    for id, steps in branch.reputation.items():
        game.push(ReputationChange(id, steps, "the locals hear of this"))
    if branch.injury:
        _injure_someone(game, branch.injury)


def _move_clock(game: Transition, change: int) -> None:
    before = game.progress.delay
    after = max(0, before + change)
    game.progress = evolve(game.progress, delay=after)
    unit, limit = game.mission.clock or "point", game.mission.time_limit
    total = f"{after} of {measured(limit, unit)}" if limit else measured(after, unit)
    if not counts_time(game.mission.clock):
        text = f"That makes {total}." if after > before else f"That leaves {total}."
    elif after == before:
        text = "No time has been lost, so there is none to win back."
    else:
        verb, amount = "loses" if after > before else "wins back", abs(after - before)
        text = f"The team {verb} {measured(amount, unit)}. Time lost so far: {total}."
    game.log("ClockMoved", text, Tone.ASIDE, secret=not game.mission.clock)


def _injure_someone(game: Transition, injury: Injury) -> None:
    """If possible, spare the Soldiers that a Med Evac would need."""

    def is_needed(soldier: Soldier) -> bool:
        specialty = soldier.mos.specialty
        return soldier.mos.leader or specialty in (Skill.FIRST_AID, Skill.COMMUNICATIONS)

    if candidates := [each for each in game.state.present if not each.bleeding]:
        injure(game, min(candidates, key=is_needed).id, injury)


def record_civilians(game: Transition, number: int) -> None:
    game.progress = evolve(game.progress, civilians=game.progress.civilians + number)
    casualties = count(number, "civilian casualty", "civilian casualties")
    game.log("CiviliansHarmed", f"{casualties}.", Tone.BAD)


def settle_objective(game: Transition, id: str, progress: Progress) -> None:
    """Set an objective's progress. If that changes it, a hidden objective is also revealed."""
    objectives = list(game.mission.objectives)
    for index, objective in enumerate(objectives):
        if objective.id == id and objective.progress is not progress:
            revealed = objective.hidden or objective.revealed
            objectives[index] = evolve(
                objective, progress=progress, hidden=False, revealed=revealed
            )
            tone = Tone.GOOD if progress is Progress.MET else Tone.BAD
            kind = "Optional objective" if objective.optional else "Objective"
            game.log("ObjectiveSettled", f"{kind} {progress}: {objective.name}.", tone)
    game.mission = evolve(game.mission, objectives=tuple(objectives))


def _give_item(game: Transition, item: Item) -> None:
    """Prefer a Soldier whose weapon it loads, then the one with most room, then the vehicle."""
    state = game.state
    takers = [soldier for soldier in state.present if soldier.free_slots >= slots([item])]
    if takers:
        taker = max(takers, key=lambda soldier: (soldier.refill == item, soldier.free_slots))
        game.put_soldier(evolve(taker, gear=(*taker.gear, Gear(item))))
        game.log("GearFound", f"{taker.name} takes {the(item.name)}.")
        game.log("GearFound", item.text)
    elif state.vehicle.near and slots((*state.vehicle.cargo, item)) <= state.vehicle_capacity:
        game.vehicle = evolve(game.vehicle, cargo=(*state.vehicle.cargo, Gear(item)))
        game.log("GearFound", f"The team puts {the(item.name)} in the vehicle.")
    else:
        game.log("GearFound", f"Nobody has room for {the(item.name)}.")
