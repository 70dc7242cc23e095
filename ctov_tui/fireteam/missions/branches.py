"""What a scene's conditions mean, and what its branches do."""

from attrs import evolve

from ctov_tui.fireteam.casualties.damage import injure
from ctov_tui.fireteam.missions.reputation import ReputationChange
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Item, Mos, Progress
from ctov_tui.fireteam.model.gear import Gear, slots
from ctov_tui.fireteam.model.scenes import Branch, When
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.words import alike, count, measured


def holds(state: Campaign, when: When | None) -> bool:
    if when is None:
        return True

    def raised(flag: str) -> bool:
        return any(alike(flag, each) for each in state.progress.flags)

    location = state.location(when.location)
    return (
        (not when.flag or raised(when.flag))
        and not (when.unless and raised(when.unless))
        and state.progress.delay >= when.delay
        and (not when.standing or (location is not None and location.standing in when.standing))
        and (not when.mos or any(soldier.mos is when.mos for soldier in state.present))
        and (not when.item or any(soldier.has(when.item) for soldier in state.present))
    )


def follow(game: Transition, branch: Branch) -> None:
    game.log("Narrated", branch.text)
    game.revealed = True
    progress = game.state.progress
    flags = tuple(dict.fromkeys((*progress.flags, *branch.set)))
    game.progress = evolve(game.progress, flags=flags, delay=max(0, progress.delay + branch.delay))
    if branch.delay:
        clock, moved = game.mission.clock, game.state.progress.delay - progress.delay
        change = f"{'+' if moved > 0 else '-'}{measured(abs(moved), clock or 'point')}"
        text = f"The clock: {change}, to {game.state.progress.delay}."
        text = text if moved else "No time has been lost, so there is none to win back."
        game.log("ClockMoved", text, Tone.ASIDE, secret=not clock)
    if branch.strain:
        for soldier in game.state.present:
            game.put_soldier(
                evolve(game.soldier(soldier.id), morale=max(0, soldier.morale - branch.strain))
            )
        game.log("Strained", f"It wears on everyone: {branch.strain} Morale each.", Tone.BAD)
    for id in branch.reveal:
        reveal(game, id)
    for verdict, objectives in ((Progress.MET, branch.meet), (Progress.MISSED, branch.miss)):
        for id in objectives:
            settle_objective(game, id, verdict)
    if branch.comradery:
        game.earn("the team has earned it", branch.comradery)
    if branch.civilians:
        record_civilians(game, branch.civilians)
    for item in branch.give:
        _find(game, item)
    if branch.vehicle:
        game.vehicle = evolve(game.vehicle, condition=branch.vehicle)
        game.log("VehicleChanged", f"The vehicle is {branch.vehicle.label.lower()}.")
    if branch.at_vehicle is not None:
        game.vehicle = evolve(game.vehicle, near=branch.at_vehicle)
    for id, steps in branch.reputation.items():
        game.push(ReputationChange(id, steps, "word of this gets round"))
    if branch.injury and (able := [each for each in game.state.present if not each.bleeding]):
        # The story spares those whom a Med Evac needs, if it can.
        needed = (Mos.MEDIC, Mos.COMMO, Mos.TEAM_LEADER)
        injure(game, min(able, key=lambda soldier: soldier.mos in needed).id, branch.injury)


def record_civilians(game: Transition, number: int) -> None:
    game.progress = evolve(game.progress, civilians=game.state.progress.civilians + number)
    casualties = count(number, "civilian casualty", "civilian casualties")
    game.log("CiviliansHarmed", f"{casualties}.", Tone.BAD)


def settle_objective(game: Transition, id: str, progress: Progress) -> None:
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


def _find(game: Transition, item: Item) -> None:
    state = game.state
    takers = [soldier for soldier in state.present if soldier.free_slots >= slots([item])]
    if takers:
        taker = max(takers, key=lambda soldier: (soldier.refill is item, soldier.free_slots))
        game.put_soldier(evolve(game.soldier(taker.id), gear=(*taker.gear, Gear(item))))
        game.log("GearFound", f"{taker.name} takes the {item.label}.")
    elif state.vehicle.near and slots((*state.vehicle.cargo, item)) <= state.vehicle_capacity:
        game.vehicle = evolve(game.vehicle, cargo=(*state.vehicle.cargo, Gear(item)))
        game.log("GearFound", f"The {item.label} goes in the vehicle.")
    else:
        game.log("GearFound", f"Nobody has room for the {item.label}.")
