"""Reputation: moves are proposed to the Commander, and the true standing is a secret."""

from collections.abc import Iterator

from attrs import evolve, field, frozen

from ctov_tui.fireteam.play import Ask, Offer, Play
from ctov_tui.fireteam.state import Campaign, Frame
from ctov_tui.fireteam.terms import Size, Standing
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.limits import SIGNED
from ctov_tui.kernel.seats import COMMANDER, Seat

MEANINGS = {
    Standing.HOSTILE: "they attack on sight",
    Standing.UP_IN_ARMS: "they shelter the enemy and lie about it",
    Standing.DISTRUSTING: "they keep what they know to themselves, out of fear",
    Standing.INDIFFERENT: "they neither help nor hinder",
    Standing.ALLIES: "they share what they know, and will fight beside the team",
}


def is_village(state: Campaign, name: str) -> bool:
    location = state.mission.location(name) if state.mission else None
    return location is not None and location.size is Size.VILLAGE


def set_standing(play: Play, name: str, standing: Standing, *, tell: bool = False) -> None:
    location = play.mission.location(name)
    assert location is not None
    moved = evolve(location, actual=standing, briefed=standing if tell else location.briefed)
    places = tuple(moved if each is location else each for each in play.mission.locations)
    play.update_mission(locations=places)
    text = f"{location.name} is {standing.label}: {MEANINGS[standing]}."
    play.log("StandingMoved", text, Tone.ASIDE, secret=not tell or location.hidden)


@frozen
class Proposal(Frame):
    tag = "reputation"
    location: str
    steps: int = field(metadata=SIGNED)
    reason: str

    def moot(self, state: Campaign) -> bool:
        # Asked even at the end of the track: skipping would tell players where it stands.
        return not (state.mission and state.mission.location(self.location))

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        location = state.mission.location(self.location) if state.mission else None
        assert location is not None
        now, then = location.standing, location.standing.moved(self.steps)

        def move(play: Play, tell: bool) -> None:
            play.pop()
            set_standing(play, self.location, then, tell=tell)

        yield Ask(
            "reputation",
            COMMANDER.id,
            f"Reputation in {location.name}: {self.reason}",
            [
                Offer("tell", f"Make it {then.label}", lambda p: move(p, True), "tell the team"),
                Offer("move", f"Make it {then.label}", lambda p: move(p, False), "in secret"),
                Offer("leave", f"Leave it {now.label}", Play.pop),
            ],
            [f"Briefed as {location.briefed.label}; truly {now.label}."],
            "reputation",
        )
