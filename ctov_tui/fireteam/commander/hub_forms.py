"""The Mission Hub: the form fields for a mission's briefing and for each kind of entry."""

from attrs import fields

from ctov_tui.fireteam.commander.form_fields import ask_in_range, ask_one, ask_several
from ctov_tui.fireteam.homebrew.picking import pick_optional
from ctov_tui.fireteam.missions.reputation import STANDING_MEANINGS
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.catalog import MAX_METERS, MAX_TOUGHNESS, RIFLE, Catalog, Weapon
from ctov_tui.fireteam.model.enums import MissionType, Progress, Risk, Size, Standing, Tactic
from ctov_tui.fireteam.model.mission import (
    LATEST_ARRIVAL,
    MAX_DELAY,
    MAX_GROUP,
    MAX_POINTS,
    MISSION_TYPES,
    Deductions,
    EnemyGroup,
    Hazard,
    HubEntry,
    Location,
    Mission,
    Objective,
    Person,
    Route,
)
from ctov_tui.kernel.forms import LINE_LENGTH, NAME_LENGTH, PROSE_LENGTH, Questions
from ctov_tui.kernel.records import evolve

CLOCK_UNIT_LENGTH = 12
_TACTIC_HINTS = {
    Tactic.HOLD: "They stay where they are.",
    Tactic.ADVANCE: "They close 6 m a round, and flank whoever they reach.",
    Tactic.FLANK: "One at a time works round the side, 6 m a round.",
    Tactic.COVER: "They shift to new cover, which undoes a Soldier's flank, and then hold.",
}
_STANDING_HINTS = {each: f"{each.label}: {meaning}." for each, meaning in STANDING_MEANINGS.items()}


def ask_new_mission(questions: Questions) -> Mission:
    """Ask for a mission with one objective and nothing else on its Hub."""
    mission = _ask_briefing(questions, Mission(name="", type=MissionType.EXTRACTION))
    goal = questions.text("objective", "Objective", hint="More can be added on the Hub.")
    goal = goal or MISSION_TYPES[mission.type].purpose.rstrip(".")
    return evolve(mission, objectives=(Objective(name=goal),))


def ask_mission_changes(questions: Questions, old: Mission) -> Mission:
    """Ask for changes to the mission's own fields, leaving its entries and scenes alone."""
    mission = _ask_briefing(questions, old)
    hint = 'What a point of delay is, such as "hour". Empty keeps the clock from the players.'
    clock = questions.text("clock", "Clock counts", old.clock, limit=CLOCK_UNIT_LENGTH, hint=hint)
    limit = old.time_limit
    if clock:
        hint = "Shown to the players beside the clock. 0 shows no limit."
        limit = questions.number("time_limit", "Too late at", limit, 0, MAX_DELAY, hint=hint)

    def ask_deduction(cause: str, points: int) -> int:
        return questions.number(cause, f"Less, per {cause}", points, 0, MAX_POINTS)

    deductions = Deductions(
        evacuation=ask_deduction("evacuation", old.deductions.evacuation),
        loss=ask_deduction("loss", old.deductions.loss),
        objective=ask_deduction("objective", old.deductions.objective),
        civilian=ask_deduction("civilian", old.deductions.civilian),
        crash=ask_deduction("crash", old.deductions.crash),
        optional=questions.number(
            "optional", "More, per optional one", old.deductions.optional, 0, MAX_POINTS
        ),
    )
    hint = "A line for the war room, which gives nothing away."
    synopsis = questions.text("synopsis", "Synopsis", old.synopsis, limit=PROSE_LENGTH, hint=hint)
    return evolve(
        mission,
        synopsis=synopsis,
        clock=clock,
        time_limit=limit,
        deductions=deductions,
        secrets=_ask_secrets(questions, old.secrets),
    )


