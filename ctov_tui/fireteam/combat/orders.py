"""Fire Fights: the orders that can be given between rounds."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.combat import movement
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.events.combat import ContactBroken, move_words
from ctov_tui.fireteam.model.campaign import BUDDIES, NOBODY, Campaign, names
from ctov_tui.fireteam.model.fight import NO_FIGHT, Stance
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Dial, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import listing

STANCES = {Stance.ASK: "ask me", Stance.DUCK: "always duck", Stance.TRADE: "always trade hits"}


def offers(state: Campaign, seat: Seat) -> Iterator[Offer]:
    fight, own = state.fight or NO_FIGHT, state.run_by(seat)
    busy = (*state.acted, *(duty.soldier for duty in duties.assigned(state)))
    shooters = [each for each in own if each.id not in busy and not fight.post(each.id).sheltered]
    for soldier in shooters:
        yield _target_dial(state, soldier)
    # When the advisor commands, it leaves the players' Soldiers, and any retreat, to the players.
    left_to_players = []
    if state.solo and seat.commands:
        left_to_players = [each for each in state.present if each.seat != BUDDIES.id]
    exposed = [s for s in own if s not in left_to_players and movement.needs_cover(state, s)]
    if exposed:
        meters = max(battlefield(state).run_for_cover(each.id).meters for each in exposed)
        who = listing(each.name for each in exposed)
        detail = f"{who} cannot duck here; {meters} m, with a Heroics check each round"
        yield Offer("cover", "Run for cover", partial(_run_for_cover, exposed), detail, "b")
    if any(soldier.movement for soldier in own):
        form = partial(movement.ask_move, state, seat)
        yield Offer("move", "Move or flank", key="m", form=form, rule="movement")
    detail, form = "duck or trade hits without being asked", partial(_ask_stances, state, seat)
    yield Offer("stance", "Standing orders", None, detail, "o", form)
    if seat.commands and shooters:
        detail = "play one Soldier's shot now, and stop to see its dice"
        yield Offer("one", "One exchange", None, detail, "w", partial(_ask_one_exchange, shooters))
    if (seat.commands or seat.wards) and not left_to_players:
        yield Offer(
            "withdraw", "Break contact", None, "withdraw; the fight is lost", "x", _ask_withdraw
        )


def assign_targets(game: Transition) -> None:
    """Soldiers without a target choose in turn, so that the team spreads its fire."""
    standing = [enemy.id for enemy in game.fight.standing]
    for soldier in game.state.present:
        if game.fight.post(soldier.id).target in standing:
            continue
        target, post = battlefield(game.state).target_of(soldier.id), game.fight.post(soldier.id)
        if target:
            game.put_post(soldier.id, evolve(post, target=target.id))


def _target_dial(state: Campaign, soldier: Soldier) -> Offer:
    fight, ground = state.fight or NO_FIGHT, battlefield(state)
    post, target = fight.post(soldier.id), ground.target_of(soldier.id)
    assert target is not None

    def aim(game: Transition, choice: str) -> None:
        holding = choice == NOBODY
        aimed = evolve(post, holding=holding, target=target.id if holding else choice)
        game.put_post(soldier.id, aimed)

    details = [] if post.holding else [f"{ground.distance(soldier.id, target)} m away"]
    if post.move:
        details.append(f"moving {move_words(fight.planned(post.move))}")
    if post.stance is not Stance.ASK:
        details.append(STANCES[post.stance])
    choices = {enemy.id: enemy.name for enemy in fight.standing} | {NOBODY: "nobody (holds fire)"}
    dial = Dial(choices, NOBODY if post.holding else target.id, aim)
    label = f"{soldier.name} fires at"
    return Offer(f"target-{soldier.id}", label, detail="; ".join(details), dial=dial)


def _run_for_cover(exposed: list[Soldier], game: Transition) -> None:
    for soldier in exposed:
        movement.order_move(game, soldier, battlefield(game.state).run_for_cover(soldier.id))


def _ask_stances(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    fight = state.fight or NO_FIGHT
    stances = {
        each.id: questions.pick(each.id, each.name, STANCES, fight.post(each.id).stance)
        for each in state.run_by(seat)
    }
    questions.note("What each does when the enemy fires first, for the rest of this fight.")

    def order(game: Transition) -> None:
        for id, stance in stances.items():
            game.put_post(id, evolve(fight.post(id), stance=stance))

    return order


def _ask_one_exchange(shooters: list[Soldier], questions: Questions) -> Effect:
    id = questions.pick("who", "Whose exchange", names(shooters))
    questions.note("This is their action for the round. The others act when you roll it.")
    return lambda game: game.push(Exchange(id, pause=True))


def _ask_withdraw(questions: Questions) -> Effect:
    questions.note("The enemy is left in the field. A Med Evac goes on.")
    return _break_contact


def _break_contact(game: Transition) -> None:
    game.fight = evolve(game.fight, enemies=(), reserves=(), broken_off=True)
    game.emit(ContactBroken())
