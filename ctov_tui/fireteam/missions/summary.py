"""What can be said of a mission before it is played."""

from collections.abc import Iterator

from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.kernel.words import slug

_MINUTES_FOR_A_SCENE, _MINUTES_FOR_A_FIGHT = 0.75, 10


def minutes(mission: Mission) -> int:
    """A rough playing time, to the nearest five: its longest way through that never goes back."""
    from_here: dict[str, float] = {}
    for scene in reversed(mission.scenes):
        after = (from_here.get(slug(mission.after(scene, way)), 0) for way in scene.ways_out)
        instead = (from_here.get(slug(detour.next), 0) for detour in scene.detours)
        own = _MINUTES_FOR_A_FIGHT if isinstance(scene, CombatScene) else _MINUTES_FOR_A_SCENE
        from_here[slug(scene.id)] = max([own + max(after, default=0), *instead])
    return max(5, 5 * round(max(from_here.values(), default=0) / 5))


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