def _ask_secrets(
    questions: Questions, old: dict[str, tuple[str, ...]]
) -> dict[str, tuple[str, ...]]:
    example = "hideout: at-mill, at-farm; spy: cook, clerk"
    shown = "; ".join(f"{name}: {', '.join(flags)}" for name, flags in old.items())
    hint = f'One flag of each is set as the team sets out, as in "{example}".'
    typed = questions.text("secrets", "Mysteries", shown, limit=PROSE_LENGTH, hint=hint)
    if typed == shown:
        return old
    secrets = {}
    for part in filter(str.strip, typed.split(";")):
        name, _, listed = part.rpartition(":")
        flags = tuple(filter(None, map(str.strip, listed.split(","))))
        name = name.strip() or next(iter(flags), "")
        if not flags or name in secrets:
            questions.problem(f'Mysteries: give each its own name and flags, as in "{example}".')
        secrets[name] = flags
    return secrets


def _ask_briefing(questions: Questions, old: Mission) -> Mission:
    purposes = {kind: about.purpose for kind, about in MISSION_TYPES.items()}
    kind = questions.pick("type", "Type", MissionType.labels(), old.type, hint=purposes)
    example = f"Operation {MISSION_TYPES[kind].example_name}"
    hint = f"Leave it empty for {example}."
    name = questions.text("name", "Name", old.name, limit=NAME_LENGTH, hint=hint) or example
    hint = "Such as Zovena, Donovia, Ariana or Zaristan."
    region = questions.text("region", "Region", old.region, limit=NAME_LENGTH, hint=hint)
    briefing = questions.text("briefing", "Briefing", old.briefing, limit=PROSE_LENGTH)
    hint = "Only the Commander sees these."
    notes = questions.text("notes", "Secret notes", old.notes, limit=PROSE_LENGTH, hint=hint)
    hint = "Promotion Points for each Soldier."
    reward = questions.number("reward", "Reward", old.reward, 0, MAX_POINTS, hint=hint)
    return evolve(
        old, type=kind, name=name, region=region, briefing=briefing, notes=notes, reward=reward
    )


def ask_entry(questions: Questions, catalog: Catalog, mission: Mission, old: HubEntry) -> HubEntry:
    """Ask for changes to one entry of the Hub."""
    limit = LINE_LENGTH if isinstance(old, Objective) else NAME_LENGTH
    name = questions.text("name", "Name", old.name, limit=limit, required=True)
    entry = ask_enemy_kind(questions, catalog, old) if isinstance(old, EnemyGroup) else old
    entry = _ask_fields_of_its_kind(questions, mission, entry)
    hint = "Players do not see it until it is revealed."
    return evolve(
        entry,
        name=name,
        text=questions.text("text", "What is known", old.text, limit=PROSE_LENGTH),
        notes=questions.text("notes", "Secret notes", old.notes, limit=PROSE_LENGTH),
        hidden=questions.yes_no("hidden", "Hidden", old.hidden, hint=hint),
    )


def _ask_fields_of_its_kind(questions: Questions, mission: Mission, old: HubEntry) -> HubEntry:
    if isinstance(old, Objective):
        progress = questions.pick("progress", "Progress", Progress.labels(), old.progress)
        hint = "Missing it costs nothing."
        optional = questions.yes_no("optional", "Optional", old.optional, hint=hint)
        return evolve(old, progress=progress, optional=optional)
    if isinstance(old, Location):
        return _ask_location(questions, old)
    if isinstance(old, Person):
        return evolve(old, demeanor=questions.text("demeanor", "Demeanor", old.demeanor))
    if isinstance(old, EnemyGroup):
        group = ask_enemy_group(questions, old)
        hint = "The round after which they join a scene's fight; 0 is from the start."
        arrives = questions.number(
            "arrives", "Arrive after round", old.arrives, 0, LATEST_ARRIVAL, hint=hint
        )
        return ask_leader_and_weapon(questions, evolve(group, arrives=arrives))
    if isinstance(old, Hazard):
        spots = mission.labels("routes", "locations")
        return evolve(
            old,
            risk=questions.pick("risk", "Risk", Risk.labels(), old.risk),
            on=ask_one(questions, "on", "On the map at", spots, old.on, "nowhere special"),
        )
    if isinstance(old, Route) and (places := mission.labels("locations")):
        return evolve(
            old,
            start=ask_one(questions, "start", "From", places, old.start, "anywhere"),
            via=ask_several(questions, "via", "Through", places, old.via),
            end=ask_one(questions, "end", "To", places, old.end, "anywhere"),
        )
    return old


