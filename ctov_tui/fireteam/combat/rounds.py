"""Play in rounds, for as long as there is an enemy standing or a Soldier Bleeding Out."""

from collections.abc import Iterator
from functools import partial

from attrs import evolve, frozen

from ctov_tui.fireteam.casualties import med_evac
from ctov_tui.fireteam.combat import enemies, movement
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.combat.reaction import ReactionPhase, fire_from, most_at_risk
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.model.campaign import BUDDIES, NOBODY, Campaign, names
from ctov_tui.fireteam.model.evacuation import DutyKind
from ctov_tui.fireteam.model.fight import Fight, Reserve, Stance
from ctov_tui.fireteam.model.frame import Frame, Result
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Ask, Dial, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.words import listing

STANCES = {Stance.ASK: "ask me", Stance.DUCK: "always duck", Stance.TRADE: "always trade hits"}


def open_fight(
    game: Transition,
    groups: list[Reserve],
    reaction: ReactionPhase | None,
    *,
    foreseen: tuple[str, ...] = (),
    reports: bool = False,
) -> None:
    """Bring enemies into the fight, starting one if need be. The rest are already in reserve."""
    _bring_in(game, groups)
    if game.state.frame(Rounds) is None:
        if foreseen:
            who = listing(game.soldier(id).name for id in foreseen)
            game.log(
                "AttackForeseen", f"{who} saw it coming: a Fire Fight round comes first.", Tone.GOOD
            )
            game.state = evolve(
                game.state,
                acted=tuple(each.id for each in game.state.present if each.id not in foreseen),
            )
            game.push(Rounds(reports, delayed=reaction))
            return
        game.push(Rounds(reports))
    if reaction:
        game.push(reaction)


def _bring_in(game: Transition, groups: list[Reserve]) -> None:
    enemies.bring_in(game, groups)
    for group in groups:
        if any(force.id == group.entry for force in game.mission.enemies):
            reveal(game, group.entry, quietly=True)


def break_contact(game: Transition) -> None:
    game.fight = evolve(game.fight, enemies=(), reserves=(), broken_off=True)
    game.log("ContactBroken", "The team breaks contact.", Tone.HEADING)


@frozen
class Rounds(Frame):
    tag = "rounds"
    reports: bool = False
    delayed: ReactionPhase | None = None
    """The Reaction phase that follows this round, when the order is reversed."""
    running: bool = False
    hurrying: bool = False
    """Go on from round to round until somebody is asked something."""
    fought: bool = False
    won: bool | None = None
    """How the first fight ended. One that breaks out during the Med Evac does not change it."""

    def phase(self, state: Campaign) -> str:
        return f"{'Fire Fight' if state.under_fire else 'Med Evac'}, round {state.round + 1}"

    def advance(self, game: Transition) -> bool:
        state = game.state
        if self.running:
            self._end_round(game)
        elif state.fight and not state.under_fire and state.fight.reserves:
            self._reinforce(game)
        elif self.fought != state.under_fire:
            ended = self.fought and self.won is None
            won = not game.fight.broken_off if ended else self.won
            game.become(evolve(self, fought=state.under_fire, won=won))
            if self.fought and not game.fight.broken_off:
                game.log("FightWon", "No enemy is left standing.", Tone.GOOD)
        elif not state.under_fire and not state.casualties:
            game.state = evolve(game.state, fight=None, round=0, acted=(), assisted=(), ready=())
            game.finish(Result(self.won is not False), reports=self.reports)
        elif self.hurrying and _still_waiting(state):
            self._run(game, automatic=True)
        elif self.hurrying:
            game.become(evolve(self, hurrying=False))
        else:
            _assign_targets(game)
            return False
        return True

    def _run(self, game: Transition, *, automatic: bool = False, hurrying: bool = False) -> None:
        state = game.state
        game.become(evolve(self, running=True, hurrying=hurrying or self.hurrying))
        eta = f" ({med_evac.evac_status(state)})" if state.casualties else ""
        game.log("RoundBegan", f"Round {state.round + 1}{eta}", Tone.HEADING)
        duties = med_evac.round_of_duties(state, automatic)
        busy = [duty.soldier for duty in med_evac.duties(state) if duty.soldier != NOBODY]
        game.state = evolve(game.state, acted=(*state.acted, *busy), ready=())
        shooting: list[Frame] = []
        if state.under_fire:
            fight = game.fight
            able = [
                each.id for each in state.present if not self.delayed or each.id not in state.acted
            ]
            shooting += [movement.Dash(id) for id in able if fight.post(id).move]

            def flanks(id: str) -> bool:
                post = fight.post(id)
                return bool(post.flanking or (post.move and post.move.group))

            # A flanker goes last: by then they may have joined a Buddy's exchange.
            shooting += map(Exchange, sorted(able, key=flanks))
        game.push(*shooting, *duties)

    def _end_round(self, game: Transition) -> None:
        game.become(evolve(self, running=False, delayed=None))
        game.state = evolve(game.state, round=game.state.round + 1, acted=(), assisted=())
        if game.state.evac:
            game.evac = evolve(game.evac, stabilized=())
        if game.state.under_fire and self.delayed:
            game.push(self.delayed)
        elif game.state.under_fire:
            enemies.maneuver(game)
        if game.state.fight:
            self._reinforce(game)

    def _reinforce(self, game: Transition) -> None:
        if arriving := enemies.due(game.fight, game.state.round):
            _bring_in(game, arriving)
            setup = fire_from(listing(each.name for each in arriving), game.fight)
            exposed = most_at_risk(game.state)[: sum(each.count for each in arriving)]
            game.push(ReactionPhase(setup, exposed))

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
                offers = [
                    *(ready if waiting else []),
                    *([] if seat.commands else self._orders(state, seat)),
                ]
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
                advance = partial(self._run, automatic=True, hurrying=True)
                yield Offer("advance", "Advance until a decision", advance, waiting, "a")
            detail = "one round, with the same duties and pools"
            yield Offer("again", "Same again", partial(self._run, automatic=True), detail, "s")
        yield Offer("roll", "Play the round", self._run, waiting or "build each pool", "r")

    def _orders(self, state: Campaign, seat: Seat) -> Iterator[Offer]:
        yield from med_evac.duty_dials(state, seat)
        if not state.under_fire:
            return
        fight = state.fight or Fight()
        busy = (*state.acted, *(duty.soldier for duty in med_evac.duties(state)))
        shooters = [
            s for s in state.run_by(seat) if s.id not in busy and not fight.post(s.id).sheltered
        ]
        for soldier in shooters:
            yield _target_dial(state, fight, soldier)
        # The automatic Commander leaves the players' Soldiers, and the retreat, to the players.
        played = (
            [s for s in state.present if s.seat != BUDDIES.id]
            if state.solo and seat.commands
            else []
        )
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
    on_radio = any(d.job is DutyKind.RADIO and d.soldier != NOBODY for d in med_evac.duties(state))
    return on_radio and state.evac is not None and bool(state.evac.eta)


