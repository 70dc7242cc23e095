"""What a scene's conditions mean, and what its branches do."""

from attrs import evolve

from ctov_tui.fireteam.gear import Gear, slots
from ctov_tui.fireteam.harm import injure
from ctov_tui.fireteam.hub import reveal
from ctov_tui.fireteam.play import Play
from ctov_tui.fireteam.reputation import Proposal
from ctov_tui.fireteam.scenes import Branch, When
from ctov_tui.fireteam.state import Campaign
from ctov_tui.fireteam.terms import Item, Mos, Progress
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.words import alike, count, measured


def holds(state: Campaign, when: When | None) -> bool:
    if when is None:
        return True

    def raised(flag: str) -> bool:
        return any(alike(flag, each) for each in state.sortie.flags)

    location = state.location(when.location)
    return (
        (not when.flag or raised(when.flag))
        and not (when.unless and raised(when.unless))
        and state.sortie.delay >= when.delay
        and (not when.standing or (location is not None and location.standing in when.standing))
        and (not when.mos or any(soldier.mos is when.mos for soldier in state.present))
        and (not when.item or any(soldier.has(when.item) for soldier in state.present))
    )


def follow(play: Play, branch: Branch) -> None:
    play.log("Narrated", branch.text)
    play.revealed = True
    sortie = play.state.sortie
    flags = tuple(dict.fromkeys((*sortie.flags, *branch.set)))
    play.update_sortie(flags=flags, delay=max(0, sortie.delay + branch.delay))
    if branch.delay:
        clock, moved = play.mission.clock, play.state.sortie.delay - sortie.delay
        change = f"{'+' if moved > 0 else '-'}{measured(abs(moved), clock or 'point')}"
        text = f"The clock: {change}, to {play.state.sortie.delay}."
        text = text if moved else "No time has been lost, so there is none to win back."
        play.log("ClockMoved", text, Tone.ASIDE, secret=not clock)
    if branch.strain:
        for soldier in play.state.present:
            play.update(soldier.id, morale=max(0, soldier.morale - branch.strain))
        play.log("Strained", f"It wears on everyone: {branch.strain} Morale each.", Tone.BAD)
    for id in branch.reveal:
        reveal(play, id)
    for progress, objectives in ((Progress.MET, branch.meet), (Progress.MISSED, branch.miss)):
        for id in objectives:
            settle_objective(play, id, progress)
    if branch.comradery:
        play.earn("the team has earned it", branch.comradery)
    if branch.civilians:
        record_civilians(play, branch.civilians)
    for item in branch.give:
        _find(play, item)
    if branch.vehicle:
        play.update_vehicle(condition=branch.vehicle)
        play.log("VehicleChanged", f"The vehicle is {branch.vehicle.label.lower()}.")
    if branch.at_vehicle is not None:
        play.update_vehicle(near=branch.at_vehicle)
    for id, steps in branch.reputation.items():
        play.push(Proposal(id, steps, "word of this gets round"))
    if branch.injury and (able := [each for each in play.state.present if not each.bleeding]):
        # The story spares those whom a Med Evac needs, if it can.
        needed = (Mos.MEDIC, Mos.COMMO, Mos.TEAM_LEADER)
        injure(play, min(able, key=lambda soldier: soldier.mos in needed).id, branch.injury)


def record_civilians(play: Play, number: int) -> None:
    play.update_sortie(civilians=play.state.sortie.civilians + number)
    casualties = count(number, "civilian casualty", "civilian casualties")
    play.log("CiviliansHarmed", f"{casualties}.", Tone.BAD)


def settle_objective(play: Play, id: str, progress: Progress) -> None:
    objectives = list(play.mission.objectives)
    for index, objective in enumerate(objectives):
        if objective.id == id and objective.progress is not progress:
            revealed = objective.hidden or objective.revealed
            objectives[index] = evolve(
                objective, progress=progress, hidden=False, revealed=revealed
            )
            tone = Tone.GOOD if progress is Progress.MET else Tone.BAD
            kind = "Optional objective" if objective.optional else "Objective"
            play.log("ObjectiveSettled", f"{kind} {progress}: {objective.name}.", tone)
    play.update_mission(objectives=tuple(objectives))


def _find(play: Play, item: Item) -> None:
    state = play.state
    takers = [soldier for soldier in state.present if soldier.free_slots >= slots([item])]
    if takers:
        taker = max(takers, key=lambda soldier: (soldier.refill is item, soldier.free_slots))
        play.update(taker.id, gear=(*taker.gear, Gear(item)))
        play.log("GearFound", f"{taker.name} takes the {item.label}.")
    elif state.vehicle.near and slots((*state.vehicle.cargo, item)) <= state.vehicle_capacity:
        play.update_vehicle(cargo=(*state.vehicle.cargo, Gear(item)))
        play.log("GearFound", f"The {item.label} goes in the vehicle.")
    else:
        play.log("GearFound", f"Nobody has room for the {item.label}.")
