"""Something to say when the table goes where nothing was prepared. No die is drawn for it."""

from random import Random

from attrs import define, frozen

from ctov_tui.fireteam.campaign.war_room import REGIONS
from ctov_tui.fireteam.commander.form_fields import NEW
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.desk import Outbox
from ctov_tui.kernel.forms import NAME_LENGTH, Questions
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import alike
from ctov_tui.table.table import Table
from ctov_tui.table.undo import Effect

KINDS = {
    "name": "a name",
    "villager": "a villager",
    "complications": "a complication",
    "setbacks": "a Cost 3 consequence",
    "disasters": "a Dire consequence",
}
MOST_IDEAS = 999


@define
class Deck:
    """It moves on only when an idea is taken, so other seats' play never changes the one shown."""

    shuffle: str
    dealt: int = 0


@frozen
class Idea:
    text: str
    person: dict[str, str] | None = None
    """For somebody, their entry on the Hub."""


def idea(kind: str, region: str, shuffle: str, number: int) -> Idea:
    """Each table is shuffled once and dealt in turn, so that "another" is another."""
    from ctov_tui.games.fireteam.generator import tables

    def dealt(cards: list[str]) -> str:
        return Random(f"{shuffle}/{cards[0]}").sample(cards, len(cards))[number % len(cards)]

    parts = tables("parts")
    if kind in parts:
        return Idea(dealt(parts[kind]))
    known = [each for each in REGIONS if alike(each, region)]
    land = tables("regions")[dealt(known or list(REGIONS))]
    name = f"{dealt(land['given'])} {dealt(land['family'])}"
    if kind == "name":
        return Idea(name, {"name": name})
    trade, demeanor, want = map(dealt, (land["trades"], parts["demeanors"], parts["wants"]))
    person = {"name": name, "demeanor": demeanor, "text": f"The {trade}."}
    return Idea(f"{name}, the {trade}. {demeanor}.", person | {"notes": f"{name} {want}."})


def ask_idea(table: Table[Campaign, FireteamView], deck: Deck, questions: Questions) -> Effect:
    state = table.state
    kind = questions.pick("kind", "Give me", KINDS)
    number = questions.number("number", "Another", 1, 1, MOST_IDEAS, hint="Each number is another.")
    region = state.mission.region if state.mission else ""
    found = idea(kind, region, deck.shuffle, deck.dealt + number)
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
        entry = found.person or {"name": _heading(found.text), "text": found.text}
        values = {"which": NEW, **entry, "hidden": "yes" if use == "hidden" else "no"}
        command = Command("hub-people" if found.person else "hub-hazards", values=values)
        questions.problem(table.engine.form(state, COMMANDER, command).problem)

    def take(_: Outbox) -> None:
        table.play(COMMANDER, command)
        deck.dealt += number

    return take


def _heading(text: str) -> str:
    words = text.split(".")[0].split(",")[0].split(":")[0].split()
    while len(" ".join(words)) > NAME_LENGTH:
        words.pop()
    return " ".join(words)
