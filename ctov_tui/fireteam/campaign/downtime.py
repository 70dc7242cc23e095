"""Downtime between missions: pastimes at base, then on to the war room."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.tour.at_base import evening_offers
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import Seat

PASTIMES = {
    "course": "takes a college course",
    "gym": "works out at the gym",
    "call": "calls home",
    "buddies": "hangs out with the Battle Buddies",
    "games": "plays video games",
    "movies": "watches movies",
}


@frozen
class WarRoom(Frame):
    """Choosing the next mission.

    It has no `asks`: the prompt lists mission files, which only the engine knows of, so the engine
    builds it with `war_room.war_room`.
    """

    tag = "war-room"

    def phase(self, state: Campaign) -> str:
        return "War room"


@frozen
class Downtime(Frame):
    tag = "downtime"
    tip: str = ""
    """A guided mission's tip for this prompt. It is copied here because the mission is over."""

    about: str = ""
    """On a tour, the Soldier whom its scene is about."""

    tour_ended: bool = False

    def phase(self, state: Campaign) -> str:
        return "Epilogue" if self.tour_ended else "Downtime"

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        offers = [Offer("done", "On to the next mission", _move_on)] if seat.commands else []
        lines = ["Play out as much or as little of it as you like."]
        title = "Back at base"
        if self.tour_ended and seat.commands:
            title, lines = "The tour is over", ["You can stop here, or play on with this team."]
            offers = [Offer("done", "Play on", _move_on, "any mission that you like")]
        elif self.about and seat.commands:
            offers = list(evening_offers(state, self.about, _move_on))
            lines = ["There is time for one thing before the next mission."]
        if state.run_by(seat):
            form = partial(_ask_pastime, state, seat)
            offers.append(Offer("pastime", "Spend some downtime", key="s", form=form))
        if offers:
            yield Ask(
                "downtime",
                seat.id,
                title,
                offers,
                lines,
                "downtime",
                optional=not seat.commands,
                tip=self.tip,
            )


def _ask_pastime(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Who", names(state.run_by(seat))))
    pastime = PASTIMES[questions.pick("what", "Does what", PASTIMES)]
    words = questions.text("words", "How it goes")
    return lambda game: game.log("DowntimeSpent", f"{soldier.name} {pastime}. {words}".strip())


def _move_on(game: Transition) -> None:
    if game.state.solo:
        # The roster needs no attention: computer-played Buddies have filled any gaps.
        game.become(WarRoom())
    else:
        game.pop()
