"""The scenes of a planned mission.

They are written in legs. A leg is entered at its first scene, and any of its scenes that has no
`next` leads on to the following leg.
"""

from itertools import pairwise
from typing import Any

from ctov_tui.fireteam.model.enums import Standing
from ctov_tui.games.fireteam.generator.plan import Plan
from ctov_tui.games.fireteam.generator.tables import Data, load_table

Leg = list[Data]

_HOURS_LEFT = {"last-hour": 1, "late": 0}
_HOMEWARD = "homeward"
"""Stands for the first scene of the way home, which depends on the mission's echoes."""


def write_scenes(plan: Plan) -> list[Data]:
    homeward = _way_home(plan)
    legs = [*_journey(plan), _approach(plan), _task(plan), plan.gathered("afterward"), *homeward]
    legs = [leg for leg in legs if leg]
    scenes = [{"next": after[0]["id"]} | each for leg, after in pairwise(legs) for each in leg]
    stand_ins = {
        ("next", _HOMEWARD): homeward[0][0]["id"],
        **{
            (key, name): {"delay": plan.time_limit - left}
            for key in ("when", "sensible_when")
            for name, left in _HOURS_LEFT.items()
        },
    }
    return [_resolved(each, stand_ins) for each in (*scenes, *legs[-1])]


def _resolved(value: Any, stand_ins: dict[tuple[str, str], Any], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _resolved(each, stand_ins, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_resolved(each, stand_ins) for each in value]
    return stand_ins.get((key, value), value)


def _scene(id: str, **more: Any) -> Data:
    scene: Data = load_table("frame")[id]
    return {"id": id} | scene | more


def _way(id: str, **more: Any) -> Data:
    choice: Data = load_table("frame")[id]
    return choice | more


def _with_a_last_hour(scene: Data) -> Leg:
    """The choice, and a copy for the last hour without the ways that would run out the clock."""
    quick = [each for each in scene["choices"] if each.get("delay", 0) <= 0]
    hurried = scene | {"id": f"{scene['id']}-hurried", "choices": quick, "detours": []}
    detours = [*scene["detours"], {"when": "last-hour", "next": hurried["id"]}]
    return [scene | {"detours": detours}, hurried]


def _journey(plan: Plan) -> list[Leg]:
    before: list[Leg] = [[_scene("start")], plan.motive["scenes"]]
    after: list[Leg] = []
    (before if plan.complication_first else after).append(plan.complication["scenes"])
    (before if plan.twist_first else after).append(plan.twist["scenes"])
    if plan.village_first:
        before.append([_scene("village"), _scene("run")])
    return [*before, _routes(plan), *after, [*_with_a_last_hour(_scene("halt")), _scene("dash")]]


def _routes(plan: Plan) -> Leg:
    village: Leg = []
    if plan.village_first:
        road = _way("by-road", next="trap", sensible_when={"flag": "marked"})
    else:
        village = [_scene("village", next="trap"), _scene("run", next="trap")]
        welcoming = plan.briefed in (Standing.INDIFFERENT, Standing.ALLIES)
        detail = "by {village}; may be mined"
        road = _way("by-road", next="village", detail=detail, sensible=welcoming)
    wild = _way("by-wild", sensible=not road.get("sensible"))
    trap = {key: each for key, each in plan.trap.items() if key != "name"}
    marked = [{"when": {"flag": "marked"}, "next": "skirt"}]
    return [
        _scene("fork", choices=[road, wild]),
        *village,
        {"kind": "hazard", "id": "trap", "detours": marked} | trap,
        *map(_scene, ("skirt", "wild", "mishap")),
    ]


def _approach(plan: Plan) -> Leg:
    """Stealth and watching may cost an hour, so in the last hour it is sensible to fight."""
    way, check = ("slip-past", "creep") if plan.situation.get("quiet") else ("watch-first", "watch")
    way_in = plan.way_in | {"next": "fight", "sensible_when": "last-hour"}
    fight = _scene("fight")
    fight["enemies"] = ["{soldier}", "{veteran}", *(e["name"] for e in plan.gathered("joining"))]
    fight["allies"] = [*fight["allies"], *plan.gathered("allies")]
    if plan.situation.get("covert"):
        fight["success"] = fight["success"] | {"text": load_table("frame")["covert_fight"]}
    choices = [_way(way, sensible=True), way_in, _way("open-fire")]
    return [_scene("approach", choices=choices), _scene(check), fight]


def _task(plan: Plan) -> Leg:
    """Three ways to do what the team came for, and what comes of each."""
    task, care, harsh = (plan.situation[key] for key in ("task", "care", "harsh"))
    check = {"skills": task["skills"], "setting": task.get("setting", "outdoors")}
    price = load_table("frame")["prices"][harsh["price"]]
    at_once, other_way = _way("at-once"), price | {"label": harsh["label"], "next": "harsh"}
    # Short of time, a careful team pays the price, unless a civilian would be the one to pay it.
    (at_once if "civilians" in price else other_way)["sensible_when"] = "last-hour"
    choices = [_way("with-care", label=care["label"], sensible=True), at_once, other_way]
    harsh_check = check | {"skills": harsh["skills"] | {"discipline": "go through with it"}}
    return [
        *_with_a_last_hour(_scene("crux", title=task["title"], text=task["text"], choices=choices)),
        _scene("careful", text=care["text"], **check),
        _scene("task", **check),
        _scene("harsh", text=harsh["text"], **harsh_check),
        *map(_scene, ("bought", "wasted")),
        _scene("done", text=task["success"]),
        _scene("undone", text=task["defeat"]),
        _scene("too-late", text=plan.situation["late"]),
    ]


def _way_home(plan: Plan) -> list[Leg]:
    """What the team's choices have left by the road, and then the ending."""
    situation, motive = plan.situation, plan.motive
    endings = [
        _scene("won", text=f"{situation['won']} {motive['won']}"),
        _scene("bitter", text=situation["bitter"]),
        _scene("lost", text=f"{situation['lost']} {motive['lost']}"),
    ]
    legs = [endings]
    for echo in reversed(plan.gathered("echoes")):
        legs.insert(0, [_echo(echo, legs[0][0]["id"])])
    return legs


def _echo(echo: Data, following: str) -> Data:
    scene = dict(echo)
    flags = scene.pop("flags")
    detours = [{"when": {"unless": flag}, "next": following} for flag in flags]
    return {"kind": "narration", "id": f"echo-{flags[0]}", "detours": detours} | scene
