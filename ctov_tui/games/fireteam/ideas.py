"""Suggestions for a Commander who has to improvise: names, villagers and trouble.

They have their own random numbers, so asking for one does not change the game's dice.
"""

from random import Random

from attrs import define, frozen

from ctov_tui.fireteam.campaign.war_room import REGIONS
from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam.generator import load_table
from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import alike
from ctov_tui.table.table import Table
from ctov_tui.table.undo import Effect

IDEA_KINDS = {
    "name": "a name",
    "villager": "a villager",
    "complications": "a complication",
    "setbacks": "a Cost 3 consequence",
    "disasters": "a Dire consequence",
}
MOST_IDEAS = 999


@define
class IdeaDeck:
    """The order in which ideas are shown, and how far through it the Commander is.

    It advances only when an idea is used, so the one on screen stays while others play.
    """

    seed: str
    dealt: int = 0


@frozen
class Idea:
    text: str
    person: dict[str, str] | None = None
    """If the idea is a person, the values for the form that puts them on the Hub."""


def idea(kind: str, region: str, seed: str, number: int) -> Idea:
    """Each list is shuffled once and read in order, so nothing repeats until it is used up."""

    def dealt(cards: list[str]) -> str:
        return Random(f"{seed}/{cards[0]}").sample(cards, len(cards))[number % len(cards)]

    ideas = load_table("ideas")
    if kind in ideas:
        return Idea(dealt(ideas[kind]))
    known = [each for each in REGIONS if alike(each, region)]
    region_table = load_table("regions")[dealt(known or list(REGIONS))]
    name = f"{dealt(region_table['given'])} {dealt(region_table['family'])}"
    if kind == "name":
        return Idea(name, {"name": name})
    trade, demeanor, want = map(dealt, (region_table["trades"], ideas["demeanors"], ideas["wants"]))
    person = {"name": name, "demeanor": demeanor, "text": f"The {trade}."}
    return Idea(f"{name}, the {trade}. {demeanor}.", person | {"notes": f"{name} {want}."})


def ask_idea(table: Table[Campaign, FireteamView], deck: IdeaDeck, questions: Questions) -> Effect:
    state = table.state
    kind = questions.pick("kind", "Give me", IDEA_KINDS)
    number = questions.number("number", "Another", 1, 1, MOST_IDEAS, hint="Each number is another.")
    region = state.mission.region if state.mission else ""
    found = idea(kind, region, deck.seed, deck.dealt + number)
    secret = (found.person or {}).get("notes", "")
    questions.note(found.text + (f" [secret] {secret}" if secret else ""))
    uses = {"note": "note it for myself", "tell": "tell the table"}
    if state.mission:
        uses |= {"hidden": "put it on the Hub, hidden", "shown": "put it on the Hub, for all"}
    use = questions.pick("use", "Then", uses, hint="Esc drops it. Nobody else has seen it.")
    if use == "note":
        command = Command("narrate", values={"text": f"{found.text} {secret}", "secret": "yes"})
    elif use == "tell":
        command = Command("narrate", values={"text": found.text})
    else:
        entry = found.person or {"name": _short_name(found.text), "text": found.text}
        values = {"which": NEW, **entry, "hidden": "yes" if use == "hidden" else "no"}
        command = Command("hub-people" if found.person else "hub-hazards", values=values)
        questions.problem(table.engine.form(state, COMMANDER, command).problem)

    def take(_: ReplyHolder) -> None:
        table.play(COMMANDER, command)
        deck.dealt += number

    return take


def _short_name(text: str) -> str:
    """The first clause of `text`, cut to the length of a name."""
    words = text.split(".")[0].split(",")[0].split(":")[0].split()
    while len(" ".join(words)) > NAME_LENGTH:
        words.pop()
    return " ".join(words)
