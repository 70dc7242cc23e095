"""The Mission Hub of a planned mission."""

from ctov_tui.games.fireteam.generator.plan import Plan
from ctov_tui.games.fireteam.generator.tables import Data, Picker, load_table


def write_hub(plan: Plan, picker: Picker) -> Data:
    village = {"name": "{village}", "briefed": plan.briefed.value}
    if plan.actual is not plan.briefed:
        village["actual"] = plan.actual.value
    goal = {"name": "{goal}", "text": load_table("frame")["deadline"]}
    return {
        "objectives": [goal, *plan.gathered("objectives")],
        "locations": [
            {"name": "{base}", "size": "site", "text": "Where the team sets out."},
            village,
            {"name": "The {site}", "size": "site"},
        ],
        "people": _people(plan, picker),
        "enemies": _enemies(plan, picker),
        "routes": _routes(plan),
        "hazards": [
            {"name": "{danger}", "on": "{wild}"},
            {"name": "{trap}", "on": "{road}", "risk": plan.trap["risk"], "hidden": True},
            *plan.gathered("hazards"),
        ],
    }


def _people(plan: Plan, picker: Picker) -> list[Data]:
    people = [
        {"name": "{who}", "text": plan.situation["role"]},
        {"name": "{elder}", "text": "The {trade}, who speaks for {village}."},
        *plan.gathered("people"),
    ]
    demeanors = picker.sample(load_table("ideas")["demeanors"], len(people))
    return [each | {"demeanor": manner} for each, manner in zip(people, demeanors, strict=True)]


def _enemies(plan: Plan, picker: Picker) -> list[Data]:
    guards = {
        "name": "{soldier}",
        "count": plan.guards,
        "toughness": picker.rng.randint(3, 4),
        "leader": True,
        "weapon": {"damage": 5},
    }
    veterans = {
        "name": "{veteran}",
        "count": plan.veterans,
        "toughness": 4,
        "tactic": picker.rng.choice(("flank", "advance", "flank")),
        "arrives": picker.rng.choice((0, 0, 1, 2)),
        "weapon": {"dice": 2, "damage": 6},
    }
    groups: list[Data] = [guards, veterans, *plan.gathered("joining"), *plan.gathered("enemies")]
    return [each | {"hidden": True} for each in groups]


def _routes(plan: Plan) -> list[Data]:
    road: Data = {"name": "{road}", "text": "Easy going, and the enemy knows it."}
    wild: Data = {"name": "{wild}", "text": "Unwatched, and easy to lose."}
    if plan.village_first:
        ends = {"start": "{village}", "end": "The {site}"}
        supply = {"name": "Supply route", "start": "{base}", "end": "{village}"}
        return [supply, road | ends, wild | ends]
    ends = {"start": "{base}", "end": "The {site}"}
    return [road | ends | {"via": ["{village}"]}, wild | ends]
