"""Everything that a seat may do without being asked."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from ctov_tui.fireteam.battlefield.grid import on_a_map
from ctov_tui.fireteam.checks.secret_check import ask_secret_check
from ctov_tui.fireteam.checks.standing_orders import orders_offer
from ctov_tui.fireteam.combat.fire_fight import FireFight
from ctov_tui.fireteam.combat.rounds import PhaseInRounds
from ctov_tui.fireteam.commander import improvise
from ctov_tui.fireteam.commander.edit_fight import fight_actions
from ctov_tui.fireteam.commander.edit_team import edit_actions
from ctov_tui.fireteam.commander.preparation import mission_edits
from ctov_tui.fireteam.commander.requests import ask_for_check
from ctov_tui.fireteam.commander.speech import ask_speech
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.journal.writing import journal_actions
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.phases import NarrativePlay, ask_boundary, ask_return
from ctov_tui.fireteam.soldiers.conditions import end_scene
from ctov_tui.fireteam.soldiers.items import item_actions
from ctov_tui.fireteam.soldiers.roster import has_room, roster_offers
from ctov_tui.fireteam.soldiers.split_team import split_actions
from ctov_tui.fireteam.soldiers.transfer import ask_veteran
from ctov_tui.fireteam.tactics.map_round import ask_suggestion
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Role, Seat


def actions(
    state: Campaign, seat: Seat, players: Mapping[str, str], memory: Callable[[], Memory]
) -> Iterator[Offer]:
    """`players` names the seats that a Soldier can be handed to."""
    if seat.role is not Role.SPECTATOR:
        if seat.commands:
            yield from _commanding(state, players)
        elif state.run_by(seat) and not state.solo:
            check = partial(ask_for_check, state, seat)
            yield Offer(
                "check", "Ask for a check", form=check, rule="risk-assessment", group="Team"
            )
        yield from item_actions(state, seat)
        if on_a_map(state) and isinstance(state.stack[-1], FireFight) and state.run_by(seat):
            label, form = "Suggest orders afresh", partial(ask_suggestion, state.run_by(seat))
            yield Offer("suggest", label, form=form, rule="battle-map", group="Team")
        if seat.commands or any(seat.speaks_for(each.seat) for each in state.on_the_mission):
            speech = partial(ask_speech, state, seat, memory)
            yield Offer("speak", "Speak in character", form=speech, rule="narrative", group="Table")
        if seat.commands:
            yield from fight_actions(state)
            yield from edit_actions(state)
            yield from mission_edits(state, memory)
            yield from _veteran(state)
        yield from _roster(state, seat)
        yield from journal_actions(state, seat, memory)
        yield from orders_offer(state, seat, players)
    boundary = partial(ask_boundary, state)
    yield Offer(
        "boundary", "Keep a topic out of the game", form=boundary, rule="safety", group="Table"
    )


def _veteran(state: Campaign) -> Iterator[Offer]:
    if has_room(state):
        label, form = "Enter a veteran's sheet", partial(ask_veteran, state)
        yield Offer("veteran", label, form=form, rule="soldier-files", group="Roster")


def _roster(state: Campaign, seat: Seat) -> list[Offer]:
    """On a mission a latecomer may still make one Soldier, but not call up reinforcements."""
    settled = (
        state.progress.begun and not seat.commands and any(s.seat == seat.id for s in state.team)
    )
    return [each for each in roster_offers(state, seat) if not settled or each.id == "edit"]


def _commanding(state: Campaign, players: Mapping[str, str]) -> Iterator[Offer]:
    offer = partial(Offer, group="Commander")
    yield from improvise.scene_offers(state)
    if state.present and not state.secret_check:
        yield offer(
            "secret",
            "Roll a check in secret",
            form=partial(ask_secret_check, state),
            rule="override",
        )
    if state.frame(NarrativePlay):
        if state.mission and state.mission.scenes and state.stack[-1].interruptible:
            yield offer("scene", "Go to a scene", form=partial(_ask_scene, state), rule="scenes")
        yield from split_actions(state, between_rounds=isinstance(state.stack[-1], PhaseInRounds))
        yield offer("end", "End the mission", form=partial(ask_return, state), rule="rewards")
    if state.team and (players or any(each.seat != COMMANDER.id for each in state.team)):
        form = partial(_ask_seat, state, {**players, COMMANDER.id: "the Commander"})
        yield Offer("seat", "Hand a Soldier to a player", form=form, rule="seats", group="Roster")


def _ask_scene(state: Campaign, questions: Questions) -> Effect:
    assert state.mission is not None
    scenes = {scene.id: scene for scene in state.mission.scenes}
    labels = {
        id: f"{each.label} ({each.tag}{', played' if id in state.progress.visited else ''})"
        for id, each in scenes.items()
    }
    scene = scenes[questions.pick("scene", "Scene", labels, state.progress.bookmark)]
    questions.note(scene.text)

    def go(game: Transition) -> None:
        if isinstance(game.state.stack[-1], SceneInPlay):
            game.pop()
        end_scene(game)
        game.log("SceneChosen", f'The Commander goes to "{scene.label}".', Tone.ASIDE, secret=True)
        game.push(SceneInPlay(scene.id))

    return go


def _ask_seat(state: Campaign, seats: Mapping[str, str], questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "Soldier", names(state.team), leads=True))
    seat = questions.pick("seat", "Played by", seats)

    def hand(game: Transition) -> None:
        game.put_soldier(evolve(soldier, seat=seat))
        game.log("SoldierHanded", f"{soldier.name} is now played by {seats[seat]}.", Tone.ASIDE)

    return hand
