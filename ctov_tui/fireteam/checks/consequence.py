"""Accepting Defeat: what a defeat at Cost 3, or a Dire one, brings with it."""

from collections.abc import Iterator
from functools import partial

from attrs import field, frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.missions.reputation import is_village, set_standing
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Standing, VehicleState
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.gear import without
from ctov_tui.fireteam.model.scenes import refers_to
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat

DIRE_STRAIN = 2
"""Morale from each Soldier. For a team of four, that is twice what paying would have taken."""
POSITION_KNOWN = "position-known"
"""The flag that a mission can test after a Dire Defeat gave the team away."""


@frozen
class Consequence(Frame):
    tag = "consequence"
    soldier: str
    dire: bool
    location: str = field(default="", metadata=refers_to("locations"))
    written: str = ""
    """What the scene's author says should follow."""

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        # The advisor takes the first, so that one must always cost the team something.
        offers = list(self._dire(state) if self.dire else self._minor(state))
        if self.written:
            usual = offers[0]
            detail = f"{self.written} Also: {usual.detail}"
            offers.insert(0, Offer("written", "As the mission says", self._as_written, detail))
        offers.append(Offer("own", "In your own words", key="w", form=self._own_words))
        name = state.soldier(self.soldier).name
        title = f"{'Dire Defeat' if self.dire else 'Defeat at Cost 3'} for {name}. What follows?"
        yield Ask("consequence", COMMANDER.id, title, offers, rule="defeat")

    def _minor(self, state: Campaign) -> Iterator[Offer]:
        name = state.soldier(self.soldier).name
        detail = "a penalty of 1 on the next check that they lead"
        yield Offer("shaken", f"{name} is shaken", self._say("", self._shake_the_lead), detail)
        if is_village(state, self.location):
            offend = self._say("The locals take it badly.", lambda game: self._offend(game, -1))
            detail = "reputation falls one step, unless it is Hostile"
            yield Offer("offend", "The locals take it badly", offend, detail)

    def _dire(self, state: Campaign) -> Iterator[Offer]:
        soldier = state.soldier(self.soldier)
        detail = f"every Soldier loses {DIRE_STRAIN} Morale, and has a penalty of 1 on one check"
        yield Offer("team", "The whole team is shaken", self._say("", _shake_the_team), detail)
        if soldier.gear:
            yield Offer(
                "gear", f"{soldier.name} loses equipment", form=partial(self._drop, soldier)
            )
        if not state.under_fire:
            known = self._say("The team's position is given away.", _give_away)
            yield Offer("position", "The team is given away", known, "the enemy knows where it is")
        if is_village(state, self.location):
            steps = -len(Standing)
            turn = self._say("The locals turn on the team.", lambda game: self._offend(game, steps))
            yield Offer("hostile", "The locals turn Hostile", turn)
        if state.vehicle.near and state.vehicle.condition is not VehicleState.BROKEN_DOWN:
            wreck = self._say("The vehicle breaks down.", _break_down)
            yield Offer("vehicle", "The vehicle breaks down", wreck)
        ground = battlefield(state)
        if state.under_fire and ground.has_cover(soldier.id):
            text = f"{soldier.name}'s cover is shot away."
            exposed = self._say(text, lambda game: ground.lose_cover(game, soldier.id))
            yield Offer("exposed", f"{soldier.name} loses cover", exposed, "they cannot duck")

    def _as_written(self, game: Transition) -> None:
        self._say(self.written, _shake_the_team if self.dire else self._shake_the_lead)(game)

    def _shake_the_lead(self, game: Transition) -> None:
        lead = game.soldier(self.soldier)
        game.put_soldier(evolve(lead, shaken=lead.shaken + 1))
        text = f"{lead.name} is shaken, and has a penalty of 1 on the next check that they lead."
        game.log("ConsequenceSuffered", text, Tone.BAD)

    def _offend(self, game: Transition, steps: int) -> None:
        location = game.mission.location(self.location)
        assert location is not None
        set_standing(game, self.location, location.standing.moved(steps))

    def _say(self, text: str, effect: Effect | None = None) -> Effect:
        def follow(game: Transition) -> None:
            game.pop()
            game.log("ConsequenceSuffered", text, Tone.BAD)
            if effect:
                effect(game)

        return follow

    def _own_words(self, questions: Questions) -> Effect:
        return self._say(questions.text("text", "What happens", required=True))

    def _drop(self, soldier: Soldier, questions: Questions) -> Effect:
        pieces = {piece.label: piece for piece in soldier.gear}
        label = questions.pick("item", "What is lost", {label: label for label in pieces})

        def drop(game: Transition) -> None:
            game.put_soldier(evolve(soldier, gear=without(soldier.gear, pieces[label])))

        return self._say(f"{soldier.name} loses their {label}.", drop)


def _shake_the_team(game: Transition) -> None:
    for each in game.state.present:
        morale = max(0, each.morale - DIRE_STRAIN)
        game.put_soldier(evolve(each, morale=morale, shaken=each.shaken + 1))
    text = (
        f"The whole team is shaken. Every Soldier loses {DIRE_STRAIN} Morale, and has a penalty "
        "of 1 on the next check that they lead."
    )
    game.log("ConsequenceSuffered", text, Tone.BAD)


def _break_down(game: Transition) -> None:
    game.vehicle = evolve(game.vehicle, condition=VehicleState.BROKEN_DOWN)


def _give_away(game: Transition) -> None:
    flags = dict.fromkeys((*game.progress.flags, POSITION_KNOWN))
    game.progress = evolve(game.progress, flags=tuple(flags))
