"""The Commander's edits to a fight and a Med Evac. Each is written in the log.

With no map, an enemy's and a Soldier's place are edited here. `edit_board` does that on a map.
"""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.battlefield.grid import Grid
from ctov_tui.fireteam.casualties import med_evac
from ctov_tui.fireteam.combat.phases import open_fight
from ctov_tui.fireteam.combat.reaction import ReactionPhase, fire_from, most_at_risk
from ctov_tui.fireteam.commander import edit_board
from ctov_tui.fireteam.commander.edit_team import log_changes
from ctov_tui.fireteam.commander.scene_forms import ask_deadline
from ctov_tui.fireteam.events.combat import DeadlineSet
from ctov_tui.fireteam.model.campaign import NOBODY, Campaign, names
from ctov_tui.fireteam.model.catalog import MAX_METERS, MAX_TOUGHNESS
from ctov_tui.fireteam.model.enums import Risk, Tactic
from ctov_tui.fireteam.model.evacuation import Evacuation
from ctov_tui.fireteam.model.fight import NO_FIGHT, Enemy, Fate, Fight, Post
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.records import evolve


def fight_actions(state: Campaign) -> Iterator[Offer]:
    offer = partial(Offer, group="Edit", rule="override")
    if state.fight and state.fight.board:
        yield from edit_board.board_actions(state)
    if state.fight and state.fight.enemies and state.fight.board:
        form = partial(_ask_enemy_on_a_map, Grid(state))
        yield offer("enemy", "Edit an enemy", detail="Damage, tactic, nerve", form=form)
    elif state.fight and state.fight.enemies:
        detail = "Damage, distance, tactic, flank"
        yield offer(
            "enemy",
            "Edit or maneuver an enemy",
            detail=detail,
            form=partial(_ask_enemy, state, state.fight),
        )
    if state.under_fire:
        form = partial(_ask_deadline, state)
        yield offer("deadline", "Set the fight's last round", detail="or lift it", form=form)
    if state.fight and state.fight.reserves:
        yield offer("bring-in", "Reveal hidden enemies", form=partial(_ask_reserve, state.fight))
    if state.fight and state.present and not state.fight.board:
        detail = "cover, distance, flank"
        yield offer(
            "post", "Place a Soldier", detail=detail, form=partial(_ask_post, state, state.fight)
        )
    if state.casualties:
        detail = "countdown, lift-off, crash"
        yield offer(
            "evac",
            "Rule on the Med Evac",
            detail=detail,
            form=partial(_ask_evac, state.evac or Evacuation()),
        )


def _ask_enemy(state: Campaign, fight: Fight, questions: Questions) -> Effect:
    standing_first = sorted(fight.enemies, key=lambda enemy: not enemy.up)
    labels = {each.id: each.name + (" (down)" if not each.up else "") for each in standing_first}
    old = fight.enemy(questions.pick("which", "Which", labels, leads=True))
    flankable = {NOBODY: "nobody", **names(state.present)}
    damage = questions.number(
        "damage", "Damage", old.damage, 0, MAX_TOUGHNESS, hint="At its toughness, it is out."
    )
    new = evolve(
        old,
        damage=damage,
        toughness=questions.number("toughness", "Toughness", old.toughness, 1, MAX_TOUGHNESS),
        position=questions.number(
            "position", "Meters away", old.position, min(0, old.position), MAX_METERS
        ),
        flank_distance=questions.number(
            "flank", "Meters to a flank", old.flank_distance, 1, MAX_METERS
        ),
        flanks=questions.pick("flanks", "Flanks", flankable, old.flanks),
        tactic=questions.pick("tactic", "Tactic", Tactic.labels(), old.tactic),
        name=questions.text("name", "Called", old.name, limit=NAME_LENGTH, required=True),
    )
    flanked = "" if new.flanks == NOBODY else new.flanks
    moved = 0 if old.flanks and not flanked else old.moved
    new = evolve(new, flanks=flanked, moved=moved, damage=min(new.damage, new.toughness))
    whole_group = questions.yes_no("group", "Tactic for the whole group")

    def public(enemy: Enemy) -> dict[str, object]:
        return {
            "Damage": enemy.damage,
            "toughness": enemy.toughness,
            "meters": enemy.position,
            "meters to a flank": enemy.flank_distance,
            "flanks": flankable.get(enemy.flanks, "nobody"),
            "name": enemy.name,
        }

    def edit(game: Transition) -> None:
        game.put_enemy(new)
        for each in fight.enemies:
            if whole_group and each.group == old.group:
                game.put_enemy(evolve(game.fight.enemy(each.id), tactic=new.tactic))
        log_changes(game, old.name, public(old), public(new))
        if whole_group or new.tactic is not old.tactic:
            who = fight.group_label(old.group) if whole_group else new.name
            game.log("TacticSet", f"{who} will {new.tactic}.", Tone.ASIDE, secret=True)

    return edit


