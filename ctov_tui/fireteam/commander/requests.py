"""Core Mechanics and Comradery Points: a player's request for a check, or to spend Comradery."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.casualties import aid, recovery
from ctov_tui.fireteam.commander.improvise import TITLE_LENGTH, ask_check
from ctov_tui.fireteam.model.campaign import Campaign, Request, names
from ctov_tui.fireteam.model.enums import Skill
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER, Seat


def _wording(state: Campaign, request: Request) -> str:
    name = state.soldier(request.soldier).name
    if request.skill:
        return f"{name} asks for a check of {request.skill.label}: {request.text}".rstrip(": ")
    return f"{name} asks to spend {recovery.RECOVERY_PRICE} Comradery on {request.recover.title()}"


def file_request(
    state: Campaign,
    questions: Questions,
    soldier: Soldier,
    text: str = "",
    skill: Skill | None = None,
    recover: str = "",
) -> Effect:
    """Ask for a check of `skill`, or to `recover` a stat. A Soldier has one request at a time."""
    request = Request(state.requests_made + 1, soldier.id, text, skill, recover)
    others = tuple(each for each in state.requests if each.soldier != soldier.id)
    if len(others) < len(state.requests):
        questions.note(f"This takes the place of {soldier.name}'s earlier request.")

    def ask(game: Transition) -> None:
        game.state = evolve(game.state, requests=(*others, request), requests_made=request.number)
        game.log("Requested", _wording(state, request).rstrip(".") + ".")

    return ask


def ask_for_check(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    text = questions.text("title", "To do what", limit=TITLE_LENGTH)
    skill = questions.pick("skill", "Skill", Skill.labels())
    soldier = state.soldier(questions.pick("who", "Who", names(state.run_by(seat))))
    return file_request(state, questions, soldier, text, skill)


def request_asks(state: Campaign) -> Iterator[Ask]:
    """A prompt to the Commander for each open request."""
    for request in state.requests:
        offers = [Offer("deny", "Not now", partial(_deny, request), key="x")]
        if grant := _grant_offer(state, request):
            offers.insert(0, grant)
        rule = "risk-assessment" if request.skill else "comradery"
        title = _wording(state, request)
        yield Ask("request", COMMANDER.id, title, offers, rule=rule, about=str(request.number))


def _grant_offer(state: Campaign, request: Request) -> Offer | None:
    """None if the request cannot be granted as things stand."""
    soldier = state.soldier(request.soldier)
    if not soldier.present:
        return None
    if request.skill and soldier.usable_dice(request.skill):
        return Offer("grant", "Call for it", key="a", form=partial(ask_check, state, request))
    if request.recover == recovery.DAMAGE and aid.must_wait(state):
        return None
    if request.recover and state.comradery >= recovery.RECOVERY_PRICE:
        return Offer("grant", "Spend it", partial(_grant_recovery, request), key="a")
    return None


def _drop(game: Transition, request: Request) -> None:
    others = tuple(each for each in game.state.requests if each != request)
    game.state = evolve(game.state, requests=others)


def _grant_recovery(request: Request, game: Transition) -> None:
    _drop(game, request)
    recovery.recover_by_comradery(game, request.soldier, request.recover)


def _deny(request: Request, game: Transition) -> None:
    _drop(game, request)
    refused = dict.fromkeys((*game.progress.refused, request.soldier))
    game.progress = evolve(game.progress, refused=tuple(refused))
    game.log("RequestDenied", f"The Commander tells {game.soldier(request.soldier).name}: not now.")
