"""A Fire Fight round on a map: the orders on offer, and the order in which things happen."""

from collections.abc import Iterator
from functools import partial

from attrs import frozen

from ctov_tui.fireteam.battlefield import battlefield
from ctov_tui.fireteam.battlefield.grid import Grid, on_a_map
from ctov_tui.fireteam.casualties import duties
from ctov_tui.fireteam.combat.exchange import Exchange
from ctov_tui.fireteam.combat.movement import Dash
from ctov_tui.fireteam.model.campaign import Campaign, names
from ctov_tui.fireteam.model.frame import Frame
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.planner import suggestions
from ctov_tui.fireteam.planner.suggestions import Means
from ctov_tui.fireteam.tactics import driving, move_orders, smoke
from ctov_tui.fireteam.tactics.allies import AllyExchange
from ctov_tui.fireteam.tactics.covering_fire import CoveringFire, ask_covering_fire
from ctov_tui.fireteam.tactics.landing import send_on_errands
from ctov_tui.fireteam.tactics.nerve import NerveTest
from ctov_tui.fireteam.tactics.order_book import unordered
from ctov_tui.fireteam.transition import Effect, Offer, Transition
from ctov_tui.kernel.forms import Questions


def suggestion(state: Campaign, soldiers: list[Soldier]) -> Iterator[Offer]:
    if waiting := unordered(state, soldiers):
        effect = partial(suggestions.give_orders, soldiers=waiting, means=tuple(Means))
        detail = "for those who have none yet; you can still change them"
        yield Offer("plan", "Suggest orders", effect, detail, "p", rule="battle-map")


def ask_suggestion(soldiers: list[Soldier], questions: Questions) -> Effect:
    chosen = questions.many("who", "For", names(soldiers), names(soldiers))
    means = questions.many("means", "They may use", Means.labels(), Means)
    questions.note("Any moves that they have been given are replaced.")
    picked = [each for each in soldiers if each.id in chosen]
    return partial(suggestions.give_orders, soldiers=picked, means=means)


def offers(state: Campaign, own: list[Soldier], shooters: list[Soldier]) -> Iterator[Offer]:
    """`shooters` are those of `own` who still have their action."""
    if movers := [each for each in own if each.movement]:
        form = partial(move_orders.ask_move, state, movers)
        yield Offer("move", "Move or flank", key="m", form=form, rule="battle-map")
    if armed := list(filter(Grid(state).is_armed, shooters)):
        form = partial(ask_covering_fire, state, armed)
        detail = "pin enemies, so that a Buddy can move"
        yield Offer("covering", "Covering fire", None, detail, "b", form, rule="covering-fire")
    if throwers := [each for each in own if each.smoke]:
        form, key = partial(smoke.ask_smoke, state, throwers), "" if state.casualties else "s"
        yield Offer("smoke", "Throw smoke", None, "blocks sight", key, form, rule="smoke")
    if move_orders.draggable(state, movers):
        form = partial(move_orders.ask_drag, state, movers)
        yield Offer(
            "drag", "Drag a casualty", None, "at half a move", "", form, rule="landing-zone"
        )
    if able := driving.drivers(state, own):
        form = partial(driving.ask_drive, state, able)
        yield Offer("drive", "Drive", form=form, rule="vehicle-in-combat")


def begin(game: Transition, assigned: list[duties.Duty]) -> None:
    smoke.throw_smoke(game)
    send_on_errands(game, assigned)


def fighting(state: Campaign, able: list[str]) -> list[Frame]:
    """Covering fire, moves on foot, the vehicle, and then the exchanges."""
    grid = Grid(state)
    post, driver = grid.fight.post, grid.board.driver
    frames: list[Frame] = [CoveringFire(id) for id in able if post(id).covering]
    frames += [Dash(id) for id in able if post(id).move]
    if driver in able:
        frames.append(driving.Drive(driver))
    return [*frames, OpenFire(tuple(able))]


@frozen
class OpenFire(Frame):
    """Everyone has moved, so only now is it known who faces whom."""

    tag = "open-fire"

    queue: tuple[str, ...]

    def is_obsolete(self, state: Campaign) -> bool:
        return not on_a_map(state) or not state.under_fire

    def advance(self, game: Transition) -> bool:
        battlefield(game.state).take_aim(game, game.state.acted)
        # Flankers go last, since by then they may have joined a Buddy's exchange.
        queue = sorted(self.queue, key=battlefield(game.state).is_flanking)
        allies = [AllyExchange(each.id) for each in game.fight.allies if each.up]
        game.become(*map(Exchange, queue), *allies, NerveTest())
        return True
