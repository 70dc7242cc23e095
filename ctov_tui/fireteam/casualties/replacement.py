"""The Soldier who takes the place of one evacuated or lost (ruling 34)."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.gear import inventory, slots, without
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.soldiers.creation import (
    ask_soldier,
    bench,
    enlist,
    ready_soldier,
    reserve_soldiers,
    rested,
)
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import Seat

MOST_RESERVES_OFFERED = 3


@frozen
class Replacement(Frame):
    tag = "replacement"
    soldier: str

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        gone = state.soldier(self.soldier)
        reserves = reserve_soldiers(state)
        reserves.sort(key=lambda each: each.mos != gone.mos)
        fresh = ready_soldier(state, gone.mos, gone.seat)
        candidates = [*map(rested, reserves[:MOST_RESERVES_OFFERED]), fresh]
        candidates.sort(key=lambda each: each.mos != gone.mos)
        offers = [
            Offer(
                "ready" if each is fresh else f"reserve-{each.id}",
                f"{each.title}, {each.mos.label}",
                partial(self._join, each),
                "new, and ready to play" if each is fresh else "from the reserve",
            )
            for each in candidates
        ]
        offers.append(
            Offer("make", "Make a Soldier", key="m", form=partial(self._make, state, fresh))
        )
        takers = [s for s in state.present if any(slots([g]) <= s.free_slots for g in gone.gear)]
        if takers:
            hand_over = partial(self._hand_over, gone, takers)
            offers.append(
                Offer("gear", "Hand over gear first", None, inventory(gone.gear), "", hand_over)
            )
        yield Ask(
            "replacement", gone.seat, f"Who takes {gone.name}'s place?", offers, rule="replacement"
        )

    def _make(self, state: Campaign, fresh: Soldier, questions: Questions) -> Effect:
        return partial(self._join, ask_soldier(questions, state, fresh, new=True))

    def _hand_over(self, gone: Soldier, takers: list[Soldier], questions: Questions) -> Effect:
        id = questions.pick("to", "To", names(takers))
        taker = next(each for each in takers if each.id == id)
        pieces = {piece.label: piece for piece in gone.gear if slots([piece]) <= taker.free_slots}
        piece = pieces[questions.pick("item", "Item", {label: label for label in pieces})]

        def hand_over(game: Transition) -> None:
            game.put_soldier(evolve(gone, gear=without(gone.gear, piece)))
            game.put_soldier(evolve(taker, gear=(*taker.gear, piece)))
            game.log("GearHandedOver", f"{taker.name} takes {gone.name}'s {piece.label}.")

        return hand_over

    def _join(self, newcomer: Soldier, game: Transition) -> None:
        gone = game.soldier(self.soldier)
        returns = gone.stands_in_for or (gone.id if gone.status is Status.EVACUATED else "")
        game.pop()
        enlist(game, evolve(newcomer, seat=gone.seat, stands_in_for=returns), in_place_of=gone.id)
        if game.state.fight:
            battlefield(game.state).take_place_of(game, newcomer.id, gone.id)
        if gone.status is Status.LOST:
            bench(game, gone.id, Status.LOST)
