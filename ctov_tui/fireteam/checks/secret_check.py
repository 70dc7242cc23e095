"""A check that the Commander rolls behind the screen. Nobody pays, and no player sees a thing."""

from collections.abc import Iterator
from functools import partial

from ctov_tui.fireteam.checks.dice import CAP_OVER_COMMANDER, resolve
from ctov_tui.fireteam.events.checks import score
from ctov_tui.fireteam.model.campaign import Campaign, SecretCheck, names
from ctov_tui.fireteam.model.enums import Risk, Skill
from ctov_tui.fireteam.transition import Ask, Effect, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.offers import Faces
from ctov_tui.kernel.prompts import Dice
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import COMMANDER
from ctov_tui.kernel.words import faces


def ask_secret_check(state: Campaign, questions: Questions) -> Effect:
    soldier = state.soldier(questions.pick("who", "For", names(state.present)))
    skill = questions.pick("skill", "Skill", Skill.labels(), Skill.SECURITY)
    risk = questions.pick("risk", "Risk", Risk.labels(), Risk.MODERATE)
    cap = risk.dice + CAP_OVER_COMMANDER
    dice = questions.number("dice", "Their dice", soldier.dice(skill), 1, cap, hint="Add any help.")

    def call(game: Transition) -> None:
        game.state = evolve(game.state, secret_check=SecretCheck(soldier.id, skill, risk, dice))

    return call


def secret_asks(state: Campaign) -> Iterator[Ask]:
    if check := state.secret_check:
        name = state.soldier(check.soldier).name
        yield Ask(
            "secret",
            COMMANDER.id,
            f"In secret: {name}'s {check.skill.label}",
            rule="override",
            dice=[Dice("Commander", check.risk.dice), Dice(name, check.dice)],
            rolled=partial(_rolled, check),
            secret=True,
        )


def _rolled(check: SecretCheck, game: Transition, rolled: Faces) -> None:
    soldier = game.soldier(check.soldier)
    result = resolve(rolled[1], rolled[0], soldier.pips(check.skill), game.state.rulings.pairing)
    dice = f"{faces(rolled[1])} against {faces(rolled[0])}"
    text = f"{soldier.name}'s {check.skill.label}, {dice}: {score(result)}."
    game.state = evolve(game.state, secret_check=None)
    game.log("RolledInSecret", text, Tone.ASIDE, secret=True)
