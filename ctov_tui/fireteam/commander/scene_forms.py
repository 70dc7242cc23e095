"""Mission Details: the form fields for a scene itself, apart from its branches and detours."""

from typing import TypeVar

from attrs import fields, fields_dict

from ctov_tui.fireteam.combat.reaction import ATTACK_HINT
from ctov_tui.fireteam.commander.branch_forms import ask_next, ask_optional_condition, settlements
from ctov_tui.fireteam.commander.form_fields import (
    ask_in_range,
    ask_one,
    ask_several,
    in_old_order,
)
from ctov_tui.fireteam.commander.map_forms import ask_scene_map
from ctov_tui.fireteam.homebrew.picking import pick_optional
from ctov_tui.fireteam.model.catalog import Catalog
from ctov_tui.fireteam.model.enums import Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.scenes import (
    END,
    MOST_ROUNDS,
    Branch,
    CheckScene,
    ChoiceScene,
    CombatScene,
    Deadline,
    HazardScene,
    MeetingScene,
    NarrationScene,
    ObjectiveScene,
    Scene,
    SceneChoice,
    SceneWithSkills,
    Start,
)
from ctov_tui.kernel.forms import NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.squares import parse_square
from ctov_tui.kernel.words import slug, unused

AnyWithSkills = TypeVar("AnyWithSkills", bound=SceneWithSkills)

_KINDS = (
    (NarrationScene(id=""), "Words to read out."),
    (ChoiceScene(id="", choices=()), "The team picks a way."),
    (CheckScene(id=""), "One Risk Assessment."),
    (MeetingScene(id=""), "A check with locals, who receive the team by their standing."),
    (HazardScene(id=""), "Everyone threatened reacts, with Damage at stake."),
    (CombatScene(id="", enemies=()), "A fight with enemies from the Hub."),
    (ObjectiveScene(id="", objective=""), "Settles an objective."),
)
"""A blank scene of each kind, and the form's hint for that kind."""
_BLANK_SCENES = {blank.tag: blank for blank, _ in _KINDS}
_KIND_HINTS = {blank.tag: hint for blank, hint in _KINDS}


def ask_scene(
    questions: Questions, catalog: Catalog, mission: Mission, old: Scene | None
) -> tuple[Mission, Scene]:
    """Ask for changes to `old`, or for a new scene if it is None. The mission may gain a map."""
    scene = _ask_kind(questions, old)
    scene = evolve(
        scene,
        title=questions.text("title", "Title", scene.title, limit=NAME_LENGTH),
        text=questions.text("text", "Read out", scene.text, limit=PROSE_LENGTH),
        location=_ask_location(questions, mission, scene),
    )
    if isinstance(scene, CombatScene):
        mission, chosen = ask_scene_map(questions, mission, scene.map)
        scene = evolve(scene, map=chosen)
    scene = _ask_fields_of_its_kind(questions, catalog, mission, scene)
    taken = [END, *(slug(each.id) for each in mission.scenes if each is not old)]
    scene = evolve(
        scene,
        next=ask_next(questions, mission, scene.next, "the next one down"),
        notes=questions.text("notes", "Secret notes", scene.notes, limit=PROSE_LENGTH),
        tip=questions.text("tip", "Tip", scene.tip, hint="A line of guidance under the prompt."),
        id=_ask_id(questions, scene, taken),
    )
    if isinstance(scene, ObjectiveScene) and not scene.when and scene.defeat != Branch():
        questions.note("With no condition it cannot fail, so its defeat is dropped.")
        scene = evolve(scene, defeat=Branch())
    return mission, scene


def _ask_kind(questions: Questions, old: Scene | None) -> Scene:
    """A scene of the chosen kind, holding every field of `old` that this kind also has."""
    tags = {tag: tag for tag in _BLANK_SCENES}
    tag = questions.pick("kind", "Kind", tags, old.tag if old else None, hint=_KIND_HINTS)
    blank = _BLANK_SCENES[tag]
    if old is None:
        return blank
    shared, lost = {}, []
    for field in fields(type(old)):
        value = getattr(old, field.name)
        if field.name in fields_dict(type(blank)):
            shared[field.name] = value
        elif value and value != field.default:
            lost.append(field.name)
    if lost:
        questions.note(f"A {tag} scene has no place for its {', '.join(lost)}.")
    return evolve(blank, **shared)


def _ask_id(questions: Questions, scene: Scene, taken: list[str]) -> str:
    default = unused(slug(scene.title) or scene.tag, taken)
    hint = f'Leave it empty for "{default}".'
    id = questions.text("id", "Id", scene.id, limit=NAME_LENGTH, hint=hint) or default
    if not slug(id) or slug(id) in taken:
        questions.problem(f'The id "{id}" is taken, or has no letter in it. Choose another.')
    return id


def _ask_location(questions: Questions, mission: Mission, scene: Scene) -> str:
    if isinstance(scene, MeetingScene):
        places, none_label = settlements(mission), ""
    else:
        places, none_label = mission.labels("locations"), "nowhere special"
    return ask_one(questions, "location", "Place", places, scene.location, none_label)


