"""Play with no Commander. This is our own addition to the game.

The advisor answers the Commander's questions and plays the Soldiers that no player has. What is
the table's business, such as the story's pace and the choice of mission, passes to the players.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ctov_tui.fireteam.combat.rounds import PhaseInRounds
from ctov_tui.fireteam.missions.outline import with_scenes
from ctov_tui.fireteam.model.campaign import BUDDIES, Campaign, names
from ctov_tui.fireteam.model.enums import Status
from ctov_tui.fireteam.model.soldier import Soldier
from ctov_tui.fireteam.model.tour import Orders, SoloStyle
from ctov_tui.fireteam.phases import fill_team
from ctov_tui.fireteam.soldiers.creation import FIRE_TEAM, bench, enlist, reserve_soldiers, rested
from ctov_tui.fireteam.soldiers.promotions import boost_offers
from ctov_tui.fireteam.soldiers.split_team import reunite
from ctov_tui.fireteam.transition import Ask, Effect, Offer, Transition
from ctov_tui.kernel.events import Tone
from ctov_tui.kernel.forms import Questions
from ctov_tui.kernel.records import evolve
from ctov_tui.kernel.seats import ANY_PLAYER, COMMANDER, Role, Seat

PLAYER = Seat("(player)", Role.SOLDIER, "You")
"""Whoever plays alone at the console."""

_PASSED_ON = {
    "boundaries": ("agree",),
    "muster": ("mission",),
    "war-room": ("mission-", "generated", "tour", "back"),
    "introductions": ("go",),
    "briefing": ("go", "cancel"),
    "scene": ("go",),
    "boosts": ("close",),
    "downtime": ("done",),
}
"""The Commander's questions that the players take over, and how the ids of their options begin."""
_DIRECTED = ("pool", "victory", "cost")
NEW_STYLE = SoloStyle(brisk=True, orders=Orders.TEAM)
"""How solo play begins. A campaign that was solo before there were styles has the defaults."""
_PACES = {"brisk": "roll them for me", "stepwise": "I build every pool"}
_ORDERED = {
    Orders.TEAM: "the whole team",
    Orders.PROPOSED: "the team, from the Buddies' plan",
    Orders.OWN: "only my own Soldier",
}


def directing(state: Campaign, seat: Seat) -> Seat:
    """A player may give the Battle Buddies their orders, unless they have chosen not to."""
    if state.style.orders is Orders.OWN and isinstance(state.stack[-1], PhaseInRounds):
        return seat
    return evolve(seat, wards=(BUDDIES.id,)) if _plays(seat) else seat


def _plays(seat: Seat) -> bool:
    return seat.role is Role.SOLDIER and seat.id != BUDDIES.id


def redirected(
    state: Campaign, seat: Seat, own: Sequence[Ask], commanders: Sequence[Ask]
) -> list[Ask]:
    """The asks for `seat`, given those that it and the Commander would have with a Commander."""
    if seat.commands:
        return [_shared(ask, ANY_PLAYER) if _for_players(state, ask) else ask for ask in own]
    if not _plays(seat):
        return [ask for ask in own if not _for_players(state, ask)]
    asks = [
        _shared(ask, seat.id) if _for_players(state, ask) else ask
        for ask in own
        if ask.seat == seat.id or _for_players(state, ask)
    ]
    if any(ask.shared and ask.kind == "pool" for ask in asks):
        asks = [ask for ask in asks if ask.kind != "help"]
    for ask in commanders:
        if ask.kind in _PASSED_ON:
            offers = [each for each in ask.offers if each.id.startswith(_PASSED_ON[ask.kind])]
            if ask.kind == "boosts":
                offers += boost_offers(state, seat.id)
            extra = [offer for each in asks if each.optional for offer in each.offers]
            if ask.kind in ("muster", "briefing"):
                extra = [*(each for each in extra if each.id != "ready"), *_claim(state, seat)]
            taken = {name for each in offers for name in (each.id, each.key)} - {""}
            offers += [each for each in extra if not {each.id, each.key} & taken]
            return [_shared(evolve(ask, offers=offers), seat.id)]
    return asks


def _for_players(state: Campaign, ask: Ask) -> bool:
    setup = getattr(state.stack[-1], "setup", None)
    anyone_may_lead = setup is not None and not setup.lead
    directed = ask.kind in _DIRECTED and ask.seat == BUDDIES.id and anyone_may_lead
    return directed or ask.kind == "choice" or (ask.kind in _PASSED_ON and ask.seat == COMMANDER.id)


def _shared(ask: Ask, seat: str) -> Ask:
    return evolve(ask, seat=seat, shared=True, optional=False)


def fill_the_team(game: Transition) -> bool:
    """Buddies fill the empty places, and give them up to players. True if anything changed."""
    state = game.state
    buddies = [soldier for soldier in state.team if soldier.seat == BUDDIES.id]
    if unplayed := [soldier for soldier in state.team if soldier.seat == COMMANDER.id]:
        game.put_soldier(evolve(unplayed[0], seat=BUDDIES.id))
    elif state.progress.begun or len(state.team) == FIRE_TEAM:
        return False
    elif len(state.team) < FIRE_TEAM:
        if reserve := reserve_soldiers(state):
            enlist(game, evolve(rested(reserve[-1]), seat=BUDDIES.id))
        else:
            fill_team(game)
    elif buddies and len(buddies) < len(state.team):
        played = {soldier.mos for soldier in state.team if soldier not in buddies}
        spare = max(reversed(buddies), key=lambda soldier: soldier.mos in played)
        bench(game, spare.id, Status.RESERVE)
        game.log("SoldierBenched", f"{spare.name} joins the reserve.")
    else:
        return False
    return True


