"""Putting a generated mission together: its heading, Hub, scenes and maps."""

from collections.abc import Iterable
from random import Random

from attrs import evolve

from ctov_tui.fireteam.campaign.war_room import REGIONS, Contact
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.games.fireteam.files import read_mission
from ctov_tui.games.fireteam.generator.hub import write_hub
from ctov_tui.games.fireteam.generator.plan import Plan, draw_plan
from ctov_tui.games.fireteam.generator.script import write_scenes
from ctov_tui.games.fireteam.generator.tables import Data, Picker, load_table
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import alike, did_you_mean


def generate(
    kind: MissionType | None,
    region: str,
    seed: int,
    contact: Contact | None = None,
    avoid: Iterable[str] = (),
) -> Mission:
    """The seed picks the type and the region if they are not given. Raises `Refusal`.

    Nothing that touches a topic in `avoid` is chosen while there is something else to choose.
    """
    data, plan = draft(kind, region, seed, contact, avoid)
    mission = _with_maps(read_mission(data), plan, Random(f"maps/{data['name']}/{seed}"))
    return _with_contact(mission, contact) if contact else mission


def draft(
    kind: MissionType | None,
    region: str,
    seed: int,
    contact: Contact | None = None,
    avoid: Iterable[str] = (),
) -> tuple[Data, Plan]:
    """The data of the mission's file, all but its maps, and the plan that it follows."""
    rng = Random(f"mission/{seed}")
    any_kind, any_region = rng.choice(list(MissionType)), rng.choice(REGIONS)
    known = next((each for each in REGIONS if alike(each, region or any_region)), None)
    if known is None:
        raise Refusal(f'There are no tables for "{region}". {did_you_mean(region, REGIONS)}')
    kind = kind or any_kind
    picker = Picker(Random(f"{kind}/{known}/{seed}"), avoid)
    plan = draw_plan(kind, known, contact, picker)
    name = " ".join(picker.pick(load_table("frame")[key]) for key in ("adjectives", "nouns"))
    told = (plan.situation, plan.complication, plan.motive)
    data = {
        "name": f"Operation {name}",
        "type": kind.value,
        "region": known,
        "synopsis": f"{{goal}}. {plan.complication['briefing']}",
        "briefing": " ".join(each["briefing"] for each in told),
        "difficulty": plan.difficulty,
        "clock": "hour",
        "time_limit": plan.time_limit,
        "secrets": plan.twist.get("secrets", {}),
        **write_hub(plan, picker),
        "scenes": write_scenes(plan),
    }
    return picker.fill_in(data, plan.words), plan


def _with_maps(mission: Mission, plan: Plan, rng: Random) -> Mission:
    places = {
        "fight": (f"The {plan.words['site']}", MapKind(plan.ground)),
        "pursuit": (plan.words["road"], MapKind.ROAD),
    }
    maps, scenes = [], list(mission.scenes)
    for index, scene in enumerate(scenes):
        if isinstance(scene, CombatScene):
            name, ground = places[scene.id]
            maps.append(evolve(generate_map(ground, rng.getrandbits(32)), name=name))
            scenes[index] = evolve(scene, map=name)
    return evolve(mission, maps=tuple(maps), scenes=tuple(scenes))


def _with_contact(mission: Mission, contact: Contact) -> Mission:
    """They are described as the players know them."""
    people = (
        evolve(each, text=contact.text, demeanor=contact.demeanor)
        if each.name == contact.name
        else each
        for each in mission.people
    )
    return evolve(mission, people=tuple(people))
