"""Equipment and Healing: what Soldiers can do at any time with their gear, Morale and Comradery."""

from collections.abc import Callable, Iterator
from functools import partial

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.campaign.after_action import AfterActionReview
from ctov_tui.fireteam.casualties import aid, recovery
from ctov_tui.fireteam.casualties.damage import heal, use_item, use_medical_kit
from ctov_tui.fireteam.combat.ammunition import reload
from ctov_tui.fireteam.combat.reaction import ReactionPhase
from ctov_tui.fireteam.commander.requests import file_request
from ctov_tui.fireteam.homebrew.picking import pick_one
from ctov_tui.fireteam.missions.reputation import ReputationChange, note_ration
from ctov_tui.fireteam.model.book import IFAK
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Size
from ctov_tui.fireteam.model.gear import Gear, slots, without
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat
from ctov_tui.kernel.words import listing

VEHICLE = "the vehicle"


def item_actions(state: Campaign, seat: Seat) -> Iterator[Offer]:
    offer = partial(Offer, group="Team")
    own = state.run_by(seat)
    hurt = sorted((s for s in state.present if s.damage or s.bleeding), key=lambda s: -s.damage)
    may_aid = not aid.must_wait(state)
    if hurt and may_aid and (medics := [soldier for soldier in own if soldier.medical_kit]):
        kits = _carried(medics, lambda item: item.is_medical)
        label = "Heal with an IFAK" if kits == [IFAK] else "Heal with an item"
        detail = f"{listing(sorted({str(kit.heals) for kit in kits}), 'or')} Damage"
        form = partial(_ask_healing, state, medics, kits, hurt)
        yield offer("heal", label, detail=detail, form=form, rule="healing")
    uses = _ration_uses(state)
    if uses and may_aid and (foods := _carried(own, lambda item: item.food)):
        form = partial(_ask_ration, state, own, foods, uses)
        yield offer("ration", "Eat or give a ration", form=form, rule="healing")
    if spare := [soldier for soldier in own if soldier.has(soldier.refill)]:
        yield offer("reload", "Reload", form=partial(_ask_reload, state, spare), rule="ammunition")
    if sources := _sources(state, seat):
        form = partial(_ask_hand_over, state, seat, sources)
        yield offer("hand-over", "Hand over, stow or fetch gear", form=form, rule="equipment")
    if leaders := [s for s in own if any(recovery.most_to_donate(s, b) for b in state.present)]:
        form = partial(_ask_donation, state, leaders)
        yield offer("donate", "Give Morale", detail="Team Leader", form=form, rule="team-leader")
    needy = [soldier for soldier in own if aid.recoverable(state, soldier)]
    if needy and state.comradery >= recovery.RECOVERY_PRICE:
        label = "Recover Morale or Damage" if seat.commands else "Ask to recover"
        form, detail = (
            partial(_ask_recovery, state, seat, needy),
            f"1 to 6 points, for {recovery.RECOVERY_PRICE} Comradery",
        )
        yield offer("recover", label, detail=detail, form=form, rule="comradery")


def _carried(soldiers: list[Soldier], wanted: Callable[[Item], bool]) -> list[Item]:
    items = (piece.item for soldier in soldiers for piece in soldier.gear if wanted(piece.item))
    return list(dict.fromkeys(items))


def _ask_which(questions: Questions, items: list[Item]) -> Item:
    return pick_one(questions, "item", "With", items, None) if len(items) > 1 else items[0]


def _ask_healing(
    state: Campaign, own: list[Soldier], kits: list[Item], hurt: list[Soldier], questions: Questions
) -> Effect:
    patient = state.soldier(questions.pick("patient", "Patient", names(hurt)))
    kit = _ask_which(questions, kits)
    medics = [each for each in own if each.has(kit)]
    near = [each for each in medics if not battlefield(state).meters_between(each.id, patient.id)]
    best_stocked = max(near or medics, key=lambda s: sum(each.item == kit for each in s.gear))
    owner = questions.pick("owner", f"Whose {kit.name}", names(medics), best_stocked.id)
    _insist_on_reach(state, owner, patient.id, questions)
    left = max(0, patient.damage - kit.heals)
    questions.note(
        f"Damage falls from {patient.damage} to {left}. Injuries and Bleeding Out remain."
    )
    return lambda game: use_medical_kit(game, owner, kit, patient.id)


def _insist_on_reach(state: Campaign, giver: str, taker: str, questions: Questions) -> None:
    """Ruling 28."""
    if meters := battlefield(state).meters_between(giver, taker):
        one, other = state.soldier(giver).name, state.soldier(taker).name
        questions.problem(f"{one} is {meters} m from {other}, and has to be beside them.")


def _ration_uses(state: Campaign) -> dict[str, str]:
    uses = {f"eat-{each.id}": f"{each.name} eats it" for each in state.present if each.damage}
    if village := _village_to_feed(state):
        uses[f"give-{village.id}"] = f"a gift to {village.name}"
    return uses


def _village_to_feed(state: Campaign) -> Location | None:
    """The one that the team is in, out of combat and once in a mission (ruling 37)."""
    here = state.location(state.progress.location)
    if here is None or here.size is not Size.VILLAGE or here.hidden or not state.progress.begun:
        return None
    in_combat = state.fight or state.frame(ReactionPhase)
    away = in_combat or state.frame(AfterActionReview)
    return None if away or here.id in state.progress.fed else here


