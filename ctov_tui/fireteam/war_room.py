"""The war room: which mission comes next."""

from collections.abc import Sequence
from functools import partial

from ctov_tui.fireteam.evening import take_mission
from ctov_tui.fireteam.hub import ask_mission
from ctov_tui.fireteam.mission import Mission
from ctov_tui.fireteam.play import Ask, Effect, Offer, Play
from ctov_tui.fireteam.state import Campaign
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER


def war_room(state: Campaign, shelf: Sequence[Mission | str]) -> Ask:
    missions = [each for each in shelf if isinstance(each, Mission)]
    played = {record.name for record in state.history}

    def improvised(questions: Questions) -> Effect:
        return partial(_choose, ask_mission(questions, None))

    written = [
        Offer(
            f"mission-{number}",
            mission.name,
            partial(_choose, mission),
            mission.type.label
            + ", guided" * bool(mission.tips)
            + "; played" * (mission.name in played),
        )
        for number, mission in sorted(enumerate(missions), key=lambda each: each[1].name in played)
    ]
    own = Offer("own", "Your own mission", None, "any of the twelve types", "m", improvised)
    back = Offer("back", "Back to the team", Play.pop, key="b")
    lines = [
        f"Last: {last.name}, {'accomplished' if last.success else 'not accomplished'}."
        for last in state.history[-1:]
    ]
    lines += [each for each in shelf if isinstance(each, str)][:3]
    return Ask(
        "war-room", COMMANDER.id, "Which mission is next?", [own, *written, back], lines, "missions"
    )


def _choose(mission: Mission, play: Play) -> None:
    play.pop()
    take_mission(play, mission)
