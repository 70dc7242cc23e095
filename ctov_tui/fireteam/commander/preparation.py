"""Preparing a mission while another is being played, or before there is a team.

A draft is edited by the same actions as a mission in play. They run on `Campaign.workbench`, and
the result is copied back.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from ctov_tui.fireteam.campaign.war_room import MissionFile, MissionGenerator, ask_generated_mission
from ctov_tui.fireteam.commander.draw_map import drawing_actions
from ctov_tui.fireteam.commander.edit_hub import hub_actions
from ctov_tui.fireteam.commander.edit_maps import EDIT_MAPS, ask_map_edit
from ctov_tui.fireteam.commander.edit_scenes import ask_scene_edit
from ctov_tui.fireteam.commander.hub_forms import ask_new_mission
from ctov_tui.fireteam.journal.memory import Memory
from ctov_tui.fireteam.journal.writing import bring_back_offer
from ctov_tui.fireteam.model.campaign import DRAFT_PREFIX, Campaign, Draft
from ctov_tui.fireteam.model.enums import MissionType
from ctov_tui.fireteam.model.mission import Mission
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve

PREPARE = "prepare"
MOST_DRAFTS = 12
_ONLY_IN_PLAY = ("hub-vehicle", "reveal")
Files = Callable[[], Sequence[MissionFile]]


def mission_edits(state: Campaign, memory: Callable[[], Memory]) -> Iterator[Offer]:
    """Every action that changes the mission as it is written."""
    if state.mission is None:
        return
    yield from hub_actions(state)
    yield bring_back_offer(state.mission, memory)
    form = partial(ask_scene_edit, state)
    yield Offer("hub-scenes", "Add or edit a scene", form=form, rule="editing", group="Hub")
    yield from drawing_actions(state.mission)
    label, form = "Add or edit a battle map", partial(ask_map_edit, state.mission)
    yield Offer(EDIT_MAPS, label, form=form, rule="editing", group="Hub")


def prepare_offer(
    state: Campaign, files: Files, generate: MissionGenerator | None, memory: Callable[[], Memory]
) -> Offer:
    form, detail = (
        partial(_ask_which, state, files, generate, memory),
        "write or edit one, for later",
    )
    return Offer(
        PREPARE, "Prepare a mission", None, detail, "p", form, rule="drafts", group="Prepare"
    )


def draft_actions(state: Campaign, memory: Callable[[], Memory]) -> Iterator[Offer]:
    if not state.drafts:
        return
    bench = state.workbench()
    for offer in mission_edits(bench, lambda: memory().with_hub(state.mission)):
        if offer.id not in _ONLY_IN_PLAY:
            yield evolve(
                offer,
                id=DRAFT_PREFIX + offer.id,
                label=f"Draft: {offer.label}",
                form=partial(_on_the_bench, bench, offer),
                group="Prepare",
            )
    form = partial(_ask_discard, state)
    yield Offer("discard", "Discard a prepared mission", form=form, rule="drafts", group="Prepare")


def _on_the_bench(bench: Campaign, offer: Offer, questions: Questions) -> Effect:
    assert offer.form is not None
    effect = offer.form(questions)
    if spot := questions.form("").spot:
        questions.point_at(evolve(spot, map=DRAFT_PREFIX + spot.map))

    def edit(game: Transition) -> None:
        inner = Transition(bench, game.memory)
        effect(inner)
        # Nothing has been revealed in play: an entry that is no longer hidden starts that way.
        mission = inner.mission.with_hub(evolve(each, revealed=False) for each in inner.mission.hub)
        *others, draft = game.state.drafts
        said = " ".join(event.text for event in inner.worded_events() if event.kind != "Revealed")
        _set_drafts(game, (*others, evolve(draft, mission=mission)), f"{mission.name}: {said}")

    return edit


def _set_drafts(game: Transition, drafts: Iterable[Draft], text: str) -> None:
    game.state, game.preparation = evolve(game.state, drafts=tuple(drafts)), True
    game.log("Prepared", text, Tone.ASIDE, secret=True)


def _labels(state: Campaign) -> dict[str, str]:
    numbered = enumerate(state.drafts)
    return {str(number): draft.mission.name for number, draft in reversed(list(numbered))}


def _ask_which(
    state: Campaign,
    files: Files,
    generate: MissionGenerator | None,
    memory: Callable[[], Memory],
    questions: Questions,
) -> Effect:
    ways = {"go-on": "go on with a draft"} if state.drafts else {}
    ways |= {"own": "write a new one", "file": "edit a mission file"}
    ways |= {"generated": "start from a generated one"} if generate else {}
    way = questions.pick("how", "Prepare", ways, leads=True)
    others = list(state.drafts)
    if way == "go-on":
        draft = others.pop(int(questions.pick("draft", "Which", _labels(state))))
    elif way == "file":
        draft = _ask_file(files(), questions)
    elif way == "generated" and generate:
        known = memory().with_hub(state.mission)
        draft = Draft(with_entry_ids(ask_generated_mission(state, generate, known, questions)))
    else:
        draft = Draft(with_entry_ids(ask_new_mission(questions)))
    if len(others) >= MOST_DRAFTS:
        questions.problem(
            f"A campaign holds {MOST_DRAFTS} drafts. Save one as a file, and discard it."
        )
    text = f"The Commander prepares {draft.mission.name}."
    return lambda game: _set_drafts(game, (*others, draft), text)


def _ask_file(files: Sequence[MissionFile], questions: Questions) -> Draft:
    by_id = {each.id: each for each in files}
    labels = {id: f"{each.mission.name} ({each.source})" for id, each in by_id.items()}
    if not labels:
        questions.problem("There are no mission files.")
        return Draft(Mission(name="", type=MissionType.EXTRACTION))
    chosen = by_id[questions.pick("file", "File", labels)]
    questions.note("The file changes only when you save the draft as a file.")
    return Draft(with_entry_ids(chosen.mission), chosen.id)


def _ask_discard(state: Campaign, questions: Questions) -> Effect:
    others = list(state.drafts)
    draft = others.pop(int(questions.pick("draft", "Which", _labels(state))))
    questions.note("Any file that it was saved as stays.")
    return lambda game: _set_drafts(game, others, f"The Commander discards {draft.mission.name}.")
