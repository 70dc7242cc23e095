"""Fire Fights."""

import pytest

from ctov_tui.fireteam.solo import PLAYER
from ctov_tui.kernel.seats import COMMANDER
from tests.fireteam.game import ANA, BEN, TEAM, Game, alone, outcome, seated


@pytest.mark.parametrize(
    ("theirs", "mine", "choice", "expected"),
    [
        (5, 3, "trade", (1, 0, 12)),
        (5, 1, "trade", (2, 0, 14)),
        (2, 4, "trade", (1, 1, 11)),
        (1, 4, "trade", (1, 2, 11)),
        (1, 4, "duck", (0, 0, 11)),
    ],
)
def test_the_lower_roll_hits_first(theirs, mine, choice, expected):
    assert outcome(Game().fight().shoot(theirs, mine).do(choice)) == expected


@pytest.mark.parametrize(
    ("ties", "dealt", "taken", "duck"),
    [("soldier", 1, 0, 0), ("enemy", 1, 1, 1), ("both", 1, 1, 0), ("neither", 0, 0, 0)],
)
def test_ruling_21_ties(ties, dealt, taken, duck):
    game = Game(ties=ties).fight().shoot(3, 3)
    assert ("duck" in game.options()) == duck
    assert outcome(game.do("trade")) == (dealt, taken, 12)


def test_ruling_21_ducking_needs_cover():
    assert "duck" not in Game().fight(cover=6).shoot(1, 4).options()


@pytest.mark.parametrize(("gunner", "expected"), [("sum", (1, 1, 44)), ("lower-die", (2, 0, 44))])
def test_ruling_22_gunner(gunner, expected):
    game = Game(gunner=gunner).fight().shoot(3, 15, who="gunner").do("trade")
    assert outcome(game, "gunner") == expected


def test_ruling_14_a_reroll_in_a_fire_fight():
    game = Game().set(comradery=1).fight().shoot(3, 5).do("reroll").roll(2).do("trade")
    assert (outcome(game), game.state.comradery) == ((1, 0, 13), 0)


def test_rulings_19_and_20_one_exchange_each_until_toughness_is_reached():
    game = Game(team=["leader"]).fight(count=1, toughness=3).do("roll").roll(6, 1)
    assert (game.kind, game.state.round) == ("round", 1)
    assert game.do("roll").roll(6, 2).kind == "field"


def test_two_like_dice_are_one_reroll():
    game = Game().set(comradery=1).fight().shoot(1, 33, who="gunner")
    assert [id for id in game.options() if id.startswith("reroll")] == ["reroll"]


def test_an_order_to_duck_does_not_waive_a_reroll_where_there_is_no_ducking():
    game = Game().set(comradery=1).fight(cover=18).do("stance", leader="duck")
    assert "reroll" in game.do("roll").roll(2, 5).options()


def duel(**values):
    return Game(team=["leader"]).fight(**{"toughness": 9, **values})


@pytest.mark.parametrize(
    ("ties", "theirs", "expected"),
    [("neither", 2, (1, 1, 12)), ("neither", 4, (1, 0, 12)), ("enemy", 4, (1, 0, 12))],
)
def test_ruling_21_the_option_for_ties_changes_no_other_roll(ties, theirs, expected):
    assert outcome(Game(ties=ties).fight().shoot(theirs, 3).do("trade")) == expected


def test_ruling_21_where_ties_hit_both_a_slower_soldier_can_still_duck():
    assert "duck" in Game(ties="both").fight().shoot(2, 3).options()


def test_ruling_22_the_gunner_hits_only_with_the_rounds_for_both_dice():
    game = Game(gunner="lower-die").set("gunner", ammo=5, gear=[]).fight()
    assert outcome(game.shoot(3, 15, who="gunner").do("trade"), "gunner") == (0, 0, 0)


@pytest.mark.parametrize(("toughness", "damage", "takedowns"), [(1, 1, 1), (2, 2, 1), (3, 2, 0)])
def test_ruling_20_an_enemy_is_out_at_its_toughness(toughness, damage, takedowns):
    game = duel(toughness=toughness).shoot(6, 1)
    assert ("taken out" in game.options()["trade"].detail) == bool(takedowns)
    assert (game.do("trade").enemy().damage, game.enemy().up) == (damage, not takedowns)
    assert game.tallies("takedown") == [("leader", 1)] * takedowns


@pytest.mark.parametrize(("stance", "expected"), [("duck", (0, 0, 11)), ("trade", (1, 1, 11))])
def test_a_standing_order_answers_when_the_enemy_is_first(stance, expected):
    game = duel().do("stance", leader=stance).do("roll").roll(2, 4)
    assert (game.kind, outcome(game)) == ("round", expected)


def test_without_a_standing_order_the_soldier_chooses():
    assert list(duel().do("roll").roll(2, 4).options()) == ["trade", "duck", "override"]


def test_a_soldier_who_cannot_hit_back_ducks_unasked():
    game = duel().set("leader", ammo=3, gear=[]).do("stance", leader="trade").do("roll").roll(2, 4)
    assert (game.kind, outcome(game)) == ("round", (0, 0, 0))


