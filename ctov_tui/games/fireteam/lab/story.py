"""How the lab's team makes the story's choices."""

import random

from attrs import Factory, frozen

from ctov_tui.fireteam.missions.branches import holds
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import GameEnum
from ctov_tui.fireteam.model.scenes import ChoiceScene
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.offers import Ask


class Choosing(GameEnum):
    SENSIBLE = "sensible"
    """As the mission's author marks them. Where there are no marks, the first."""
    RANDOM = "random"
    """Any that does not give up a required objective outright."""
    FIRST = "first"


@frozen
class StoryPolicy:
    choosing: Choosing = Choosing.SENSIBLE
    forced: dict[str, int] = Factory(dict)
    """By a scene's id, the number of the choice to take whenever it is on offer."""

    def choose(self, state: Campaign, ask: Ask[Transition], rng: random.Random) -> str:
        """The id of the offer to take, at a choice scene."""
        frame, mission = state.frame(SceneInPlay), state.mission
        scene = frame.scene(state) if frame else None
        assert mission and isinstance(scene, ChoiceScene)
        offered = {each.id for each in ask.offers}
        numbered = {f"way-{number}": each for number, each in enumerate(scene.choices, 1)}
        ways = {id: choice for id, choice in numbered.items() if id in offered}
        if (id := f"way-{self.forced.get(scene.id)}") in ways:
            return id
        marked = any(each.sensible or each.sensible_when for each in scene.choices)
        if self.choosing is Choosing.FIRST or (self.choosing is Choosing.SENSIBLE and not marked):
            return next(iter(ways))
        if self.choosing is Choosing.SENSIBLE:
            now = (
                id for id, c in ways.items() if c.sensible_when and holds(state, c.sensible_when)
            )
            if id := next(now, "") or next((id for id, c in ways.items() if c.sensible), ""):
                return id
        required = {each.id for each in mission.objectives if not each.optional}
        trying = [id for id, choice in ways.items() if required.isdisjoint(choice.miss)]
        return rng.choice(trying or list(ways))
