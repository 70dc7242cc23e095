"""What a campaign remembers, and who may read it."""

import pytest

from ctov_tui.fireteam.casualties.duties import Duty
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.model.enums import Standing
from ctov_tui.fireteam.model.memory import Part
from ctov_tui.fireteam.model.mission import EnemyGroup, Location, Objective, Person
from ctov_tui.fireteam.model.scenes import Branch, Detour, NarrationScene, When
from ctov_tui.fireteam.views.journal import JOURNAL_PARTS
from ctov_tui.games.fireteam.generator import generate
from tests.fireteam.game import ANA, GUEST, Game, landed, mission, seated

FIRST = mission(
    notes="SECRET plan",
    objectives=(Objective(name="Win"),),
    locations=(Location(name="Kel", actual=Standing.HOSTILE, notes="SECRET well"),),
    people=(
        Person(name="Hamid", text="The elder.", notes="SECRET debt"),
        Person(name="SECRET spy", text="SECRET face", hidden=True),
    ),
    enemies=(EnemyGroup(name="Raiders", toughness=7),),
)
PAGES = ["journal", "mission/1", "hub", "find/e", "find/secret", "subject/people/hamid"]
PAGES += [f"journal/{part}" for part in JOURNAL_PARTS] + ["subject/people/secret spy", "draft"]


def after_one():
    return seated(FIRST).go_home()


def test_a_past_hub_is_kept_with_its_notes_for_the_commander():
    page = after_one().page("mission/1")
    assert all(each in page for each in ("Hamid", "SECRET debt", "SECRET spy", "Truly Hostile"))


@pytest.mark.parametrize("seat", [ANA, GUEST])
def test_no_page_gives_a_player_a_secret(seat):
    game = after_one().act("journal-entry", part="factions", name="SECRET band", hidden="yes")
    game.act("journal-note", about="people/hamid", text="SECRET deal", secret="yes")
    game.act("prepare", name="SECRET next")
    game.set_out_on(mission(people=(Person(name="Hamid"), Person(name="SECRET spy", hidden=True))))
    assert "SECRET deal" in game.page("hub")
    shown = "\n".join(game.page(name, seat) for name in PAGES) + game.log(seat)
    assert "The elder." in shown
    assert not any(secret in shown for secret in ("SECRET", "Hostile", "toughness"))
    assert "SECRET" not in str(game.form("journal-note", ANA))


def test_what_was_written_while_someone_was_hidden_stays_secret_when_they_are_met():
    game = after_one().act("journal-note", about="people/secret spy", text="Paid twice.")
    game.set_out_on(mission(people=(Person(name="secret SPY", text="A driver."),))).go_home()
    page = game.page("subject/people/secret spy", ANA)
    assert "A driver." in page and "face" not in page and "Paid" not in page
    assert "face" in game.page("subject/people/secret spy")


def test_a_person_who_comes_back_remembers_the_team():
    game = seated(FIRST).act("journal-note", ANA, about="people/hamid", text="We owe him a goat.")
    game.go_home().set_out_on(mission(people=(Person(name="HAMID"),)))
    reminder = "HAMID remembers the team from Test. We owe him a goat. (Amari)"
    assert game.logged("Remembered") == [reminder]
    assert "Test: We owe him a goat." in game.page("hub", ANA)


def test_a_scene_writes_in_the_journal_and_a_later_one_can_test_it():
    then = Branch(remember={"Hamid": "Was given a radio."}, open_thread="Who sold the route?")
    scenes = (
        NarrationScene(
            id="new", then=then, next="end", detours=(Detour(when=When(met="Hamid"), next="old"),)
        ),
        NarrationScene(id="old", then=Branch(close_thread="who sold the route?")),
    )
    written = mission(people=(Person(name="Hamid"),), scenes=scenes)
    game = Game(written).do("go").do("award").do("close").do("done")
    assert "Open threads: Who sold the route?" in game.page("journal", GUEST)
    assert game.set_out_on(written).top.id == "old"
    assert "Who sold the route? (closed)" in game.do("go").page("journal/threads", GUEST)


def test_someone_is_brought_back_to_a_hub_as_they_were():
    game = after_one().set_out_on(mission()).act("hub-recall", which="enemies/raiders")
    assert game.state.mission.enemies[0].toughness == 7
    assert (
        game.act("hub-recall", which="places/kel").state.mission.locations[0].standing == "hostile"
    )
    assert "places/kel" not in game.picks("hub-recall", "which")


def test_a_renamed_entry_keeps_its_history_and_answers_to_its_old_name():
    game = after_one().act("journal-entry", which="people/hamid", name="Hamid Noor")
    game.set_out_on(mission(people=(Person(name="Hamid"),))).go_home()
    assert len(game.memory.find(Part.PEOPLE, "hamid noor").history) == 2
    assert "already has" in game.form("journal-entry", name="Hamid").problem
    game.act("journal-entry", which="people/hamid noor", remove="yes")
    assert "Hamid" not in game.page("journal/people")


def test_a_generated_mission_can_bring_back_a_contact():
    game = after_one()
    game.engine.generate = generate
    hub = game.do("mission").do("generated", contact="people/hamid").state.mission
    assert {"Hamid", "Kel"} <= {each.name for each in hub.hub} and not mission_errors(hub)
    assert game.logged("Remembered")


def test_a_service_record_has_wounds_and_who_carried_whom():
    game = landed(Game().act("wound", who="gunner", what="injury", injury="arm"))
    carrier = game.state.frame(Duty) and next(
        f.soldier for f in game.state.stack if isinstance(f, Duty) and f.job == "carry"
    )
    game.win().win().do("ready").go_home()
    assert game.page("service/gunner", GUEST).split("\n")[1:] == [
        "Test: accomplished",
        "  Wounded: Arm injury.",
        f"  {game[carrier].name} carried them to the helicopter.",
        "  Evacuated by helicopter.",
    ]
    assert "Carried Doyle to the helicopter." in game.page(f"service/{carrier}")


def test_the_fallen_are_on_the_roll_and_in_the_recap():
    game = seated(FIRST).act("whereabouts").act("wound", who="medic", what="lose").do("ready")
    roll = game.go_home().page("journal/service", GUEST).partition("Roll of the fallen")[2]
    assert "PVT Quinn" in roll and "1 mission. Test: Lost at Kel." in roll
    assert "Test was not accomplished. The team lost Quinn." in game.page("journal", GUEST)


def test_a_draft_can_use_someone_from_the_mission_that_is_still_being_played():
    game = seated(FIRST).act("prepare", name="Next").act("draft-hub-recall", which="people/hamid")
    assert [each.name for each in game.state.drafts[0].mission.people] == ["Hamid"]
    assert "Hamid" not in game.page("journal/people"), "the journal waits for the review"
