"""How a mission is going: its objectives, its reward and the team's reputation."""

from attrs import frozen

from ctov_tui.fireteam.campaign import after_action
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.enums import Progress, Size, Standing
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.kernel.seats import Seat


@frozen
class ObjectiveView:
    id: str
    name: str
    progress: Progress
    optional: bool
    hidden: bool


@frozen
class Reputation:
    place: str
    briefed: Standing
    actual: Standing | None
    """For the Commander alone, where it differs from what the players have been told."""
    hidden: bool


@frozen
class MissionOverview:
    kind: str
    region: str
    objectives: tuple[ObjectiveView, ...]
    reputations: tuple[Reputation, ...]
    full_reward: int
    deductions: tuple[tuple[str, int], ...]
    """Each cause, and the points that it has taken off."""
    reward: int


def overview(state: Campaign, mission: Mission, seat: Seat) -> MissionOverview:
    secrets = seat.commands
    objectives = (
        ObjectiveView(each.id, each.name, each.progress, each.optional, each.hidden)
        for each in mission.objectives
        if secrets or not each.hidden
    )
    reputations = (
        Reputation(
            each.name,
            each.briefed,
            each.standing if secrets and each.standing is not each.briefed else None,
            each.hidden,
        )
        for each in mission.locations
        if each.size is not Size.SITE and (secrets or not each.hidden)
    )
    return MissionOverview(
        mission.type.label,
        mission.region,
        tuple(objectives),
        tuple(reputations),
        mission.reward,
        tuple(after_action.deductions(mission, state.progress)),
        after_action.reward(mission, state.progress),
    )
