"""Equipment and Healing: what Soldiers can do with their gear, Morale and Comradery."""

import pytest
from attrs import evolve

from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.book import BOOK
from ctov_tui.fireteam.model.campaign import Vehicle
from ctov_tui.fireteam.model.catalog import Item
from ctov_tui.fireteam.model.enums import Size, Standing
from ctov_tui.fireteam.model.gear import Gear, after_use, issue, slots
from ctov_tui.fireteam.model.mission import Location
from ctov_tui.kernel.refusal import Refusal
from tests.fireteam.game import ANA, BEN, TEAM, Game, mission, seated


def soldier(**changes):
    return evolve(Game(afield=False)["commo"], **changes)


@pytest.mark.parametrize(
    ("item", "size", "uses"),
    [
        ("m4-magazine", 1, 1),
        ("food-ration", 1, 1),
        ("smoke-grenade", 1, 1),
        ("ifak", 1, 1),
        ("multi-tool", 1, 3),
        ("binoculars", 1, None),
        ("flashlight", 1, None),
        ("m240b-drum", 2, 1),
        ("field-gear", 2, None),
    ],
)
def test_the_equipment_table(item, size, uses):
    assert (slots([BOOK.find(Item, item)]), Gear(BOOK.find(Item, item)).uses_left) == (size, uses)


def test_the_most_worn_piece_is_used_first():
    fresh, worn, other = Gear(book.MULTI_TOOL), Gear(book.MULTI_TOOL, 1), Gear(book.IFAK)
    assert after_use((fresh, worn, other), book.MULTI_TOOL) == (
        fresh,
        other,
        Gear(book.MULTI_TOOL, 2),
    )
    assert (worn.label, other.label) == ("Multi-Tool (2 left)", "IFAK")


def test_ruling_35_four_slots_or_five_with_income():
    assert (soldier().capacity, soldier(background=book.INCOME).capacity) == (4, 5)
    assert soldier(gear=issue([book.DRUM, book.IFAK])).free_slots == 1


@pytest.mark.parametrize(("option", "room"), [("per-soldier", 12), ("shared", 4)])
def test_ruling_35_vehicle_slots(option, room):
    assert Game(team=TEAM[:3], vehicle_slots=option).state.vehicle_capacity == room


def test_only_what_could_do_some_good_is_offered():
    helps = {"heal", "ration", "donate", "recover"}
    game = Game().set(comradery=3)
    assert game.actions() & helps == set()
    assert game.set("gunner", damage=1, morale=7).actions() & helps == helps
    assert "recover" not in game.set(comradery=2).actions()


def test_a_player_uses_only_their_own_gear_and_morale():
    game = seated().set(comradery=3).set("medic", damage=1, morale=1).set("gunner", gear=[])
    kit = {"heal", "ration", "reload", "donate", "recover"}
    assert (game.actions(ANA) & kit, game.actions(BEN) & kit) == (
        {"heal", "reload", "donate"},
        set(),
    )


def test_an_ifak_goes_to_the_worst_hurt_from_the_best_stocked():
    game = Game().set("gunner", damage=1).set("commo", damage=4)
    assert game.picks("heal", "patient") == ["commo", "gunner"]
    assert game.form("heal").notes[0].startswith("Damage falls from 4 to 0.")
    assert game.act("heal").gear("medic").count("ifak") == 2


def test_a_ration_heals_one():
    game = Game().set("gunner", damage=3)
    assert game.picks("ration", "use") == ["eat-gunner"]
    assert (game.act("ration")["gunner"].damage, "food-ration" in game.gear("medic")) == (2, False)


def test_ruling_28_a_ration_can_instead_be_a_gift_to_a_known_village():
    places = mission(
        locations=(
            Location(name="Kel", briefed=Standing.DISTRUSTING),
            Location(name="Cove", hidden=True),
            Location(name="Ur", size=Size.CITY),
        )
    )
    assert "ration" not in Game(places, afield=False).actions()
    game = Game(places).act("whereabouts", place="kel")
    assert game.picks("ration", "use") == ["give-kel"]
    game.act("ration").do(next(iter(game.options())))
    assert (game.state.location("kel").standing, "food-ration" in game.gear("medic")) == (
        "indifferent",
        False,
    )


