"""Actions that the engine cannot offer, because they need files, the journal or random numbers."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.soldiers.roster import has_room
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.games.fireteam import file_forms
from ctov_tui.games.fireteam.ideas import IdeaDeck, ask_idea
from ctov_tui.games.fireteam.notes import ask_note
from ctov_tui.kernel.desk import ReplyHolder
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.seats import Seat
from ctov_tui.storage.home import Home
from ctov_tui.table.table import Table


def extra_offers(
    home: Home, table: Table[Campaign, FireteamView]
) -> Callable[[Seat], Iterable[Offer[ReplyHolder]]]:
    return partial(_offers, home, table, IdeaDeck(secrets.token_hex(8)))


def _offers(
    home: Home, table: Table[Campaign, FireteamView], deck: IdeaDeck, seat: Seat
) -> Iterator[Offer[ReplyHolder]]:
    note = partial(ask_note, table, seat)
    yield Offer("table-note", "Take a playtest note", form=note, rule="records", group="Table")
    if not seat.commands:
        return
    state = table.state
    yield Offer(
        "table-idea",
        "Get an idea",
        detail="a name, a villager, trouble",
        form=partial(ask_idea, table, deck),
        rule="ideas",
        group="Commander",
    )
    if state.mission:
        form = partial(file_forms.ask_save_mission, home, table)
        label = "Save this mission as a file"
        yield Offer("table-save-mission", label, form=form, rule="editing", group="Hub")
        form = partial(file_forms.ask_load_map, home, table)
        label = "Add a battle map from a file"
        yield Offer("table-load-map", label, form=form, rule="editing", group="Hub")
    roster = partial(Offer[ReplyHolder], rule="soldier-files", group="Roster")
    if state.team or state.bench:
        form = partial(file_forms.ask_save_soldier, home, table)
        yield roster("table-save-soldier", "Save a Soldier as a file", form=form)
    if has_room(state):
        form = partial(file_forms.ask_load_soldier, home, table)
        yield roster("table-load-soldier", "Bring in a Soldier from a file", form=form)
