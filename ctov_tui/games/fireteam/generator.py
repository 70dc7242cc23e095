"""Generates a whole mission from a seed and the tables in `content/generator/`.

The mission is built as the plain data of a mission file, and then read like any other file. In
the tables' text, `{village}` stands for a word chosen once for the mission, and ` | ` separates
alternatives, of which one is picked. Changing the order of the random draws changes the mission
that every seed gives.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import tomli
from attrs import evolve

from ctov_tui import content
from ctov_tui.fireteam.campaign.war_room import REGIONS, Contact
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.model.enums import MissionType, Standing
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import END, CombatScene
from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import alike, did_you_mean

Data = dict[str, Any]

_SCOUTING_TYPES = (MissionType.RECONNAISSANCE, MissionType.SPECIAL_RECONNAISSANCE)


@cache
def load_table(name: str) -> Data:
    path = Path(content.__file__).with_name("generator") / f"{name}.toml"
    return tomli.loads(path.read_text(encoding="utf-8"))


def generate(
    kind: MissionType | None,
    region: str,
    seed: int,
    contact: Contact | None = None,
    avoid: Sequence[str] = (),
) -> Mission:
    """The seed picks the type and the region if they are not given. Raises `Refusal`."""
    rng = Random(f"mission/{seed}")
    any_kind, any_region = rng.choice(list(MissionType)), rng.choice(REGIONS)
    known = next((each for each in REGIONS if alike(each, region or any_region)), None)
    if known is None:
        raise Refusal(f'There are no tables for "{region}". {did_you_mean(region, REGIONS)}')
    kind = kind or any_kind
    builder = _MissionBuilder(kind, known, Random(f"{kind}/{known}/{seed}"))
    if contact:
        builder.bring_back(contact)
    mission = builder.with_maps(read_mission(builder.mission()))
    return _with_contact(mission, contact) if contact else mission


def _with_contact(mission: Mission, contact: Contact) -> Mission:
    """They are described as the players know them."""
    people = (
        evolve(each, text=contact.text, demeanor=contact.demeanor)
        if each.name == contact.name
        else each
        for each in mission.people
    )
    return evolve(mission, people=tuple(people))


class _MissionBuilder:
    """Draws one mission's layout and names when it is created. `mission` then writes it out."""

    def __init__(self, kind: MissionType, region: str, rng: Random) -> None:
        self.kind, self.region, self.rng = kind, region, rng
        self.region_table, self.type_table = (
            load_table("regions")[region],
            load_table("types")[kind],
        )
        self.parts = load_table("parts")
        self.dilemma = rng.choice(self.parts["dilemmas"])
        self.trap = dict(rng.choice(self.parts["traps"]))
        self.village_first = rng.random() < 0.4
        self.dilemma_first = rng.random() < 0.5
        self.shortcut = rng.random() < 0.4
        self.pursued = rng.random() < 0.35
        self.stealthy = rng.random() < (0.9 if kind in _SCOUTING_TYPES else 0.5)
        self.deadline = rng.choice((3, 3, 4))
        self.words = self._choose_words()

    def _choose_words(self) -> dict[str, str]:
        """The word for each placeholder in the tables' text."""
        region_table, rng = self.region_table, self.rng
        names = zip(
            rng.sample(region_table["given"], 3), rng.sample(region_table["family"], 3), strict=True
        )
        wild = rng.choice(region_table["wilds"])
        words = dict(zip(("who", "elder", "stranger"), map(" ".join, names), strict=True))
        for word in ("soldier", "veteran", "village", "base", "site", "trade", "road"):
            words[word] = rng.choice(region_table[f"{word}s"])
        words |= {
            "foe": region_table["foe"],
            "drink": region_table["drink"],
            "trap": self.trap.pop("name"),
        }
        words["known_as"] = f"the {words['trade']}"
        words |= {"wild": wild["name"], "wild_text": wild["text"]}
        words |= {"danger": wild["danger"], "mishap": wild["mishap"]}
        return words | {key: self.type_table[key].format_map(words) for key in ("goal", "sight")}

    def bring_back(self, contact: Contact) -> None:
        """They take the elder's part, unless their names would clash with others in the mission."""
        for word, name in (("elder", contact.name), ("village", contact.village)):
            if name and not any(alike(name, each) for each in self.words.values()):
                self.words[word] = name
        self.words["known_as"] = "whom you have met before"
        self.words |= {
            key: self.type_table[key].format_map(self.words) for key in ("goal", "sight")
        }

    def _fill_in(self, value: Any) -> Any:
        """`value` with an alternative picked and the placeholders replaced in all its text."""
        if isinstance(value, str):
            return self.rng.choice(value.split(" | ")).format_map(self.words)
        if isinstance(value, dict):
            return {key.format_map(self.words): self._fill_in(each) for key, each in value.items()}
        return list(map(self._fill_in, value)) if isinstance(value, list) else value

    def mission(self) -> Data:
        name = " ".join(self.rng.choice(self.parts[key]) for key in ("adjectives", "nouns"))
        draft = {
            "name": f"Operation {name}",
            "type": self.kind.value,
            "region": self.region,
            "briefing": self.type_table["briefing"],
            "clock": "hour",
            "time_limit": self.deadline,
            "notes": f"The team is too late once it has lost {self.deadline} hours (delay).",
            **self._hub(),
            "scenes": [*self._journey_scenes(), *self._target_scenes(), *self._ending_scenes()],
        }
        filled: Data = self._fill_in(draft)
        return filled

    def with_maps(self, mission: Mission) -> Mission:
        """Give each fight a map of its place. These are the last draws, and so alter no other."""
        site = self.words["site"]
        at_the_site = self.type_table.get("ground") or self.region_table["grounds"][site]
        places = {"fight": (f"The {site}", at_the_site), "pursuit": (self.words["road"], "road")}
        maps, scenes = [], list(mission.scenes)
        for index, scene in enumerate(scenes):
            if isinstance(scene, CombatScene):
                name, ground = places[scene.id]
                drawn = generate_map(MapKind(self._fill_in(ground)), self.rng.getrandbits(32))
                maps.append(evolve(drawn, name=name))
                scenes[index] = evolve(scene, map=name)
        return evolve(mission, maps=tuple(maps), scenes=tuple(scenes))

    def _hub(self) -> Data:
        rng = self.rng
        briefed = Standing(rng.choice(self.region_table["standings"]))
        actual = briefed.moved(rng.choice((-1, 0, 0, 1)))
        village = {"name": "{village}", "briefed": briefed.value}
        if actual is not briefed:
            village["actual"] = actual.value
        roles = {
            "{who}": self.type_table["role"],
            "{elder}": "The {trade}, who speaks for {village}.",
            "{stranger}": self.dilemma["role"],
        }
        demeanors = rng.sample(self.parts["demeanors"], len(roles))
        guards = {
            "name": "{soldier}",
            "count": rng.randint(4, 6),
            "toughness": rng.randint(3, 4),
            "leader": True,
            "weapon": {"damage": 5},
        }
        veterans = {
            "name": "{veteran}",
            "count": rng.randint(2, 3),
            "toughness": 4,
            "tactic": rng.choice(("flank", "advance", "flank")),
            "arrives": rng.choice((0, 0, 1, 2)),
            "weapon": {"dice": 2, "damage": 6},
        }
        enemies: list[Data] = [guards, veterans]
        if self.pursued:
            enemies.append({"name": "Pursuer", "count": 2, "tactic": "advance"})
        trap_risk = self.trap.get("risk", "high")
        hazards: list[Data] = [
            {"name": "{danger}", "on": "{wild}"},
            {"name": "{trap}", "on": "{road}", "risk": trap_risk, "hidden": True},
        ]
        if self.shortcut:
            hazards.append({"name": "Checkpoint", "on": "Short cut"})
        return {
            "objectives": [{"name": "{goal}"}, self._dilemma_objective()],
            "locations": [
                {"name": "{base}", "size": "site", "text": "Where the team sets out."},
                village,
                {"name": "The {site}", "size": "site"},
            ],
            "people": [
                {"name": name, "text": role, "demeanor": demeanor, "hidden": name == "{stranger}"}
                for (name, role), demeanor in zip(roles.items(), demeanors, strict=True)
            ],
            "enemies": [each | {"hidden": True} for each in enemies],
            "routes": self._routes(),
            "hazards": hazards,
        }

    def _dilemma_objective(self) -> Data:
        return {"name": self.dilemma["goal"], "optional": True, "hidden": True}

    def _routes(self) -> list[Data]:
        ends = {"start": "{village}" if self.village_first else "{base}", "end": "The {site}"}
        via = [] if self.village_first else ["{village}"]
        routes: list[Data] = []
        if self.village_first:
            routes.append({"name": "Supply route", "start": "{base}", "end": "{village}"})
        routes += [
            {"name": "{road}", "text": "Easy going, and the enemy knows it.", "via": via, **ends},
            {"name": "{wild}", "text": "Unwatched, and easy to lose.", **ends},
        ]
        if self.shortcut:
            routes.append({"name": "Short cut", "text": "Quick, and guarded.", **ends})
        return routes

    def _journey_scenes(self) -> list[Data]:
        """From the base to the target: a choice of routes, a village and a dilemma."""
        parts = self.parts
        arrival = "approach" if self.stealthy else "watch"
        routes_meet = arrival if self.dilemma_first else "dilemma"
        after_village = "fork" if self.village_first else "trap"
        village = [parts[id] | {"next": after_village} for id in ("meeting", "run")]
        road = "trap" if self.village_first else "village"
        through = "easy going; may be watched" if self.village_first else "through {village}"
        road_name, wild_name = self.words["road"].lower(), self.words["wild"].lower()
        ways: list[Data] = [
            {"label": f"Take the {road_name}", "detail": through, "next": road},
            {
                "label": f"Go by the {wild_name}",
                "detail": "unwatched; easy to lose",
                "next": "wild",
            },
        ]
        self.rng.shuffle(ways)
        if self.shortcut:
            ways.append(
                {"label": "Bluff the checkpoint", "detail": "wins an hour, or loses two"}
                | {"when": {"mos": "commo"}, "next": "bluff"}
            )
        clock = f"Lose {self.deadline} hours today, and you will be too late."
        opening = f"{self.rng.choice(self.region_table['openings'])} {clock}"
        warned = [{"when": {"flag": "warned"}, "next": "skirt"}]
        fork = (
            "The ways to the {site} part here. | You spread the map on the hood, and weight it. | "
            "The signpost has been taken down, but the choice is plain enough."
        )
        scenes = [_narration("start", "Out of {base}", opening)]
        if self.dilemma_first:
            scenes.append(self._dilemma())
        if self.village_first:
            scenes += village
        scenes.append(
            {"kind": "choice", "id": "fork", "title": "Which way", "text": fork, "choices": ways}
        )
        if not self.village_first:
            scenes += village
        scenes.append(self.trap | {"detours": warned, "next": routes_meet})
        scenes += [parts[id] | {"next": routes_meet} for id in ("skirt", "wild", "mishap")]
        if self.shortcut:
            scenes.append(parts["bluff"] | {"next": routes_meet})
        if not self.dilemma_first:
            scenes.append(self._dilemma())
        return scenes

    def _dilemma(self) -> Data:
        """A stranger needs help. The team gives up time, gives up gear, or passes by."""
        row = self.dilemma
        stop = {"label": row["stop"], "detail": "costs an hour", "text": row["stopped"]}
        stop |= {"delay": 1, "meet": row["goal"], "reputation": {"{village}": 1}}
        spare = {"label": row["spare"], "detail": "costs gear; half a help"}
        spare |= {"text": row["spared"], "spend": row["item"]}
        leave = {"label": "Press on", "detail": "{village} will hear of it", "text": row["left"]}
        leave |= {"set": "passed-by", "miss": row["goal"], "reputation": {"{village}": -1}}
        reveal = {"reveal": ["{stranger}", row["goal"]]}
        scene = {"kind": "choice", "id": "dilemma", "title": row["title"], "text": row["text"]}
        return scene | {"choices": [choice | reveal for choice in (stop, spare, leave)]}

    def _target_scenes(self) -> list[Data]:
        """At the target: the approach, a fight, and up to two tries at the deciding check."""
        parts, task = self.parts, self.type_table["task"]
        late = {"detours": [{"when": {"delay": self.deadline}, "next": "too-late"}]}
        first, *rest = ("approach", "creep") if self.stealthy else ("watch",)
        ends = {
            "success": {"text": task["success"], "next": "done"},
            "defeat": {"text": task["defeat"]},
        }
        main, *others = task["skills"].items()
        task = task | {"skills": dict((main, self.rng.choice(others)))}
        # The second try is harder, because it allows only the main skill.
        harder = {
            "skills": dict((main,)),
            "setting": task.get("setting", "outdoors"),
        }
        scenes = [
            parts[first] | late,
            *(parts[id] for id in rest),
            parts["fight"]
            | {"enemies": ["{soldier}", "{veteran}"], "cover": self.rng.choice((0, 0, 6))},
            {"kind": "check", "id": "task"} | task | ends | late,
            parts["retry"],
            parts["again"] | harder | late,
            {"kind": "objective", "id": "done", "title": "Done", "objective": "{goal}"},
        ]
        if self.pursued:
            scenes.append(parts["pursuit"])
        return scenes

    def _ending_scenes(self) -> list[Data]:
        won, late, lost = (self.type_table[key] for key in ("won", "late", "lost"))
        passed = [{"when": {"flag": "passed-by"}, "next": "at-a-price"}]
        missed = {"miss": "{goal}", "next": END}
        return [
            _narration("home", "Home", won, next=END, detours=passed, then={"comradery": 1}),
            _narration("at-a-price", "At a price", f"{won} {self.dilemma['echo']}", next=END),
            _narration("too-late", "Too late", late, then=missed),
            _narration("failed", "The way back", lost, next=END),
        ]


def _narration(id: str, title: str, text: str, **more: Any) -> Data:
    return {"kind": "narration", "id": id, "title": title, "text": text, **more}
