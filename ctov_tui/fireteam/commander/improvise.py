"""What the Commander can start at any time: narration, a check, a hazard, a fight."""

from functools import partial

from ctov_tui.fireteam.checks.comradery import start_afresh
from ctov_tui.fireteam.checks.pool import NATURAL_SUPPORT, possible_leads
from ctov_tui.fireteam.checks.risk_assessment import RiskAssessment
from ctov_tui.fireteam.combat import enemies
from ctov_tui.fireteam.combat.phases import open_fight
from ctov_tui.fireteam.combat.reaction import (
    ATTACK_HINT,
    REACTIONS,
    ReactionPhase,
    fire_from,
    most_at_risk,
    threat,
)
from ctov_tui.fireteam.combat.rounds import PhaseInRounds
from ctov_tui.fireteam.commander.hub_forms import ask_enemy_group, ask_enemy_kind
from ctov_tui.fireteam.commander.speech import ask_narration
from ctov_tui.fireteam.maps.generators import MapKind, generate_map
from ctov_tui.fireteam.missions.reveal import reveal
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.battle_map import BattleMap
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign, Request, names
from ctov_tui.fireteam.model.catalog import MAX_METERS
from ctov_tui.fireteam.model.enums import Risk, Setting, Size, Skill, Stake
from ctov_tui.fireteam.model.fight import MAX_ENEMIES, Fight
from ctov_tui.fireteam.model.mission import EnemyGroup, Hazard
from ctov_tui.fireteam.model.pool import CheckSetup
from ctov_tui.fireteam.tactics.allies import set_the_scene
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import same_name

MOST_FRAMES = 100
TITLE_LENGTH = 60
_FITTING_MAPS = {
    Size.VILLAGE: MapKind.VILLAGE,
    Size.CITY: MapKind.BUILDING,
    Size.SITE: MapKind.COMPOUND,
}


def scene_offers(state: Campaign) -> list[Offer]:
    offer = partial(Offer, group="Commander")
    offers = [offer("narrate", "Narrate", form=ask_narration, rule="narrative")]
    if state.present and len(state.stack) < MOST_FRAMES:
        check = partial(ask_check, state, None)
        offers.append(offer("check", "Call for a check", form=check, rule="risk-assessment"))
        if state.progress.begun:
            label = "Add enemies" if state.under_fire else "Start a fight"
            offers.append(offer("fight", label, form=partial(_ask_fight, state), rule="combat"))
            hazard = partial(_ask_hazard, state)
            offers.append(offer("hazard", "Spring a hazard", form=hazard, rule="reaction"))
    return offers


def _ask_setting(state: Campaign, questions: Questions) -> Setting:
    usual = state.fight.setting if state.fight and state.under_fire else Setting.OUTDOORS
    hint = "Binoculars work outdoors; a flashlight, in room clearing."
    return questions.pick("setting", "Where", Setting.labels(), usual, hint=hint)


def ask_check(state: Campaign, request: Request | None, questions: Questions) -> Effect:
    skill = questions.pick(
        "skill", "Skill", Skill.labels(), (request and request.skill) or Skill.SECURITY
    )
    risk = questions.pick(
        "risk", "Risk", Risk.labels(), Risk.HIGH, hint="Most checks start at High."
    )
    stakes = {Stake.OUTCOME: "the outcome", Stake.DAMAGE: "Damage"}
    stake = questions.pick(
        "stake", "At stake", stakes if state.progress.begun else {Stake.OUTCOME: "the outcome"}
    )
    leads = {NOBODY: "whoever is best", **names(state.present)}
    lead = questions.pick("lead", "Lead", leads, request.soldier if request else NOBODY)
    title = questions.text(
        "title", "To do what", request.text[:TITLE_LENGTH] if request else "", limit=TITLE_LENGTH
    )
    others = {each: each.label for each in Skill if each is not skill}
    support = questions.many("support", "Buddies may use", others, NATURAL_SUPPORT[skill])
    setting = _ask_setting(state, questions)
    patient = location = NOBODY
    if skill is Skill.FIRST_AID:
        hurt = max(state.present, key=lambda each: (each.bleeding, each.damage))
        default = hurt.id if hurt.bleeding or hurt.damage else NOBODY
        patient = questions.pick(
            "patient", "Patient", {NOBODY: "someone else", **names(state.present)}, default
        )
    places = (
        [each for each in state.mission.locations if each.size is Size.VILLAGE]
        if state.mission
        else []
    )
    if places:
        villages = {NOBODY: "nobody", **{each.id: each.name for each in places}}
        usual = (state.progress.location or places[0].id) if skill is Skill.DIPLOMACY else NOBODY
        location = questions.pick(
            "location", "With the locals of", villages, usual, hint="Their standing may move."
        )
    setup = CheckSetup(
        title=title or skill.label,
        risk=risk,
        stake=stake,
        fits=dict.fromkeys((skill, *support), ""),
        leads=(skill,),
        lead="" if lead == NOBODY else lead,
        setting=setting,
        combat=state.under_fire,
        patient="" if patient == NOBODY else patient,
        location="" if location == NOBODY else location,
    )
    able = possible_leads(state, setup)
    if not any(each.usable_dice(skill) or each.has(each.refill) for each in able):
        questions.problem("An empty weapon cannot lend Marksmanship.")
    in_rounds = state.frame(PhaseInRounds) is not None
    action = in_rounds and questions.yes_no("action", "Takes the lead's action", True)

    def call(game: Transition) -> None:
        still_open = tuple(each for each in game.state.requests if each != request)
        game.state = evolve(game.state, requests=still_open)
        if not (in_rounds or state.frame(SceneInPlay) or state.frame(ReactionPhase)):
            start_afresh(game)
        game.push(RiskAssessment(evolve(setup, takes_action=action), reports=False))

    return call


