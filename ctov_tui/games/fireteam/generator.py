"""Whole missions from a seed, put together from the tables in `content/generator/`."""

from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import tomli

from ctov_tui import content
from ctov_tui.fireteam.campaign.war_room import REGIONS
from ctov_tui.fireteam.model.enums import MissionType, Standing
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import END
from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import alike, did_you_mean

Data = dict[str, Any]


@cache
def tables(name: str) -> Data:
    path = Path(content.__file__).with_name("generator") / f"{name}.toml"
    return tomli.loads(path.read_text(encoding="utf-8"))


def generate(kind: MissionType | None, region: str, seed: int) -> Mission:
    """The seed picks the type and the region if they are not given. Raises `Refusal`."""
    lots = Random(f"mission/{seed}")
    any_kind, any_region = lots.choice(list(MissionType)), lots.choice(REGIONS)
    known = next((each for each in REGIONS if alike(each, region or any_region)), None)
    if known is None:
        raise Refusal(f'There are no tables for "{region}". {did_you_mean(region, REGIONS)}')
    kind = kind or any_kind
    return read_mission(_Draft(kind, known, Random(f"{kind}/{known}/{seed}")).mission())


class _Draft:
    """One mission as plain data, with the casting and the shape that its lots gave it."""

    def __init__(self, kind: MissionType, region: str, lots: Random) -> None:
        self.kind, self.region, self.lots = kind, region, lots
        self.land, self.plot = tables("regions")[region], tables("types")[kind]
        self.parts = tables("parts")
        self.dilemma = lots.choice(self.parts["dilemmas"])
        self.trap = dict(lots.choice(self.parts["traps"]))
        self.village_first, self.dilemma_first, self.shortcut, self.pursued = (
            lots.random() < chance for chance in (0.4, 0.5, 0.4, 0.35)
        )
        self.stealthy = lots.random() < (0.9 if "reconnaissance" in kind else 0.5)
        self.deadline = lots.choice((3, 3, 4))
        self.words = self._cast()

    def _cast(self) -> dict[str, str]:
        land, lots = self.land, self.lots
        names = zip(lots.sample(land["given"], 3), lots.sample(land["family"], 3), strict=True)
        wild = lots.choice(land["wilds"])
        words = dict(zip(("who", "elder", "stranger"), map(" ".join, names), strict=True))
        for word in ("soldier", "veteran", "village", "base", "site", "trade", "road"):
            words[word] = lots.choice(land[f"{word}s"])
        words |= {"foe": land["foe"], "drink": land["drink"], "trap": self.trap.pop("name")}
        words |= {"wild": wild["name"], "wild_text": wild["text"]}
        words |= {"danger": wild["danger"], "mishap": wild["mishap"]}
        return words | {key: self.plot[key].format_map(words) for key in ("goal", "sight")}

    def _filled(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.lots.choice(value.split(" | ")).format_map(self.words)
        if isinstance(value, dict):
            return {key.format_map(self.words): self._filled(each) for key, each in value.items()}
        return list(map(self._filled, value)) if isinstance(value, list) else value

    def mission(self) -> Data:
        name = " ".join(self.lots.choice(self.parts[key]) for key in ("adjectives", "nouns"))
        draft = {
            "name": f"Operation {name}",
            "type": self.kind.value,
            "region": self.region,
            "briefing": self.plot["briefing"],
            "clock": "hour",
            "notes": f"The team is too late once it has lost {self.deadline} hours (delay).",
            **self._hub(),
            "scenes": [*self._journey(), *self._target(), *self._endings()],
        }
        filled: Data = self._filled(draft)
        return filled

    def _hub(self) -> Data:
        lots = self.lots
        briefed = Standing(lots.choice(self.land["standings"]))
        actual = briefed.moved(lots.choice((-1, 0, 0, 1)))
        rumor = {"actual": actual.value} if actual is not briefed else {}
        roles = {
            "{who}": self.plot["role"],
            "{elder}": "The {trade}, who speaks for {village}.",
            "{stranger}": self.dilemma["role"],
        }
        demeanors = lots.sample(self.parts["demeanors"], len(roles))
        guards = {"name": "{soldier}", "count": lots.randint(2, 4), "toughness": lots.randint(1, 2)}
        veterans = {
            "name": "{veteran}",
            "count": lots.randint(1, 2),
            "toughness": 3,
            "tactic": lots.choice(("flank", "advance", "hold")),
            "arrives": lots.choice((0, 0, 1, 2)),
        }
        pursuers = [{"name": "Pursuer", "count": 2, "tactic": "advance"}] if self.pursued else []
        return {
            "objectives": [{"name": "{goal}"}, self._kindness()],
            "locations": [
                {"name": "{base}", "size": "site", "text": "Where the team sets out."},
                {"name": "{village}", "briefed": briefed.value, **rumor},
                {"name": "The {site}", "size": "site"},
            ],
            "people": [
                {"name": name, "text": role, "demeanor": demeanor, "hidden": name == "{stranger}"}
                for (name, role), demeanor in zip(roles.items(), demeanors, strict=True)
            ],
            "enemies": [each | {"hidden": True} for each in (guards, veterans, *pursuers)],
            "routes": self._routes(),
            "hazards": [
                {"name": "{danger}", "on": "{wild}"},
                {"name": "{trap}", "on": "{road}", "risk": self.trap.get("risk", "high")}
                | {"hidden": True},
                *([{"name": "Checkpoint", "on": "Short cut"}] if self.shortcut else []),
            ],
        }

    def _kindness(self) -> Data:
        return {"name": self.dilemma["goal"], "optional": True, "hidden": True}

    def _routes(self) -> list[Data]:
        ends = {"start": "{village}" if self.village_first else "{base}", "end": "The {site}"}
        via = [] if self.village_first else ["{village}"]
        return [
            *(
                [{"name": "Supply route", "start": "{base}", "end": "{village}"}]
                if self.village_first
                else []
            ),
            {"name": "{road}", "text": "Easy going, and the enemy knows it.", "via": via, **ends},
            {"name": "{wild}", "text": "Unwatched, and easy to lose.", **ends},
            *(
                [{"name": "Short cut", "text": "Quick, and guarded.", **ends}]
                if self.shortcut
                else []
            ),
        ]

    def _journey(self) -> list[Data]:
        parts = self.parts
        arrival = "approach" if self.stealthy else "watch"
        joined = arrival if self.dilemma_first else "dilemma"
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
        self.lots.shuffle(ways)
        if self.shortcut:
            ways.append(
                {"label": "Bluff the checkpoint", "detail": "wins an hour, or loses two"}
                | {"when": {"mos": "commo"}, "next": "bluff"}
            )
        clock = f"Lose {self.deadline} hours today, and you will be too late."
        opening = f"{self.lots.choice(self.land['openings'])} {clock}"
        warned = [{"when": {"flag": "warned"}, "next": "skirt"}]
        fork = (
            "The ways to the {site} part here. | You spread the map on the hood, and weight it. | "
            "The signpost has been taken down, but the choice is plain enough."
        )
        return [
            _told("start", "Out of {base}", opening),
            *([self._dilemma()] if self.dilemma_first else []),
            *(village if self.village_first else []),
            {"kind": "choice", "id": "fork", "title": "Which way", "text": fork, "choices": ways},
            *(village if not self.village_first else []),
            self.trap | {"detours": warned, "next": joined},
            *(parts[id] | {"next": joined} for id in ("skirt", "wild", "mishap")),
            *([parts["bluff"] | {"next": joined}] if self.shortcut else []),
            *([self._dilemma()] if not self.dilemma_first else []),
        ]

    def _dilemma(self) -> Data:
        told, met = self.dilemma, {"reveal": ["{stranger}", self.dilemma["goal"]]}
        stop = {"label": told["stop"], "detail": "costs an hour", "text": told["stopped"]}
        stop |= {"delay": 1, "meet": told["goal"], "reputation": {"{village}": 1}}
        spare = {"label": told["spare"], "detail": "costs gear; half a help"}
        spare |= {"text": told["spared"], "spend": told["item"]}
        leave = {"label": "Press on", "detail": "{village} will hear of it", "text": told["left"]}
        leave |= {"set": "passed-by", "miss": told["goal"], "reputation": {"{village}": -1}}
        scene = {"kind": "choice", "id": "dilemma", "title": told["title"], "text": told["text"]}
        return scene | {"choices": [way | met for way in (stop, spare, leave)]}

    def _target(self) -> list[Data]:
        parts, task = self.parts, self.plot["task"]
        late = {"detours": [{"when": {"delay": self.deadline}, "next": "too-late"}]}
        first, *rest = ("approach", "creep") if self.stealthy else ("watch",)
        ends = {
            "success": {"text": task["success"], "next": "done"},
            "defeat": {"text": task["defeat"]},
        }
        main, *others = task["skills"].items()
        task = task | {"skills": dict((main, self.lots.choice(others)))}
        # The second try has one skill fewer: whatever was easy has been tried.
        harder = {
            "skills": dict((main,)),
            "setting": task.get("setting", "outdoors"),
        }
        return [
            parts[first] | late,
            *(parts[id] for id in rest),
            parts["fight"]
            | {"enemies": ["{soldier}", "{veteran}"], "cover": self.lots.choice((0, 0, 6))},
            {"kind": "check", "id": "task"} | task | ends | late,
            parts["retry"],
            parts["again"] | harder | late,
            {"kind": "objective", "id": "done", "title": "Done", "objective": "{goal}"},
            *([parts["pursuit"]] if self.pursued else []),
        ]

    def _endings(self) -> list[Data]:
        plot = self.plot
        passed = [{"when": {"flag": "passed-by"}, "next": "at-a-price"}]
        missed = {"miss": "{goal}", "next": END}
        return [
            _told("home", "Home", plot["won"], next=END, detours=passed, then={"comradery": 1}),
            _told("at-a-price", "At a price", f"{plot['won']} {self.dilemma['echo']}", next=END),
            _told("too-late", "Too late", plot["late"], then=missed),
            _told("failed", "The way back", plot["lost"], next=END),
        ]


def _told(id: str, title: str, text: str, **more: Any) -> Data:
    return {"kind": "narration", "id": id, "title": title, "text": text, **more}