@pytest.mark.parametrize(
    ("ties", "comradery", "theirs", "kind"),
    [("soldier", 0, 2, "round"), ("soldier", 1, 1, "exchange"), ("enemy", 1, 1, "round")],
)
def test_a_hit_in_the_open_is_taken_unasked_unless_a_reroll_could_avoid_it(
    ties, comradery, theirs, kind
):
    game = Game(team=["leader"], ties=ties).set(comradery=comradery).fight(cover=18)
    assert game.do("roll").roll(theirs, 5).kind == kind


def test_an_order_to_trade_hits_waives_the_reroll():
    game = duel(cover=18).set(comradery=1).do("stance", leader="trade").do("roll").roll(2, 5)
    assert (game.kind, game.state.comradery) == ("round", 1)


def test_ruling_14_a_reroll_takes_comradery():
    assert "reroll" not in duel().shoot(2, 5).options()


def test_ruling_14_either_of_the_gunners_dice_can_be_rerolled_the_more_promising_first():
    game = Game().set(comradery=2).fight().shoot(4, 15, who="gunner")
    offers = [(id, each.key, each.detail) for id, each in game.options().items() if "reroll" in id]
    assert offers == [
        ("reroll", "r", "1 Comradery; 50% to avoid the hit"),
        ("reroll-0", "", "1 Comradery; it cannot avoid the hit"),
    ]
    assert game.do("reroll").roll(2).top.shooters[0].dice == (1, 2)
    assert game.logged("Rerolled") == ["The team rerolls a 5 (1 Comradery), and gets 2."]


def test_a_reroll_is_rolled_before_the_exchange_is_settled():
    game = duel(cover=18).set(comradery=1).do("roll").roll(2, 5).do("reroll")
    assert outcome(game.roll(2)) == (1, 0, 13)


def test_the_chance_of_a_reroll_counts_all_six_faces():
    game = duel().set(comradery=1).shoot(6, 5)
    assert game.options()["reroll"].detail.endswith("no risk of being hit")


def test_only_the_commander_may_set_the_dice():
    game = seated().fight().shoot(1, 4)
    assert (list(game.options(ANA)), game.kinds(BEN)) == (["trade", "duck"], [])
    assert outcome(game.do("override", commander=6, dice_leader=1).do("trade")) == (2, 0, 14)


def test_holding_fire_is_safe_in_cover():
    game = duel().do("target-leader", "-").do("roll")
    assert (game.state.round, outcome(game)) == (1, (0, 0, 15))
    assert game.logged("KeptDown") == ["Amari does not fire, and stays behind cover."]


def test_holding_fire_in_the_open_is_a_hit_taken():
    game = duel(cover=18).do("target-leader", "-").do("roll")
    assert outcome(game.roll(1)) == (0, 2, 15)


def test_a_soldier_fires_at_whom_they_are_told():
    game = duel().do("target-leader", "e2").do("target-leader", "-")
    assert (game.options()["target-leader"].value, game.post("leader").target) == ("-", "e2")
    assert game.do("target-leader", "e2").quiet_round().enemy("e2").damage == 1


def test_the_team_spreads_its_fire():
    game = Game().fight(count=4)
    assert [game.post(id).target for id in TEAM] == ["e1", "e2", "e3", "e4"]


def test_a_soldier_whose_target_falls_takes_another_in_the_same_round():
    game = Game(team=["leader", "medic"]).fight().do("target-medic", "e1").do("roll").roll(6, 1)
    assert game.top.enemy == game.post("medic").target == "e2"


def test_ruling_19_one_exchange_a_round():
    game = Game(team=["leader", "medic"]).fight(toughness=9).shoot(6, 2).do("trade")
    assert game.picks("one", "who") == ["medic"] and "target-leader" not in game.options()
    assert "one" not in game.shoot(6, 2, who="medic").do("trade").options()
    assert (outcome(game.do("roll")), game.state.acted) == ((2, 0, 13), ())


def test_a_soldier_out_of_the_fight_has_no_exchange():
    game = duel().set_post("leader", sheltered=True)
    assert "target-leader" not in game.options()
    assert (game.do("roll").state.round, outcome(game)) == (1, (0, 0, 15))


def test_the_round_ends_with_the_last_enemy():
    game = Game().fight(count=1).do("roll").roll(6, 1)
    assert (game.kind, len(game.logged("FightWon"))) == ("field", 1)


def test_an_exchange_lapses_when_its_enemy_is_taken_out():
    game = duel().shoot(1, 4).act("enemy", which="e1", damage=9)
    assert (game.kind, game["leader"].damage) == ("round", 0)


@pytest.mark.parametrize(("gone", "firing"), [("leader", "-"), ("medic", "e1")])
def test_an_exchange_lapses_when_a_soldier_in_it_is_evacuated(gone, firing):
    game = Game().fight(cover=18).set_post("medic", flanking="g1").do("target-leader", firing)
    game.do("one", who="leader").bleed(gone).act("evac", ruling="lift").do("ready")
    assert game.kind == "round"


