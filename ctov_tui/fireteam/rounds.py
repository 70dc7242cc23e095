"""Play in rounds, for as long as there is an enemy standing or a Soldier Bleeding Out."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ctov_tui.fireteam import enemies, medevac, movement
from ctov_tui.fireteam.exchange import Exchange
from ctov_tui.fireteam.hub import reveal
from ctov_tui.fireteam.play import Ask, Dial, Effect, Offer, Play
from ctov_tui.fireteam.reaction import Reaction, fire_from, most_at_risk
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import (
    BUDDIES,
    NOBODY,
    Campaign,
    Fight,
    Frame,
    Job,
    Reserve,
    Result,
    Stance,
    names,
)
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import listing

STANCES = {Stance.ASK: "ask me", Stance.DUCK: "always duck", Stance.TRADE: "always trade hits"}


def open_fight(
    play: Play,
    groups: list[Reserve],
    reaction: Reaction | None,
    *,
    foreseen: tuple[str, ...] = (),
    reports: bool = False,
) -> None:
    """Bring enemies into the fight, starting one if need be. The rest are already in reserve."""
    _bring_in(play, groups)
    if play.state.frame(Rounds) is None:
        if foreseen:
            who = listing(play.soldier(id).name for id in foreseen)
            play.log(
                "AttackForeseen", f"{who} saw it coming: a Fire Fight round comes first.", Tone.GOOD
            )
            play.set(acted=tuple(each.id for each in play.state.present if each.id not in foreseen))
            play.push(Rounds(reports, delayed=reaction))
            return
        play.push(Rounds(reports))
    if reaction:
        play.push(reaction)


def _bring_in(play: Play, groups: list[Reserve]) -> None:
    enemies.bring_in(play, groups)
    for group in groups:
        if any(force.id == group.entry for force in play.mission.enemies):
            reveal(play, group.entry, quietly=True)


def break_contact(play: Play) -> None:
    play.update_fight(enemies=(), reserves=(), broken_off=True)
    play.log("ContactBroken", "The team breaks contact.", Tone.HEADING)


@frozen
class Rounds(Frame):
    tag = "rounds"
    reports: bool = False
    delayed: Reaction | None = None
    """The Reaction phase that follows this round, when the order is reversed."""
    running: bool = False
    hurrying: bool = False
    """Go on from round to round until somebody is asked something."""
    fought: bool = False
    won: bool | None = None
    """How the first fight ended. One that breaks out during the Med Evac does not change it."""

    def phase(self, state: Campaign) -> str:
        return f"{'Fire Fight' if state.under_fire else 'Med Evac'}, round {state.round + 1}"

    def advance(self, play: Play) -> bool:
        state = play.state
        if self.running:
            self._end_round(play)
        elif state.fight and not state.under_fire and state.fight.reserves:
            self._reinforce(play)
        elif self.fought != state.under_fire:
            ended = self.fought and self.won is None
            won = not play.fight.broken_off if ended else self.won
            play.revise(fought=state.under_fire, won=won)
            if self.fought and not play.fight.broken_off:
                play.log("FightWon", "No enemy is left standing.", Tone.GOOD)
        elif not state.under_fire and not state.casualties:
            play.set(fight=None, round=0, acted=(), assisted=(), ready=())
            play.finish(Result(self.won is not False), reports=self.reports)
        elif self.hurrying and _still_waiting(state):
            self._run(play, brisk=True)
        elif self.hurrying:
            play.revise(hurrying=False)
        else:
            _assign_targets(play)
            return False
        return True

    def _run(self, play: Play, *, brisk: bool = False, hurrying: bool = False) -> None:
        state = play.state
        play.revise(running=True, hurrying=hurrying or self.hurrying)
        eta = f" ({medevac.evac_status(state)})" if state.casualties else ""
        play.log("RoundBegan", f"Round {state.round + 1}{eta}", Tone.HEADING)
        duties = medevac.round_of_duties(state, brisk)
        busy = [duty.soldier for duty in medevac.duties(state) if duty.soldier != NOBODY]
        play.set(acted=(*state.acted, *busy), ready=())
        shooting: list[Frame] = []
        if state.under_fire:
            fight = play.fight
            able = [
                each.id for each in state.present if not self.delayed or each.id not in state.acted
            ]
            shooting += [movement.Dash(id) for id in able if fight.post(id).move]

            def flanks(id: str) -> bool:
                post = fight.post(id)
                return bool(post.flanking or (post.move and post.move.group))

            # A flanker goes last: by then they may have joined a Buddy's exchange.
            shooting += map(Exchange, sorted(able, key=flanks))
        play.push(*shooting, *duties)

    def _end_round(self, play: Play) -> None:
        play.revise(running=False, delayed=None)
        play.set(round=play.state.round + 1, acted=(), assisted=())
        if play.state.evac:
            play.update_evac(stabilized=())
        if play.state.under_fire and self.delayed:
            play.push(self.delayed)
        elif play.state.under_fire:
            enemies.maneuver(play)
        if play.state.fight:
            self._reinforce(play)

    def _reinforce(self, play: Play) -> None:
        if arriving := enemies.due(play.fight, play.state.round):
            _bring_in(play, arriving)
            terms = fire_from(listing(each.name for each in arriving), play.fight)
            exposed = most_at_risk(play.state)[: sum(each.count for each in arriving)]
            play.push(Reaction(terms, exposed))

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        rule = "med-evac" if state.casualties else "fire-fight"
        if state.evac and state.evac.landed:
            rule = "pickup"
        if seat.commands:
            offers = [*self._commands(state), *self._orders(state, seat)]
            kind = "evac-round" if state.casualties else "round"
            yield Ask(kind, COMMANDER.id, self.phase(state), offers, rule=rule)
        for id in dict.fromkeys(soldier.seat for soldier in state.present):
            if (
                id != COMMANDER.id
                and seat.speaks_for(id)
                and not (seat.commands and id in state.ready)
            ):
                waiting = id not in state.ready
                label, detail = "Play the round" if state.solo else "Ready", "these orders stand"
                if state.solo and not state.under_fire and _still_waiting(state):
                    label, detail = "Play on", "until there is something to decide"
                ready = [Offer("ready", label, partial(_ready, id), detail, "r")]
                offers = [*ready * waiting, *([] if seat.commands else self._orders(state, seat))]
                title = f"{self.phase(state)}: your orders"
                if offers:
                    yield Ask(
                        "orders", id, title, offers, rule=rule, about=id, optional=not waiting
                    )

    def _commands(self, state: Campaign) -> Iterator[Offer]:
        unready = [s.name for s in state.present if s.seat not in (COMMANDER.id, *state.ready)]
        waiting = f"no orders yet for {listing(unready)}" if unready else ""
        if not state.casualties:
            yield Offer(
                "roll", "Roll the round", self._run, waiting or "stops only for decisions", "r"
            )
            return
        if state.evac and state.evac.pools:
            # Under fire, a solo player gives orders every round.
            if _still_waiting(state) and not (state.solo and state.under_fire):
                advance = partial(self._run, brisk=True, hurrying=True)
                yield Offer("advance", "Advance until a decision", advance, waiting, "a")
            detail = "one round, with the same duties and pools"
            yield Offer("again", "Same again", partial(self._run, brisk=True), detail, "s")
        yield Offer("roll", "Play the round", self._run, waiting or "build each pool", "r")

    def _orders(self, state: Campaign, seat: Seat) -> Iterator[Offer]:
        yield from medevac.duty_dials(state, seat)
        if not state.under_fire:
            return
        fight = state.fight or Fight()
        busy = (*state.acted, *(duty.soldier for duty in medevac.duties(state)))
        shooters = [
            s for s in state.run_by(seat) if s.id not in busy and not fight.post(s.id).sheltered
        ]
        for soldier in shooters:
            yield _target_dial(state, fight, soldier)
        # The automatic Commander leaves the players' Soldiers, and the retreat, to the players.
        played = [s for s in state.present if s.seat != BUDDIES.id] * (state.solo and seat.commands)
        own = [soldier for soldier in state.run_by(seat) if soldier not in played]
        if exposed := [soldier for soldier in own if movement.needs_cover(fight, soldier)]:
            who = listing(each.name for each in exposed)
            detail = f"{who}: {movement.to_cover(fight).meters} m, on Heroics"
            yield Offer("cover", "Run for cover", partial(_take_cover, exposed), detail, "b")
        if any(soldier.movement for soldier in state.run_by(seat)):
            move = partial(movement.ask_move, state, seat)
            yield Offer("move", "Move or flank", key="m", form=move, rule="movement")
        yield Offer("stance", "Standing orders", None, "duck or trade without being asked", "o",
                    partial(_ask_stances, state, seat))  # fmt: skip
        if seat.commands and shooters:
            detail = "stop on its dice, to reroll or to narrate"
            yield Offer("one", "One exchange", None, detail, "w", partial(_ask_one, shooters))
        if (seat.commands or seat.wards) and not played:
            yield Offer(
                "withdraw", "Break contact", None, "the fight ends unwon", "x", _ask_withdraw
            )


def _still_waiting(state: Campaign) -> bool:
    """A countdown is running that more of the same will bring to its end."""
    on_radio = any(d.job is Job.RADIO and d.soldier != NOBODY for d in medevac.duties(state))
    return on_radio and state.evac is not None and bool(state.evac.eta)


def _ready(seat: str, play: Play) -> None:
    play.set(ready=(*play.state.ready, seat))


def _target_dial(state: Campaign, fight: Fight, soldier: Soldier) -> Offer:
    post, target = fight.post(soldier.id), enemies.target_of(state, soldier.id)
    assert target is not None

    def aim(play: Play, value: str) -> None:
        play.update_post(
            soldier.id, holding=value == NOBODY, target=target.id if value == NOBODY else value
        )

    details = [] if post.holding else [f"{abs(target.position - post.position)} m"]
    details += [f"moving {movement.describe_move(fight, post.move)}"] if post.move else []
    details += [STANCES[post.stance]] * (post.stance is not Stance.ASK)
    choices = {**{enemy.id: enemy.name for enemy in fight.standing}, NOBODY: "nobody: keep down"}
    dial = Dial(choices, NOBODY if post.holding else target.id, aim)
    return Offer(
        f"target-{soldier.id}", f"{soldier.name} fires at", detail="; ".join(details), dial=dial
    )


def _assign_targets(play: Play) -> None:
    """Taken in turn, the team spreads its fire."""
    for soldier in play.state.present:
        target = enemies.target_of(play.state, soldier.id)
        if target and target.id != play.fight.post(soldier.id).target:
            play.update_post(soldier.id, target=target.id)


def _take_cover(exposed: list[Soldier], play: Play) -> None:
    for soldier in exposed:
        movement.order_move(play, soldier.id, movement.to_cover(play.fight))


def _ask_stances(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    fight = state.fight or Fight()
    stances = {
        each.id: questions.pick(each.id, each.name, STANCES, fight.post(each.id).stance)
        for each in state.run_by(seat)
    }
    questions.note("What each does when the enemy fires first, for the rest of this fight.")

    def order(play: Play) -> None:
        for id, stance in stances.items():
            play.update_post(id, stance=stance)

    return order


def _ask_one(shooters: list[Soldier], questions: Questions) -> Effect:
    id = questions.pick("who", "Whose exchange", names(shooters))
    questions.note("It is their action; rolling the round then plays the rest.")
    return lambda play: play.push(Exchange(id, pause=True))


def _ask_withdraw(questions: Questions) -> Effect:
    questions.note("The enemy is left in the field. A Med Evac goes on.")
    return break_contact


def stop_hurrying(play: Play) -> None:
    """Somebody has been asked something, so "advance until a decision" is over."""
    play.set(
        stack=tuple(
            evolve(frame, hurrying=False) if isinstance(frame, Rounds) else frame
            for frame in play.state.stack
        )
    )