def _ask_hazard(state: Campaign, questions: Questions) -> Effect:
    known = {each.id: each for each in state.mission.hazards} if state.mission else {}
    hazard = Hazard(name="")
    if known:
        which = questions.pick(
            "which",
            "Hazard",
            {NOBODY: "something new", **{id: each.name for id, each in known.items()}},
            leads=True,
        )
        hazard = known.get(which, hazard)
    title = questions.text("title", "What it is", hazard.name, limit=TITLE_LENGTH) or "Hazard"
    risk = questions.pick("risk", "Risk", Risk.labels(), hazard.risk)
    order = most_at_risk(state)
    threatened = questions.many("who", "Threatens", names(state.present), order)
    skills = questions.many("skills", "Skills that fit", Skill.labels(), REACTIONS)
    setting = _ask_setting(state, questions)
    attack = questions.yes_no("attack", "An attack", True, hint=ATTACK_HINT)
    if not threatened or not skills:
        questions.problem("A hazard needs someone to threaten, and a skill that fits.")
    fits = {skill: REACTIONS.get(skill, "") for skill in skills}
    queue = tuple(id for id in dict.fromkeys((*order, *threatened)) if id in threatened)

    def spring(game: Transition) -> None:
        if hazard.id:
            reveal(game, hazard.id, quietly=True)
        game.log("HazardSprung", f"{title}! {hazard.text}".strip())
        game.push(ReactionPhase(threat(title, risk, fits, setting, attack=attack), queue))

    return spring


def _ask_fight(state: Campaign, questions: Questions) -> Effect:
    known = {each.id: each for each in state.mission.enemies} if state.mission else {}
    force = EnemyGroup(name="", count=max(1, len(state.present)))
    if known:
        which = questions.pick(
            "which",
            "From the Hub",
            {NOBODY: "no: someone new", **{id: each.name for id, each in known.items()}},
            leads=True,
        )
        force = known.get(which, force)
    force = ask_enemy_kind(questions, state.catalog, force)
    # The built-in kinds are adjectives, such as "Green".
    usual = force.kind.name if force.kind and force.kind not in BOOK.enemies else "Enemy"
    hint = f'Leave it empty for "{usual}". Civilians are never a target.'
    name = questions.text("name", "Called", force.name, limit=NAME_LENGTH, hint=hint) or usual
    fight, starting = state.fight or Fight(), not state.under_fire
    # Under another name they are in disguise, and their entry on the Hub stays as it is.
    entry = force.id if same_name(name, force.name) else ""
    force = ask_enemy_group(questions, evolve(force, id=entry, name=name, arrives=0))
    group = enemies.reserve(force, fight.reserves)
    if len(fight.standing) + group.count + sum(each.count for each in fight.reserves) > MAX_ENEMIES:
        questions.problem(f"A fight holds at most {MAX_ENEMIES} enemies at once.")
    arrivals = {"attack": "they attack: a Reaction phase", "quiet": "no Reaction phase"}
    if not starting:
        arrivals["hidden"] = "hidden, for now"
    arrival = questions.pick("arrival", "Arrival", arrivals)
    risk, to_cover, foreseen = fight.risk, fight.to_cover, tuple[str, ...]()
    if arrival == "attack":
        risk = questions.pick("risk", "Risk", Risk.labels(), fight.risk)
    if arrival == "hidden":
        hint = "0 keeps them back until you bring them in, or the others are down."
        arrives = questions.number("after", "Join after round", 0, 0, 99, hint=hint)
        group = evolve(group, arrives=arrives)
    battle_map = _ask_map(state, questions) if state.fight is None else None
    if starting and not battle_map and not fight.board:
        to_cover = questions.number(
            "cover", "Meters to cover", 0, 0, MAX_METERS, hint="0 starts the team in cover."
        )
    setting = _ask_setting(state, questions) if starting else fight.setting
    if arrival == "attack" and state.frame(PhaseInRounds) is None:
        hint = "They get a Fire Fight round before the Reaction phase."
        foreseen = questions.many("foreseen", "Saw it coming", names(state.present), hint=hint)

    def start(game: Transition) -> None:
        if arrival == "hidden":
            game.fight = evolve(game.fight, reserves=(*fight.reserves, group))
            game.log("EnemiesHidden", f"Hidden: {name} x{group.count}.", secret=True)
            return
        posts = {} if starting and not fight.board else fight.posts
        game.fight = evolve(game.fight, risk=risk, to_cover=to_cover, setting=setting, posts=posts)
        locals = set_the_scene(game, battle_map, (), [group]) if battle_map else []
        reaction = ReactionPhase(fire_from(name, game.fight), most_at_risk(game.state))
        attack = reaction if arrival == "attack" else None
        open_fight(game, [group, *locals], attack, foreseen=foreseen)

    return start


def _ask_map(state: Campaign, questions: Questions) -> BattleMap | None:
    drawn = {f"map-{n}": m for n, m in enumerate(state.mission.maps if state.mission else (), 1)}
    place = state.location(state.progress.location)
    fitting = _FITTING_MAPS[place.size] if place else MapKind.ROAD
    choices = {kind.value: f"a new one: {kind.label.lower()}" for kind in (fitting, *MapKind)}
    choices = {NOBODY: "none: play it in the mind", **choices}
    choices |= {id: each.name for id, each in drawn.items()}
    chosen = questions.pick("map", "Map", choices)
    if chosen == NOBODY or chosen in drawn:
        return drawn.get(chosen)
    hint = "The same number always makes the same map."
    seed = questions.number(
        "seed", "Map number", len(state.history) + state.step, 0, 999_999, hint=hint
    )
    return generate_map(MapKind(chosen), seed)
