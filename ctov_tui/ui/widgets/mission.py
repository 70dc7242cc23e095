"""How a mission is going, in blocks for the Hub, the review and the side of a wide screen."""

from ctov_tui.fireteam.model.enums import Progress, Standing
from ctov_tui.fireteam.model.gear import inventory
from ctov_tui.fireteam.views.overview import MissionOverview, ObjectiveView, Reputation
from ctov_tui.fireteam.views.parts import Clock
from ctov_tui.fireteam.views.view import FireteamView
from ctov_tui.ui.text import BLANK, Ink, Line, beside, clip, filled, line, prose, width_of, wrap
from ctov_tui.ui.widgets.bars import TitleBar
from ctov_tui.ui.widgets.panel import Panel
from ctov_tui.ui.wording import status

USEFUL_TITLE = 20
"""A name that has to be cut shorter than this is left out."""
LONGEST_CLOCK_BAR = 12
KEPT_WHOLE = len("Fire Fight, round 10 of 12")
_MARKS = {
    Progress.OPEN: ("[ ]", Ink.TEXT, ""),
    Progress.MET: ("[x]", Ink.GOOD, "met"),
    Progress.MISSED: ("[-]", Ink.BAD, "missed"),
}


class MissionBar(TitleBar):
    """The mission's name and what is going on, then the time, Comradery and the reward."""

    def show_mission(self, view: FireteamView, doing: str, width: int) -> None:
        totals = "  ".join(status.totals(view))
        column = width - width_of(totals) - 1
        name = view.title.removeprefix("Operation ").upper()
        least = min(KEPT_WHOLE, column - 2)
        doing = clip(doing, max(column - width_of(name) - 6, 2 * column // 3, least))
        room = column - width_of(doing) - 5
        left = line((f" {clip(name, room)}", Ink.TITLE), f"  {doing}")
        if min(width_of(name), USEFUL_TITLE) > room:
            left = line((f" {doing}", Ink.TITLE))
        self.show_lines([beside(left, column, line(totals))])


class SidePanel(Panel):
    """What a wide window has room for: the mission's progress, and what everyone carries."""

    def show(self, view: FireteamView, width: int, height: int) -> None:
        width -= 2
        blocks = []
        if overview := view.overview:
            blocks += [objectives_block(overview, width), *progress_blocks(view, overview, width)]
        if view.present:
            gear = (f"{each.name}: {inventory(each.gear)}" for each in view.present)
            rows = [row for text in gear for row in prose(text, width, indent=3, hang=2)]
            blocks.append([heading("Gear"), *rows])
        edge = line(" ", ("|", Ink.RULE))
        self.show_lines([edge + row for row in filled(stacked(blocks), height)])


def heading(text: str) -> Line:
    return line((f" {text}", Ink.HEADING))


def stacked(blocks: list[list[Line]]) -> list[Line]:
    """The blocks that have anything in them, with a blank line between."""
    return [row for block in blocks if block for row in (BLANK, *block)][1:]


def objective_rows(objective: ObjectiveView, width: int) -> list[Line]:
    mark, ink, word = _MARKS[objective.progress]
    said = (word, "optional" if objective.optional else "", "secret" if objective.hidden else "")
    remarks = ", ".join(filter(None, said))
    text = f"{objective.name} ({remarks})" if remarks else objective.name
    first, *rest = wrap(text, width - 8)
    color = Ink.SECRET if objective.hidden else Ink.TEXT
    later = [line(" " * 7, (row, color)) for row in rest]
    return [line("   ", (mark, ink), " ", (first, color)), *later]


def objectives_block(overview: MissionOverview, width: int) -> list[Line]:
    rows = [row for each in overview.objectives for row in objective_rows(each, width)]
    return [heading("Objectives"), *rows]


def progress_blocks(view: FireteamView, overview: MissionOverview, width: int) -> list[list[Line]]:
    clock = _clock_block(view.clock) if view.clock else []
    return [clock, reward_block(overview), reputation_block(overview, width)]


def _clock_block(clock: Clock) -> list[Line]:
    rows = [heading(status.time_lost(clock))]
    if clock.limit:
        size = min(LONGEST_CLOCK_BAR, clock.limit)
        lost, late = min(size, clock.delay * size // clock.limit), clock.delay >= clock.limit
        bar = ("##" * lost, Ink.BAD if late else Ink.WARNING)
        rows.append(line("   [", bar, f"{'..' * (size - lost)}]", " too late" if late else ""))
    return rows


def reward_block(overview: MissionOverview) -> list[Line]:
    out_of = f" of {overview.full_reward}" if overview.reward <= overview.full_reward else ""
    rows = [heading(f"Reward {overview.reward}{out_of} Promotion Points")]
    for cause, points in overview.deductions:
        rows.append(
            line("  ", (f"{-points:>+3}", Ink.BAD if points > 0 else Ink.GOOD), f" for {cause}")
        )
    return rows if overview.deductions else [*rows, line("   Nothing has been taken off.")]


def reputation_block(overview: MissionOverview, width: int) -> list[Line]:
    rows = [row for each in overview.reputations for row in _reputation(each, width)]
    return [heading("Reputation"), *rows] if rows else []


def _reputation(reputation: Reputation, width: int) -> list[Line]:
    standings = tuple(Standing)
    place = standings.index(reputation.briefed)
    ink = {Standing.HOSTILE: Ink.BAD, Standing.INDIFFERENT: Ink.TEXT, Standing.ALLIES: Ink.GOOD}
    color = ink.get(reputation.briefed, Ink.WARNING)
    word = reputation.briefed.label
    name = clip(reputation.place, width - len(word) - 6)
    rows = [
        line("   ", (name, Ink.SECRET if reputation.hidden else Ink.TEXT), ": ", (word, color)),
        line(
            f"     {standings[0].label} {'- ' * place}",
            ("O", color),
            f"{' -' * (len(standings) - place - 1)} {standings[-1].label}",
        ),
    ]
    secrets = ["hidden"] if reputation.hidden else []
    secrets += [f"truly {reputation.actual.label}"] if reputation.actual else []
    return rows + ([line((f"     [secret] {', '.join(secrets)}", Ink.SECRET))] if secrets else [])
