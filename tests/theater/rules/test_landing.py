"""Landing."""

from tests.theater.sandtable import FIRST, SECOND, Sandtable, city, town


def test_a_newly_captured_base_is_not_yet_usable():
    war = Sandtable("armor 4 F1, fighter 4 H1", "supply 1 F2", places={"F2": city(SECOND)})
    war.attack("ar1 F2, ft1 F2").do("fire-ground").roll("1666")
    assert war.reach("ft1") == {"H1", "H2"}


def after_a_strike(blocks, moves, **places):
    war = Sandtable(blocks, "supply 4 D4", places=places).attack(moves)
    war.miss()
    return war


def test_an_aircraft_with_one_base_in_range_lands_unasked():
    war = after_a_strike("fighter 4 D1", "ft1 D4", D1=town(FIRST), D8=town(FIRST))
    assert (war.block("ft1").hex, war.block("ft1").aloft, war.prompt.seat) == ("D1", False, SECOND)
    assert war.said("BlockMoved")[-1] == "Fighter 4 at D4 lands at Town (D1)."


def test_its_own_base_comes_first_and_then_the_nearest():
    places = {"D6": town(FIRST), "D5": town(FIRST), "D1": town(FIRST)}
    war = after_a_strike("fighter 4 D1, fighter 4 H1", "ft1 D4", **places)
    assert (war.choices("move", "block"), war.choices("move", "to")) == (
        ["ft1"],
        ["D1", "D5", "D6"],
    )
    assert war.do("auto").block("ft1").hex == "D1"


def test_the_owner_chooses_when_two_need_one_base_and_by_default_the_stronger_lands():
    war = after_a_strike("fighter 2 D2, fighter 4 D2", "ft1 D4, ft2 D4", D2=town(FIRST))
    assert war.prompt.kind == "landing"
    assert war.do("auto").hexes() == {"ft2": "D2"}
    assert war.said("AircraftLost") == ["Fighter 2 at D4 has no base: lost."]


def test_the_aircraft_with_fewest_bases_lands_first():
    blocks = "heavy-bomber 4 D2, fighter 2 D3"
    war = after_a_strike(blocks, "hb1 D4, ft1 D4", D2=town(FIRST))
    assert war.do("auto").hexes() == {"hb1": "H2", "ft1": "D2"}


def test_an_aircraft_gives_up_its_own_base_to_one_that_has_no_other():
    war = Sandtable(
        "fighter 4 D2, fighter 3 D3, fighter 2 D3",
        "supply 4 D4, supply 4 D1",
        places={"D2": town(FIRST), "D6": town(FIRST), "D7": town(FIRST)},
    ).attack("ft1 D4, ft2 D4, ft3 D1")
    war.do("battle-D4").miss()
    assert war.do("auto").hexes() == {"ft1": "D6", "ft2": "D7", "ft3": "D2"}


def test_only_the_aircraft_beyond_a_bases_capacity_must_leave():
    war = Sandtable("fighter 4 A1, fighter 4 A1", places={"A1": town(FIRST), "A2": town(FIRST)})
    assert war.do("done").hexes() == {"ft1": "A1", "ft2": "A2"}


def test_an_aircraft_with_no_base_in_range_is_not_offered():
    war = Sandtable("heavy-bomber 4 H1, fighter 4 D3", "supply 4 D4").attack("hb1 D4, ft1 D4")
    war.miss()
    assert war.choices("move", "block") == ["hb1"]
