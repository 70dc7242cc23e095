"""Bleeding Out: who is down, how far off the helicopter is, and this round's duties."""

from collections.abc import Sequence

from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.model.evacuation import EvacStatus
from ctov_tui.fireteam.views.combat import DutyView, TurnStatus
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import count, listing
from ctov_tui.ui.text import RULE, Ink, Line, clip, fit, line, line_width, pad, width_of

LONGEST_APPROACH = 10
"""A helicopter that is more rounds away than this is drawn at this distance."""
LONGEST_NAMES = 20
_TURNS = {
    TurnStatus.NOW: "NOW",
    TurnStatus.TO_COME: "to come",
    TurnStatus.NOT_BEGUN: "",
    TurnStatus.DONE: "done",
    TurnStatus.NEXT_ROUND: "next round",
}
"""In the order in which duties are kept, when there is not room for all."""


def casualty_rule(view: FireteamView, width: int) -> Line:
    """A line across the screen, with who is down at its left and the helicopter at its right."""
    down = [soldier.name for soldier in view.present if soldier.bleeding]
    names = clip(listing(down), LONGEST_NAMES)
    if len(down) > 1 and names != listing(down):
        names = count(len(down), "Soldier")
    who = f" {names} {'is' if len(down) == 1 else 'are'} BLEEDING OUT "
    helicopter = fit(line(" ") + _helicopter(view.evac) + line(" "), width - width_of(who) - 4)
    fill = RULE * (width - width_of(who) - line_width(helicopter) - 3)
    edge = line((RULE, Ink.RULE))
    return edge + line((who, Ink.BAD), (fill, Ink.RULE)) + helicopter + edge


def _helicopter(evac: EvacStatus | None) -> Line:
    """On its way, it has a dot to cross for each round."""
    if evac is None or evac.eta is None:
        return line(("The helicopter has not been called", Ink.WARNING))
    if not evac.eta:
        return line((med_evac_words(evac), Ink.GOOD))
    approach = "." * min(evac.eta, LONGEST_APPROACH)
    return line(f"Helicopter >{approach}| ", (f"{count(evac.eta, 'round')} away", Ink.WARNING))


def duty_rows(duties: Sequence[DutyView], room: int) -> list[Line]:
    """With too little room, the last row says how many are left out."""
    kept = sorted(duties, key=lambda each: list(_TURNS).index(each.turn))[: max(0, room)]
    rows = [_duty(each) for each in duties if each in kept]
    if rows and len(rows) < len(duties):
        rows[-1] += line((f" and {len(duties) - len(rows)} more", Ink.FAINT))
    return rows


def _duty(duty: DutyView) -> Line:
    unattended = not duty.name and duty.turn is not TurnStatus.NEXT_ROUND
    return line(
        f"   {pad(duty.title, 25)} {duty.skill.label:<15}",
        (pad("NOBODY" if unattended else duty.name, 12), Ink.BAD if unattended else Ink.TEXT),
        (f" {_TURNS[duty.turn]:<10}", Ink.MARKER if duty.turn is TurnStatus.NOW else Ink.TEXT),
    )
