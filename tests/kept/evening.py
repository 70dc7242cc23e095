"""One scripted evening that stops at every kind of frame, for `make.py` to keep saves of."""

from attrs import evolve

from ctov_tui.fireteam.engine import new_campaign
from ctov_tui.games.fireteam.campaigns import console, start
from ctov_tui.kernel.prompts import Command
from ctov_tui.kernel.squares import Square
from tests.playing import YARD, act, advance_to, answer, kind, on_a_map, seat_players, take_advice

MISSION = """\
format = 1
name = "Operation Two Viktors"
type = "reconnaissance"
briefing = "Find out whether the bridge at Orlec still stands."
clock = "hour"
objectives = [{ name = "See the bridge" }]
locations = [{ name = "Orlec", actual = "distrusting" }, { name = "The mill", size = "site" }]
people = [{ name = "Viktor", hidden = true }, { name = "मीना" }]
routes = [{ name = "Towpath", start = "orlec", end = "The Mill" }]
hazards = [{ name = "Mud", on = "Towpath" }]
enemies = [
    { name = "Sentry", count = 2, toughness = 9, hidden = true },
    { name = "Viktor", arrives = 3, hidden = true },
]

[[scenes]]
kind = "meeting"
id = "ask"
location = "ORLEC"
text = "A woman is taking in her washing."
success = { set = "warned", reputation.Orlec = 1 }

[[scenes]]
kind = "combat"
id = "towpath"
text = "There are boots under the willow."
enemies = ["Sentry", "Viktor"]
foreseen = { flag = "warned" }

[[scenes]]
kind = "objective"
id = "bridge"
objective = "See the bridge"
success.reveal = "Viktor"
"""


def _throw(session, commander, soldier):
    """Every die of the Commander's shows one face, and every other die the other."""
    theirs, *ours = session.seat_view().prompts[0].dice
    faces = str(commander) * theirs.count + str(soldier) * sum(each.count for each in ours)
    answer(session, "faces", faces=faces)


def _check(session, commander, soldier, then):
    answer(session, "roll")
    _throw(session, commander, soldier)
    answer(session, then)


def _win_until(session, wanted):
    for _ in range(300):
        if kind(session) == wanted:
            return
        if session.seat_view().prompts[0].dice:
            _throw(session, 2 if kind(session) == "shots" else 1, 2)
        else:
            take_advice(session)
    raise AssertionError(f"never came to a {wanted} prompt")


def evening(home):
    """Yields the table, and a name for where it stands."""
    home.missions.mkdir(parents=True, exist_ok=True)
    (home.missions / "viktors.toml").write_text(MISSION, encoding="utf-8")
    table = start(home, new_campaign("Evening", team=True), 7, typed_dice=True)
    session = console(table)
    gunner, medic = (soldier.id for soldier in table.state.team[1:3])
    yield table, "boundaries"
    answer(session, "agree")
    yield table, "base"
    answer(session, "mission")
    yield table, "war-room"
    options = session.seat_view().prompts[0].options
    answer(session, next(each.id for each in options if each.label == "Two Viktors"))
    yield table, "introductions"
    answer(session, "go")
    yield table, "briefing"
    answer(session, "go")
    yield table, "scene"
    answer(session, "leave")
    yield table, "field"
    act(session, "check", skill="diplomacy")
    _check(session, 6, 1, "defeat")
    yield table, "consequence"
    answer(session, "position")
    act(session, "numbers", who=medic, morale="2")
    act(session, "comradery", total="3")
    act(session, "recover", who=medic)
    yield table, "recovery"
    answer(session, "faces", faces="6")
    answer(session, "script")
    answer(session, "go")
    yield table, "check"
    answer(session, "roll")
    yield table, "throw"
    _throw(session, 1, 6)
    yield table, "reckoning"
    answer(session, "succeed")
    yield table, "reputation"
    advance_to(session, "scene")
    answer(session, "go")
    yield table, "rounds-foreseen"
    answer(session, "move", who=medic, where="forward")
    answer(session, "roll")
    yield table, "dash"
    _win_until(session, "shots")
    yield table, "exchange"
    _win_until(session, "reaction")
    yield table, "reaction"
    _win_until(session, "round")
    yield table, "rounds"
    act(session, "wound", who=gunner, what="damage", amount="6")
    yield table, "injury-roll"
    answer(session, "faces", faces="6")
    yield table, "rounds-casualty-under-fire"
    answer(session, "withdraw", how="ruled")
    yield table, "rounds-casualty"
    answer(session, "roll")
    yield table, "duty"
    _check(session, 6, 1, "defeat")
    _check(session, 6, 1, "defeat")
    yield table, "peril"
    answer(session, "spare")
    _win_until(session, "eta")
    yield table, "call"
    answer(session, "faces", faces="3")
    answer(session, "advance")
    yield table, "rounds-hurrying"
    _win_until(session, "evac-round")
    while kind(session) != "crash":
        if kind(session) == "evac-round":
            answer(session, "roll")
        elif session.seat_view().prompts[0].rule == "pickup":
            _check(session, 6, 1, "defeat")
        else:
            _check(session, 1, 6, "succeed")
    yield table, "pickup"
    answer(session, "crash")
    yield table, "replacement"
    _win_until(session, "review")
    yield table, "review"
    _win_until(session, "downtime")
    yield table, "downtime"


