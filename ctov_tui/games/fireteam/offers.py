"""Actions that the engine cannot offer, because they need files, the journal or random numbers."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ctov_tui.fireteam.model.campaign import DRAFT_PREFIX, Campaign
from ctov_tui.fireteam.soldiers.roster import has_room
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam.file_forms import (
    ask_load_map,
    ask_load_soldier,
    ask_save_homebrew,
    ask_save_mission,
    ask_save_soldier,
)
from ctov_tui.games.fireteam.files import MissionFolder
from ctov_tui.games.fireteam.free_roll import ask_free_roll
from ctov_tui.games.fireteam.homebrew_files import HomebrewFolder
from ctov_tui.games.fireteam.ideas import IdeaDeck, ask_idea
from ctov_tui.games.fireteam.notes import ask_note
from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.home import Home
from ctov_tui.table.offers import show_page
from ctov_tui.table.table import Table

TableOffer = Offer[ReplyHolder]


def extra_offers(
    home: Home, table: Table[Campaign, FireteamView], files: MissionFolder
) -> Callable[[Seat], Iterable[TableOffer]]:
    deck = IdeaDeck(secrets.token_hex(8))

    def offers(seat: Seat) -> Iterator[TableOffer]:
        yield from _for_anyone(table, seat)
        if seat.commands:
            label, detail = "Get an idea", "a name, a villager, trouble"
            form = partial(ask_idea, table, deck)
            yield Offer(
                "table-idea", label, None, detail, form=form, rule="ideas", group="Commander"
            )
            yield from _mission_files(home, table, files)
            yield from _other_files(home, table, files.homebrew)

    return offers


def _for_anyone(table: Table[Campaign, FireteamView], seat: Seat) -> Iterator[TableOffer]:
    label, detail = "Read the campaign journal", "previously, people, past missions, service"
    read = partial(show_page, "journal")
    yield Offer("table-journal", label, read, detail, rule="journal", group="Journal")
    form, detail = partial(ask_free_roll, table, seat), "such as 2d6+1, open or secret"
    yield Offer(
        "table-roll", "Roll any dice", None, detail, form=form, rule="free-roll", group="Table"
    )
    note = partial(ask_note, table, seat)
    yield Offer("table-note", "Take a playtest note", form=note, rule="records", group="Table")


def _mission_files(
    home: Home, table: Table[Campaign, FireteamView], files: MissionFolder
) -> Iterator[TableOffer]:
    state = table.state
    if state.mission:
        offer = partial(TableOffer, rule="editing", group="Hub")
        form = partial(ask_save_mission, home, files, state.mission, "")
        yield offer("table-save-mission", "Save this mission as a file", form=form)
        form = partial(ask_load_map, home, table, state.mission, "")
        yield offer("table-load-map", "Add a battle map from a file", form=form)
    if state.drafts:
        offer, draft = partial(TableOffer, rule="drafts", group="Prepare"), state.drafts[-1]
        yield offer(
            "table-draft", "Draft: Open its Hub", partial(show_page, "draft"), draft.mission.name
        )
        form = partial(ask_save_mission, home, files, draft.mission, draft.source)
        yield offer("table-save-draft", "Draft: Save it as a file", form=form)
        form = partial(ask_load_map, home, table, draft.mission, DRAFT_PREFIX)
        yield offer("table-load-draft-map", "Draft: Add a battle map from a file", form=form)


def _other_files(
    home: Home, table: Table[Campaign, FireteamView], homebrew: HomebrewFolder
) -> Iterator[TableOffer]:
    state = table.state
    if state.homebrew:
        form, label = (
            partial(ask_save_homebrew, home, homebrew.library(), state),
            "Save homebrew as a file",
        )
        yield Offer("table-save-homebrew", label, form=form, rule="homebrew", group="Prepare")
    roster = partial(TableOffer, rule="soldier-files", group="Roster")
    if state.team or state.bench:
        form = partial(ask_save_soldier, home, table)
        yield roster("table-save-soldier", "Save a Soldier as a file", form=form)
    if has_room(state):
        form = partial(ask_load_soldier, home, homebrew(), table)
        yield roster("table-load-soldier", "Bring in a Soldier from a file", form=form)