def _ask_enemy_on_a_map(grid: Grid, questions: Questions) -> Effect:
    standing_first = sorted(grid.fight.enemies, key=lambda enemy: not enemy.up)
    labels = {
        e.id: edit_board.label_of(grid, e) + ("" if e.up else " (out)") for e in standing_first
    }
    old = grid.fight.enemy(questions.pick("which", "Which", labels, leads=True))
    toughness = questions.number("toughness", "Toughness", old.toughness, 1, MAX_TOUGHNESS)
    hint = "At its toughness, it is out."
    new = evolve(
        old,
        toughness=toughness,
        damage=questions.number("damage", "Damage", old.damage, 0, toughness, hint=hint),
        tactic=questions.pick("tactic", "Tactic", Tactic.labels(), old.tactic),
        fate=edit_board.ask_fate(old, questions),
    )
    figure = grid.board.figures[old.id]
    if new.fate is Fate.SURRENDERED and not figure.seen:
        questions.problem("Only an enemy that the team sees can surrender.")
    if new.takes_a_square and not old.takes_a_square:
        edit_board.insist_on_room(grid, old, questions)

    def public(enemy: Enemy) -> dict[str, object]:
        return {
            "Damage": enemy.damage,
            "toughness": enemy.toughness,
            "nerve": enemy.fate or "holds",
        }

    def edit(game: Transition) -> None:
        game.put_enemy(new)
        if figure.seen:
            log_changes(game, old.name, public(old), public(new))
        if not figure.seen or new.tactic is not old.tactic:
            text = f"{labels[old.id]}: Damage {new.damage} of {new.toughness}, will {new.tactic}."
            game.log("TacticSet", text, Tone.ASIDE, secret=True)
        edit_board.look_again(game, grid)

    return edit


def _ask_deadline(state: Campaign, questions: Questions) -> Effect:
    deadline = ask_deadline(questions, (state.fight or NO_FIGHT).deadline, state.round + 1)

    def edit(game: Transition) -> None:
        game.fight = evolve(game.fight, deadline=deadline)
        if deadline:
            game.emit(DeadlineSet(deadline))
        else:
            game.log("Overridden", "The fight may last any number of rounds.", Tone.ASIDE)

    return edit


def _ask_reserve(fight: Fight, questions: Questions) -> Effect:
    reserves = {each.id: each for each in fight.reserves}
    labels = {id: f"{each.name} x{each.count}" for id, each in reserves.items()}
    group = reserves[questions.pick("which", "Which", labels)]
    choices = {
        "attack": "attack: a Reaction phase",
        "quiet": "are seen first",
        "gone": "never come",
    }
    how = questions.pick("how", "They", choices)

    def bring(game: Transition) -> None:
        if how == "gone":
            reserves = tuple(each for each in fight.reserves if each is not group)
            game.fight = evolve(fight, reserves=reserves)
            game.log("Overridden", f"{group.name} will not come.", Tone.ASIDE, secret=True)
            return
        reaction = ReactionPhase(fire_from(group.name, fight), most_at_risk(game.state))
        open_fight(game, [group], reaction if how == "attack" else None)

    return bring


def _ask_post(state: Campaign, fight: Fight, questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Who", names(state.present), leads=True))
    old = fight.post(soldier.id)
    groups = {
        "": "nobody",
        **{enemy.group: fight.group_label(enemy.group) for enemy in fight.standing},
    }
    new = evolve(
        old,
        cover=questions.yes_no("cover", "In cover", old.cover),
        position=questions.number(
            "position", "Meters forward", old.position, -MAX_METERS, MAX_METERS
        ),
        flanking=questions.pick("flanking", "Flanking", groups, old.flanking),
        sheltered=questions.yes_no(
            "sheltered", "Out of the fight", old.sheltered, hint="Not under threat: no exchange."
        ),
    )
    risk = questions.pick("risk", "Risk of moving, for all", Risk.labels(), fight.risk)

    def public(post: Post, risk: Risk) -> dict[str, object]:
        return {
            "cover": "yes" if post.cover else "no",
            "meters forward": post.position,
            "flanking": fight.group_label(post.flanking) if post.flanking else "nobody",
            "out of the fight": "yes" if post.sheltered else "no",
            "risk": risk.label,
        }

    def place(game: Transition) -> None:
        game.fight = evolve(game.fight, posts={**fight.posts, soldier.id: new}, risk=risk)
        log_changes(game, soldier.name, public(old, fight.risk), public(new, risk))

    return place


def _ask_evac(evac: Evacuation, questions: Questions) -> Effect:
    choices = {
        "eta": "set the countdown",
        "lift": "it lifts off with them",
        "crash": "it is shot down",
    }
    ruling = questions.pick("ruling", "Ruling", choices)
    eta = questions.number("eta", "Rounds out", evac.eta or 0, 0, 99) if ruling == "eta" else 0

    def rule(game: Transition) -> None:
        said = f"the countdown stands at {eta}" if ruling == "eta" else choices[ruling]
        game.log("Overridden", f"The Commander rules on the Med Evac: {said}.", Tone.ASIDE)
        if ruling == "eta":
            game.evac = evolve(game.evac, eta=eta)
        else:
            med_evac.evacuate(game, crashed=ruling == "crash")

    return rule
