"""What players ask of the Commander: a check, or a Comradery spend."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam import recovery
from ctov_tui.fireteam.improvise import TITLE_LENGTH, ask_check
from ctov_tui.fireteam.play import Ask, Effect, Offer, Play
from ctov_tui.fireteam.soldier import Soldier
from ctov_tui.fireteam.state import Campaign, Request, names
from ctov_tui.fireteam.terms import Skill
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.seats import COMMANDER, Seat


def _wording(state: Campaign, request: Request) -> str:
    name = state.soldier(request.soldier).name
    if request.skill:
        return f"{name} asks for a check of {request.skill.label}: {request.text}".rstrip(": ")
    return f"{name} asks to spend {recovery.RECOVERY_PRICE} Comradery on {request.recover.title()}"


def file_request(
    state: Campaign, questions: Questions, soldier: Soldier, text: str = "",
    skill: Skill | None = None, recover: str = "",
) -> Effect:  # fmt: skip
    request = Request(state.requests_made + 1, soldier.id, text, skill, recover)
    others = tuple(each for each in state.requests if each.soldier != soldier.id)
    if len(others) < len(state.requests):
        questions.note(f"This takes the place of {soldier.name}'s earlier request.")

    def ask(play: Play) -> None:
        play.set(requests=(*others, request), requests_made=request.number)
        play.log("Requested", _wording(state, request).rstrip(".") + ".")

    return ask


def ask_for_check(state: Campaign, seat: Seat, questions: Questions) -> Effect:
    text = questions.text("title", "To do what", limit=TITLE_LENGTH)
    skill = questions.pick("skill", "Skill", Skill.labels())
    soldier = state.soldier(questions.pick("who", "Who", names(state.run_by(seat))))
    return file_request(state, questions, soldier, text, skill)


def request_asks(state: Campaign) -> Iterator[Ask]:
    for request in state.requests:
        soldier, offers = state.soldier(request.soldier), []
        if soldier.present and request.skill and soldier.usable_dice(request.skill):
            offers.append(
                Offer("grant", "Call for it", key="a", form=partial(ask_check, state, request))
            )
        elif soldier.present and request.recover and state.comradery >= recovery.RECOVERY_PRICE:
            offers.append(Offer("grant", "Spend it", partial(_grant_recovery, request), key="a"))
        offers.append(Offer("deny", "Not now", partial(_deny, request), key="x"))
        rule = "risk-assessment" if request.skill else "comradery"
        yield Ask(
            "request",
            COMMANDER.id,
            _wording(state, request),
            offers,
            rule=rule,
            about=str(request.number),
        )


def _drop(play: Play, request: Request) -> None:
    play.set(requests=tuple(each for each in play.state.requests if each != request))


def _grant_recovery(request: Request, play: Play) -> None:
    _drop(play, request)
    recovery.recover_by_comradery(play, request.soldier, request.recover)


def _deny(request: Request, play: Play) -> None:
    _drop(play, request)
    play.log("RequestDenied", f"The Commander tells {play.soldier(request.soldier).name}: not now.")
