"""Soldier Creation: the actions that add, edit, retire and bring back the team's Soldiers."""

from functools import partial

from ctov_tui.fireteam.model.campaign import BUDDIES, MAX_TEAM, NOBODY, Campaign, names
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.gear import inventory, issue, plot_objects
from ctov_tui.fireteam.soldiers.creation import (
    ask_kit,
    ask_soldier,
    bench,
    enlist,
    namesake,
    ready_soldier,
    rested,
)
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat


def has_room(state: Campaign) -> bool:
    """Whether another Soldier can join. A stand-in shares the place of the one they replace."""
    return sum(not soldier.stands_in_for for soldier in state.team) < MAX_TEAM


def roster_offers(state: Campaign, seat: Seat) -> list[Offer]:
    """The changes to the roster that `seat` may make."""
    offer = partial(Offer, group="Roster", rule="creation")
    room = has_room(state)
    offers = []
    if room:
        offers.append(offer("make", "Make a Soldier", key="m", form=partial(_ask_new, state, seat)))
        ready = ready_soldier(state, seat=seat.id)
        detail = f"{ready.title}, {ready.mos.label}"
        add = partial(enlist, soldier=ready)
        offers.append(offer("ready", "Add a ready Soldier", add, detail, "r"))
    if state.run_by(seat):
        edit = partial(_ask_edit, state, seat)
        offers.append(offer("edit", "Edit a Soldier", key="o", form=edit))
        if seat.commands or not state.progress.begun:
            retire = partial(_ask_retire, state, seat)
            offers.append(offer("retire", "Retire or replace a Soldier", key="x", form=retire))
    if room and seat.commands and any(each.status is not Status.LOST for each in state.bench):
        recall = partial(_ask_recall, state)
        offers.append(offer("recall", "Bring a Soldier back", key="b", form=recall))
    return offers


def _ask_new(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    soldier = ask_soldier(questions, state, ready_soldier(state, seat=seat.id), new=True)
    own = [each for each in state.present if each.seat == seat.id and state.solo]
    given_up = NOBODY
    if own:
        # Solo play begins with a Soldier whom the player did not choose, so offer to swap that one.
        default = own[0].id if len(own) == 1 and not own[0].introduced else NOBODY
        hint = "They become a Battle Buddy. One Buddy makes room, and joins the reserve."
        choices = {NOBODY: "nobody", **names(own)}
        given_up = questions.pick("instead", "Stop playing", choices, default, hint=hint)

    def join(game: Transition) -> None:
        enlist(game, soldier)
        if given_up != NOBODY:
            game.put_soldier(evolve(game.soldier(given_up), seat=BUDDIES.id))

    return join


def _ask_edit(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    old = state.soldier(questions.pick("who", "Who", names(state.run_by(seat)), leads=True))
    new = ask_soldier(questions, state, old, new=False)
    affects_play = evolve(new, name=old.name, age=old.age, story=old.story) != old
    if not state.progress.begun:
        new = rested(new) if affects_play else new
    elif affects_play and not seat.commands:
        questions.problem(
            "On a mission, only the Commander can change more than name, age and story."
        )
    elif affects_play:
        reissued = new.loadout != old.loadout or new.free_slots < 0
        new = evolve(
            new,
            morale=min(new.morale, new.max_morale),
            gear=issue(new.loadout) + plot_objects(old.gear) if reissued else old.gear,
            ammo=old.ammo if new.refill == old.refill else new.refill.bullets,
        )

    def edit(game: Transition) -> None:
        game.put_soldier(new)
        renamed = f", now {new.name}" if new.name != old.name else ""
        game.log("SoldierEdited", f"{old.name}'s sheet is changed{renamed}.", Tone.ASIDE)

    return edit


def ask_packing(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    """Ask what a Soldier carries and what they put in the vehicle, before the team sets out."""
    old = state.soldier(questions.pick("who", "Who", names(state.run_by(seat)), leads=True))
    new = ask_kit(questions, state, old, old)

    def pack(game: Transition) -> None:
        gear = old.gear if new.loadout == old.loadout else rested(new).gear
        game.put_soldier(evolve(new, gear=gear))
        game.log("SoldierEdited", f"{old.name} carries {inventory(gear)}.", Tone.ASIDE)

    return pack


def _ask_retire(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Who", names(state.run_by(seat))))
    replace = questions.yes_no("replace", "Send a ready replacement", state.progress.begun)
    questions.note("They keep their sheet, and the Commander can bring them back.")
    if state.progress.begun and len(state.present) == 1 and not replace:
        questions.problem("A mission needs at least one Soldier.")

    def retire(game: Transition) -> None:
        game.log("SoldierRetired", f"{soldier.title} leaves the team.")
        if replace:
            fresh = ready_soldier(game.state, soldier.mos, soldier.seat)
            enlist(game, evolve(fresh, stands_in_for=soldier.stands_in_for), in_place_of=soldier.id)
        bench(game, soldier.id, Status.RETIRED)

    return retire


def _ask_recall(state: Campaign, questions: Questions) -> Effect:
    able = [each for each in state.bench if each.status is not Status.LOST]
    labels = {each.id: f"{each.name}, {each.mos.label} ({each.status})" for each in able}
    soldier = state.soldier(questions.pick("who", "Who", labels))
    if namesake(state, soldier):
        questions.problem(f"The team already has a {soldier.name}. Rename that one first.")
    return lambda game: enlist(game, rested(soldier))
