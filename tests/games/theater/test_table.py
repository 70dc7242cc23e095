"""Blocks of War on the real table: saves, undo, and the computer in a seat."""

import pytest
from attrs import evolve

from ctov_tui.advisor.theater import advise
from ctov_tui.games.theater import theaters
from ctov_tui.games.theater.selfplay import selfplay
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.storage.folders import SAVE_FILE
from ctov_tui.storage.home import Home
from ctov_tui.table.offers import PREFIX
from ctov_tui.table.opening import Damaged
from ctov_tui.table.session import Session
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.theater.model.state import Phase

UNDO = Command(f"{PREFIX}undo")


@pytest.fixture
def table(tmp_path):
    state = new_theater(
        theaters.load_scenario(), theaters.tables(), computer={Side.SECOND: Level.HARD}
    )
    table = theaters.start(Home.at(tmp_path), state, seed=1)
    yield table
    table.save.close()


def answer(session, target, **values):
    session.submit(Command(target, session.seat_view().prompts[0].id, values))


def press_enter(table):
    session = Session(table, SEATS[Side.FIRST])
    seat_view = session.seat_view()
    answer(session, advise(seat_view.view, seat_view.prompts[0]).id)
    table.opponent.wake()


def test_enter_alone_plays_a_whole_war_which_is_saved_all_the_way(table):
    for _ in range(8):
        press_enter(table)
    table.save.close()
    resumed = theaters.resume(table.save.folder)
    assert resumed.state == table.state
    while resumed.state.phase is not Phase.OVER:
        press_enter(resumed)
    resumed.save.close()
    assert resumed.state.winner is Side.SECOND
    assert theaters.SCHEMA.load(table.save.folder / SAVE_FILE).state == resumed.state
    kinds = {line.event.kind for line in resumed.log(SEATS[Side.FIRST])}
    assert "WarEnded" in kinds
    assert not kinds & {"BlockBuilt", "OrderSealed"}


def test_undo_takes_back_moves_unseen_and_stops_at_a_reveal(table):
    session, enemy = Session(table, SEATS[Side.FIRST]), SEATS[Side.SECOND]
    while table.state.phase is not Phase.MOVEMENT:
        press_enter(table)
    before, heard = table.state, list(table.log(enemy))
    assert session.seat_view().prompts[0].tips
    answer(session, "move", block="in1", to="A4")
    assert not session.seat_view().prompts[0].tips
    assert "Infantry" not in table.history.steps[-1].entry.label
    session.submit(UNDO)
    assert (table.state, list(table.log(enemy))) == (before, heard)
    answer(session, "done")
    with pytest.raises(Refusal, match="Undo stops"):
        session.submit(UNDO)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('hex = "A3"', 'hex = "A33"', '"A33" is not a hex'),
        ('unit = "armor"', 'unit = "armour"', 'Did you mean "armor"'),
        ('unit = "armor"', 'unit = "cruiser"', "cannot hold naval blocks"),
        ('waiting = [\n    "first",\n]', "waiting = []", "leaves nobody anything to decide"),
        ('phase = "movement"', 'phase = "battles"', "waiting: must be empty"),
    ],
)
def test_a_save_edited_into_an_unplayable_position_is_refused(table, old, new, said):
    press_enter(table)
    while table.state.phase is not Phase.MOVEMENT:
        press_enter(table)
    table.save.close()
    path = table.save.folder / SAVE_FILE
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(Damaged, match=said) as raised:
        theaters.resume(path.parent)
    assert raised.value.copy is not None


def test_a_deployment_made_by_hand_keeps_to_the_budget_and_garrisons_every_city(table):
    session = Session(table, SEATS[Side.FIRST])
    budget = session.seat_view().view.budget
    for hex in ("A3", "A3", "B6"):
        answer(session, "place", hex=hex, unit="armor", steps="4")
    seat_view = session.seat_view()
    assert (seat_view.view.budget, advise(seat_view.view, seat_view.prompts[0]).id) == (
        budget - 24,
        "adapt",
    )
    with pytest.raises(Refusal):
        answer(session, "done")
    answer(session, "place", hex="B6", unit="armor", steps="4")
    answer(session, "place", hex="B1", unit="infantry", steps="4")
    with pytest.raises(Refusal, match="Steps must be"):
        answer(session, "place", hex="B1", unit="mechanized", steps="4")
    answer(session, "done")
    assert table.engine.awaited(table.state) == ("second",)
    assert table.engine.view(table.state, SEATS[Side.SECOND]).enemy == {}


def test_a_save_opens_although_a_base_of_the_ready_deployment_has_fallen():
    state = new_theater(theaters.load_scenario(), theaters.tables())
    fallen = evolve(state, control=dict.fromkeys(state.control, Side.SECOND))
    assert theaters.SCHEMA.read(theaters.CODEC.write(fallen)) == fallen


def test_selfplay_alternates_sides_and_is_the_same_on_any_number_of_cores():
    match = (theaters.load_scenario(), 4, Level.HARD, Level.RANDOM, 3)
    score = selfplay(*match)
    assert (score.first_wins, score.side_wins) == (4, {Side.FIRST: 2, Side.SECOND: 2})
    assert selfplay(*match, workers=2) == score


def test_hard_beats_easy():
    score = selfplay(theaters.load_scenario(), 20, Level.EASY, Level.HARD)
    assert score.second_wins >= 14
