"""What `hard` does that `easy` does not, in positions made to call for it."""

from ctov_tui.advisor.theater import decide
from ctov_tui.theater.model.sides import Level, Side
from ctov_tui.theater.model.state import MoveKind
from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, supplied, town


def hard_plays(war):
    command = decide(war.view(Side(war.prompt.seat)), war.prompt, Level.HARD)
    return war.do(command.target, **command.values)


def test_it_attacks_a_city_in_force_with_air_support_or_not_at_all():
    setting = supplied(places={"B3": city(SECOND)}, roads=["A2 A3 A4"])
    alone = hard_plays(
        Sandtable("infantry 3 A3, supply 1 A1", "infantry 4 B3, infantry 4 B3", **setting)
    )
    assert not alone.view().at("B3")
    army = "armor 3 A3, infantry 3 A4, infantry 3 A4, infantry 3 A3, dive-bomber 4 A2, "
    garrisons = "infantry 4 A1, infantry 4 A2"
    massed = hard_plays(Sandtable(army + garrisons, "infantry 4 B3, infantry 4 B3", **setting))
    attackers = [block.unit for block in massed.view().at("B3")]
    assert len(attackers) >= 4
    assert "dive-bomber" in attackers


def test_it_attacks_the_block_that_cuts_its_supply_rather_than_another():
    places = {"A1": city(FIRST), "A8": city(FIRST)}
    blocks = "infantry 4 A1, infantry 4 A8, infantry 4 B4, infantry 4 B4"
    road = ["A1 A2 A3 A4 A5 A6 A7 A8"]
    war = hard_plays(Sandtable(blocks, "infantry 3 A5, infantry 3 C5", places=places, roads=road))
    assert (len(war.view().at("A5")), len(war.view().at("C5"))) == (2, 0)


def test_it_lands_marines_on_a_free_island():
    ground = {"~": "A2 B1 B2 B3 A4", ".~": "A1 A3"}
    war = Sandtable("marine 4 A1", ground=ground, places={"A1": town(FIRST), "A3": city()})
    command = decide(war.view(), war.prompt, Level.HARD)
    assert war.move(command.values["moves"]).block("ma1").moved is MoveKind.INVASION
    assert war.do("done").state.control["A3"] is FIRST


def test_it_breaks_off_a_hopeless_attack():
    war = Sandtable("armor 2 H4", "infantry 4 H5, infantry 4 H5").attack("ar1 H5 land-H4")
    assert hard_plays(war).state.battle is None
    assert (war.block("ar1").hex, war.steps(SECOND)) == ("H4", {"in1": 4, "in2": 4})


def test_it_cashes_resources_and_spends_what_it_can():
    war = Sandtable("resource 1 H1, infantry 1 H2").produce()
    while war.prompt.seat == FIRST:
        hard_plays(war)
    assert war.view().funds == {"H1": 0, "H2": 0}
    assert "re1" not in war.steps()
