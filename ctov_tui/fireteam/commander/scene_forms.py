"""The questions for each part of a scene: everything that a mission file can say about one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve, fields_dict

from ctov_tui.fireteam.combat.reaction import ATTACK_HINT
from ctov_tui.fireteam.model import scenes as script
from ctov_tui.fireteam.model.enums import (
    Condition,
    GameEnum,
    Injury,
    Item,
    Mos,
    Risk,
    Setting,
    Size,
    Skill,
    Stake,
    Standing,
)
from ctov_tui.fireteam.model.mission import MAX_STEPS, SECTIONS, Mission
from ctov_tui.fireteam.model.scenes import END, Branch, Scene, When
from ctov_tui.kernel.forms import NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.stored import RANGE
from ctov_tui.kernel.words import slug

AnyTerm = TypeVar("AnyTerm", bound=GameEnum)
AnyBranch = TypeVar("AnyBranch", bound=Branch)
Each = TypeVar("Each")

NONE = "-"
MOST_GIVEN = 9


def ask_one(
    questions: Questions,
    id: str,
    label: str,
    names: Mapping[str, str],
    old: str,
    none: str = "none",
) -> str:
    """The id of one of `names`, or "". With no words for `none`, one must be picked."""
    choices = {NONE: none, **names} if none else names
    if not choices:
        questions.problem(f"{label}: the Hub has none to choose from. Add one first.")
        return ""
    picked = questions.pick(id, label, choices, old)
    return "" if picked == NONE else picked


def ask_several(
    questions: Questions, id: str, label: str, names: Mapping[str, str], old: tuple[str, ...]
) -> tuple[str, ...]:
    if not names:
        return ()
    picked = questions.many(id, label, names, old)
    return old if set(picked) == set(old) else _in_order(picked, old)


def _in_order(picked: Sequence[Each], old: Iterable[Each]) -> tuple[Each, ...]:
    """A list of ticks has no order of its own, so what stays keeps the one it had."""
    return tuple(dict.fromkeys((*(each for each in old if each in picked), *picked)))


def _settlements(mission: Mission) -> dict[str, str]:
    return {each.id: each.name for each in mission.locations if each.size is not Size.SITE}


def _term(
    questions: Questions, id: str, label: str, kind: type[AnyTerm], old: AnyTerm | None, none: str
) -> AnyTerm | None:
    choices = {NONE: none} | {str(term): term.label for term in kind}
    picked = questions.pick(id, label, choices, str(old))
    return None if picked == NONE else kind(picked)


def _number(
    questions: Questions, record: Any, key: str, label: str, hint: str = "", prefix: str = ""
) -> int:
    low, high = fields_dict(type(record))[key].metadata[RANGE]
    return questions.number(prefix + key, label, getattr(record, key), low, high, hint=hint)


def ask_next(questions: Questions, mission: Mission, old: str, usual: str) -> str:
    ids = {slug(scene.id): scene.id for scene in mission.scenes} | {END: END}
    picked = ask_one(questions, "next", "Leads to", ids, slug(old), usual)
    return old if picked == slug(old) else ids.get(picked, "")


def ask_when(questions: Questions, mission: Mission, old: When) -> When:
    def flag(id: str, label: str, was: str) -> str:
        hint = "A flag that a branch raises, or position-known."
        return questions.text(id, label, was, limit=NAME_LENGTH, hint=hint)

    when = When(
        flag=flag("if-flag", "  If flag", old.flag),
        unless=flag("if-unless", "  Unless flag", old.unless),
        delay=_number(questions, old, "delay", "  If delay reaches", prefix="if-"),
        mos=_term(questions, "if-mos", "  If the team has", Mos, old.mos, "anyone"),
        item=_term(questions, "if-item", "  If it carries", Item, old.item, "anything"),
        location=ask_one(
            questions, "if-location", "  If the place", _settlements(mission), old.location
        ),
    )
    if when.location:
        standings = questions.many("if-standing", "  stands at", Standing.labels(), old.standing)
        when = evolve(when, standing=_in_order(standings, old.standing))
    if when == When() or (when.location and not when.standing):
        questions.problem("The condition tests nothing yet. Fill in a part of it.")
    return when


def _maybe_when(
    questions: Questions, mission: Mission, label: str, old: When | None
) -> When | None:
    wanted = questions.yes_no("if", label, old is not None)
    return ask_when(questions, mission, old or When()) if wanted else None


def ask_particulars(questions: Questions, mission: Mission, scene: Scene) -> dict[str, Any]:
    """Whatever this kind of scene has beyond words and branches."""
    meeting = isinstance(scene, script.MeetingScene)
    places = _settlements(mission) if meeting else mission.labels("locations")
    none = "" if meeting else "nowhere special"
    asked: dict[str, Any] = {
        "location": ask_one(questions, "location", "Place", places, scene.location, none)
    }
    if isinstance(scene, script.ChoiceScene) and not scene.choices:
        hint = 'Add more afterwards, under "Part".'
        label = questions.text("label", "First choice", "Go on", required=True, hint=hint)
        asked["choices"] = (script.SceneChoice(label=label),)
    if isinstance(scene, script.ObjectiveScene):
        goals = mission.labels("objectives")
        asked["objective"] = ask_one(questions, "goal", "Objective", goals, scene.objective, "")
        asked["when"] = _maybe_when(questions, mission, "Met only if...", scene.when)
    if isinstance(scene, script.CombatScene):
        forces = mission.labels("enemies")
        if not forces:
            questions.problem("Enemies: the Hub has none to choose from. Add one first.")
        usual = scene.enemies or tuple(forces)[:1]
        asked["enemies"] = ask_several(questions, "enemies", "Enemies", forces, usual)
        asked["cover"] = _number(questions, scene, "cover", "Meters to cover", "0 starts in it.")
        asked["foreseen"] = _maybe_when(
            questions, mission, "Team fires first if...", scene.foreseen
        )
    if isinstance(scene, script.CombatScene | script.HazardScene):
        asked["threatens"] = _number(questions, scene, "threatens", "Threatens", "0 is everyone.")
    if isinstance(scene, script.HazardScene):
        asked["first"] = _term(questions, "first", "Most at risk", Mos, scene.first, "as usual")
        asked["attack"] = questions.yes_no("attack", "An attack", scene.attack, hint=ATTACK_HINT)
    if isinstance(scene, script.SceneWithSkills):
        asked |= _ask_trial(questions, scene)
    return asked


def _ask_trial(questions: Questions, scene: script.SceneWithSkills) -> dict[str, Any]:
    asked: dict[str, Any] = {
        "risk": questions.pick("risk", "Risk", Risk.labels(), scene.risk),
        "setting": questions.pick("setting", "Setting", Setting.labels(), scene.setting),
    }
    usual = scene.skills or ([Skill.SECURITY] if type(scene) is script.CheckScene else [])
    picked = questions.many("skills", "Skills that fit", Skill.labels(), usual)
    asked["skills"] = {
        skill: questions.text(
            f"how-{skill}", f"  {skill.label} to", scene.skills.get(skill, ""), hint="How it helps."
        )
        for skill in _in_order(picked, scene.skills)
    }
    if isinstance(scene, script.CheckScene):
        able = {skill: skill.label for skill in picked or [Skill.DIPLOMACY]}
        leads = questions.many("lead", "May lead", able, scene.lead, hint="None ticked allows all.")
        asked["lead"] = _in_order(leads, scene.lead)
        asked["stake"] = questions.pick("stake", "At stake", Stake.labels(), scene.stake)
        hint = "Words offered for a defeat at Cost 3 or 4."
        asked["consequence"] = questions.text(
            "consequence", "Consequence", scene.consequence, limit=PROSE_LENGTH, hint=hint
        )
    return asked


def ask_branch(questions: Questions, mission: Mission, old: AnyBranch) -> AnyBranch:
    asked: dict[str, Any] = {}
    if isinstance(old, script.SceneChoice):
        asked["label"] = questions.text("label", "Label", old.label, required=True)
        asked["detail"] = questions.text("detail", "Detail", old.detail)
        asked["spend"] = _term(questions, "spend", "Uses up", Item, old.spend, "nothing")
        asked["when"] = _maybe_when(questions, mission, "Open only if...", old.when)
    asked["text"] = questions.text("text", "Read out", old.text, limit=PROSE_LENGTH)
    usual = "the check" if isinstance(old, script.Reception) else "where the scene leads"
    asked["next"] = ask_next(questions, mission, old.next, usual)
    if isinstance(old, script.Reception):
        asked["risk"] = (
            None
            if asked["next"]
            else _term(questions, "risk", "Risk", Risk, old.risk, "the scene's")
        )
    return evolve(old, **asked, **_ask_effects(questions, mission, old))


def _ask_effects(questions: Questions, mission: Mission, old: Branch) -> dict[str, Any]:
    goals = mission.labels("objectives")
    labels = mission.labels(*SECTIONS)
    secrets = {
        entry.id: labels[entry.id]
        for entry in mission.hub
        if entry.hidden or entry.revealed or entry.id in old.reveal
    }
    flags = ", ".join(old.set)
    asked: dict[str, Any] = {
        "meet": ask_several(questions, "meet", "Meets", goals, old.meet),
        "miss": ask_several(questions, "miss", "Misses", goals, old.miss),
        "reveal": ask_several(questions, "reveal", "Reveals", secrets, old.reveal),
    }
    typed = questions.text("set", "Raises flags", flags, hint="Any words, with commas between.")
    raised = tuple(filter(None, map(str.strip, typed.split(","))))
    asked["set"] = old.set if typed == flags else raised
    asked["delay"] = _number(questions, old, "delay", "Delay", "Moves the mission's clock.")
    asked["reputation"] = {}
    for id, place in _settlements(mission).items():
        was, most = old.reputation.get(id, 0), MAX_STEPS
        if steps := questions.number(f"steps-{id}", f"Standing in {place}", was, -most, most):
            asked["reputation"][id] = steps
    asked["comradery"] = _number(questions, old, "comradery", "Comradery")
    asked["civilians"] = _number(questions, old, "civilians", "Civilians harmed")
    asked["strain"] = _number(questions, old, "strain", "Morale lost by each")
    give: list[Item] = []
    for item in _in_order(questions.many("give", "Gives", Item.labels(), old.give), old.give):
        had = old.give.count(item)
        give += [item] * questions.number(
            f"give-{item}", f"  {item.label}", had, 1, max(had, MOST_GIVEN)
        )
    asked["give"] = old.give if sorted(give) == sorted(old.give) else tuple(give)
    asked["vehicle"] = _term(questions, "vehicle", "Vehicle", Condition, old.vehicle, "no change")
    reach = {NONE: "no change", "True": "yes", "False": "no"}
    near = questions.pick("near", "Team at the vehicle", reach, str(old.at_vehicle))
    asked["at_vehicle"] = None if near == NONE else near == "True"
    asked["injury"] = _term(questions, "injury", "Injures one", Injury, old.injury, "no")
    return asked
