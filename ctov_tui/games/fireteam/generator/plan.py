"""Drawing the parts of one mission, its names and its shape."""

from attrs import frozen

from ctov_tui.fireteam.campaign.war_room import Contact
from ctov_tui.fireteam.model.enums import MissionType, Standing
from ctov_tui.games.fireteam.generator.mysteries import mystery_part
from ctov_tui.games.fireteam.generator.tables import Data, Picker, load_table
from ctov_tui.kernel.words import alike

_TIME_LIMITS = (2, 3, 3)


@frozen(kw_only=True)
class Plan:
    situation: Data
    motive: Data
    complication: Data
    twist: Data
    trap: Data
    ground: str
    """The kind of battle map at the site."""
    way_in: Data
    briefed: Standing
    actual: Standing
    guards: int
    veterans: int
    time_limit: int
    village_first: bool
    """The village comes before the routes part. Otherwise it is on the road."""
    complication_first: bool
    twist_first: bool
    words: dict[str, str]
    """The word for each placeholder in the tables' text."""

    def gathered(self, key: str) -> list[Data]:
        """What the motive, the complication and the twist list under `key`."""
        parts = (self.motive, self.complication, self.twist)
        return [each for part in parts for each in part.get(key, ())]

    @property
    def difficulty(self) -> str:
        hardness = (
            self.motive.get("hardness", 0)
            + self.complication.get("hardness", 0)
            + ("secrets" in self.twist)
            + (not self.situation.get("quiet"))
            + (self.guards + self.veterans > 7)
            + 2 * (self.time_limit < max(_TIME_LIMITS))
        )
        return "easy" if hardness < 2 else "standard" if hardness < 4 else "hard"


def draw_plan(kind: MissionType, region: str, contact: Contact | None, picker: Picker) -> Plan:
    rng, land = picker.rng, load_table("regions")[region]
    situation = picker.pick(load_table("situations")[kind])
    motive = picker.pick(_unlike(load_table("motives")["motives"], situation))
    complications = load_table("complications")["complications"]
    complication = picker.pick(_unlike(complications, situation, motive))
    twists = [*load_table("twists")["mysteries"], *load_table("twists")["strangers"]]
    twist = picker.pick(_unlike(twists, situation, motive, complication))
    is_mystery = "answers" in twist
    trap = picker.pick(load_table("frame")["traps"])
    time_limit = rng.choice(_TIME_LIMITS)
    words = _draw_words(land, picker) | {"trap": trap["name"]}
    words |= {"limit": str(time_limit), "last_hour": str(time_limit - 1)}
    if contact:
        words |= _contact_words(contact, words)
    ground = situation.get("ground") or picker.fill_in(land["grounds"][words["site"]], words)
    site = next(each for each in load_table("sites")["sites"] if ground in each["grounds"])
    phrases = {"goal": situation["goal"], "sight": situation["sight"], "creep": site["creep"]}
    briefed = Standing(rng.choice(land["standings"]))
    return Plan(
        situation=situation,
        motive=motive,
        complication=complication,
        twist=mystery_part(twist) if is_mystery else twist,
        trap=trap,
        ground=ground,
        way_in=picker.pick(site["ways"]),
        briefed=briefed,
        actual=briefed.moved(rng.choice((-1, 0, 0, 1))),
        guards=rng.randint(4, 6),
        veterans=rng.randint(2, 3),
        time_limit=time_limit,
        village_first=rng.random() < 0.4,
        complication_first=complication.get("early", False) or rng.random() < 0.5,
        # A mystery's reward is a way in to the site, so it comes near the site.
        twist_first=not is_mystery and rng.random() < 0.5,
        words=words | picker.fill_in(phrases, words),
    )


def _unlike(rows: list[Data], *chosen: Data) -> list[Data]:
    """Two parts on one theme would repeat or contradict each other."""
    themes = [each["theme"] for each in chosen if "theme" in each]
    return [each for each in rows if each.get("theme") not in themes]


def _draw_words(land: Data, picker: Picker) -> dict[str, str]:
    names = zip(picker.sample(land["given"], 3), picker.sample(land["family"], 3), strict=True)
    words = dict(zip(("who", "elder", "stranger"), map(" ".join, names), strict=True))
    for word in ("soldier", "veteran", "village", "base", "site", "trade", "road", "opening"):
        words[word] = picker.pick(land[f"{word}s"])
    wild = picker.pick(land["wilds"])
    return words | {
        "buddy": picker.pick(load_table("frame")["buddies"]),
        "foe": land["foe"],
        "drink": land["drink"],
        "known_as": f"the {words['trade']}",
        "road_name": words["road"].lower(),
        "wild": wild["name"],
        "wild_name": wild["name"].lower(),
        "wild_text": wild["text"],
        "danger": wild["danger"],
        "mishap": wild["mishap"],
    }


def _contact_words(contact: Contact, words: dict[str, str]) -> dict[str, str]:
    """They take the elder's part, unless their names would clash with others in the mission."""
    taken = (*words.values(), f"Corporal {words['buddy']}")
    names = {"elder": contact.name, "village": contact.village}
    free = {
        word: name
        for word, name in names.items()
        if name and not any(alike(name, each) for each in taken)
    }
    return free | {"known_as": "whom you have met before"}
