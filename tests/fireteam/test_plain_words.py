"""Whatever a player reads is free of notation, and each label says what will really happen."""

import random
import re
from fractions import Fraction
from itertools import product

import pytest

from ctov_tui import content
from ctov_tui.fireteam.checks.dice import resolve
from ctov_tui.fireteam.engine import Fireteam, new_campaign
from ctov_tui.fireteam.model.scenes import Branch, CheckScene
from ctov_tui.fireteam.rulings import BY_THE_BOOK
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import percent
from tests.fireteam.game import BEN, Game, landed, mission, seated
from tests.randomplay import random_command

NOTATION = re.compile(
    r"\b\d*d6\b|\d v \d|\] v |->|\[[\d+/]+\]|\bpips?\b|\bcap \d| x\d+ at|: \d+ rounds\."
)
LONGEST_LABEL, LONGEST_HINT = 44, 2 * 78


@pytest.mark.parametrize(("name", "seed"), [("demo", 1), ("extraction", 2), ("sabotage", 3)])
def test_random_play_shows_no_notation_and_nothing_too_long(name, seed):
    rng, engine = random.Random(seed), Fireteam()
    written = load_mission(content.MISSIONS / f"{name}.toml")
    state, texts = new_campaign("Words", BY_THE_BOOK, written), []
    for _ in range(400):
        for prompt in engine.prompts(state, COMMANDER):
            texts += [prompt.title, *prompt.lines, *prompt.tips]
            for option in prompt.options:
                texts += [option.label, option.detail, *(each.label for each in option.choices)]
                assert len(option.detail) <= LONGEST_HINT
                assert len(option.label) <= LONGEST_LABEL or prompt.kind == "choice"
        if command := random_command(engine, state, COMMANDER, rng, meddling=0):
            applied = engine.apply(state, COMMANDER, command)
            state = applied.state
            texts += [event.text for event in applied.events]
    assert len(set(texts)) > 100
    assert [text for text in texts if NOTATION.search(text)] == []


def lost_roll(game):
    return game.do("roll").roll(6, 1)


def defeat_hint(game):
    return game.options()["defeat"].detail


def test_failing_first_aid_says_that_holding_on_gets_harder():
    game = lost_roll(Game().bleed().do("roll"))
    assert defeat_hint(game) == "fail; Doyle has to hold on alone, at High risk"
    assert game.do("defeat").prompt().title.startswith("Doyle holds on: High risk")


def test_failing_the_first_radio_check_says_that_the_call_is_made_anyway():
    game = lost_roll(Game().bleed().do("roll").win().win())
    assert defeat_hint(game) == "fail; the helicopter is called anyway"
    assert game.do("defeat").kind == "eta"


def test_failing_a_later_radio_check_says_that_the_helicopter_comes_no_closer():
    game = lost_roll(Game().bleed().act("evac", ruling="eta", eta=3).do("roll").win().win())
    assert defeat_hint(game) == "fail; the helicopter comes no closer"
    assert game.do("defeat").state.evac.eta == 3


def test_failing_at_the_pickup_warns_of_a_crash_from_the_third_failure():
    game = lost_roll(landed(Game()))
    assert defeat_hint(game) == "fail; the helicopter has to wait"
    game.do("defeat").fail().win().win().do("roll")
    assert defeat_hint(lost_roll(game)) == "fail; the helicopter has to wait, and may be shot down"
    assert game.do("defeat").win().kind == "crash"


def test_failing_a_move_says_that_the_soldier_stays_put():
    game = Game().fight(cover=6).do("cover").do("roll").do("roll").roll(6611, 2)
    assert defeat_hint(game).endswith("; no move this round")
    assert len(game.do("defeat").logged("MoveFailed")) == 1


def test_every_way_to_pay_warns_of_what_paying_brings():
    scene = CheckScene(id="gate", paid=Branch(delay=1))
    game = Game(mission(scenes=(scene,)), pay_with="morale-or-damage").do("go")
    options = game.do("roll").roll(6611, 2).options()
    assert all(
        options[id].detail.endswith("it costs time") for id in ("pay", "pay-damage", "share")
    )


@pytest.mark.parametrize(
    ("theirs", "mine", "face", "gain"),
    [("5432", "2211", 2, "to pay less"), ("6422", "5522", 5, "for Above and Beyond")],
)
def test_a_reroll_gives_its_true_chances_of_gain_and_of_loss(theirs, mine, face, gain):
    game = Game().check("commo").do("roll").roll(theirs, mine)
    check, now = game.top, game.top.resolution(game.state)
    kept = [die for die in check.dice if die != face]
    rerolls = product(range(1, 7), repeat=2)
    costs = [resolve([*kept, *new], check.commander, check.pips).cost for new in rerolls]
    better = Fraction(sum(cost < now.cost for cost in costs), 36)
    worse = Fraction(sum(cost > now.cost for cost in costs), 36)
    hint = game.options()[f"pair-{face}"].detail
    assert f"{percent(float(better))} {gain}" in hint
    assert hint.endswith(f"; {percent(float(worse))} to raise the Cost")


