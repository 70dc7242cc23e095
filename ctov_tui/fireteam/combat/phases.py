"""Combat Encounters: every way from one phase of combat to another.

    enemies attack --> ReactionPhase --> FireFight <--> BleedingOut <-- a casualty outside a fight
                                             |               |
                                             +---------------+--> back to the story

docs/architecture.md has the diagram with each condition.
"""

from ctov_tui.fireteam.casualties.bleed_out import BleedingOut
from ctov_tui.fireteam.checks.comradery import start_afresh
from ctov_tui.fireteam.combat import enemies
from ctov_tui.fireteam.combat.fire_fight import FireFight
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.combat.rounds import PhaseInRounds
from ctov_tui.fireteam.events.combat import AttackForeseen, FightWon
from ctov_tui.fireteam.model.fight import Reserve
from ctov_tui.fireteam.model.frame import Result
from ctov_tui.fireteam.soldiers.conditions import end_scene
from ctov_tui.fireteam.tour.buddies import on_winning_a_fight
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.records import evolve


def open_fight(
    game: Transition,
    groups: list[Reserve],
    reaction: ReactionPhase | None,
    *,
    foreseen: tuple[str, ...] = (),
    reports: bool = False,
) -> None:
    """Bring enemies in, and start a Fire Fight unless play is in rounds already.

    The `reaction` comes first, unless some Soldiers have `foreseen` the attack. Then those
    Soldiers get one round before it.
    """
    earlier = len(game.fight.enemies)
    enemies.bring_in(game, groups)
    if reaction and game.fight.board:
        # Only now is it known whom the enemy can see.
        threatened = enemies.threatened_by(game, game.fight.enemies[earlier:])
        reaction = evolve(reaction, queue=threatened[: len(reaction.queue)])
    starting = game.state.frame(PhaseInRounds) is None
    if starting:
        start_afresh(game)
    if starting and foreseen:
        game.emit(AttackForeseen([game.soldier(id) for id in foreseen]))
        surprised = tuple(each.id for each in game.state.present if each.id not in foreseen)
        game.state = evolve(game.state, acted=surprised)
        game.push(FireFight(reports, delayed=reaction))
        return
    if starting:
        game.push(FireFight(reports))
    if reaction:
        game.push(reaction)


def begin_bleeding_out(game: Transition) -> None:
    """A Soldier is down outside a fight, so the story waits."""
    start_afresh(game)
    game.push(BleedingOut())


def change_phase(game: Transition, phase: PhaseInRounds) -> bool:
    """Leave `phase`, which is on top and between rounds, if it is over. True if it was."""
    state = game.state
    if state.under_fire:
        if isinstance(phase, FireFight):
            return False
        game.become(FireFight(phase.reports, phase.won, phase.auto_advance))
    elif game.fight.reserves:
        enemies.reinforce(game)
    elif isinstance(phase, FireFight):
        _end_fire_fight(game, phase)
    elif state.casualties:
        return False
    else:
        _back_to_the_story(game, phase, success=phase.won is not False)
    return True


def _end_fire_fight(game: Transition, phase: FireFight) -> None:
    won = not game.fight.broken_off
    if won:
        game.fight = evolve(game.fight, deadline=None)
        game.emit(FightWon())
        on_winning_a_fight(game)
    first_was_won = won if phase.won is None else phase.won
    if game.state.casualties:
        game.become(BleedingOut(phase.reports, first_was_won, phase.auto_advance))
    else:
        _back_to_the_story(game, phase, success=first_was_won)


def _back_to_the_story(game: Transition, phase: PhaseInRounds, *, success: bool) -> None:
    result = Result(success, pushed_through=game.fight.pushed_through)
    game.state = evolve(game.state, fight=None, round=0, acted=(), assisted=(), ready=())
    if game.state.off_the_script:
        end_scene(game)
    game.finish(result, reports=phase.reports)
