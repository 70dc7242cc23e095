"""Mission Details: scenes made from a Hub."""

from attrs import evolve

from ctov_tui.fireteam.missions.outline import only_the_fight, planned_fights, with_scenes
from ctov_tui.fireteam.model.enums import (
    Risk,
    Size,
)
from ctov_tui.fireteam.model.mission import (
    EnemyGroup,
    Hazard,
    Location,
    Objective,
)
from ctov_tui.fireteam.model.scenes import END, Branch, CombatScene, Detour, NarrationScene, When
from tests.fireteam.game import mission

HUB = mission(
    objectives=(Objective(name="Win"), Objective(name="Secret", hidden=True)),
    locations=(
        Location(name="Kel"),
        Location(name="Mast", size=Size.SITE),
        Location(name="Cave", hidden=True),
    ),
    enemies=(EnemyGroup(name="Sentry", arrives=2),),
    hazards=(Hazard(name="Mine", risk=Risk.LOW),),
)


def test_a_hub_becomes_meetings_then_hazards_then_fights_then_checks():
    outlined = with_scenes(HUB)
    meeting, hazard, fight, check, ending = outlined.scenes
    assert (meeting.location, hazard.risk, ending.tag) == ("kel", "low", "narration")
    assert (fight.enemies, fight.defeat.next, outlined.enemies[0].arrives) == (("sentry",), END, 0)
    assert (check.success.meet, check.defeat.miss) == (("win",), ("win",))
    assert next(iter(check.skills)) == "mechanics"
    assert planned_fights(HUB) == [fight]


def test_written_scenes_are_kept():
    scenes = (NarrationScene(id="only"),)
    assert with_scenes(evolve(HUB, scenes=scenes)).scenes == scenes


def test_one_fight_is_cut_loose_from_the_story_and_winning_it_is_the_objective():
    away = Branch(next="other")
    detours = (Detour(when=When(delay=1), next="other"),)
    fight = CombatScene(
        id="a", enemies=("sentry",), next="other", detours=detours, success=away, defeat=away
    )
    cut = only_the_fight(evolve(HUB, scenes=(fight, NarrationScene(id="other"))), fight)
    (goal,) = cut.objectives
    assert (cut.name, goal.name, goal.id) == ("Test: Sentry", "Win the fight", "win-2")
    assert cut.scenes == (
        CombatScene(id="a", enemies=("sentry",), next=END, success=Branch(meet=("win-2",))),
    )
