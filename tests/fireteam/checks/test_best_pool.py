"""The pool that is suggested, where several have the same odds."""

from ctov_tui.fireteam.checks import pool as pools
from ctov_tui.fireteam.checks.best_pool import best_pool
from ctov_tui.fireteam.model import book
from ctov_tui.fireteam.model.enums import Risk, Setting, Skill, Stake
from ctov_tui.fireteam.model.pool import CheckSetup, Use
from tests.fireteam.game import Game, seated


def best(game, *skills, **setup):
    return best_pool(
        game.state, CheckSetup(title="", fits={Skill(each): "" for each in skills}, **setup)
    )


def lent(pool):
    return {each.soldier: each.skill for each in pool.helpers}


def test_of_equal_leads_it_takes_the_one_with_most_morale():
    game = Game().set("leader", morale=3).set("gunner", morale=5)
    assert best(game, "mechanics").lead == "medic"


def test_it_takes_as_few_buddies_as_fill_the_pool_and_those_with_most_morale_first():
    pool = best(
        Game().set("commo", morale=2),
        "first-aid",
        "mechanics",
        "signaling",
        risk=Risk.LOW,
        lead="medic",
    )
    assert (pool.skill, lent(pool)) == ("first-aid", {"leader": "mechanics"})


def test_a_buddy_with_an_empty_weapon_helps_first_and_leaves_marksmanship_to_the_others():
    game = Game(team=["leader", "medic", "commo"]).set("commo", ammo=0)
    pool = best(
        game, "mechanics", "marksmanship", "signaling", lead="medic", leads=(Skill.MECHANICS,)
    )
    assert lent(pool) == {"commo": "signaling", "leader": "marksmanship"}


def test_it_spends_no_rounds_that_add_nothing():
    skills = ("marksmanship", "mechanics", "signaling", "engineering")
    assert "marksmanship" not in best(Game(), *skills, risk=Risk.LOW).skills
    assert "marksmanship" in best(Game(), *skills).skills


def test_it_uses_gear_that_lasts_and_none_that_wears_out():
    pool = best(
        Game(),
        "mechanics",
        "security",
        "signaling",
        combat=True,
        lead="commo",
        leads=(Skill.MECHANICS,),
    )
    assert (pool.gear, "security" in pool.skills) == ((Use("leader", book.BINOCULARS),), True)


def test_the_owner_of_the_gear_and_the_one_who_looks_stay_in_a_full_pool():
    game = Game().set("leader", gear=[]).set("commo", gear=["flashlight"]).set("gunner", gear=[])
    pool = best(
        game,
        "first-aid",
        "mechanics",
        "signaling",
        risk=Risk.MODERATE,
        setting=Setting.ROOM_CLEARING,
        lead="medic",
    )
    assert (pool.members, pool.gear) == (("medic", "commo"), (Use("commo", book.FLASHLIGHT),))


def test_armor_takes_a_place_in_the_pool():
    assert best(Game(), "first-aid", "mechanics", risk=Risk.LOW, stake=Stake.DAMAGE).members == (
        "medic",
    )


def test_a_players_own_soldiers_join_unasked():
    game = seated().set("medic", seat="ana").set("commo", seat="ben").check("leader")
    assert game.top.pool.members == ("leader", "medic")


def test_a_lead_with_an_empty_weapon_does_not_propose_heroics_while_another_can_shoot():
    pool = best(Game().set("leader", ammo=0), "marksmanship")
    assert (pool.lead, pool.skill) == ("gunner", "marksmanship")


def test_binoculars_are_left_out_if_nobody_can_use_security():
    assert best(Game(team=["leader"]), "mechanics", "security", leads=(Skill.MECHANICS,)).gear == ()


def test_a_lead_who_uses_security_needs_no_other_to_look():
    assert best(Game(team=["leader"]), "security").gear == (Use("leader", book.BINOCULARS),)


def test_gear_is_left_out_if_its_owner_has_no_skill_to_lend():
    assert best(Game(), "mechanics", setting=Setting.ROOM_CLEARING, lead="medic").gear == ()


def test_the_owner_of_gear_stays_even_when_the_lead_fills_the_pool():
    pool = best(
        Game(),
        "first-aid",
        "mechanics",
        risk=Risk.MODERATE,
        stake=Stake.DAMAGE,
        setting=Setting.ROOM_CLEARING,
        lead="medic",
    )
    assert (pool.members, pool.gear) == (("medic", "gunner"), (Use("gunner", book.FLASHLIGHT),))


def test_the_owner_of_gear_leaves_a_specialist_their_skill():
    pool = best(
        Game(),
        "mechanics",
        "first-aid",
        "signaling",
        setting=Setting.ROOM_CLEARING,
        lead="leader",
        leads=(Skill.MECHANICS,),
    )
    assert lent(pool) == {"gunner": "signaling", "medic": "first-aid"}


def test_security_is_handed_out_first_for_the_binoculars_and_marksmanship_last():
    game = Game(team=["leader", "commo"])
    setup = {"lead": "leader", "leads": (Skill.MECHANICS,)}
    assert lent(best(game, "mechanics", "signaling", "security", **setup)) == {"commo": "security"}
    assert lent(best(game, "mechanics", "marksmanship", "signaling", **setup)) == {
        "commo": "signaling"
    }


def test_the_one_who_uses_the_binoculars_stays_in_a_full_pool():
    setup = {"risk": Risk.MODERATE, "lead": "leader", "leads": (Skill.MECHANICS,)}
    pool = best(Game(), "mechanics", "first-aid", "communications", "security", **setup)
    assert pools.made_legal(Game().state, CheckSetup(title="", **setup), pool) == pool


def test_one_bullet_is_not_an_empty_weapon():
    game = Game().set("commo", ammo=1, morale=2)
    pool = best(game, "first-aid", "mechanics", risk=Risk.LOW, lead="medic")
    assert lent(pool) == {"leader": "mechanics"}


def test_a_lead_who_has_to_propose_heroics_still_uses_their_own_gear():
    game = Game(team=["leader"]).set("leader", ammo=0, gear=["flashlight"])
    pool = best(game, "marksmanship", setting=Setting.ROOM_CLEARING)
    assert (pool.skill, pool.gear) == ("heroics", (Use("leader", book.FLASHLIGHT),))


def clearing_a_room(game, *skills, **setup):
    where = {"setting": Setting.ROOM_CLEARING, "lead": "leader", "leads": (Skill.MECHANICS,)}
    return best(game, "mechanics", *skills, **where, **setup)


def test_a_specialist_who_owns_the_gear_lends_their_specialty():
    game = Game().set("gunner", gear=[]).set("medic", gear=["flashlight"])
    assert lent(clearing_a_room(game, "first-aid", "signaling"))["medic"] == "first-aid"


def test_the_owner_of_gear_takes_the_only_skill_left_even_from_a_specialist():
    pool = clearing_a_room(Game(), "first-aid", risk=Risk.MODERATE)
    assert (lent(pool), pool.gear) == ({"gunner": "first-aid"}, (Use("gunner", book.FLASHLIGHT),))
