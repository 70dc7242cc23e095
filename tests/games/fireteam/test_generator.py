"""Generated missions: whole, repeatable, varied, within the boundaries, and winnable."""

import os
import re
import subprocess
import sys
import tomllib
from itertools import product
from random import Random

import pytest

from ctov_tui.cli import main
from ctov_tui.fireteam.campaign.war_room import REGIONS, Contact
from ctov_tui.fireteam.missions.warnings import mission_warnings
from ctov_tui.fireteam.model.boundaries import touches
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.scenes import END
from ctov_tui.fireteam.rulings import TUNED
from ctov_tui.games.fireteam.files import mission_text, read_mission
from ctov_tui.games.fireteam.generator import draft, generate, load_table
from ctov_tui.games.fireteam.generator.tables import Picker
from ctov_tui.games.fireteam.lab.runs import mission_trial, play_run

REGION_OF = dict(zip(MissionType, REGIONS * 3, strict=True))
THEATER_PREFIX = len("Near a long place name. ")


@pytest.fixture(scope="module")
def missions():
    return [generate(kind, region, 0) for kind, region in REGION_OF.items()]


@pytest.fixture(scope="module")
def drafts():
    """Twenty seeds of each type. They have no maps, which take most of the time to make."""
    return {kind: [draft(kind, "", seed) for seed in range(20)] for kind in MissionType}


def every(drafts):
    return [each for of_a_type in drafts.values() for each in of_a_type]


def texts(value):
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for each in value for text in texts(each)]
    return [value] if isinstance(value, str) else []


def scene(data, id):
    return next(each for each in data["scenes"] if each["id"] == id)


def nameless(text, plan):
    for name in ("who", "elder", "stranger", "buddy", "village", "site", "foe"):
        text = text.replace(plan.words[name], "")
    return text


def test_each_reads_back_from_its_file_with_no_caution(missions):
    for mission, (kind, region) in zip(missions, REGION_OF.items(), strict=True):
        assert read_mission(tomllib.loads(mission_text(mission))) == mission
        assert (mission.type, mission.region) == (kind, region)
        assert list(mission_warnings(mission)) == []


def test_every_part_makes_a_mission_with_no_error_or_caution(drafts):
    seen = set()
    for data, plan in every(drafts):
        assert not re.search(r"[{}|]", " ".join(texts(data)))
        assert len(data["briefing"]) <= 330 - THEATER_PREFIX
        parts = {plan.situation["goal"], plan.way_in["label"], plan.twist["scenes"][0]["title"]}
        parts |= {each["id"] for each in data["scenes"]}
        if not parts <= seen:
            seen |= parts
            mission = read_mission(data)
            assert list(mission_warnings(mission)) == []
            assert mission.synopsis and mission.time_limit
    assert {each["goal"] for rows in load_table("situations").values() for each in rows} <= seen


@pytest.mark.parametrize("kind", MissionType)
def test_twenty_seeds_of_a_type_differ_in_more_than_names(drafts, kind):
    def different(text_of):
        return len({nameless(text_of(data), plan) for data, plan in drafts[kind]})

    assert different(lambda data: data["briefing"]) >= 8
    assert different(lambda data: scene(data, "won")["text"]) >= 4
    assert different(lambda data: scene(data, "lost")["text"]) >= 4
    assert different(lambda data: scene(data, "crux")["text"]) == 3
    assert different(lambda data: str([(s["id"], s["next"]) for s in data["scenes"]])) >= 15


def test_any_path_ends_and_a_winning_one_has_four_choices_and_few_checks(drafts):
    rng, won = Random(0), 0
    for data, _ in every(drafts):
        id, kinds = "start", []
        while id != END:
            now = scene(data, id)
            kinds.append(now["kind"])
            branch = rng.choice(now.get("choices") or [now.get("success", now.get("then", {}))])
            won += data["objectives"][0]["name"] == branch.get("meet")
            id = branch.get("next", now["next"])
            assert len(kinds) < len(data["scenes"])
        checks = sum(kind in ("check", "meeting", "hazard") for kind in kinds)
        assert kinds.count("choice") >= max(4, checks - 2)
    assert won == len(every(drafts))


