"""Ways for tests to play Blocks of War by keys."""

import re

from attrs import evolve

from ctov_tui.games.fireteam.campaigns import start_demo
from ctov_tui.games.theater import theaters
from ctov_tui.kernel.desk import Reply
from ctov_tui.kernel.offers import Offer
from ctov_tui.kernel.prompts import Command
from ctov_tui.theater.model.hexes import column_row
from ctov_tui.theater.model.scenario import new_theater
from ctov_tui.theater.model.sides import SEATS, Level, Side
from ctov_tui.theater.model.state import Block, Phase
from tests.screens import Screen

EASY = {Side.SECOND: Level.EASY}


def war(home, scenario="varda-crossing", computer=EASY, seed=1):
    state = new_theater(theaters.load_scenario(scenario), theaters.tables(), computer=computer)
    return theaters.start(home, state, seed)


def deployed(home, computer=EASY, **extra):
    """The first side is to move. `extra` adds blocks: first="infantry D4"."""
    table = war(home, computer=computer)
    for side in Side:
        (prompt,) = table.engine.prompts(table.state, SEATS[side])
        table.play(SEATS[side], Command("ready", prompt.id))
    forces = dict(table.state.forces)
    for name, listed in extra.items():
        side, blocks = Side(name), list(forces[Side(name)].blocks)
        for unit, hex in map(str.split, listed.split(",")):
            blocks.append(Block(f"x{len(blocks)}", side, unit, 4, hex))
        shown = {hex: sum(b.hex == hex for b in blocks) for hex in sorted({b.hex for b in blocks})}
        forces[side] = evolve(forces[side], blocks=tuple(blocks), shown=shown)
    first = Side.FIRST
    table.state = evolve(
        table.state, forces=forces, phase=Phase.MOVEMENT, active=first, initiative=first
    )
    table.state = evolve(table.state, waiting=(first,))
    table.changed()
    return table


def campaign_with_theater(home):
    campaign, theater = start_demo(home, 1), war(home)
    theater.close()

    def visit(reply_holder):
        reply_holder.reply = Reply("Theater", (), theater=theater.save.folder)

    campaign.extra_offers.append(lambda seat: [Offer("table-visit", "Visit the front", visit)])
    return campaign, theater.save.folder


class MapScreen(Screen):
    @property
    def cursor(self):
        """The hex that the inspector names."""
        return self.panel[5].split()[0]

    @property
    def _divide(self):
        """The column at which the panel beside the map begins, or 0 if no map is on show."""
        found = re.search(r"-{26,}$", self.rows[4])
        return found.start() + max(0, len(found[0]) - 48) if found else 0

    @property
    def panel(self):
        return [row[self._divide :] for row in self.rows[:-1]]

    @property
    def chart(self):
        return "\n".join(row[: self._divide] for row in self.rows[:-1])

    @property
    def prose(self):
        return " ".join(" ".join((*self.panel, self.chart, self.rows[-1])).split())

    @property
    def selected(self):
        """With the rows that it runs on to."""
        found = re.search(r"^ > (.*(\n   [^ ].*)*)", "\n".join(self.panel), re.MULTILINE)
        return " ".join(found[1].split()) if self._divide and found else super().selected

    def point_at(self, hex):
        (x, y), (to_x, to_y) = column_row(self.cursor), column_row(hex)
        across = ["right" if to_x > x else "left"] * abs(to_x - x)
        return self.press(*across, *["down" if to_y > y else "up"] * abs(to_y - y))

    def move(self, start, to):
        return self.point_at(start).press(" ").point_at(to).press("enter")