def test_breaking_contact_ends_the_fight_unwon_and_no_reserve_follows():
    game = Game().fight().fight(arrival="hidden").do("withdraw", how="ruled")
    assert (game.kind, game.logged("FightWon"), len(game.logged("ContactBroken"))) == (
        "field",
        [],
        1,
    )


def test_a_player_gives_orders_only_to_their_own_soldier():
    game = seated().fight()
    assert list(game.options(ANA)) == ["ready", "target-leader", "move", "stance"]
    assert (game.kinds(ANA), game.prompt(ANA).optional) == (["orders"], False)


def test_the_commander_can_say_only_that_a_player_is_ready():
    prompts = (game := seated().fight()).engine.prompts(game.state, COMMANDER)
    assert [[each.id for each in prompt.options] for prompt in prompts[1:]] == [["ready"]] * 2
    assert game.options()["roll"].detail == "no orders yet for Amari and Doyle"


def test_a_player_who_is_ready_is_not_waited_for_until_the_next_round():
    game = seated().fight(toughness=9).do("ready", seat=ANA)
    assert game.engine.awaited(game.state) == (COMMANDER.id, "ben")
    assert game.kinds() == ["round", "orders"]
    assert game.prompt(ANA).optional and "ready" not in game.options(ANA)
    assert "ready" in game.quiet_round().options(ANA)


def test_in_solo_play_only_the_player_can_break_contact_or_send_their_soldier_to_cover():
    game = alone().fight(cover=12)
    assert "withdraw" in game.options(PLAYER) and "withdraw" not in game.options()
    assert "Amari" in game.options(PLAYER)["cover"].detail
    assert [bool(game.do("cover").post("leader").move), bool(game.post("medic").move)] == [
        False,
        True,
    ]


def test_rounds_are_numbered_from_one():
    game = duel()
    assert game.prompt().title == "Fire Fight, round 1"
    assert game.quiet_round().prompt().title == "Fire Fight, round 2"
    assert game.logged("RoundBegan") == ["Round 1"]


def test_nothing_of_a_fight_carries_over_to_the_next():
    game = (
        seated()
        .fight(count=1, toughness=9)
        .quiet_round()
        .do("ready", seat=ANA)
        .check()
        .do("roll")
        .roll(1, 6)
        .do("defeat")
    )
    state = game.do("withdraw", how="ruled").state
    assert (state.fight, state.round, state.acted, state.assisted, state.ready) == (
        None,
        0,
        (),
        (),
        (),
    )


@pytest.mark.parametrize(
    ("ties", "cover", "flanked", "theirs", "reason"),
    [
        ("soldier", 0, "", 6, "Amari fires first (3 beats 6)"),
        ("soldier", 0, "", 2, "Enemy 1 fires first (2 beats 3)"),
        ("soldier", 9, "", 2, "Amari has no cover, and cannot duck"),
        ("soldier", 0, "leader", 2, "Amari is flanked, and cannot duck"),
        ("both", 0, "", 3, "fire together (both roll 3). There is no time to duck"),
    ],
)
def test_the_soldier_is_told_why_they_are_hit(ties, cover, flanked, theirs, reason):
    game = Game(ties=ties).fight(cover=cover).set_enemy("e1", flanks=flanked).shoot(theirs, 3)
    assert game.prompt().title.endswith(reason)
    assert game.prompt().rule == ("flanking" if flanked else "fire-fight")


@pytest.mark.parametrize(
    ("theirs", "mine", "choice", "said"),
    [
        (6, 1, "trade", "Amari fires first (1 beats 6) and takes out Enemy 1."),
        (
            2,
            3,
            "trade",
            "Enemy 1 fires first (2 beats 3). Amari takes 1 Damage and hits back for 1.",
        ),
        (2, 3, "duck", "Enemy 1 fires first (2 beats 3). Amari ducks, and nobody is hit."),
    ],
)
def test_the_log_says_what_an_exchange_came_to(theirs, mine, choice, said):
    game = Game().fight().shoot(theirs, mine).do(choice)
    assert game.logged("ShotsExchanged") == [said]


@pytest.mark.parametrize(
    ("gunner", "shown"),
    [("sum", "2 and 5, which make 7"), ("lower-die", "2 and 5, and the lower counts")],
)
def test_ruling_22_the_gunners_dice_are_shown_as_they_count(gunner, shown):
    assert shown in Game(gunner=gunner).fight().shoot(3, 25, who="gunner").prompt().lines[0]


def test_a_reroll_is_offered_in_the_open_if_any_one_die_could_avoid_the_hit():
    game = Game(team=["gunner"]).set(comradery=1).fight(cover=18).do("roll").roll(4, 15)
    assert game.do("reroll").dice == [1]


def test_a_die_has_no_seventh_face_to_reroll_to():
    game = Game(gunner="lower-die").set(comradery=1).fight().shoot(3, 15, who="gunner")
    assert game.options()["reroll"].detail.endswith("no risk of being hit")