def test_a_reroll_that_cannot_help_says_so():
    game = Game().set(comradery=1).check("commo").do("roll").roll(6666, 6611)
    assert game.options()["pair-6"].label == "Reroll two 6s (cannot help)"
    assert game.options()["pair-1"].label == "Reroll two 1s"


def test_a_reroll_in_an_exchange_warns_one_who_has_not_been_hit():
    game = Game().set(comradery=1).fight().shoot(4, 2)
    assert game.options()["reroll"].detail == "1 Comradery; 33% to be hit after all"


def free_chance(game):
    return re.search(r"(\S+%) to succeed", game.prompt().lines[0])[1]


@pytest.mark.parametrize(
    ("risk", "label", "improves"),
    [("high", "Lower the risk", True), ("significant", "Lower the risk (worse odds)", False)],
)
def test_lowering_the_risk_says_which_way_the_odds_go(risk, label, improves):
    game = Game().set(comradery=2).check(risk=risk)
    before, dial = free_chance(game), game.options()["lower"]
    after = free_chance(game.do("lower", 1))
    assert dial.label == label
    assert dial.detail.startswith(f"{after} to pay nothing, not {before}")
    assert (int(after[:-1]) > int(before[:-1])) == improves
    assert game.options()["lower"].detail == dial.detail


def test_help_that_adds_no_die_says_so():
    game = Game().check(risk="low")
    hints = [each.detail for id, each in game.options().items() if id.startswith("help-")]
    assert not any("adds no die" in hint for hint in hints)
    idle = next(id for id, each in game.options().items() if each.value == "-" and "help" in id)
    assert "adds no die" in game.do(idle, game.choices(idle)[1]).options()[idle].detail


def test_a_player_is_told_that_the_pool_is_full_before_helping():
    game = seated().check("leader", risk="low")
    assert game.options(BEN)["offer"].detail == "the pool is already full"


def test_a_pool_gives_its_odds_in_words():
    assert Game().check().prompt().lines == [
        "Quinn's 4 dice against 4: 71% to succeed with nothing to pay.",
        "Otherwise the Cost is 2 (22%), 3 (6%) or 4 (1%).",
    ]


@pytest.mark.parametrize(
    ("ties", "said"),
    [
        ("soldier", "Amari fires first (wins a tie at 3) and hits Enemy 1 for 1 Damage."),
        (
            "enemy",
            "Enemy 1 fires first (wins a tie at 3). Amari takes 1 Damage and hits back for 1.",
        ),
        ("both", "Amari and Enemy 1 fire together (both roll 3). Amari takes 1 Damage and hits b"),
        ("neither", "Amari and Enemy 1 fire together (both roll 3). Nobody is hit."),
    ],
)
def test_a_tie_is_told_as_the_ruling_has_it(ties, said):
    assert (
        Game(ties=ties).fight().shoot(3, 3).do("trade").logged("ShotsExchanged")[0].startswith(said)
    )


def test_an_exchange_names_the_buddy_who_hits_from_the_flank():
    game = Game().fight().set_post("medic", flanking="g1").shoot(2, 5, 3)
    assert game.prompt().lines == ["Amari rolled 5. Quinn rolled 3. Enemy 1 rolled 2."]
    assert game.do("trade").logged("ShotsExchanged") == [
        "Enemy 1 fires first (2 beats 3). "
        "Amari takes 1 Damage, and Quinn hits back for 1 from the flank."
    ]


def test_an_exchange_tells_of_a_soldier_who_does_not_fire_or_runs_out():
    game = Game().fight(cover=6).do("target-leader", "-").shoot(1).do("trade")
    assert game.logged("ShotsExchanged") == [
        "Enemy 1 fires at Amari, who is not firing. Amari takes 2 Damage."
    ]
    game = Game().set("leader", ammo=2, gear=[]).fight().shoot(5, 4).do("trade")
    assert game.logged("ShotsExchanged") == [
        "Amari fires first (4 beats 5). Nobody is hit; Amari runs out of bullets."
    ]


def test_a_check_that_lists_marksmanship_reloads_even_those_who_stay_out_of_it():
    game = Game().set("medic", ammo=0, gear=["m4-magazine"]).check("gunner", "marksmanship")
    assert game.do("help-medic", "-").logged("Reloaded") == ["Quinn reloads, and has 15 bullets."]
