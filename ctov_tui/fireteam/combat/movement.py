"""Movement: cover, flanks and meters, for Soldiers in a fight."""

from attrs import evolve, frozen

from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign, names
from ctov_tui.fireteam.model.enums import Skill, Stake
from ctov_tui.fireteam.model.fight import Fight, Goal, Move
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.model.scenes import MAX_METERS
from ctov_tui.fireteam.model.soldier import MOVEMENT, Soldier
from ctov_tui.fireteam.transition import Effect, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import count


def describe_move(fight: Fight, move: Move) -> str:
    where = {
        Goal.COVER: "to cover",
        Goal.FLANK: f"to flank {fight.group_label(move.group)}",
        Goal.FORWARD: "forward",
        Goal.BACK: "back",
    }
    return f"{move.meters} m {where[move.goal]}"


def to_cover(fight: Fight) -> Move:
    return Move(Goal.COVER, fight.to_cover or MOVEMENT)


def ends_in_cover(fight: Fight, move: Move) -> bool:
    """Where cover is more than a move apart, only a run for it or for a flank finds any."""
    return move.goal in (Goal.COVER, Goal.FLANK) or not move.exposed or fight.to_cover <= MOVEMENT


def needs_cover(fight: Fight, soldier: Soldier) -> bool:
    post = fight.post(soldier.id)
    return not (fight.can_duck(soldier.id) or post.move or post.sheltered) and soldier.movement > 0


def ask_move(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    """Players say where; only the Commander says how far it is and whether the way is covered."""
    fight = state.fight or Fight()
    movers = [soldier for soldier in state.run_by(seat) if soldier.movement]
    soldier = state.soldier(questions.pick("who", "Who", names(movers), leads=True))
    post = fight.post(soldier.id)
    moves = {
        f"flank-{enemy.group}": Move(Goal.FLANK, enemy.flank_distance, group=enemy.group)
        for enemy in fight.standing
        if enemy.group != post.flanking
    }
    if not fight.can_duck(soldier.id):
        moves["cover"] = to_cover(fight)
    moves["forward"] = Move(Goal.FORWARD, soldier.movement)
    moves["back"] = Move(Goal.BACK, post.position if post.position > 0 else soldier.movement)
    choices = {id: describe_move(fight, move).partition(" m ")[2] for id, move in moves.items()}
    default = None if fight.can_duck(soldier.id) else "cover"
    move = moves.get(questions.pick("where", "Where", {**choices, NOBODY: "stay put"}, default))
    if move and seat.commands:
        meters = questions.number("meters", "Meters", move.meters, 1, MAX_METERS)
        exposed = questions.yes_no("exposed", "Exposed on the way", True)
        move = evolve(move, meters=meters, exposed=exposed)
    if move:
        rounds = count(-(-move.meters // soldier.movement), "round")
        danger = " A Heroics check each round, and no ducking on the way." if move.exposed else ""
        questions.note(f"{move.meters} m at {soldier.movement} m a round: {rounds}.{danger}")
        if not ends_in_cover(fight, move):
            questions.note("It ends in the open.")
    return lambda game: order_move(game, soldier.id, move)


def order_move(game: Transition, id: str, move: Move | None) -> None:
    game.put_post(id, evolve(game.fight.post(id), move=move))
    plan = f"will move {describe_move(game.fight, move)}" if move else "will stay put"
    game.log("MoveOrdered", f"{game.soldier(id).name} {plan}.")


@frozen
class Dash(Frame):
    """One round's worth of a Soldier's move."""

    tag = "dash"
    soldier: str

    def is_obsolete(self, state: Campaign) -> bool:
        soldier = state.soldier(self.soldier)
        ordered = state.fight and state.fight.post(soldier.id).move
        return not (ordered and soldier.present and soldier.movement)

    def advance(self, game: Transition) -> bool:
        soldier, move = game.soldier(self.soldier), game.fight.post(self.soldier).move
        if move and move.exposed and game.state.under_fire:
            setup = CheckSetup(
                title=f"{soldier.name} moves under fire",
                risk=game.fight.risk,
                stake=Stake.DAMAGE,
                fits=natural_fits(Skill.HEROICS),
                leads=(Skill.HEROICS,),
                lead=soldier.id,
                required=True,
                setting=game.fight.setting,
                combat=True,
                rule="movement",
            )
            game.push(RiskAssessment(setup))
        else:
            self.resume(game, Result(success=True))
        return True

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        soldier, post = game.soldier(self.soldier), game.fight.post(self.soldier)
        if (move := post.move) is None:
            return
        if not result.success:
            game.log("MoveFailed", f"{soldier.name} is pinned down and does not move.")
            return
        step = min(move.meters, soldier.movement)
        position = post.position + {Goal.FORWARD: step, Goal.BACK: -step}.get(move.goal, 0)
        if step < move.meters:
            rest = evolve(move, meters=move.meters - step, begun=True)
            game.put_post(
                soldier.id,
                evolve(
                    game.fight.post(soldier.id),
                    position=position,
                    move=rest,
                    cover=not move.exposed,
                    flanking="",
                ),
            )
            left = describe_move(game.fight, rest)
            game.log("SoldierMoved", f"{soldier.name} covers {step} m; {left}.")
            return
        if not ends_in_cover(game.fight, move):
            game.put_post(
                soldier.id,
                evolve(
                    game.fight.post(soldier.id),
                    position=position,
                    move=None,
                    cover=False,
                    flanking="",
                ),
            )
            game.log("SoldierMoved", f"{soldier.name} covers {step} m, and is in the open.")
            return
        game.put_post(
            soldier.id,
            evolve(
                game.fight.post(soldier.id),
                position=position,
                move=None,
                cover=True,
                flanking=move.group,
            ),
        )
        for enemy in game.fight.standing:
            if enemy.flanks == soldier.id:
                game.put_enemy(evolve(game.fight.enemy(enemy.id), flanks="", moved=0))
        reached = f"the flank of {game.fight.group_label(move.group)}" if move.group else "cover"
        game.log("SoldierMoved", f"{soldier.name} reaches {reached}.")