def test_reloading_keeps_the_rounds_left_and_begins_with_the_emptiest():
    game = Game().set("commo", ammo=7)
    assert (game.act("reload")["commo"].ammo, game.gear("commo").count("m4-magazine")) == (22, 1)


def test_gear_goes_to_the_first_with_room_and_never_where_there_is_none():
    game = Game().set("commo", gear=["ifak"] * 3)
    flashlight = {"from": "gunner", "item": "Flashlight"}
    assert game.picks("hand-over", "to", **flashlight) == [
        "leader",
        "medic",
        "commo",
        "the vehicle",
        "",
    ]
    with pytest.raises(Refusal, match="takes 2, with 1 free"):
        game.act("hand-over", to="commo", **{"from": "gunner", "item": "M240B Drum"})
    game.act("hand-over", **flashlight)
    assert (game.gear("commo"), game.gear("gunner")) == (
        ["ifak"] * 3 + ["flashlight"],
        ["m240b-drum", "smoke-grenade"],
    )


def test_gear_can_be_stowed_fetched_or_dropped():
    game = Game().set(vehicle=Vehicle(cargo=issue([book.RATION])))
    assert game.act("hand-over", item="IFAK", to="the vehicle").view().cargo == (
        book.RATION,
        book.IFAK,
    )
    game.act("hand-over", to="leader", **{"from": "the vehicle"})
    assert (game.view().cargo, game.gear("leader")[-1]) == ((book.IFAK,), "food-ration")
    assert len(game.act("hand-over", item="Binoculars", to="").gear("leader")) == 3
    assert game.view().cargo == (book.IFAK,)


def test_a_full_vehicle_takes_no_more():
    with pytest.raises(Refusal, match="no room"):
        Game(vehicle_slots="shared").act("hand-over", to="the vehicle")


def test_ruling_35_cargo_can_be_reached_only_at_the_vehicle():
    game = seated().fight().set_post("leader", position=6)
    assert game.picks("hand-over", "from", ANA) == ["leader"]
    assert "the vehicle" not in game.picks("hand-over", "to", ANA)
    assert game.picks("hand-over", "to", **{"from": "the vehicle"}) == [
        "gunner",
        "medic",
        "commo",
        "",
    ]
    assert "hand-over" not in game.set("leader", gear=[]).actions(ANA)
    for vehicle in (Vehicle(), Vehicle(near=False, cargo=issue([book.IFAK]))):
        assert game.set(vehicle=vehicle).picks("hand-over", "from", BEN) == ["gunner"]


def test_nothing_is_handed_over_or_at_the_vehicle_before_the_team_sets_out():
    game = Game(afield=False)
    assert "hand-over" not in game.actions() and not game.view().at_vehicle


def test_ruling_16_a_gift_of_morale_is_from_1_to_what_the_receiver_lacks():
    game = Game().set("gunner", morale=7).set("commo", morale=3)
    amount = game.fields("donate")["amount"]
    assert (game.picks("donate", "to"), amount.low, amount.high) == (["commo", "gunner"], 1, 5)
    assert len(game.act("donate").logged("MoraleDonated")) == 1


def test_a_recovery_is_suggested_for_whoever_is_worst_off():
    game = Game().set(comradery=3).set("gunner", morale=4).set("commo", morale=6, damage=3)
    assert game.fields("recover")["who"].value == "commo"


def test_a_player_asks_the_commander_for_a_recovery():
    game = seated().set(comradery=3).set("leader", morale=1).act("recover", ANA)
    assert (game.state.comradery, [each.recover for each in game.state.requests]) == (3, ["morale"])
