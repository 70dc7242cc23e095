"""How the rules add to the campaign's memory, and how a mission draws on it."""

from ctov_tui.fireteam.journal.memory import Memory, part_for
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.memory import Noted, Part, Served
from ctov_tui.fireteam.model.mission import HubEntry, Mission, Person
from ctov_tui.fireteam.tour.buddies import strengthen
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.words import same_name


def mission_name(state: Campaign) -> str:
    """Empty at base, and while a mission's name is still the Commander's secret."""
    return state.mission.name if state.mission and state.progress.briefed else ""


def bare_hub(mission: Mission) -> Mission:
    return evolve(mission, scenes=(), maps=(), tips={})


def note_service(game: Transition, soldier: str, text: str, *, fell: bool = False) -> None:
    if game.progress.begun:
        game.keep(Served(soldier=soldier, text=text, fell=fell))


def note_help(game: Transition, helper: str, casualty: str, deed: str) -> None:
    """`deed` has "{}" where the casualty goes, and reads well after a name: "carried {} out"."""
    one, other = game.soldier(helper).name, game.soldier(casualty).name
    own = deed.format(other)
    note_service(game, helper, f"{own[0].upper()}{own[1:]}.")
    note_service(game, casualty, f"{one} {deed.format('them')}.")
    strengthen(game, helper, casualty, f"{one} {own}, on {mission_name(game.state)}.", by=2)


def note_fall(game: Transition, soldier: str) -> None:
    place = game.state.location(game.progress.location)
    where = f" at {place.name}" if place and not place.hidden else ""
    under_fire = ", under fire" if game.state.under_fire else ""
    note_service(game, soldier, f"Lost{where}{under_fire}.", fell=True)


def remember(game: Transition, entry: HubEntry, text: str) -> None:
    """Add to the history of a person, place or enemy on the Hub."""
    if part := part_for(entry):
        mission, secret = mission_name(game.state), entry.hidden
        game.log("JournalWritten", f"Journal, {entry.name}: {text}", Tone.ASIDE, secret=secret)
        game.keep(
            Noted(
                part=part,
                name=entry.name,
                mission=mission,
                text=text,
                secret=secret,
                reveals=not secret,
            )
        )


def settle_thread(game: Transition, name: str, *, closes: bool) -> None:
    """A thread that is closed without ever having been opened is passed over."""
    known = game.memory().find(Part.THREADS, name)
    is_open = known is not None and not known.hidden and not known.closed
    opened_here = any(same_name(name, each) for each in game.progress.threads)
    if closes != (is_open or opened_here):
        return
    others = tuple(each for each in game.progress.threads if not same_name(name, each))
    game.progress = evolve(game.progress, threads=others if closes else (*others, name))
    text, mission = "Closed." if closes else "Opened.", mission_name(game.state)
    game.log("ThreadSettled", f"{'Thread closed' if closes else 'Open thread'}: {name}", Tone.ASIDE)
    game.keep(
        Noted(part=Part.THREADS, name=name, mission=mission, text=text, reveals=True, closes=closes)
    )


def already_met(memory: Memory, mission: Mission) -> tuple[str, ...]:
    """The ids of the Hub's entries that the players know from the journal."""
    known = ((entry, memory.about(entry)) for entry in mission.hub)
    return tuple(entry.id for entry, subject in known if subject and not subject.hidden)


def remind_of(game: Transition, entry: HubEntry) -> None:
    """Tell the table where it knows a person from, and the last thing that was noted of them."""
    if not isinstance(entry, Person) or entry.id not in game.progress.met:
        return
    subject = game.memory().about(entry)
    public = [each for each in subject.history if not each.secret] if subject else []
    if subject and not subject.hidden and (met := [each for each in public if each.mission]):
        last = next((each for each in reversed(public) if not each.automatic), met[-1])
        text = f"{entry.name} remembers the team from {met[-1].mission}. {last.text}"
        game.log("Remembered", text, secret=not game.progress.briefed)
