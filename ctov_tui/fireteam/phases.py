"""Game Flow: from agreeing boundaries to setting out, and free play in the field."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.campaign.after_action import ReturnToBase
from ctov_tui.fireteam.campaign.downtime import WarRoom
from ctov_tui.fireteam.campaign.places import as_remembered, note_first_visits
from ctov_tui.fireteam.checks.comradery import start_afresh
from ctov_tui.fireteam.commander import improvise
from ctov_tui.fireteam.commander.speech import ask_speech
from ctov_tui.fireteam.homebrew.in_use import adopt
from ctov_tui.fireteam.journal.keeping import already_met, remind_of
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.missions.adapting import reworded
from ctov_tui.fireteam.missions.lots import draw_secrets
from ctov_tui.fireteam.missions.outline import with_scenes
from ctov_tui.fireteam.missions.runner import SceneInPlay
from ctov_tui.fireteam.model.campaign import Campaign, MissionProgress
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Size
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.front import NO_FRONT
from ctov_tui.fireteam.model.gear import inventory, issue, slots
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.model.scenes import END
from ctov_tui.fireteam.soldiers import roster
from ctov_tui.fireteam.soldiers.creation import FIRE_TEAM, enlist, introduce, ready_soldier, rested
from ctov_tui.fireteam.tour.buddies import on_setting_out
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Role, Seat
from ctov_tui.kernel.words import count, listing

MOST_BOUNDARIES = 40
GROUND_RULES = (
    "This is a game about a war, and it should not be a strain to play. Nobody is harassed at this "
    "table, Soldiers never target civilians, and anyone may pause the game without giving a reason."
)


def ask_boundary(state: Campaign, questions: Questions) -> Effect:
    topic = questions.text(
        "topic", "Keep out of the game", required=True, hint="It is listed without your name."
    )
    if len(state.boundaries) >= MOST_BOUNDARIES:
        questions.problem(f"The list holds {MOST_BOUNDARIES} entries; put several topics in one.")

    def add(game: Transition) -> None:
        game.anonymous = True
        game.state = evolve(game.state, boundaries=(*game.state.boundaries, topic))
        game.log("BoundarySet", f"Kept out of this game: {topic}", Tone.ASIDE)

    return add


@frozen
class Boundaries(Frame):
    tag = "boundaries"

    def phase(self, state: Campaign) -> str:
        return "Before we begin"

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        offers = [Offer("agree", "We agree", self._agree)] if seat.commands else []
        offers.append(
            Offer(
                "boundary",
                "Keep a topic out of the game",
                key="a",
                form=partial(ask_boundary, state),
            )
        )
        yield Ask(
            "boundaries",
            seat.id,
            "Agree on boundaries",
            offers,
            [GROUND_RULES],
            "safety",
            optional=not seat.commands,
        )

    def _agree(self, game: Transition) -> None:
        game.pop()
        game.log("BoundariesAgreed", "The table has agreed on its boundaries.", Tone.ASIDE)


@frozen
class Base(Frame):
    """The bottom of the stack: between missions."""

    tag = "base"

    def phase(self, state: Campaign) -> str:
        return "At base"

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        if not seat.commands:
            yield from own_soldier(state, seat)
            return
        offers = []
        if len(state.team) < FIRE_TEAM:
            detail = f"brings the team to {FIRE_TEAM}"
            offers.append(Offer("team", "Ready team", fill_team, detail, "a"))
        if state.team:
            detail = "written, generated or your own" if not state.solo else ""
            offers.append(
                Offer("mission", "Choose a mission", lambda p: p.push(WarRoom()), detail, "w")
            )
        offers += roster.roster_offers(state, seat)
        title = f"A fire team of {len(state.team)}" if state.team else "Make the fire team"
        yield Ask("muster", COMMANDER.id, title, offers, rule="creation")


def own_soldier(state: Campaign, seat: Seat) -> Iterator[Ask]:
    if seat.role is Role.SOLDIER and (offers := roster.roster_offers(state, seat)):
        title = "Your Soldier" if state.run_by(seat) else "Make your Soldier"
        lines = (
            ["The Commander starts the mission when everyone is ready."]
            if not state.mission
            else []
        )
        yield Ask("own-soldier", seat.id, title, offers, lines, "creation", optional=True)


def fill_team(game: Transition) -> None:
    while len(game.state.team) < FIRE_TEAM:
        enlist(game, ready_soldier(game.state))


def _make_ready(game: Transition) -> None:
    """Whatever was spent at base comes back too. Gear that was given there is kept."""
    for soldier in game.state.present:
        fresh = rested(soldier)
        if Counter(piece.item for piece in soldier.gear) - Counter(p.item for p in fresh.gear):
            fresh = evolve(fresh, gear=soldier.gear, ammo=max(soldier.ammo, fresh.ammo))
        if fresh != soldier:
            game.put_soldier(fresh)
            game.log("Healed", f"{soldier.name} is rested and resupplied.")


def take_mission(
    game: Transition, mission: Mission, *, built_in: bool = False, hex: str = ""
) -> None:
    """The campaign's theater posts it to a place, and gives a `built_in` one its own countries."""
    _make_ready(game)
    mission = adopt(game, mission)
    mission = with_scenes(mission) if game.state.solo else with_entry_ids(mission)
    front = game.front()
    posting = front.post(mission, hex)
    if built_in and front is not NO_FRONT:
        mission = reworded(mission, front.rename)
    if posting:
        briefing = f"{mission.briefing} {posting.words}".strip()
        mission = evolve(posting.support(mission), briefing=briefing)
    met = already_met(game.memory(), mission)
    locations = tuple(as_remembered(game.state, each) for each in mission.locations)
    game.state = evolve(
        game.state,
        mission=evolve(mission, locations=locations),
        progress=MissionProgress(met=met, front=posting.hex if posting else hex),
    )
    game.push(Introductions(), Briefing())