def test_every_choice_says_what_it_costs_and_every_scene_marks_a_sensible_one(drafts):
    for data, _ in every(drafts):
        for each in data["scenes"]:
            choices = each.get("choices", ())
            assert not choices or any(c.get("sensible") or c.get("sensible_when") for c in choices)
            for choice in choices:
                detail = choice["detail"]
                assert ("costs an hour" in detail) >= (choice.get("delay", 0) > 0), detail
                assert not choice.get("bullets") or f"{choice['bullets']} bullets" in detail
                assert not choice.get("strain") or f"-{choice['strain']} Morale" in detail
                assert not choice.get("rest") or f"+{choice['rest']} Morale" in detail


def test_a_mysterys_clue_points_to_the_answer_that_is_true(drafts):
    mysteries = [data for data, _ in every(drafts) if data["secrets"]]
    assert mysteries

    def reached(data, id, secret):
        for detour in scene(data, id).get("detours", ()):
            when = detour["when"]
            if when.get("flag", secret) == secret and when.get("unless") != secret:
                return scene(data, detour["next"])
        return scene(data, id)

    for data in mysteries:
        for secret in data["secrets"]["way"]:
            clue = reached(data, scene(data, "look")["next"], secret)["then"]["set"]
            for choice in scene(data, "answer")["choices"]:
                is_right = reached(data, choice["next"], secret)["id"] != "wrong"
                assert is_right == (choice["sensible_when"] == {"flag": clue})


def test_difficulty_follows_the_parts(drafts):
    def mean_limit(difficulty):
        limits = [d["time_limit"] for d, _ in every(drafts) if d["difficulty"] == difficulty]
        return sum(limits) / len(limits)

    assert mean_limit("easy") > mean_limit("standard") > mean_limit("hard")


@pytest.mark.parametrize("topic", ["children", "animals", "torture"])
def test_a_boundary_is_kept(drafts, topic):
    def crosses(data):
        return touches(" ".join(texts(data)), [topic])

    assert any(crosses(data) for data, _ in every(drafts))
    for seed, (kind, region) in enumerate(product(MissionType, REGIONS)):
        assert not crosses(draft(kind, region, seed, avoid=[topic])[0])
    assert not touches(mission_text(generate(None, "", 1, avoid=[topic])), [topic])


def test_with_nothing_clear_of_a_boundary_the_least_offending_is_picked():
    rows = [["a dog", "a cat"], ["a goat", "a gate"], ["a mule", "a cow"]]
    assert all(Picker(Random(seed), ["animals"]).pick(rows) == rows[1] for seed in range(9))


def test_a_seed_does_not_depend_on_hash_order():
    call = "draft(None, '', seed, avoid=['children'])[0] for seed in range(12)"
    code = f"from ctov_tui.games.fireteam.generator import draft; print([{call}])"
    env = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    other = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert other.strip() == str([draft(None, "", n, avoid=["children"])[0] for n in range(12)])


def test_the_lab_finishes_them_and_wins_some(missions):
    runs = [play_run(mission_trial(each, TUNED, ""), 0, 0) for each in missions[::2]]
    assert not any(run.unfinished for run in runs)
    assert sum(run.success for run in runs) >= len(runs) / 3


def test_the_command_repeats_itself_and_check_accepts_it(home, tmp_path, capsys):
    def new(*flags):
        assert main(["mission", "new", *flags]) == 0
        return capsys.readouterr().out

    text = new("--type", "Search and Rescue", "--region", "ariana", "--seed", "5")
    assert text == new(*text.splitlines()[0].split()[4:])
    assert new("--seed", "5") == new("--seed", "5") != new("--seed", "6")
    (tmp_path / "new.toml").write_text(text)
    assert main(["check", str(tmp_path / "new.toml")]) == 0
    assert "Search and Rescue" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flag", "typed", "meant"), [("--type", "escrot", "escort"), ("--region", "Zovna", "Zovena")]
)
def test_a_misspelling_gets_a_suggestion(home, capsys, flag, typed, meant):
    assert main(["mission", "new", flag, typed]) == 1
    assert f'Did you mean "{meant}"?' in capsys.readouterr().err


def test_a_contact_who_returns_is_not_given_a_new_trade_or_manner():
    contact = Contact("Hamid", "Kel", "Keeps the granary.", "Gruff")
    mission = generate(None, "", 1, contact)
    (hamid,) = (each for each in mission.people if each.name == "Hamid")
    assert (hamid.text, hamid.demeanor) == ("Keeps the granary.", "Gruff")
    assert "Hamid, whom you have met before," in mission.scene("village").text
