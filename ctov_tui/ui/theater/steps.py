"""What Enter does on the map."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ctov_tui.games.theater.session import TheaterSession
from ctov_tui.kernel.prompts import Command, Prompt
from ctov_tui.kernel.refusal import Refusal
from ctov_tui.kernel.words import count
from ctov_tui.theater.model.state import Block, MoveKind, Phase
from ctov_tui.theater.rules.movement import may_ride, why_not
from ctov_tui.theater.views.view import TheaterView
from ctov_tui.ui.screens.asking import AskingScreen
from ctov_tui.ui.theater.facts import block_name
from ctov_tui.ui.theater.hand import Hand

_NEED_NO_NAMING = (MoveKind.LAND, MoveKind.NAVAL, MoveKind.STRIKE)


class Step(NamedTuple):
    words: str
    deed: Callable[[], None]


class Steps:
    def __init__(self, screen: AskingScreen, session: TheaterSession, hand: Hand) -> None:
        self._screen = screen
        self._session = session
        self._hand = hand
        self._advised: tuple[str, Step | None] = ("", None)

    def next(self, view: TheaterView, prompt: Prompt) -> Step:
        hand = self._hand
        if held := hand.held:
            return self._with_block(view, prompt, held)
        if prompt.kind != "landing" and (block := hand.suggested()):
            words = f"Pick up {block_name(view, block)} at {block.hex}"
            return Step(words, partial(hand.pick, block))
        if prompt.kind == "production" and (step := self._purchase(view, prompt)):
            return step
        here = (each for each in prompt.options if each.id == f"battle-{hand.hex}")
        option = next(here, None) or self._session.advice(prompt) or prompt.options[0]
        label = f"{option.label} ({option.detail})" if option.detail else option.label
        return Step(label, partial(self._screen.take, prompt, option))

    def _purchase(self, view: TheaterView, prompt: Prompt) -> Step | None:
        """Unspent PP are usually lost, so Enter spends them before it ends the phase."""
        if self._advised[0] != prompt.id:
            command, step = self._session.proposal(prompt), None
            if values := {each.id: each.value for each in self._session.form(command).fields}:
                words = f"{_purchase_words(view, command.target, values)}, as advised"
                step = Step(words, partial(self._screen.navigator.submit, self._session, command))
            self._advised = (prompt.id, step)
        return self._advised[1]

    def _with_block(self, view: TheaterView, prompt: Prompt, held: Block) -> Step:
        hand = self._hand
        if moves := hand.reach(held).get(hand.hex):
            verb = "Attack" if hand.hex in view.enemy else "Land at" if held.aloft else "Move to"
            verb = "Join the battle at" if view.phase is Phase.RESPONSE else verb
            how = (
                f" ({moves[0].by})" if moves[0].by not in _NEED_NO_NAMING and not held.aloft else ""
            )
            river = "; the river costs it round 1" if moves[0].forfeits else ""
            words = f"{verb} {view.map.place(hand.hex)}{how}{river}"
            return Step(words, partial(self._move, view, prompt, held))
        if hand.hex == held.hex:
            return Step("Leave it here", hand.stay)
        return Step("Why not here?", partial(_explain, view, held, hand.hex))

    def _move(self, view: TheaterView, prompt: Prompt, held: Block) -> None:
        navigator, hex, put_down = (
            self._screen.navigator,
            self._hand.hex,
            partial(self._hand.pick, None),
        )
        command = Command("move", prompt.id, {"block": held.id, "to": hex})
        ways = self._hand.reach(held)[hex]
        if (len(ways) > 1 and hex in view.enemy) or may_ride(view, held, hex)[0]:
            navigator.open_form(self._session, command, self._screen.current_id(prompt), put_down)
        else:
            navigator.submit(self._session, command)
            put_down()


def _explain(view: TheaterView, held: Block, hex: str) -> None:
    if view.phase is Phase.MOVEMENT:
        raise Refusal(why_not(view, held, hex))
    what = "a free base" if view.phase is Phase.LANDING else "a battle that it can join"
    raise Refusal(f"{hex} is not {what} within its range. Those are marked *.")


def _purchase_words(view: TheaterView, option: str, values: dict[str, str]) -> str:
    if option == "build":
        name = view.tables.units[values["unit"]].name
        return f"Build {name} {values['steps']} at {view.map.place(values['hex'])}"
    block = view.label(view.block(values["block"]))
    if option == "cash":
        return f"Turn {block} into PP"
    steps = count(int(values["steps"]), "step")
    return f"Add {steps} to {block}" + (" from Supply" if option == "resupply" else "")
