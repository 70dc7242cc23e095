"""Reputation: moves are proposed to the Commander, and the true standing is a secret."""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Size, Standing
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import SIGNED

MEANINGS = {
    Standing.HOSTILE: "they attack on sight",
    Standing.UP_IN_ARMS: "they shelter the enemy and lie about it",
    Standing.DISTRUSTING: "they keep what they know to themselves, out of fear",
    Standing.INDIFFERENT: "they neither help nor hinder",
    Standing.ALLIES: "they share what they know, and will fight beside the team",
}


def is_village(state: Campaign, id: str) -> bool:
    location = state.location(id)
    return location is not None and location.size is Size.VILLAGE


def set_standing(game: Transition, id: str, standing: Standing, *, tell: bool = False) -> None:
    location = game.mission.location(id)
    assert location is not None
    moved = evolve(location, actual=standing, briefed=standing if tell else location.briefed)
    places = tuple(moved if each is location else each for each in game.mission.locations)
    game.mission = evolve(game.mission, locations=places)
    text = f"{location.name} is {standing.label}: {MEANINGS[standing]}."
    game.log("StandingMoved", text, Tone.ASIDE, secret=not tell or location.hidden)


@frozen
class ReputationChange(Frame):
    tag = "reputation"
    location: str = field(metadata=refers_to("locations"))
    steps: int = field(metadata=SIGNED)
    reason: str

    def is_obsolete(self, state: Campaign) -> bool:
        location = state.location(self.location)
        if location is None:
            return True
        # Skipping at the end of the track would tell any player where it stands.
        unwatched = all(soldier.seat == COMMANDER.id for soldier in state.team)
        return (
            unwatched
            and location.briefed is location.standing.moved(self.steps) is location.standing
        )

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        location = state.location(self.location)
        assert location is not None
        now, then = location.standing, location.standing.moved(self.steps)

        def move(game: Transition, tell: bool) -> None:
            game.pop()
            if tell or then is not now or then is not location.briefed:
                set_standing(game, self.location, then, tell=tell)

        label = f"Make it {then.label}" if then is not now else f"It stays {now.label}"
        offers = [
            Offer("tell", f"{label}, and tell the team", lambda game: move(game, True)),
            Offer("move", f"{label}, in secret", lambda game: move(game, False)),
            *(
                [Offer("leave", f"Leave it {now.label}", Transition.pop, key="x")]
                if then is not now
                else []
            ),
        ]
        known = f"It is {now.label}, as the team has been told."
        if location.briefed is not now:
            known = f"Briefed as {location.briefed.label}; truly {now.label}."
        title = f"Reputation in {location.name}: {self.reason}"
        yield Ask("reputation", COMMANDER.id, title, offers, [known], "reputation")
