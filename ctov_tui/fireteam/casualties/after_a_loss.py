"""What follows the loss of a Soldier: a replacement, or the end of the mission (ruling 34)."""

from ctov_tui.fireteam.campaign.after_action import ReturnToBase
from ctov_tui.fireteam.casualties.replacement import Replacement
from ctov_tui.fireteam.combat.fire_fight import FireFight
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.phases import NarrativePlay
from ctov_tui.fireteam.soldiers.split_team import cut_to, groups_apart
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve


def follow_a_loss(game: Transition) -> bool:
    """A lost Soldier stays on the team until they are replaced. True if anything was set going."""
    state = game.state
    if state.frame(Replacement) or state.frame(ReturnToBase):
        return False
    if not state.present and (others := groups_apart(state)):
        # Those who are elsewhere carry on, and the enemy keeps the field.
        if state.fight:
            game.fight = evolve(game.fight.left_behind(), board=None, posts={})
        cut_to(game, others[0])
    elif not state.present and state.frame(NarrativePlay):
        game.progress = evolve(game.progress, team_lost=True)
        game.log("MissionLost", "No Soldier is left to carry on. The mission is lost.", Tone.BAD)
        game.push(ReturnToBase())
    elif state.under_fire or state.frame(FireFight):
        return False
    else:
        game.push(*(Replacement(each.id) for each in state.team if each.status is Status.LOST))
    return True
