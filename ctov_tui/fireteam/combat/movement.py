"""Movement: ordering a move in a fight, and the check that an exposed one takes."""

from math import ceil

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.battlefield.distance_line import DistanceLine
from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.events.combat import MoveFailed, MoveOrdered, destination_words
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign, names
from ctov_tui.fireteam.model.catalog import MAX_METERS
from ctov_tui.fireteam.model.enums import Risk, Skill, Stake
from ctov_tui.fireteam.model.fight import NO_FIGHT, Move
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import count


def needs_cover(state: Campaign, soldier: Soldier) -> bool:
    """The Soldier cannot duck, and could move but has no order to."""
    post = (state.fight or NO_FIGHT).post(soldier.id)
    if post.move or post.sheltered or not soldier.movement:
        return False
    return not battlefield(state).can_duck(soldier.id)


def ask_move(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    """With no map. Players say where; only the Commander says how far, and how exposed it is."""
    fight, ground = state.fight or NO_FIGHT, DistanceLine(state)
    movers = [soldier for soldier in state.run_by(seat) if soldier.movement]
    soldier = state.soldier(questions.pick("who", "Who", names(movers), leads=True))
    moves = ground.moves(soldier)
    choices = {id: destination_words(fight.planned(move)) for id, move in moves.items()}
    move = moves.get(questions.pick("where", "Where", choices | {NOBODY: "stay put"}, "cover"))
    if move and seat.commands:
        meters = questions.number("meters", "Meters", move.meters, 1, MAX_METERS)
        exposed = questions.yes_no("exposed", "Exposed on the way", True)
        move = evolve(move, meters=meters, exposed=exposed)
    if move:
        rounds = count(ceil(move.meters / soldier.movement), "round")
        danger = " A Heroics check each round, and no ducking on the way." if move.exposed else ""
        questions.note(f"{move.meters} m at {soldier.movement} m a round: {rounds}.{danger}")
        if not ground.ends_in_cover(move):
            questions.note("It ends in the open.")
    return lambda game: order_move(game, soldier, move)


def order_move(game: Transition, soldier: Soldier, move: Move | None) -> None:
    game.put_post(soldier.id, evolve(game.fight.post(soldier.id), move=move))
    game.emit(MoveOrdered(soldier, game.fight.planned(move) if move else None))


def move_check(state: Campaign, soldier: Soldier, risk: Risk, *, screened: bool) -> CheckSetup:
    setup = CheckSetup(
        title=f"{soldier.name} moves under fire",
        risk=risk,
        stake=Stake.DAMAGE,
        fits=natural_fits(Skill.HEROICS),
        leads=(Skill.HEROICS,),
        lead=soldier.id,
        required=True,
        setting=(state.fight or NO_FIGHT).setting,
        combat=True,
        rule="movement",
    )
    return setup.in_smoke() if screened else setup


@frozen
class Dash(Frame):
    """One round of a Soldier's move. Crossing open ground under fire takes a Heroics check."""

    tag = "dash"
    soldier: str

    def is_obsolete(self, state: Campaign) -> bool:
        soldier = state.soldier(self.soldier)
        ordered = state.fight and state.fight.post(soldier.id).move
        return not (ordered and soldier.present and soldier.movement)

    def advance(self, game: Transition) -> bool:
        soldier, move = game.soldier(self.soldier), game.fight.post(self.soldier).move
        assert move is not None
        risk, screened = battlefield(game.state).set_out(game, soldier, move)
        if risk:
            game.push(RiskAssessment(move_check(game.state, soldier, risk, screened=screened)))
        else:
            self.resume(game, Result(success=True))
        return True

    def after_a_defeat(self, state: Campaign) -> str:
        return "no move this round"

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        soldier, move = game.soldier(self.soldier), game.fight.post(self.soldier).move
        if move and result.success:
            battlefield(game.state).dash(game, soldier, move)
        elif move:
            game.emit(MoveFailed(soldier))