def _ask_ration(
    state: Campaign,
    own: list[Soldier],
    foods: list[Item],
    uses: dict[str, str],
    questions: Questions,
) -> Effect:
    how, _, whom = questions.pick("use", "Use", uses).partition("-")
    food = _ask_which(questions, foods)
    fed = names(each for each in own if each.has(food))
    owner = state.soldier(questions.pick("owner", "Whose ration", fed))
    if how == "eat":
        _insist_on_reach(state, owner.id, whom, questions)
    questions.note(
        f"Heals {food.heals} Damage." if how == "eat" else "Their standing may rise a step."
    )

    def use(game: Transition) -> None:
        use_item(game, owner.id, food)
        if how == "eat":
            healed, name = heal(game, whom, food.heals), game.soldier(whom).name
            game.log("Healed", f"{name} eats a ration and heals {healed} Damage.", Tone.GOOD)
        else:
            (village,) = game.mission.names([whom])
            game.log("RationGiven", f"{owner.name} gives a ration to the people of {village}.")
            note_ration(game, [whom])
            game.push(ReputationChange(whom, 1, "a gift of food"))

    return use


def _ask_reload(state: Campaign, spare: list[Soldier], questions: Questions) -> Effect:
    emptiest = min(spare, key=lambda each: each.ammo)
    soldier = state.soldier(questions.pick("who", "Who", names(spare), emptiest.id))
    loaded = soldier.ammo + soldier.refill.bullets
    questions.note(f"From {soldier.ammo} to {loaded} bullets. It takes no action.")
    return lambda game: reload(game, soldier.id)


def at_vehicle(state: Campaign, soldier: Soldier) -> bool:
    return state.progress.begun and state.vehicle.near and battlefield(state).at_vehicle(soldier.id)


def _sources(state: Campaign, seat: Seat) -> dict[str, str]:
    own = state.run_by(seat) if state.progress.begun else []
    reachable = state.vehicle.cargo and any(at_vehicle(state, soldier) for soldier in own)
    return names(each for each in own if each.gear) | ({VEHICLE: VEHICLE} if reachable else {})


def _ask_hand_over(
    state: Campaign, seat: Seat, sources: dict[str, str], questions: Questions
) -> Effect:
    source = questions.pick("from", "From", sources, leads=True)
    held = state.vehicle.cargo if source == VEHICLE else state.soldier(source).gear
    pieces = {piece.label: piece for piece in held}
    piece = pieces[questions.pick("item", "Item", {label: label for label in pieces})]
    if source == VEHICLE:
        takers = [each for each in state.run_by(seat) if at_vehicle(state, each)]
    else:
        takers = [each for each in state.present if each.id != source]
    room = {each.id: each.free_slots for each in takers}
    if source != VEHICLE and at_vehicle(state, state.soldier(source)):
        room[VEHICLE] = state.vehicle_capacity - slots(state.vehicle.cargo)
    known = {**names(takers), VEHICLE: VEHICLE}
    labels = {id: f"{known[id]} ({free} free)" for id, free in room.items()} | {
        "": "nobody: drop it"
    }
    roomy = next((id for id, free in room.items() if free >= slots([piece])), next(iter(labels)))
    target = questions.pick("to", "To", labels, roomy)
    if target and VEHICLE not in (source, target):
        _insist_on_reach(state, source, target, questions)
    if target and room[target] < slots([piece]):
        questions.problem(
            f"There is no room for it: it takes {slots([piece])}, with {room[target]} free."
        )

    def stock(game: Transition, holder: str, gear: tuple[Gear, ...]) -> None:
        if holder == VEHICLE:
            game.vehicle = evolve(game.vehicle, cargo=gear)
        else:
            game.put_soldier(evolve(game.soldier(holder), gear=gear))

    def hand_over(game: Transition) -> None:
        stock(game, source, without(held, piece))
        if target:
            had = state.vehicle.cargo if target == VEHICLE else state.soldier(target).gear
            stock(game, target, (*had, piece))
        where = f"to {known[target]}" if target else "left behind"
        game.log("GearHandedOver", f"{piece.label}: from {sources[source]}, {where}.")

    return hand_over


def _ask_donation(state: Campaign, leaders: list[Soldier], questions: Questions) -> Effect:
    leader = state.soldier(questions.pick("from", "From", names(leaders)))
    needy = sorted(
        (s for s in state.present if recovery.most_to_donate(leader, s)), key=lambda s: s.morale
    )
    receiver = state.soldier(questions.pick("to", "To", names(needy)))
    amount = questions.number("amount", "Morale", 2, 1, recovery.most_to_donate(leader, receiver))
    earns = " Earns 1 Comradery." if recovery.donation_earns(state, receiver) else ""
    questions.note(
        f"{leader.name} will have {leader.morale - amount} Morale, "
        f"and {receiver.name} {receiver.morale + amount}.{earns}"
    )
    return lambda game: recovery.donate(game, leader.id, receiver.id, amount)


def _ask_recovery(
    state: Campaign, seat: Seat, needy: list[Soldier], questions: Questions
) -> Effect:
    lowest = min(needy, key=lambda each: each.morale - each.damage)
    soldier = state.soldier(questions.pick("who", "Who", names(needy), lowest.id))
    stat = questions.pick("stat", "Recovers", aid.recoverable(state, soldier))
    if seat.commands:
        return lambda game: recovery.recover_by_comradery(game, soldier.id, stat)
    return file_request(state, questions, soldier, recover=stat)
