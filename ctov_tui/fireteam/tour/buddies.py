"""What a tour does to the Soldiers: they speak, grow close, grieve and carry scars."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ctov_tui.fireteam.homebrew.in_use import adopt
from ctov_tui.fireteam.model.boundaries import touches
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign
from ctov_tui.fireteam.model.catalog import Condition, Span
from ctov_tui.fireteam.model.enums import Injury, Status
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.model.tour import Bond
from ctov_tui.fireteam.soldiers.conditions import impose
from ctov_tui.fireteam.soldiers.strain import strain
from ctov_tui.fireteam.tour.voices import voice_of
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve

CLOSE = 3
"""The strength of a bond between close friends."""
MOST_FROM_BONDS = 2
SHOCK = 2
"""Morale that everyone loses with a Soldier."""
GRIEVING = Condition(name="Grieving", modifier=-1, lasts=Span.MISSION, count=2)
_SCARS = {
    Injury.LEG: "a limp in wet weather",
    Injury.ARM: "two fingers that do not close",
    Injury.TORSO: "a rib that catches when they laugh",
    Injury.INTERNAL: "a long seam under the shirt",
    Injury.HEAD: "a ringing in one ear",
}
_AFTER_THE_HOSPITAL = "a dislike of helicopters"


_DOWN_AGAIN = ("Not again, {name}. We have talked about this.", "I am here, {name}. I am here.")


def mark_of(scar: str) -> str:
    """Without the mission that it is from."""
    return scar.partition(", from")[0]


def allowed(state: Campaign, texts: Sequence[str]) -> list[str]:
    return [text for text in texts if not touches(text, state.boundaries)]


def _speak(
    game: Transition, soldier: Soldier, lines: Sequence[str], turn: int, about: str = ""
) -> None:
    if usable := allowed(game.state, lines):
        game.log("Spoke", f'{soldier.name}: "{usable[turn % len(usable)].format(name=about)}"')


def _speakers(state: Campaign) -> list[Soldier]:
    """A player's own Soldier is given no words."""
    return [each for each in state.present if each.seat == BUDDIES.id and not each.bleeding]


def _closest_to(state: Campaign, id: str) -> Soldier | None:
    return max(_speakers(state), key=lambda each: each.bond_with(id), default=None)


def on_setting_out(game: Transition) -> None:
    state = game.state
    if state.tour is None:
        return
    if speakers := _speakers(state):
        # They take turns, so that a tour repeats no line.
        turn, place = divmod(len(state.history), len(speakers))
        _speak(game, speakers[place], voice_of(speakers[place]).setting_out, turn)
    friends = [(a, b) for a, b in combinations(state.present, 2) if a.bond_with(b.id) >= CLOSE]
    for one, other in friends[:MOST_FROM_BONDS]:
        game.earn(f"{one.name} and {other.name} look out for each other")


def on_winning_a_fight(game: Transition) -> None:
    state = game.state
    first = (
        state.tour
        and not state.progress.fights_won
        and not state.has_casualties
        and not state.has_losses
    )
    if first and (speakers := _speakers(state)):
        game.progress = evolve(game.progress, fights_won=1)
        turn, place = divmod(len(state.history) + 1, len(speakers))
        _speak(game, speakers[place], voice_of(speakers[place]).after_a_fight, turn)


def on_bleeding(game: Transition, id: str) -> None:
    if game.state.tour and (friend := _closest_to(game.state, id)):
        casualty, lines = game.soldier(id), [voice_of(friend).buddy_down, *_DOWN_AGAIN]
        _speak(game, friend, lines, len(casualty.scars), casualty.name)


def on_a_loss(game: Transition, id: str) -> None:
    state, name = game.state, game.soldier(id).name
    if state.tour is None or not state.present:
        return
    if friend := _closest_to(state, id):
        _speak(game, friend, [voice_of(friend).buddy_lost], 0, name)
    strain(game, SHOCK)
    if mourners := [each for each in game.state.on_the_mission if each.bond_with(id) >= CLOSE]:
        impose(game, mourners, adopt(game, GRIEVING))


def strengthen(game: Transition, one: str, other: str, deed: str, by: int = 1) -> None:
    """The same deed twice running counts once, as First Aid is given round after round."""
    if game.state.tour is None or one == other:
        return
    before = game.soldier(one).bond_with(other)
    if any(each.soldier == other and each.deed == deed for each in game.soldier(one).bonds):
        return
    for id, friend in ((one, other), (other, one)):
        soldier = game.soldier(id)
        others = (each for each in soldier.bonds if each.soldier != friend)
        game.put_soldier(evolve(soldier, bonds=(*others, Bond(friend, before + by, deed))))
    if before < CLOSE <= before + by:
        pair = f"{game.soldier(one).name} and {game.soldier(other).name}"
        game.log("BondMade", f"{pair} are close now. {deed}", Tone.GOOD)


def leave_scars(game: Transition) -> list[str]:
    """Call it before wounds heal. Returns the ids of those who have a new one."""
    marked = []
    for soldier in game.state.team if game.state.tour else ():
        marks = [_SCARS[each] for each in soldier.injuries if each in _SCARS]
        marks += [_AFTER_THE_HOSPITAL] if soldier.status is Status.EVACUATED else []
        fresh = [
            m for m in allowed(game.state, marks) if not any(s.startswith(m) for s in soldier.scars)
        ]
        if fresh:
            scar = f"{fresh[0]}, from {game.mission.name}"
            game.put_soldier(evolve(soldier, scars=(*soldier.scars, scar)))
            game.log("Scarred", f"{soldier.name} will heal, but for {fresh[0]}.")
            marked.append(soldier.id)
    return marked


def ties(state: Campaign, soldier: Soldier) -> Iterator[str]:
    """Lines for a Soldier's sheet."""
    for bond in sorted(soldier.bonds, key=lambda each: -each.strength):
        if friend := next((s for s in (*state.team, *state.bench) if s.id == bond.soldier), None):
            how = "Close to" if bond.strength >= CLOSE else "Getting to know"
            yield f"{how} {friend.name}. {bond.deed}"
    if soldier.scars:
        yield f"Scars: {'; '.join(soldier.scars)}."