def solo_actions(state: Campaign, seat: Seat) -> Iterator[Offer]:
    offer = partial(Offer, group="Table", rule="solo")
    if seat.commands:
        label = "Seat the solo table afresh" if state.solo else "Let the advisor command"
        yield offer("solo", label, detail="solo and co-op play", form=partial(_ask_solo, state))
    committed = state.style.no_undo and state.tour is not None and state.tour.under_way
    if state.solo and (seat.commands or (seat.id == PLAYER.id and not committed)):
        yield offer("command", "Take command", detail="end solo play", form=_ask_command)
    if state.solo and _plays(seat):
        yield from _claim(state, seat)
        detail, form = "routine checks, and orders in a fight", partial(_ask_style, state.style)
        yield offer("style", "Choose how you play", detail=detail, form=form)


def ask_style(questions: Questions, old: SoloStyle) -> SoloStyle:
    hints = {
        "brisk": "You are asked about a Cost, and when gear or Comradery would help a hard check.",
        "stepwise": "Each scene also waits for a key.",
    }
    usual = "brisk" if old.brisk else "stepwise"
    pace = questions.pick("pace", "Routine checks", _PACES, usual, hint=hints)
    orders = questions.pick("orders", "In a fight I order", _ORDERED, old.orders)
    return evolve(old, brisk=pace == "brisk", orders=orders)


def _ask_style(old: SoloStyle, questions: Questions) -> Effect:
    style = ask_style(questions, old)

    def choose(game: Transition) -> None:
        game.state = evolve(game.state, style=style)
        pace = _PACES["brisk" if style.brisk else "stepwise"]
        text = f"Routine checks: {pace}. In a fight I order {_ORDERED[style.orders]}."
        game.log("OrdersSet", text, Tone.ASIDE)

    return choose


def _claim(state: Campaign, seat: Seat) -> Iterator[Offer]:
    if free := [each for each in state.present if each.seat in (seat.id, BUDDIES.id)]:
        own = [each.id for each in free if each.seat == seat.id]

        def ask(questions: Questions) -> Effect:
            chosen = questions.many("who", "You play", names(free), own or [free[0].id])
            questions.note("The rest are Battle Buddies, who look after themselves.")
            if not chosen and seat.id == PLAYER.id:
                questions.problem("Play at least one Soldier.")
            return partial(
                _hand, {each.id: seat.id if each.id in chosen else BUDDIES.id for each in free}
            )

        detail = ", ".join(each.name for each in free if each.id in own) or "you have none yet"
        yield Offer(
            "claim", "Choose whom you play", None, detail, "p", ask, rule="solo", group="Roster"
        )


def _hand(seats: dict[str, str], game: Transition) -> None:
    for id, seat in seats.items():
        game.put_soldier(evolve(game.soldier(id), seat=seat))


def _ask_solo(state: Campaign, questions: Questions) -> Effect:
    places = {"console": "one player, at the console", "table": "the players at the SSH table"}
    at_console = questions.pick("for", "For", places) == "console"
    questions.note("The advisor runs the missions, and plays the Soldiers that nobody else does.")
    style = ask_style(questions, state.style if state.solo else NEW_STYLE)
    return partial(begin, at_console=at_console, style=style)


def begin(game: Transition, *, at_console: bool, style: SoloStyle) -> None:
    if not game.state.solo:
        game.log("SoloBegan", "The advisor takes command.", Tone.ASIDE)
    game.state = evolve(game.state, solo=True, style=style)
    reunite(game)
    if not game.state.present:
        fill_team(game)
    if game.state.mission and not game.mission.scenes:
        game.state = evolve(game.state, mission=with_scenes(game.mission))
        game.progress = evolve(game.progress, bookmark=game.mission.scenes[0].id)
    team = game.state.team
    if at_console:
        mine = [each.id for each in team if each.seat == PLAYER.id] or [game.state.present[0].id]
        _hand({each.id: PLAYER.id if each.id in mine else BUDDIES.id for each in team}, game)
    else:
        _hand(_moving(team, (PLAYER.id,), BUDDIES.id), game)


def misseated(state: Campaign, *, at_console: bool) -> bool:
    """Whether some Soldier's player cannot be here."""
    seats = {soldier.seat for soldier in state.team} - {BUDDIES.id}
    return seats != {PLAYER.id} if at_console else PLAYER.id in seats


def _ask_command(questions: Questions) -> Effect:
    questions.note("You will see the Commander's secrets, and run the Battle Buddies.")

    def take_command(game: Transition) -> None:
        game.state = evolve(game.state, solo=False)
        _hand(_moving(game.state.team, (PLAYER.id, BUDDIES.id), COMMANDER.id), game)
        game.log("SoloEnded", "The Commander takes over from the advisor.", Tone.ASIDE)

    return take_command


def _moving(team: Iterable[Soldier], old: tuple[str, ...], new: str) -> dict[str, str]:
    return {soldier.id: new for soldier in team if soldier.seat in old}