@frozen
class Introductions(Frame):
    tag = "introductions"
    made: bool = False

    def phase(self, state: Campaign) -> str:
        return "Introductions"

    def advance(self, game: Transition) -> bool:
        if self.made:
            if game.state.brisk:
                game.pop()
            return game.state.brisk
        strangers = [soldier for soldier in game.state.team if not soldier.introduced]
        if not strangers:
            game.pop()
            return True
        game.become(evolve(self, made=True))
        game.log("IntroductionsBegan", "Introductions", Tone.HEADING)
        for each in strangers:
            introduce(game, each)
        return True

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        offers = [Offer("go", "On to the briefing", Transition.pop)] if seat.commands else []
        if state.run_by(seat):
            offers.append(
                Offer(
                    "say",
                    "Say a few words",
                    key="s",
                    form=partial(ask_speech, state, seat, Memory),  # Nobody from the journal.
                )
            )
        if offers:
            yield Ask(
                "introductions",
                seat.id,
                "Meet the team",
                offers,
                rule="flow",
                optional=not seat.commands,
            )


@frozen
class Briefing(Frame):
    tag = "briefing"

    def phase(self, state: Campaign) -> str:
        return "Briefing"

    def advance(self, game: Transition) -> bool:
        if game.progress.briefed or not game.mission.scenes:
            return False
        self._brief(game)
        return True

    def _brief(self, game: Transition) -> None:
        mission = game.mission
        game.progress = evolve(game.progress, briefed=True)
        game.revealed = True
        game.log("MissionBriefed", f"{mission.name}: {mission.type.label}", Tone.HEADING)
        game.log("Narrated", mission.briefing)
        for objective in mission.objectives:
            if not objective.hidden:
                game.log(
                    "ObjectiveSet",
                    f"{'Optional' if objective.optional else 'Objective'}: {objective.name}.",
                )
        places = [
            f"{each.name} is reported {each.briefed.label}"
            for each in mission.locations
            if not each.hidden and each.size is not Size.SITE
        ]
        points = count(mission.reward, "Promotion Point")
        game.log("RewardSet", f"{listing(places)}{'. ' if places else ''}Reward: {points} each.")
        for person in mission.people:
            if not person.hidden:
                remind_of(game, person)

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        if not seat.commands:
            yield from own_soldier(state, seat)
            return
        assert state.mission is not None
        lines = [f"In the vehicle: {inventory(_packed(state))}."]
        if not state.progress.briefed:
            offers = [Offer("brief", "Give the briefing", self._brief)]
            lines = ["First add any objectives, places, people and enemies on the Hub."]
        elif state.present:
            offers = [Offer("go", "Set out", _set_out)]
        else:
            offers = [Offer("team", "Ready team", fill_team)]
        if state.present:
            edit = partial(roster.ask_packing, state, seat)
            offers.append(
                Offer("pack", "Change a Soldier's kit", key="p", form=edit, rule="equipment")
            )
        offers.append(Offer("cancel", "Call the mission off", _call_off, key="x"))
        yield Ask("briefing", COMMANDER.id, state.mission.name, offers, lines, "hub")


def _packed(state: Campaign) -> list[Item]:
    """What the team has packed, as far as it fits: the rulings may have changed since."""
    items: list[Item] = []
    for item in (item for soldier in state.present for item in soldier.packed):
        if slots([*items, item]) <= state.vehicle_capacity:
            items.append(item)
    return items


def _call_off(game: Transition) -> None:
    text = f"{game.mission.name} is called off."
    game.log("MissionCancelled", text, Tone.ASIDE, secret=not game.progress.briefed)
    game.pop()
    game.state = evolve(game.state, mission=None, progress=MissionProgress())


def _set_out(game: Transition) -> None:
    vehicle = evolve(game.state.vehicle, cargo=issue(_packed(game.state)))
    game.state = evolve(game.state, vehicle=vehicle)
    game.progress = evolve(game.progress, begun=True)
    for latecomer in [each for each in game.state.present if not each.introduced]:
        introduce(game, latecomer)
    draw_secrets(game)
    note_first_visits(game)
    start_afresh(game)
    game.become(*(SceneInPlay(scene.id) for scene in game.mission.scenes[:1]), NarrativePlay())
    game.log("MissionBegan", "" if game.mission.scenes else "The team sets out.", Tone.HEADING)
    on_setting_out(game)


@frozen
class NarrativePlay(Frame):
    """Narrative Play: on a mission, with no scene running."""

    tag = "field"
    interruptible = True

    def phase(self, state: Campaign) -> str:
        return "In the field"

    def asks(self, state: Campaign, seat: Seat) -> Iterator[Ask]:
        offers = []
        if state.mission and (bookmark := state.progress.bookmark):
            scene = state.mission.scene(bookmark)
            detail = scene.label if scene else "its ending"
            resume = SceneInPlay(bookmark if scene else END)
            offers.append(
                Offer("script", "Back to the script", lambda p: p.push(resume), detail, "s")
            )
        offers += improvise.scene_offers(state)
        offers.append(
            Offer(
                "end",
                "Return to base",
                None,
                "for the After Action Review",
                "x",
                partial(ask_return, state),
            )
        )
        yield Ask("field", COMMANDER.id, "What happens next?", offers, rule="narrative")


def ask_return(state: Campaign, questions: Questions) -> Effect:
    questions.note("The mission ends, and the After Action Review begins.")
    if state.casualties:
        questions.note(
            f"{listing(each.name for each in state.casualties)} will count as evacuated."
        )
    return lambda game: game.become(ReturnToBase())
