"""Breaking contact: a Heroics check under fire, and a carrier for each casualty (ruling 19)."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.checks.pool import natural_fits
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.events.combat import ContactBroken, WithdrawalFailed
from ctov_tui.fireteam.journal.keeping import note_help
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Skill, Stake
from ctov_tui.fireteam.model.fight import NO_FIGHT
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat


def can_withdraw(state: Campaign) -> bool:
    walking = sum(bool(each.movement) for each in state.present)
    enough_carriers = walking >= max(1, len(state.casualties))
    return enough_carriers and not (state.fight or NO_FIGHT).held_down


def _is_fired_on(state: Campaign) -> bool:
    fight, ground = state.fight or NO_FIGHT, battlefield(state)
    return any(ground.attackers(s.id) for s in state.present if not fight.post(s.id).sheltered)


def offers(state: Campaign, seat: Seat) -> Iterator[Offer]:
    """The Commander can always rule that the team gets away."""
    if can_withdraw(state) or (seat.commands and not state.solo):
        detail, form = "withdraw; the fight is lost", partial(_ask, state, seat)
        yield Offer("withdraw", "Break contact", None, detail, "x", form, rule="breaking-contact")


def _ask(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    ways = {"rules": "by the rules"} if can_withdraw(state) else {}
    if seat.commands and not state.solo:
        ways["ruled"] = "I rule that they get away"
        if questions.pick("how", "How", ways) == "ruled":
            questions.note("There is no check. The enemy is left in the field. A Med Evac goes on.")
            return _get_away
    check = "No enemy can fire on the team, so there is no check."
    if _is_fired_on(state):
        risk = (state.fight or NO_FIGHT).risk.label
        check = f"A Heroics check at {risk} risk. If it fails, the team must fight this round."
    questions.note(f"{check} The enemy is left in the field. A Med Evac goes on.")
    return lambda game: game.push(Withdrawal())


@frozen
class Withdrawal(Frame):
    tag = "withdrawal"

    def is_obsolete(self, state: Campaign) -> bool:
        return not state.under_fire or not can_withdraw(state)

    def advance(self, game: Transition) -> bool:
        if not _is_fired_on(game.state):
            self.resume(game, Result(success=True))
            return True
        able = [each for each in game.state.present if each.movement]
        last_out = max(able, key=lambda each: (each.pips(Skill.HEROICS), each.morale))
        setup = CheckSetup(
            title=f"{last_out.name} leads the team out",
            risk=game.fight.risk,
            stake=Stake.DAMAGE,
            fits=natural_fits(Skill.HEROICS),
            leads=(Skill.HEROICS,),
            lead=last_out.id,
            required=True,
            setting=game.fight.setting,
            combat=True,
            takes_action=True,
            rule="breaking-contact",
        )
        game.push(RiskAssessment(setup))
        return True

    def after_a_defeat(self, state: Campaign) -> str:
        return "the team must fight this round"

    def resume(self, game: Transition, result: Result) -> None:
        game.pop()
        if result.success:
            _get_away(game)
        else:
            game.fight = evolve(game.fight, held_down=True)
            game.emit(WithdrawalFailed())


def _get_away(game: Transition) -> None:
    game.fight = game.fight.left_behind()
    game.emit(ContactBroken())
    carriers = [each for each in game.state.present if each.movement]
    carriers.sort(key=lambda each: -each.pips(Skill.HEROICS))
    for carrier, casualty in zip(carriers, game.state.casualties, strict=False):
        note_help(game, carrier.id, casualty.id, "carried {} out of the fight")
