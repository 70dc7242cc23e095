"""Reputation: how the people of a village or city feel about the team, called its standing.

On a mission, the Commander is asked before a standing moves (ruling 37). The players know only
the standing that they were briefed with, which may differ from the true one.
"""

from collections.abc import Container, Iterable, Iterator

from attrs import field, frozen

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Size, Standing
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.scenes import Branch, refers_to
from ctov_tui.fireteam.transition import Ask, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat
from ctov_tui.kernel.stored import SIGNED

STANDING_MEANINGS = {
    Standing.HOSTILE: "they attack on sight",
    Standing.UP_IN_ARMS: "they shelter the enemy and lie about it",
    Standing.DISTRUSTING: "they keep what they know to themselves, out of fear",
    Standing.INDIFFERENT: "they neither help nor hinder",
    Standing.ALLIES: "they share what they know, and will fight beside the team",
}


def is_village(state: Campaign, id: str) -> bool:
    location = state.location(id)
    return location is not None and location.size is Size.VILLAGE


def without_rises(branch: Branch, places: Container[str] | None = None) -> Branch:
    """The branch, unable to raise the standing of these places. None is all of them."""
    kept = {
        id: steps
        for id, steps in branch.reputation.items()
        if steps < 0 or (places is not None and id not in places)
    }
    return evolve(branch, reputation=kept)


def note_ration(game: Transition, villages: Iterable[str]) -> None:
    """A ration raises a village's standing only once in a mission."""
    game.progress = evolve(game.progress, fed=tuple(dict.fromkeys((*game.progress.fed, *villages))))


def set_standing(game: Transition, id: str, standing: Standing, *, tell: bool = False) -> None:
    """Set the true standing. With `tell`, the players learn it too."""
    location = game.mission.location(id)
    assert location is not None
    moved = evolve(location, actual=standing, briefed=standing if tell else location.briefed)
    places = tuple(moved if each is location else each for each in game.mission.locations)
    game.mission = evolve(game.mission, locations=places)
    text = f"Reputation in {location.name} is {standing.label}: {STANDING_MEANINGS[standing]}."
    game.log("StandingMoved", text, Tone.ASIDE, secret=not tell or location.hidden)


@frozen
class ReputationChange(Frame):
    """Asks the Commander whether to move a place's standing by `steps`."""

    tag = "reputation"
    location: str = field(metadata=refers_to("locations"))
    steps: int = field(metadata=SIGNED)
    reason: str

    def is_obsolete(self, state: Campaign) -> bool:
        location = state.location(self.location)
        if location is None:
            return True
        # The question is pointless if the standing is at the end of its track, as briefed. But a
        # player who saw it skipped would learn that this is the true standing.
        no_players = all(soldier.seat == COMMANDER.id for soldier in state.team)
        cannot_move = location.standing.moved(self.steps) is location.standing
        return no_players and cannot_move and location.briefed is location.standing

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        location = state.location(self.location)
        assert location is not None
        now = location.standing
        proposed = now.moved(self.steps)

        def move(game: Transition, tell: bool) -> None:
            game.pop()
            if tell or proposed is not now or proposed is not location.briefed:
                set_standing(game, self.location, proposed, tell=tell)

        label = f"Make it {proposed.label}" if proposed is not now else f"It stays {now.label}"
        told = STANDING_MEANINGS[proposed]
        if location.hidden:
            told = "they will see it once the place is revealed"
        offers = [
            Offer("tell", f"{label}, and tell the team", lambda game: move(game, True), told),
            Offer("move", f"{label}, in secret", lambda game: move(game, False)),
        ]
        if proposed is not now:
            offers.append(Offer("leave", f"Leave it {now.label}", Transition.pop, key="x"))
        known = f"It is {now.label}, as the team has been told."
        if location.briefed is not now:
            known = f"The team was told {location.briefed.label}, but it is really {now.label}."
        title = f"Reputation in {location.name}: {self.reason}"
        yield Ask("reputation", COMMANDER.id, title, offers, [known], "reputation")
