"""Bleeding Out: who is down, how far off the helicopter is, and this round's duties."""

from ctov_tui.fireteam.events.casualties import med_evac_words
from ctov_tui.fireteam.model.evacuation import EvacStatus
from ctov_tui.fireteam.views.combat import DutyView, TurnStatus
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.kernel.words import count, listing
from ctov_tui.ui.text import RULE, Ink, Line, clip, line, line_width, pad, width_of
from ctov_tui.ui.widgets.ground import TURNS

LONGEST_APPROACH = 10
"""A helicopter that is more rounds away than this is drawn at this distance."""


def casualty_rule(view: FireteamView, width: int) -> Line:
    """A line across the screen, with who is down at its left and the helicopter at its right."""
    down = [soldier.name for soldier in view.present if soldier.bleeding]
    helicopter = _helicopter(view.evac)
    state = f" {'is' if len(down) == 1 else 'are'} BLEEDING OUT"
    room = width - line_width(helicopter) - len(state) - 7
    names = clip(listing(down), max(10, room))
    fill = (RULE * (room - width_of(names)), Ink.RULE)
    edge = line((RULE, Ink.RULE))
    return (
        edge + line(" ", (names + state, Ink.BAD), " ", fill, " ") + helicopter + line(" ") + edge
    )


def _helicopter(evac: EvacStatus | None) -> Line:
    if evac is None or evac.eta is None:
        return line(("The helicopter has not been called", Ink.WARNING))
    if not evac.eta:
        return line((med_evac_words(evac), Ink.GOOD))
    left = min(evac.eta, LONGEST_APPROACH)
    approach = f"{'-' * (LONGEST_APPROACH - left)}>{'.' * left}"
    return line(f"Helicopter [{approach}] ", (f"{count(evac.eta, 'round')} away", Ink.WARNING))


def duty_rows(view: FireteamView, room: int) -> list[Line]:
    """With too little room, the duty in hand is the last to go."""
    duties = view.duties
    kept = sorted(
        duties, key=lambda each: (each.turn is not TurnStatus.NOW, each.turn is TurnStatus.DONE)
    )
    return [_duty(each) for each in duties if each in kept[: max(0, room)]]


def _duty(duty: DutyView) -> Line:
    unattended = not duty.name and duty.turn is not TurnStatus.DONE
    return line(
        f"   {pad(duty.title, 28)} {duty.skill.label:<16}",
        (pad("NOBODY" if unattended else duty.name, 16), Ink.BAD if unattended else Ink.TEXT),
        (TURNS[duty.turn], Ink.MARKER if duty.turn is TurnStatus.NOW else Ink.TEXT),
    )
