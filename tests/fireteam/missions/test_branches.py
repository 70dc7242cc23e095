"""Mission Details: conditions, and the effects of a branch."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.missions.branches import follow, holds, settle_objective
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.campaign import (
    Vehicle,
)
from ctov_tui.fireteam.model.enums import Injury, Progress, Standing, Status, VehicleState
from ctov_tui.fireteam.model.gear import issue
from ctov_tui.fireteam.model.mission import (
    Location,
    Objective,
    Person,
)
from ctov_tui.fireteam.model.scenes import (
    Branch,
    When,
)
from ctov_tui.fireteam.transition import Transition
from ctov_tui.kernel.events import Tone
from tests.fireteam.game import TEAM, Game, mission
from tests.fireteam.looking import (
    events_of,
    items,
)

HUB = mission(
    objectives=(Objective(name="Win"), Objective(name="Secret", hidden=True)),
    locations=(Location(name="Kel", actual=Standing.DISTRUSTING),),
    people=(Person(name="Oda", hidden=True),),
    clock="hour",
)


def after(game=None, **effects):
    """The transition that follows a branch with these effects."""
    transition = Transition((game or Game(HUB)).state)
    follow(transition, Branch(**effects))
    return transition


def texts(transition):
    return [event.text for event in events_of(transition)]


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        (None, True),
        (When(), True),
        (When(flag="WARNED"), True),
        (When(flag="lost"), False),
        (When(unless="warned"), False),
        (When(unless="lost"), True),
        (When(delay=2), True),
        (When(delay=3), False),
        (When(location="kel", standing=(Standing.HOSTILE, Standing.DISTRUSTING)), True),
        (When(location="kel", standing=(Standing.INDIFFERENT,)), False),
        (When(location="nowhere", standing=(Standing.INDIFFERENT,)), False),
        (When(mos=book.MEDIC), True),
        (When(mos=book.DRIVER), False),
        (When(item=book.BINOCULARS), True),
        (When(item=book.FIELD_GEAR), False),
    ],
)
def test_conditions(when, expected):
    assert holds(after(set=("warned", "seen"), delay=2).state, when) is expected


def test_a_branch_with_only_text_changes_nothing_but_cannot_be_undone_by_a_player():
    game = Game(HUB)
    followed = after(game, text="Fog.")
    assert (followed.state, texts(followed), followed.revealed) == (game.state, ["Fog."], True)


@pytest.mark.parametrize(
    ("before", "change", "delay", "said"),
    [
        (1, 2, 3, "The team loses 2 hours. Time lost so far: 3 hours."),
        (1, -2, 0, "The team wins back 1 hour. Time lost so far: 0 hours."),
        (0, -1, 0, "No time has been lost, so there is none to win back."),
    ],
)
def test_the_clock_never_goes_below_zero(before, change, delay, said):
    game = Game(HUB)
    followed = after(game.set(progress=evolve(game.state.progress, delay=before)), delay=change)
    assert (followed.progress.delay, texts(followed)) == (delay, [said])


def test_time_lost_is_given_against_the_missions_limit():
    followed = after(Game(evolve(HUB, time_limit=6)), delay=2)
    assert texts(followed) == ["The team loses 2 hours. Time lost so far: 2 of 6 hours."]


def test_objectives_are_settled_and_a_hidden_one_is_revealed_by_it():
    followed = after(meet=("win",), miss=("secret",))
    settled = [(o.progress, o.hidden, o.revealed) for o in followed.mission.objectives]
    assert settled == [("met", False, False), ("missed", False, True)]
    assert [event.tone for event in events_of(followed)] == [Tone.GOOD, Tone.BAD]
    settle_objective(followed, "secret", Progress.MISSED)
    assert len(events_of(followed)) == 2
    settle_objective(followed, "secret", Progress.MET)
    assert followed.mission.objectives[1].revealed


def test_comradery_and_civilians_add_to_what_there_was():
    game = Game(HUB).set(comradery=1).act("civilians")
    state = after(game, comradery=2, civilians=3).state
    assert (state.comradery, state.progress.civilians) == (3, 4)


def test_a_branch_can_reveal_an_entry_harm_the_vehicle_and_leave_it():
    followed = after(reveal=("oda",), vehicle=VehicleState.DAMAGED, at_vehicle=False)
    assert not followed.mission.entry("oda").hidden
    assert (followed.vehicle.condition, followed.vehicle.near) == ("damaged", False)


def test_ruling_37_a_change_of_standing_is_only_proposed():
    game = Game(HUB)
    game.state = after(game, reputation={"kel": 2}).state
    assert game.state.location("kel").standing == "distrusting"
    assert game.do("move").state.location("kel").standing == "allies"


@pytest.mark.parametrize(
    ("bleeding", "injured"), [((), ["gunner"]), (("gunner",), ["leader"]), (TEAM, [])]
)
def test_an_injury_spares_those_whom_a_med_evac_needs_and_those_who_are_down(bleeding, injured):
    game = Game()
    for id in bleeding:
        game.set(id, status=Status.BLEEDING_OUT)
    assert [
        each.id for each in after(game, injury=Injury.LEG).state.team if each.injuries
    ] == injured


@pytest.mark.parametrize(("item", "taker"), [(book.DRUM, "gunner"), (book.IFAK, "medic")])
def test_an_item_goes_to_the_soldier_whose_weapon_it_loads_or_who_has_most_room(item, taker):
    game = Game().set("gunner", gear=["flashlight"] * 2).set("medic", gear=[])
    gear = after(game, give=(item,)).soldier(taker).gear
    assert items(gear) == [*items(game[taker].gear), item.id]


@pytest.mark.parametrize(
    ("near", "load", "after_it"), [(True, 15, 16), (True, 16, 16), (False, 0, 0)]
)
def test_an_item_that_nobody_can_carry_goes_in_the_vehicle_if_it_can(near, load, after_it):
    game = Game().set(vehicle=Vehicle(near=near, cargo=issue([book.RATION] * load)))
    assert len(after(game, give=(book.IFAK,)).vehicle.cargo) == after_it


def test_a_condition_with_no_delay_holds_before_any_time_is_lost():
    assert holds(Game().state, When(mos=book.MEDIC))


@pytest.mark.parametrize(
    ("effects", "kind"),
    [({"strain": 1}, "Strained"), ({"vehicle": VehicleState.DAMAGED}, "VehicleChanged")],
)
def test_an_effect_is_logged(effects, kind):
    assert [event.kind for event in events_of(after(**effects))] == [kind]


def test_the_log_says_where_each_item_went():
    game = (
        Game().set("medic", gear=["ifak"] * 4).set(vehicle=Vehicle(cargo=issue([book.IFAK] * 15)))
    )
    assert texts(after(game, give=(book.IFAK,) * 3)) == [
        f"{game['medic'].name} takes the IFAK.",
        "The team puts the IFAK in the vehicle.",
        "Nobody has room for the IFAK.",
    ]


def test_the_log_says_whether_an_objective_was_optional():
    game = Game(mission(objectives=(Objective(name="A"), Objective(name="B", optional=True))))
    assert texts(after(game, meet=("a", "b"))) == [
        "Objective met: A.",
        "Optional objective met: B.",
    ]