def _ready(seat: str, game: Transition) -> None:
    game.state = evolve(game.state, ready=(*game.state.ready, seat))


def _target_dial(state: Campaign, fight: Fight, soldier: Soldier) -> Offer:
    post, target = fight.post(soldier.id), enemies.target_of(state, soldier.id)
    assert target is not None

    def aim(game: Transition, value: str) -> None:
        game.put_post(
            soldier.id,
            evolve(
                game.fight.post(soldier.id),
                holding=value == NOBODY,
                target=target.id if value == NOBODY else value,
            ),
        )

    details = [] if post.holding else [f"{abs(target.position - post.position)} m"]
    details += [f"moving {movement.describe_move(fight, post.move)}"] if post.move else []
    if post.stance is not Stance.ASK:
        details.append(STANCES[post.stance])
    choices = {**{enemy.id: enemy.name for enemy in fight.standing}, NOBODY: "nobody: keep down"}
    dial = Dial(choices, NOBODY if post.holding else target.id, aim)
    return Offer(
        f"target-{soldier.id}", f"{soldier.name} fires at", detail="; ".join(details), dial=dial
    )


def _assign_targets(game: Transition) -> None:
    """Taken in turn, the team spreads its fire."""
    for soldier in game.state.present:
        target = enemies.target_of(game.state, soldier.id)
        if target and target.id != game.fight.post(soldier.id).target:
            game.put_post(soldier.id, evolve(game.fight.post(soldier.id), target=target.id))


def _take_cover(exposed: list[Soldier], game: Transition) -> None:
    for soldier in exposed:
        movement.order_move(game, soldier.id, movement.to_cover(game.fight))


def _ask_stances(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    fight = state.fight or Fight()
    stances = {
        each.id: questions.pick(each.id, each.name, STANCES, fight.post(each.id).stance)
        for each in state.run_by(seat)
    }
    questions.note("What each does when the enemy fires first, for the rest of this fight.")

    def order(game: Transition) -> None:
        for id, stance in stances.items():
            game.put_post(id, evolve(game.fight.post(id), stance=stance))

    return order


def _ask_one(shooters: list[Soldier], questions: Questions) -> Effect:
    id = questions.pick("who", "Whose exchange", names(shooters))
    questions.note("It is their action; rolling the round then plays the rest.")
    return lambda game: game.push(Exchange(id, pause=True))


def _ask_withdraw(questions: Questions) -> Effect:
    questions.note("The enemy is left in the field. A Med Evac goes on.")
    return break_contact


def stop_hurrying(game: Transition) -> None:
    """Somebody has been asked something, so "advance until a decision" is over."""
    game.state = evolve(
        game.state,
        stack=tuple(
            evolve(frame, hurrying=False) if isinstance(frame, Rounds) else frame
            for frame in game.state.stack
        ),
    )
