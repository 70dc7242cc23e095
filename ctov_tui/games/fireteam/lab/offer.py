"""The Commander's action that opens the balance lab, and its form."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ctov_tui.fireteam.campaign.war_room import MissionFile, namesakes
from ctov_tui.fireteam.missions.errors import mission_errors
from ctov_tui.fireteam.missions.outline import only_the_fight, planned_fights
from ctov_tui.fireteam.model.campaign import Campaign
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.rulings import BY_THE_BOOK, TUNED, ask_rulings
from ctov_tui.kernel.desk import Reply, ReplyHolder
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.seats import Seat

MOST_RUNS = 100_000


def lab_offers(
    state: Callable[[], Campaign], shelf: Callable[[], Sequence[MissionFile | str]], seat: Seat
) -> Iterator[Offer[ReplyHolder]]:
    if seat.commands:
        form = partial(_ask_lab, state(), shelf)
        label, detail = "Simulate a fight or a mission", "the balance lab"
        yield Offer("table-lab", label, None, detail, form=form, rule="lab", group="Commander")


def _ask_lab(
    state: Campaign, shelf: Callable[[], Sequence[MissionFile | str]], questions: Questions
) -> Callable[[ReplyHolder], None]:
    files = [each for each in shelf() if isinstance(each, MissionFile)]
    show_source = namesakes(files)
    for number, draft in enumerate(state.drafts):
        if not mission_errors(draft.mission, paths=False):
            files.insert(0, MissionFile(f"draft-{number}", "prepared", draft.mission))
            show_source.add(f"draft-{number}")
    if state.mission:
        files.insert(0, MissionFile("current", "this one", state.mission.unplayed()))
        show_source.add("current")
    labels = {
        each.id: f"{each.mission.name} ({each.source})"
        if each.id in show_source
        else each.mission.name
        for each in files
    }
    chosen = questions.pick("mission", "Mission", labels, leads=True)
    mission = with_entry_ids(next(each.mission for each in files if each.id == chosen))
    fights = {scene.id: scene for scene in planned_fights(mission)}
    parts = {
        "": "all of it",
        **{id: f"{s.label}: {', '.join(mission.names(s.enemies))}" for id, s in fights.items()},
    }
    if part := questions.pick("part", "Play", parts, state.progress.bookmark):
        mission = only_the_fight(mission, fights[part])
    runs = questions.number("runs", "Runs", 1000, 10, MOST_RUNS)
    seed = questions.number("seed", "Seed", 0, 0, 9_999_999)
    rulings_by_label = {"this table": state.rulings}
    presets = {"by the book": BY_THE_BOOK, "tuned": TUNED}
    others = {"": "nothing", **{name: name for name in presets}, "changed": "changed rulings"}
    if other := questions.pick("beside", "Compare with", others):
        rulings_by_label[other] = presets.get(other) or ask_rulings(questions, state.rulings)
    questions.note(
        "The advisor plays this team, rested. The campaign and its dice are not touched."
    )

    def run(reply_holder: ReplyHolder) -> None:
        # Imported here to save about 7 ms at every start: most games never use the lab.
        from ctov_tui.games.fireteam.lab.experiment import Experiment
        from ctov_tui.games.fireteam.lab.runs import mission_trial

        trials = [
            mission_trial(mission, rulings, label, state)
            for label, rulings in rulings_by_label.items()
        ]
        reply_holder.reply = Reply("Balance lab", (), Experiment(trials, runs, seed))

    return run