def _ask_fields_of_its_kind(
    questions: Questions, catalog: Catalog, mission: Mission, scene: Scene
) -> Scene:
    if isinstance(scene, ChoiceScene) and not scene.choices:
        hint = 'Add more afterwards, under "Part".'
        label = questions.text("label", "First choice", "Go on", required=True, hint=hint)
        return evolve(scene, choices=(SceneChoice(label=label),))
    if isinstance(scene, ObjectiveScene):
        objectives = mission.labels("objectives")
        return evolve(
            scene,
            objective=ask_one(questions, "goal", "Objective", objectives, scene.objective, ""),
            when=ask_optional_condition(questions, catalog, mission, "Met only if...", scene.when),
        )
    if isinstance(scene, CombatScene):
        return _ask_combat(questions, catalog, mission, scene)
    if isinstance(scene, HazardScene):
        return _ask_hazard(questions, catalog, scene)
    if isinstance(scene, CheckScene):
        return _ask_check(questions, scene)
    return scene


def _ask_combat(
    questions: Questions, catalog: Catalog, mission: Mission, old: CombatScene
) -> CombatScene:
    groups = mission.labels("enemies")
    if not groups:
        questions.problem("Enemies: the Hub has none to choose from. Add one first.")
    default = old.enemies or tuple(groups)[:1]
    field = fields(CombatScene)
    enemies, cover = ask_several(questions, "enemies", "Enemies", groups, default), old.cover
    if not old.map:
        hint = "0 starts in it."
        cover = ask_in_range(questions, "cover", "Meters to cover", cover, field.cover, hint)
    scene = evolve(
        old,
        enemies=enemies,
        cover=cover,
        foreseen=ask_optional_condition(
            questions, catalog, mission, "Team fires first if...", old.foreseen
        ),
        scouted=ask_optional_condition(
            questions, catalog, mission, "Enemy scouted if...", old.scouted, "scouted"
        ),
        start=_ask_start(questions, catalog, mission, old.start) if old.map else None,
        threatens=ask_in_range(
            questions, "threatens", "Threatens", old.threatens, field.threatens, "0 is everyone."
        ),
        deadline=ask_deadline(questions, old.deadline),
    )
    return _ask_risk_and_skills(questions, scene)


def _ask_start(
    questions: Questions, catalog: Catalog, mission: Mission, old: Start | None
) -> Start | None:
    label = "Start elsewhere if..."
    was = old.when if old else None
    when = ask_optional_condition(questions, catalog, mission, label, was, "start")
    if when is None:
        return None
    shown, hint = " ".join(map(str, old.team if old else ())), "Such as 3,4 3,5 4,6 5,6."
    typed = questions.text("start-team", "  On the squares", shown, required=True, hint=hint)
    squares = [parse_square(each) for each in typed.split()]
    if None in squares:
        questions.problem("On the squares: write each as column,row, with spaces between them.")
    text = questions.text("start-text", "  Read out", old.text if old else "", limit=PROSE_LENGTH)
    return Start(when=when, team=tuple(filter(None, squares)), text=text)


def ask_deadline(questions: Questions, old: Deadline | None, least: int = 1) -> Deadline | None:
    hint = "The fight is lost if it is not won by then. 0 is no limit."
    rounds = questions.number(
        "deadline", "Last round", old.rounds if old else 0, 0, MOST_ROUNDS, hint=hint
    )
    if not rounds:
        return None
    if rounds < least:
        questions.problem(f"Last round: it is already round {least}.")
    usual = (old or Deadline(rounds=rounds)).then
    then = questions.text("then", "Or else", usual, limit=PROSE_LENGTH, required=True)
    return Deadline(rounds=rounds, then=then)


def _ask_hazard(questions: Questions, catalog: Catalog, old: HazardScene) -> HazardScene:
    field = fields(HazardScene)
    scene = evolve(
        old,
        threatens=ask_in_range(
            questions, "threatens", "Threatens", old.threatens, field.threatens, "0 is everyone."
        ),
        first=pick_optional(questions, "first", "Most at risk", catalog.mos, old.first, "as usual"),
        attack=questions.yes_no("attack", "An attack", old.attack, hint=ATTACK_HINT),
    )
    return _ask_risk_and_skills(questions, scene)


def _ask_check(questions: Questions, old: CheckScene) -> CheckScene:
    # A check must list a skill. A meeting need not: with none, it uses Diplomacy.
    if not old.skills and not isinstance(old, MeetingScene):
        old = evolve(old, skills={Skill.SECURITY: ""})
    scene = _ask_risk_and_skills(questions, old)
    fitting = [skill for skill in Skill if skill in scene.skills] or [Skill.DIPLOMACY]
    labels = {skill: skill.label for skill in fitting}
    leads = questions.many("lead", "May lead", labels, old.lead, hint="None ticked allows all.")
    hint = "Words offered for a defeat at Cost 3 or 4."
    return evolve(
        scene,
        lead=in_old_order(leads, old.lead),
        stake=questions.pick("stake", "At stake", Stake.labels(), old.stake),
        consequence=questions.text(
            "consequence", "Consequence", old.consequence, limit=PROSE_LENGTH, hint=hint
        ),
    )


def _ask_risk_and_skills(questions: Questions, old: AnyWithSkills) -> AnyWithSkills:
    risk = questions.pick("risk", "Risk", Risk.labels(), old.risk)
    setting = questions.pick("setting", "Setting", Setting.labels(), old.setting)
    picked = questions.many("skills", "Skills that fit", Skill.labels(), old.skills)
    skills = {
        skill: questions.text(
            f"how-{skill}", f"  {skill.label} to", old.skills.get(skill, ""), hint="How it helps."
        )
        for skill in in_old_order(picked, old.skills)
    }
    return evolve(old, risk=risk, setting=setting, skills=skills)
