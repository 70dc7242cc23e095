"""Combat Encounters: the Reaction phase, which answers each new threat."""

from collections.abc import Iterator
from functools import partial

from attrs import field, frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.events.combat import ReactionBegan
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.catalog import Mos
from ctov_tui.fireteam.model.enums import Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.fight import NO_FIGHT, Fight
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.transition import Ask, Dial, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.lazy import LazyList
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import stored_as
from ctov_tui.kernel.words import listing

ATTACK_HINT = "A Smoke Grenade helps against an attack, but not against weather or ground."
REACTIONS = {
    Skill.HEROICS: "get behind something solid",
    Skill.SECURITY: "spot where it is coming from",
    Skill.SIGNALING: "stay unseen and warn the others",
    Skill.MARKSMANSHIP: "put down covering fire",
}


def threat(
    title: str,
    risk: Risk,
    fits: dict[Skill, str] | None = None,
    setting: Setting = Setting.OUTDOORS,
    *,
    attack: bool = True,
) -> CheckSetup:
    return CheckSetup(
        title=title,
        risk=risk,
        stake=Stake.DAMAGE,
        fits=fits or REACTIONS,
        setting=setting,
        combat=attack,
        rule="reaction",
    )


def fire_from(attackers: str, fight: Fight) -> CheckSetup:
    return threat(f"Fire from {attackers}", fight.risk, setting=fight.setting)


def most_at_risk(state: Campaign, first: Mos | None = None) -> tuple[str, ...]:
    """The named MOS, then those without cover, those furthest forward, and those most hurt."""
    fight, ground = state.fight or NO_FIGHT, battlefield(state)
    exposed = [soldier for soldier in state.present if not fight.post(soldier.id).sheltered]
    exposed.sort(
        key=lambda soldier: (
            soldier.mos != first,
            ground.can_duck(soldier.id),
            -ground.exposure(soldier.id),
            soldier.threshold - soldier.damage,
        )
    )
    return tuple(soldier.id for soldier in exposed)


@frozen
class ReactionPhase(Frame):
    """Each threatened Soldier in turn makes a check with Damage at stake."""

    tag = "reaction"
    setup: CheckSetup = field(metadata=stored_as("terms"))
    queue: tuple[str, ...]
    """Who has yet to react."""
    reports: bool = False
    begun: bool = False
    automatic: bool = field(default=False, metadata=stored_as("brisk"))
    """Each rolls the best pool, and is asked only if there is a Cost."""
    all_well: bool = True
    """Nobody has been defeated so far."""
    paid: bool = False
    """Somebody has had to pay for their success."""

    def phase(self, state: Campaign) -> str:
        return "Reaction phase"

    def advance(self, game: Transition) -> bool:
        queue = tuple([id for id in self.queue if game.soldier(id).present])
        if not queue:
            game.state = evolve(game.state, assisted=(), earned=())
            game.finish(Result(self.all_well, paid=self.paid), reports=self.reports)
        elif self.begun:
            setup = evolve(self.setup, lead=queue[0], queue=queue)
            check = RiskAssessment(setup, automatic=self.automatic)
            game.become(check, evolve(self, queue=queue[1:]))
        elif queue != self.queue:
            game.become(evolve(self, queue=queue))
        else:
            return False
        return True

    def resume(self, game: Transition, result: Result) -> None:
        all_well, paid = self.all_well and result.success, self.paid or result.paid
        if (all_well, paid) != (self.all_well, self.paid):
            game.become(evolve(self, all_well=all_well, paid=paid))
        pool = result.pool
        if game.state.fight and result.success and pool and pool.skill is Skill.HEROICS:
            battlefield(game.state).dive_for_cover(game, game.soldier(pool.lead))

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        order = names(map(state.soldier, self.queue))
        title = f"{self.setup.title}: {self.setup.risk.label} risk, Damage at stake"
        lines = [f"Most at risk first: {', '.join(order.values())}."]
        offers = LazyList(self._offers(state, order))
        yield Ask("reaction", COMMANDER.id, title, offers, lines, "reaction")

    def _offers(self, state: Campaign, order: dict[str, str]) -> Iterator[Offer]:
        one_by_one, all_at_once = partial(self._begin, False), partial(self._begin, True)
        yield Offer(
            "begin", "React, one by one", one_by_one, "you choose who helps in each check", "r"
        )
        yield Offer(
            "brisk",
            "React with the best pools",
            all_at_once,
            "asks only when there is a Cost to pay",
            "b",
        )
        if len(order) > 1:
            dial = Dial(dict(sorted(order.items())), self.queue[0], self._put_first)
            detail = "the others keep their order"
            yield Offer("first", "First to react", detail=detail, dial=dial)
        yield Offer("who", "Change who is threatened", key="w", form=partial(self._who, state))

    def _begin(self, automatic: bool, game: Transition) -> None:
        game.emit(ReactionBegan())
        game.state = evolve(game.state, assisted=(), earned=())
        game.become(evolve(self, begun=True, automatic=automatic))

    def _put_first(self, game: Transition, id: str) -> None:
        game.adjust(evolve(self, queue=(id, *(each for each in self.queue if each != id))))

    def _who(self, state: Campaign, questions: Questions) -> Effect:
        chosen = questions.many("who", "Threatened", names(state.present), self.queue)
        risk = questions.pick("risk", "Risk", Risk.labels(), self.setup.risk)
        queue = tuple(id for id in dict.fromkeys((*self.queue, *chosen)) if id in chosen)

        def change(game: Transition) -> None:
            game.become(evolve(self, queue=queue, setup=evolve(self.setup, risk=risk)))
            who = listing(game.soldier(id).name for id in queue) or "nobody"
            text = f"The Commander rules: {self.setup.title}, {risk.label} risk, threatens {who}."
            game.log("Overridden", text, Tone.ASIDE)

        return change
