"""Exports, and the playtest notes and counts in them."""

import json
import re
from html.parser import HTMLParser

import pytest
from attrs import evolve
from markdown_it import MarkdownIt

from ctov_tui import content
from ctov_tui.cli import main
from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.fireteam.model.mission import Hazard
from ctov_tui.games.fireteam.campaigns import console, start
from ctov_tui.games.fireteam.exports.playtest import playtest
from ctov_tui.games.fireteam.exports.story import standing_story
from ctov_tui.games.fireteam.files import load_mission
from ctov_tui.kernel.events import Event, Tally
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.storage.saves.journal import JournalLines
from tests.playing import act, advance_to, demo_with_no_map_at, in_the_field, seat_players
from tests.screens import Screen

pytestmark = pytest.mark.usefixtures("quick_disk")
FORMATS = ("markdown", "html", "json")
TYPED = (
    "<script>alert(1)</script> &amp; <!--", "# [a](http://b) ![c](d) *e* `f` | g \\", "1. one",
    "- - -", "===", "> q ~~r~~ _s_", "```", "Zoë 中文",
)  # fmt: skip


@pytest.fixture
def export(capsys):
    def run(table, format="json", *flags):
        assert main(["export", str(table.save.folder), "--format", format, *flags]) == 0
        return capsys.readouterr().out

    return run


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        within_the_page = tag == "a" and dict(attrs)["href"].startswith("#")
        self.tags.add("contents" if within_the_page else tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_changing_only_secrets_leaves_the_players_edition_identical(home, export):
    def game(seed, secret):
        mission = load_mission(content.DEMO)
        mission = evolve(
            mission,
            notes=secret,
            hazards=(*mission.hazards, Hazard(name=secret, hidden=True, on="The river road")),
            scenes=tuple(evolve(scene, notes=secret) for scene in mission.scenes),
        )
        table = start(home, new_campaign("Same", mission=mission), seed)
        session = advance_to(console(table), "choice")
        for _ in range(seed):
            act(session, "narrate", text=secret, secret="yes")
            act(session, "secret")
            act(session, "table-idea")
        return table

    one, other = game(1, "Alpha"), game(2, "Omega")
    for format in FORMATS:
        assert export(one, format) == export(other, format)
        assert "Alpha" in export(one, format, "--edition", "commander")


def test_no_edition_names_the_people_at_the_table(home, export):
    table, session = in_the_field(home, seed=987654321)
    ana, ben = seat_players(table, "Anastasia", "Benedikt")
    act(ana, "table-talk", text="psst", to=ben.seat.id)
    act(ana, "table-talk", text="pizza")
    act(ben, "boundary", topic="spiders")
    Screen(home, session=ana).press("k", "Too slow", "down", "d", "enter")
    ana.pause()
    for format in FORMATS:
        for edition in ("players", "commander"):
            text = export(table, format, "--edition", edition)
            assert "spiders" in text and "Too slow" in text
            for word in ("psst", "anastasia", "benedikt", "987654321", ana.seat.id):
                assert word not in text.lower()
    note = {"about": "disliked", "by": "soldier", "text": "Too slow"}
    assert json.loads(export(table))["report"]["notes"] == [note]
    assert session.seat_view().paused


def test_what_was_taken_back_is_left_out_but_notes_stay(home, export):
    table, session = demo_with_no_map_at(home, "round")
    before, serial = json.loads(export(table)), table.bookkeeping.serial
    advance_to(session, "replacement")
    act(session, "table-note", text="Tense")
    played = json.loads(export(table))["report"]
    assert played["totals"]["taken_out"] == 4 and played["fights"][0]["outcome"] == "won"
    act(session, "table-rewind", moment=f"{serial + 1}.0")
    after = json.loads(export(table))
    assert [note["text"] for note in after["report"]["notes"]] == ["Tense"]
    after["report"]["notes"] = []
    assert after == before


def test_format_1_going_back_to_a_roll_keeps_what_came_before_the_dice(tmp_path):
    def entry(serial, *texts):
        events = [{"kind": "Narrated", "text": each} for each in texts]
        return {"serial": serial, "steps": [{"do": "narrate"}], "events": events}

    back = {"serial": 3, "rewound_to": 1, "events_kept": 1}
    entries = [entry(1, "Contact", "Miss"), entry(2, "Hurt"), back, entry(4, "Hit")]
    path = tmp_path / "journal.jsonl"
    path.write_text("".join(f"{json.dumps(each)}\n" for each in entries))
    told = standing_story(JournalLines(path, 4), COMMANDER)
    assert [event.text for event in told.events] == ["Contact", "Hit"]


def test_a_fall_counts_the_enemies_faced_until_the_first_injury_of_a_fight():
    def event(kind, *tallies):
        return Event(kind, "", tallies=tuple(Tally(*each) for each in tallies))

    hurt = event("InjurySustained", ("injury", "a"), ("faced", "a", 3))
    shots = event("ShotsExchanged", ("takedown", "a"), ("takedown", "b"), ("ammunition", "a", 5))
    fight = [event("EnemiesAppeared"), shots, event("EnemiesAppeared"), hurt, shots, hurt]
    report = playtest([*fight, event("ContactBroken"), hurt, *fight], {"a": "Ash", "b": "Bo"})
    fall = {"soldier": "Ash", "faced": 5, "standing": 3, "taken_out": 1}
    assert report["falls"] == [fall | {"fight": 1}, fall | {"fight": 2}]
    assert [each["outcome"] for each in report["fights"]] == ["broke contact", "under way"]
    counts = {"taken_out": 4, "ammunition": 20, "morale": 0, "injuries": 5}
    assert report["soldiers"][0] == {"name": "Ash", **counts}


def test_typed_text_stays_text(home, export):
    table, session = in_the_field(home, name="</title><i>x")
    for text in TYPED:
        act(session, "narrate", text=text)
    act(session, "edit", name="a|b <u>")
    act(session, "hub-routes", name="``` <img>")
    act(session, "narrate", text="\x1b[2J")
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render
    for page in (Page(export(table, "html")), Page(rendered(export(table, "markdown")))):
        assert {*TYPED, "a|b <u>", "</title><i>x", "^[[2J"} <= set(page.texts)
        assert not page.tags & {"script", "a", "img", "em", "i", "u", "ol", "hr", "s", "link"}
    assert set(TYPED) <= {event["text"] for event in json.loads(export(table))["story"]}


def test_the_whole_journal_is_read_and_damage_is_reported(home, tmp_path, capsys):
    table, session = in_the_field(home)
    for number in range(60):
        act(session, "narrate", text=f"Day {number}. " + "x" * 3900)
    with table.save.journal.path.open("a") as journal:
        journal.write('garbage\n{"serial": 999, "events": [{"kind": "N", "text": "Unsaved"}]}\n{"s')
    assert main(["export", "test", "--output", str(tmp_path / "game.html")]) == 0
    assert "has 1 unreadable line" in capsys.readouterr().err
    text = (tmp_path / "game.html").read_text()
    assert text.startswith("<!DOCTYPE") and "Day 0." in text and "Unsaved" not in text
    assert main(["export", "test", "--output", str(table.save.folder / "campaign.toml")]) == 1


def test_an_export_keeps_line_breaks_and_gives_the_rulings_in_words(home, export):
    table, _ = in_the_field(home)
    table.announce(Event("Narrated", "Fog.\n# Rain.\n1. Snow"))
    for page in (export(table, "html"), MarkdownIt("commonmark").render(export(table, "md"))):
        assert re.search(r"Fog\.<br.*?>\s*# Rain\.<br.*?>\s*1\. Snow", page)
        assert "on equal dice the Soldier fires first" in page and "at-zero" not in page


def test_an_export_says_when_it_cannot_be_the_file_that_was_named(home, tmp_path, capsys):
    in_the_field(home)
    assert main(["export", "test", "--output", str(tmp_path / "game.pdf")]) == 0
    assert "holds Markdown" in capsys.readouterr().err
    assert main(["export", "test", "--output", str(tmp_path / "no/game.md")]) == 1
    assert "there is no folder" in capsys.readouterr().err
