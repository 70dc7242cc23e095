"""What can be said of a mission before it is played."""

from collections.abc import Iterator
from statistics import fmean

from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import ChoiceScene, CombatScene

_MINUTES_FOR_A_SCENE, _MINUTES_FOR_A_FIGHT = 1, 10
_WALKS = 6


def minutes(mission: Mission) -> int:
    """A rough playing time, to the nearest five, from a few ways through it that go well."""
    return max(5, 5 * round(fmean(_walk(mission, turn) for turn in range(_WALKS)) / 5))


def _walk(mission: Mission, turn: int) -> int:
    total, scene, seen = 0, next(iter(mission.scenes), None), set[str]()
    for step in range(len(mission.scenes)):
        if scene is None or not scene.ways_out:
            break
        total += _MINUTES_FOR_A_FIGHT if isinstance(scene, CombatScene) else _MINUTES_FOR_A_SCENE
        seen.add(scene.id)
        ways = scene.ways_out if isinstance(scene, ChoiceScene) else scene.ways_out[:1]
        onward = [
            mission.scene(mission.after(scene, way))
            for way in ways
            if not way.miss or len(ways) == 1
        ]
        onward = [each for each in onward if each and each.id not in seen] or onward
        scene = onward[(turn + step * turn // 2) % len(onward)] if onward else None
    return total


def outline(mission: Mission) -> str:
    """As in "hard, 25 min"."""
    facts = [
        "guided" if mission.tips else mission.difficulty,
        mission.scenes and f"{minutes(mission)} min",
    ]
    return ", ".join(str(each) for each in facts if each)


def told_texts(mission: Mission) -> Iterator[str]:
    """Everything in it that the players might be told."""
    yield from (mission.briefing, mission.synopsis)
    for entry in mission.hub:
        yield from (entry.name, entry.text)
    for scene in mission.scenes:
        yield from (scene.title, scene.text, getattr(scene, "consequence", ""))
        for branch in scene.branches.values():
            yield from (branch.text, getattr(branch, "label", ""), getattr(branch, "detail", ""))