def ambush(home):
    """The frames that only a fight on a map has, and breaking contact."""
    rows = [*YARD.rows, ":" * 30, ":" * 30]
    road = evolve(YARD, grid="\n".join(rows), vehicle=Square(0, 7))
    table, session = on_a_map(home, road)
    leader, gunner, medic, _ = (soldier.id for soldier in table.state.team)
    act(session, "table-dice")
    act(session, "allies", count="1")
    act(session, "deadline", deadline="20", then="the bridge is blown")
    act(session, "place", who=f"soldier {medic}", where="square", square="2,7")
    act(session, "enemy", which="e2", fate="fled")
    answer(session, "covering", who=gunner)
    answer(session, "smoke", who=leader, where="square", square="7,6")
    answer(session, "drive", where="square", square="8,7")
    answer(session, "roll")
    yield table, "covering-fire"
    _check(session, 6, 1, "defeat")
    yield table, "drive"
    _win_until(session, "ally")
    yield table, "ally-exchange"
    _win_until(session, "nerve")
    yield table, "nerve"
    answer(session, "faces", faces="6")
    for _ in range(6):
        answer(session, "drive", where="square", square="0,7")
        answer(session, "roll")
        _check(session, 6, 1, "defeat")
        while kind(session) not in ("round", "breakdown"):
            if session.seat_view().prompts[0].dice:
                _throw(session, 6, 6)
            else:
                take_advice(session)
        for soldier in table.state.team:
            act(session, "numbers", who=soldier.id, ammo="15")
        act(session, "enemy", which="e1", damage="0")
    yield table, "breakdown"
    answer(session, "break")
    _win_until(session, "round")
    answer(session, "withdraw")
    yield table, "withdrawal"


def second_thoughts(home):
    """A table whose journal holds talk, notes, an undo, and a rewind to a roll."""
    table = start(home, new_campaign("मीना", team=True), 7)
    session = advance_to(console(table), "war-room")
    answer(session, "own")
    advance_to(session, "field")
    (ana,) = seat_players(table, "Ana")
    for name in ("First", "Second", "Third"):
        act(session, "hub-people", name=name)
    act(session, "hub-people", which=_first_person(session), remove="yes")
    act(session, "narrate", text="This line stands.")
    act(session, "comradery", reason="a slip of the tongue")
    act(ana, "table-talk", text="Talk outlives an undo.")
    act(ana, "table-note", text="So does a note.")
    act(session, "table-rewind", moment=_moments(session)[0].value)
    act(session, "fight", arrival="quiet", count="4", toughness="9")
    answer(session, "roll")
    rolls = [each for each in _moments(session) if each.label.startswith("Roll:")]
    act(session, "table-rewind", moment=rolls[0].value)
    return table


def _first_person(session):
    return session.form(Command("hub-people")).fields[0].choices[1].value


def _moments(session):
    return session.form(Command("table-rewind")).fields[0].choices
