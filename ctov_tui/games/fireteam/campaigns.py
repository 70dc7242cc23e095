"""Starting and opening campaigns of The Cost of Victory."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from random import Random

from attrs import evolve

from ctov_tui import content
from ctov_tui.advisor.fireteam import advise
from ctov_tui.advisor.initiative import play_for
from ctov_tui.fireteam import solo
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign
from ctov_tui.fireteam.model.tour import SoloStyle, Tour
from ctov_tui.fireteam.rulings import BY_THE_BOOK, Rulings
from ctov_tui.fireteam.tour.taskings import TourMissions
from ctov_tui.fireteam.views.recap import previously, while_away
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam.files import SCHEMA, MissionFolder, load_mission
from ctov_tui.games.fireteam.generator import generate
from ctov_tui.games.fireteam.lab.offer import lab_offers
from ctov_tui.games.fireteam.offers import extra_offers
from ctov_tui.games.fireteam.remembering import Remembering
from ctov_tui.games.war_room.campaign_theater import CampaignTheater, add_usual_theater
from ctov_tui.kernel.events import Event, Tone
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.seats import COMMANDER, ONLOOKER, Role, Seat
from ctov_tui.storage.folders import make_folder
from ctov_tui.storage.home import Home
from ctov_tui.storage.saves.save import Save
from ctov_tui.storage.saves.schema import Bookkeeping
from ctov_tui.table.opening import begin, reopen
from ctov_tui.table.session import Session
from ctov_tui.table.table import Table

FireteamTable = Table[Campaign, FireteamView]
FireteamSession = Session[Campaign, FireteamView]

DEMO_NAME = "Demo"
SOLO_NAME = "Solo"
HOST = evolve(solo.PLAYER, name="Host")
"""The solo player, once others can see their name."""


def _make_table(
    home: Home, save: Save[Campaign], state: Campaign, bookkeeping: Bookkeeping
) -> FireteamTable:
    """Connect the engine to its save, the advisor, the mission files and the theater."""
    missions = MissionFolder(home)
    engine = Fireteam(missions, generate=generate, library=missions.homebrew)
    table = Table(engine, advise, save, state, bookkeeping)
    table.computer_move = play_for
    table.computer_seats = lambda state: (COMMANDER, BUDDIES) if state.solo else ()
    engine.players = lambda: {s.id: s.name for s in table.seats() if s.role is Role.SOLDIER}
    engine.editable = missions.editable
    engine.tour_missions = tour_missions
    table.forbids_undo = lambda: table.state.solo and table.state.style.no_undo
    engine.memory = Remembering(table.archive, save.folder, lambda: table.state)
    table.find = lambda seat, query: engine.page(table.state, seat, f"find/{query}")
    table.recap = partial(_recap, table, engine)
    table.situation = partial(_situation, table)
    theater = CampaignTheater(table)
    engine.front = theater.front
    lab = partial(lab_offers, lambda: table.state, engine.shelf)
    table.extra_offers += [theater.offers, lab, extra_offers(home, table, missions)]
    return table


def _recap(
    table: FireteamTable, engine: Fireteam, missed: Sequence[Event], afresh: bool
) -> list[str]:
    story = previously(table.state, engine.memory()) if afresh else []
    return list(filter(None, (*story, while_away(missed))))


def _situation(table: FireteamTable) -> str:
    view = FireteamView(table.state, ONLOOKER)
    return f"{view.title}, {view.phase}"


def start(
    home: Home, state: Campaign, seed: int | None = None, *, typed_dice: bool = False
) -> FireteamTable:
    folder = make_folder(home.saves, state.name)
    state = evolve(state, salt=state.salt or _salt(seed))
    events = [Event("CampaignBegan", state.name, Tone.HEADING)]
    return begin(
        folder, SCHEMA, partial(_make_table, home), state, events, seed, typed_dice=typed_dice
    )


def _salt(seed: int | None) -> int:
    return Random(seed).getrandbits(32)


@cache
def tour_missions() -> TourMissions:
    return TourMissions(
        *(load_mission(content.TOUR / f"{name}.toml") for name in TourMissions._fields)
    )


def start_demo(home: Home, seed: int | None = None) -> FireteamTable:
    return start(home, new_campaign(DEMO_NAME, mission=load_mission(content.DEMO)), seed)


def resume(home: Home, folder: Path) -> FireteamTable:
    """Raises `Busy`, `Damaged` or `FileError`."""
    table = reopen(folder, SCHEMA, partial(_make_table, home))
    table.changed()  # The last mission's result may not have reached the campaign's theater yet.
    return table


class _ConsoleSession(Session[Campaign, FireteamView]):
    @property
    def seat(self) -> Seat:
        if not self._table.state.solo:
            return COMMANDER
        return HOST if self.hosted else solo.PLAYER


def console(table: FireteamTable) -> FireteamSession:
    """The session of whoever runs the program: the Commander or, in solo play, the player."""
    session = _ConsoleSession(table)
    session.sit_at_console()
    session.recall(afresh=table.reopened)
    return session


def seat_solo(table: FireteamTable, *, at_console: bool, wanted: bool = False) -> None:
    """Begin solo play if it is `wanted`, and let the computer make any moves that are due.

    A solo campaign may move between the console and SSH. The computer then takes over the Soldiers
    whose players cannot be there.
    """
    state = table.state
    misseated = state.solo and solo.misseated(state, at_console=at_console)
    if (misseated and not table.save.read_only) or (wanted and not state.solo):
        table.change_seating(Command("solo", values={"for": "console" if at_console else "table"}))
    table.resume_computer_seats()


def start_solo(
    home: Home,
    seed: int | None = None,
    rulings: Rulings = BY_THE_BOOK,
    style: SoloStyle = solo.NEW_STYLE,
    *,
    tour: bool = False,
    war: bool = False,
) -> FireteamTable:
    """With `tour`, it begins at the first mission of a tour of duty. `war` adds a theater."""
    opening = tour_missions().opening if tour else None
    state = new_campaign(SOLO_NAME, rulings, opening, alone=True, style=style, salt=_salt(seed))
    table = start(home, evolve(state, tour=Tour() if tour else None), seed)
    if war:
        add_usual_theater(table)
    return table
