"""Fire Fights: the orders that can be given between rounds."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.battlefield.distance_line import DistanceLine
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.combat import movement, withdrawal
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.events.combat import move_words
from ctov_tui.fireteam.model.campaign import BUDDIES, NOBODY, Campaign, names
from ctov_tui.fireteam.model.fight import NO_FIGHT, Stance
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.tactics import map_round
from ctov_tui.fireteam.transition import Dial, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import listing

STANCES = {Stance.ASK: "ask me", Stance.DUCK: "always duck", Stance.TRADE: "always trade hits"}


def offers(state: Campaign, seat: Seat) -> Iterator[Offer]:
    fight, own = state.fight or NO_FIGHT, state.run_by(seat)
    # When the advisor commands, it leaves the players' Soldiers, and any retreat, to the players.
    left_to_players = []
    if state.solo and seat.commands:
        left_to_players = [each for each in state.present if each.seat != BUDDIES.id]
    directed = [each for each in own if each not in left_to_players]
    busy = (*state.acted, *(duty.soldier for duty in duties.assigned(state)))
    shooters = [each for each in own if each.id not in busy and not fight.post(each.id).sheltered]
    if fight.board:
        yield from map_round.suggestion(state, directed)
        yield from map_round.offers(state, own, shooters)
    for soldier in shooters:
        yield from _target_dial(state, soldier)
    if not fight.board:
        yield from _moves_with_no_map(state, seat, directed)
    detail, form = "duck or trade hits without being asked", partial(_ask_stances, state, seat)
    yield Offer("stance", "When fired on", None, detail, "o", form)
    if seat.commands and shooters:
        detail = "play one Soldier's shot now, and stop to see its dice"
        yield Offer("one", "One exchange", None, detail, "w", partial(_ask_one_exchange, shooters))
    if (seat.commands or seat.wards) and not left_to_players:
        yield from withdrawal.offers(state, seat)


def _moves_with_no_map(state: Campaign, seat: Seat, directed: list[Soldier]) -> Iterator[Offer]:
    if exposed := [each for each in directed if movement.needs_cover(state, each)]:
        meters = max(DistanceLine(state).run_for_cover(each.id).meters for each in exposed)
        who = listing(each.name for each in exposed)
        detail = f"{who} cannot duck here; {meters} m, with a Heroics check each round"
        yield Offer("cover", "Run for cover", partial(_run_for_cover, exposed), detail, "b")
    if any(soldier.movement for soldier in state.run_by(seat)):
        form = partial(movement.ask_move, state, seat)
        yield Offer("move", "Move or flank", key="m", form=form, rule="movement")


def _target_dial(state: Campaign, soldier: Soldier) -> Iterator[Offer]:
    fight, ground = state.fight or NO_FIGHT, battlefield(state)
    post, target = fight.post(soldier.id), ground.target_of(soldier.id)
    if post.covering or (target is None and not post.holding):
        return

    def aim(game: Transition, choice: str) -> None:
        if choice == NOBODY:
            aimed = evolve(post, holding=True)
        else:
            id = choice and fight.known_as(choice).id
            aimed = evolve(post, holding=False, target=id, chosen=id if fight.board else "")
        game.put_post(soldier.id, aimed)

    details = []
    if target and not post.holding:
        details.append(f"{ground.distance(soldier.id, target)} m away")
        if fight.board and ground.flanks(soldier.id, target):
            details.append("from its flank")
    if post.move:
        moving = "moves first" if fight.board else f"moving {move_words(fight.planned(post.move))}"
        details.append(moving)
    if post.stance is not Stance.ASK:
        details.append(STANCES[post.stance])
    choices = {fight.public_id(enemy): enemy.name for enemy in ground.targets(soldier.id)}
    choices = (choices or {"": "whoever appears"}) | {NOBODY: "nobody (holds fire)"}
    dial = Dial(choices, fight.public_id(target) if target and not post.holding else NOBODY, aim)
    label = f"{soldier.name} fires at"
    yield Offer(f"target-{soldier.id}", label, detail="; ".join(details), dial=dial)


def _run_for_cover(exposed: list[Soldier], game: Transition) -> None:
    for soldier in exposed:
        movement.order_move(game, soldier, DistanceLine(game.state).run_for_cover(soldier.id))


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