def _ask_location(questions: Questions, old: Location) -> Location:
    hint = "A site has no locals, so no standing."
    size = questions.pick("size", "Size", Size.labels(), old.size, hint=hint)
    if size is Size.SITE:
        return evolve(old, size=size, briefed=Standing.INDIFFERENT, actual=None)
    labels = Standing.labels()
    briefed = questions.pick("briefed", "Briefed as", labels, old.briefed, hint=_STANDING_HINTS)
    is_new = not old.id
    default = briefed if is_new else old.standing
    actual = questions.pick("actual", "Truly (secret)", labels, default, hint=_STANDING_HINTS)
    still_as_briefed = old.actual is None and actual is briefed
    return evolve(old, size=size, briefed=briefed, actual=None if still_as_briefed else actual)


def ask_enemy_kind(questions: Questions, catalog: Catalog, old: EnemyGroup) -> EnemyGroup:
    """The group with the numbers of a kind. The book's kinds are only toughnesses, so need none."""
    if catalog.enemies == BOOK.enemies and not old.kind:
        return old
    kind = pick_optional(questions, "kind", "Kind", catalog.enemies, old.kind, "none")
    if kind is None or kind == old.kind:
        return evolve(old, kind=kind)
    return evolve(old, kind=kind, toughness=kind.toughness, tactic=kind.tactic, weapon=kind.weapon)


def ask_leader_and_weapon(questions: Questions, old: EnemyGroup) -> EnemyGroup:
    hint = "The first of them leads. On a map, the others may flee once the leader falls."
    leader = questions.yes_no("leader", "Has the leader", old.leader, hint=hint)
    weapon = ask_enemy_weapon(questions, old.weapon)
    if weapon is None and old.kind and old.kind.weapon:
        weapon = RIFLE  # A file that gave none would mean the weapon of their kind.
    return evolve(old, leader=leader, weapon=weapon)


def ask_enemy_weapon(questions: Questions, old: Weapon | None) -> Weapon | None:
    usual, field = old or RIFLE, fields(Weapon)
    hint = "Meters beyond which they cannot hit. 0 is no limit."
    reach = ask_in_range(questions, "reach", "Weapon's reach", usual.reach, field.reach, hint)
    hint = "They roll this many, and the lowest counts. More dice hit more often."
    dice = ask_in_range(questions, "dice", "Weapon's dice", usual.dice, field.dice, hint)
    hint = "What a hit does. A roll of 1 does one more."
    damage = ask_in_range(questions, "damage", "Weapon's Damage", usual.damage, field.damage, hint)
    weapon = Weapon(reach=reach, dice=dice, damage=damage)
    if weapon == usual:
        return old
    return None if weapon == RIFLE else weapon


def ask_toughness(questions: Questions, old: int) -> int:
    presets = ", ".join(f"{kind.toughness} {kind.id}" for kind in BOOK.enemies)
    hint = f"The Damage that takes one out: {presets}."
    return questions.number("toughness", "Toughness", old, 1, MAX_TOUGHNESS, hint=hint)


def ask_tactic(questions: Questions, old: Tactic) -> Tactic:
    return questions.pick("tactic", "Tactic", Tactic.labels(), old, hint=_TACTIC_HINTS)


def ask_enemy_group(questions: Questions, old: EnemyGroup) -> EnemyGroup:
    """Ask how many enemies a group has, how tough they are, where they are and how they move."""
    count = questions.number("count", "How many", old.count, 1, MAX_GROUP)
    toughness = ask_toughness(questions, old.toughness)
    distance = questions.number("distance", "Meters away", old.distance, 0, MAX_METERS)
    hint = "How far either side must go to flank the other."
    flank = questions.number(
        "flank_distance", "Meters to a flank", old.flank_distance, 1, MAX_METERS, hint=hint
    )
    tactic = ask_tactic(questions, old.tactic)
    return evolve(
        old,
        count=count,
        toughness=toughness,
        distance=distance,
        flank_distance=flank,
        tactic=tactic,
    )
