"""The tour's enemy: what he writes to the team, and how he answers what it has done."""

from ctov_tui.fireteam.missions.adapting import with_each_fight, with_more_enemies
from ctov_tui.fireteam.model.catalog import Weapon
from ctov_tui.fireteam.model.enums import Size, Tactic
from ctov_tui.fireteam.model.mission import EnemyGroup, Mission
from ctov_tui.fireteam.model.references import with_entry_ids
from ctov_tui.fireteam.model.scenes import CombatScene
from ctov_tui.fireteam.model.tour import Aim, Tour
from ctov_tui.kernel.records import evolve

NAME = "Colonel Varga"
AIMS = {
    Aim.SUPPLIES: "Cut his supplies",
    Aim.KNOWLEDGE: "Learn his ways",
    Aim.PEOPLE: "Win the villages",
}
PAYOFFS = {
    Aim.SUPPLIES: "he will have fewer guards at the end",
    Aim.KNOWLEDGE: "you will know the way into his depot",
    Aim.PEOPLE: "the villages will fight beside you",
}
ANSWERS = {
    Aim.SUPPLIES: "He has hired help: one of his men will join the next mission's fights.",
    Aim.KNOWLEDGE: "He has warned his customers: the next mission's fights allow one round less.",
    Aim.PEOPLE: "He has paid for rumors: the next village thinks worse of you than it did.",
}
_REMINDERS = {
    Aim.SUPPLIES: "One of Varga's men is about, and will join any fight.",
    Aim.KNOWLEDGE: "Varga has warned them, so any fight must be won sooner.",
    Aim.PEOPLE: "Varga's rumors have got here first: expect a colder welcome than is reported.",
}
LET_GO = {
    Aim.SUPPLIES: (
        "Nobody went on {mission}. His trucks ran all week, and you can hear where they unloaded.",
        "{mission} was called off for want of a team. The guns that it would have stopped are in "
        "use.",
    ),
    Aim.KNOWLEDGE: (
        "Nobody went on {mission}. What might have been learned there has been moved, or shredded.",
        "{mission} was called off for want of a team. The map of his business keeps its blank.",
    ),
    Aim.PEOPLE: (
        "Nobody went on {mission}. The people there waited by the road until dark, and then went "
        "to him.",
        "{mission} was called off for want of a team. A village has learned what your word is "
        "worth.",
    ),
}
_WHEN_HURT = {
    Aim.SUPPLIES: (
        "To stock spoiled by your visit, one consignment. It has been added to your account.",
        "Second notice. You are now my largest single expense.",
        "I have had to disappoint a customer. I had never done that before.",
    ),
    Aim.KNOWLEDGE: (
        "I hear that you have been asking about me. I have been asking about you. It was cheaper.",
        "You have something of mine, and it cannot be given back. I have changed my locks.",
        "You know a great deal now. I hope that you are sleeping.",
    ),
    Aim.PEOPLE: (
        "They tell me that you were kind. Kindness is a loan, and I shall be here when you have "
        "gone.",
        "A village has returned my deposit. I did not know that they could count so high.",
        "Nobody will sell me eggs. I mention it as one professional to another.",
    ),
}
_WHEN_PLEASED = (
    "Received with thanks: one wasted journey. No payment is due.",
    "Please do not reproach yourselves. The outcome was paid for in advance.",
    "Your custom is appreciated. Do call again.",
    "I enclose a better map. It is no pleasure to win this way.",
    "The quarter has closed well. I thought that you would want to know.",
)
_AFTER_A_LOSS = "I have entered {name} in my books. I was sorry to. The spelling has been checked."
_HIRED = EnemyGroup(
    name="Varga's man",
    text="Paid by the day, and well armed.",
    toughness=3,
    tactic=Tactic.FLANK,
    arrives=2,
    hidden=True,
    weapon=Weapon(damage=5),
)
_FEWEST_ROUNDS = 4


def note(tour: Tour, lost: str) -> str:
    """What he writes after a mission. `lost` is the name of a Soldier who fell in it."""
    if lost:
        words = _AFTER_A_LOSS.format(name=lost)
    elif aim := tour.last_won:
        words = _WHEN_HURT[aim][(tour.won[aim] - 1) % len(_WHEN_HURT[aim])]
    else:
        words = _WHEN_PLEASED[tour.played % len(_WHEN_PLEASED)]
    return f'A note comes from {NAME}: "{words}"'


def with_his_answer(mission: Mission, to: Aim | None) -> Mission:
    """The mission as he has made it, after the team's last success."""
    mission = with_entry_ids(mission)
    if to:
        mission = evolve(mission, briefing=f"{mission.briefing} {_REMINDERS[to]}")
    if to is Aim.PEOPLE:
        places = (
            evolve(each, actual=each.standing.moved(-1)) if each.size is Size.VILLAGE else each
            for each in mission.locations
        )
        return evolve(mission, locations=tuple(places))
    if to is Aim.SUPPLIES:
        return with_more_enemies(mission, _HIRED)
    return with_each_fight(mission, _hurried) if to is Aim.KNOWLEDGE else mission


def _hurried(fight: CombatScene) -> CombatScene:
    if (last := fight.deadline) and last.rounds > _FEWEST_ROUNDS:
        return evolve(fight, deadline=evolve(last, rounds=last.rounds - 1))
    return fight
