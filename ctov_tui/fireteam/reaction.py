"""Combat Encounters: the Reaction phase, which answers each new threat."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ctov_tui.fireteam.check import Check
from ctov_tui.fireteam.play import Ask, Dial, Effect, Offer, Play
from ctov_tui.fireteam.pool import Terms
from ctov_tui.fireteam.state import Campaign, Fight, Frame, Result, names
from ctov_tui.fireteam.terms import Mos, Risk, Setting, Skill, Stake
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import listing

ATTACK_HINT = "Smoke is a help against an attack, and none against weather or ground."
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
) -> Terms:
    return Terms(
        title=title,
        risk=risk,
        stake=Stake.DAMAGE,
        fits=fits or REACTIONS,
        setting=setting,
        combat=attack,
        rule="reaction",
    )


def fire_from(attackers: str, fight: Fight) -> Terms:
    return threat(f"Fire from {attackers}", fight.risk, setting=fight.setting)


def most_at_risk(state: Campaign, first: Mos | None = None) -> tuple[str, ...]:
    """The named MOS, then those without cover, those furthest forward, and those most hurt."""
    fight = state.fight or Fight()
    exposed = [soldier for soldier in state.present if not fight.post(soldier.id).sheltered]
    exposed.sort(
        key=lambda soldier: (
            soldier.mos is not first,
            fight.can_duck(soldier.id),
            -fight.post(soldier.id).position,
            soldier.threshold - soldier.damage,
        )
    )
    return tuple(soldier.id for soldier in exposed)


@frozen
class Reaction(Frame):
    tag = "reaction"
    terms: Terms
    queue: tuple[str, ...]
    reports: bool = False
    begun: bool = False
    brisk: bool = False
    all_well: bool = True
    paid: bool = False

    def phase(self, state: Campaign) -> str:
        return "Reaction phase"

    def advance(self, play: Play) -> bool:
        queue = tuple(id for id in self.queue if play.soldier(id).present)
        if not queue:
            play.set(assisted=())
            play.finish(Result(self.all_well, paid=self.paid), reports=self.reports)
        elif self.begun:
            play.revise(queue=queue[1:])
            terms = evolve(self.terms, lead=queue[0])
            play.push(Check(terms, brisk=self.brisk))
        elif queue != self.queue:
            play.revise(queue=queue)
        else:
            return False
        return True

    def resume(self, play: Play, result: Result) -> None:
        play.revise(all_well=self.all_well and result.success, paid=self.paid or result.paid)
        if play.state.fight and result.success and result.pool:
            soldier = play.soldier(result.pool.lead)
            near = play.fight.to_cover <= soldier.movement > 0
            if (
                result.pool.skill is Skill.HEROICS
                and near
                and not play.fight.post(soldier.id).cover
            ):
                play.update_post(soldier.id, cover=True)
                play.log("SoldierMoved", f"{soldier.name} reaches cover.")

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        order = names(map(state.soldier, self.queue))
        offers = [
            Offer(
                "begin", "React, one by one", partial(self._begin, False), "build each pool", "r"
            ),
            Offer(
                "brisk",
                "React with the best pools",
                partial(self._begin, True),
                "stops only to pay",
                "b",
            ),
        ]
        if len(order) > 1:
            dial = Dial(dict(sorted(order.items())), self.queue[0], self._put_first)
            detail = "each choice moves to the front"
            offers.append(Offer("first", "First to react", detail=detail, dial=dial))
        offers.append(
            Offer("who", "Change who is threatened", key="w", form=partial(self._who, state))
        )
        title = f"{self.terms.title}: {self.terms.risk.label} risk, Damage at stake"
        lines = [f"Most at risk first: {', '.join(order.values())}."]
        yield Ask("reaction", COMMANDER.id, title, offers, lines, "reaction")

    def _begin(self, brisk: bool, play: Play) -> None:
        play.log("ReactionBegan", "Reaction phase", Tone.HEADING)
        play.set(assisted=())
        play.revise(begun=True, brisk=brisk)

    def _put_first(self, play: Play, id: str) -> None:
        play.adjust(queue=(id, *(each for each in self.queue if each != id)))

    def _who(self, state: Campaign, questions: Questions) -> Effect:
        chosen = questions.many("who", "Threatened", names(state.present), self.queue)
        risk = questions.pick("risk", "Risk", Risk.labels(), self.terms.risk)
        queue = tuple(id for id in dict.fromkeys((*self.queue, *chosen)) if id in chosen)

        def change(play: Play) -> None:
            play.revise(queue=queue, terms=evolve(self.terms, risk=risk))
            who = listing(play.soldier(id).name for id in queue) or "nobody"
            text = f"The Commander rules: {self.terms.title}, {risk.label} risk, threatens {who}."
            play.log("Overridden", text, Tone.ASIDE)

        return change
